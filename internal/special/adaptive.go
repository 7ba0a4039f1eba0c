package special

import "math"

// Integrate returns the integral of a smooth f ≥ 0 from the first of the cuts to the last, to about
// ten digits. It halves each piece until Gauss–Legendre sums agree, so a narrow peak needs a cut.
func Integrate(f func(float64) float64, cuts ...float64) float64 {
	unit := Legendre(0, 1, 1, 16)
	sum := func(lo, hi float64) float64 {
		return (hi - lo) * unit.Apply(func(x float64) float64 { return f(lo + (hi-lo)*x) })
	}
	pieces, rough := make([]float64, len(cuts)-1), 0.0
	for i := range pieces {
		pieces[i] = sum(cuts[i], cuts[i+1])
		rough += pieces[i]
	}
	var refine func(lo, hi, whole float64, halvings int) float64
	refine = func(lo, hi, whole float64, halvings int) float64 {
		middle := (lo + hi) / 2
		left, right := sum(lo, middle), sum(middle, hi)
		if halvings == 0 || !(math.Abs(left+right-whole) > 1e-9*rough) {
			return left + right
		}
		return refine(lo, middle, left, halvings-1) + refine(middle, hi, right, halvings-1)
	}
	total := 0.0
	for i, piece := range pieces {
		total += refine(cuts[i], cuts[i+1], piece, 10)
	}
	return total
}

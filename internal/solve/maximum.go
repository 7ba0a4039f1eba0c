package solve

import "math"

// Maximum returns the x in [lo, hi] where a function with one peak is greatest, and its value
// there. Values alone place a peak to about 8 digits at best, whatever tol is: where the derivative
// is known, [Falling] does better. A peak at an end is approached to within tol; f is never
// evaluated at the ends.
//
// It steps to the vertex of the parabola through the best point and its two neighbours, and by the
// golden section whenever that is not possible or has not halved the bracket in two steps.
func Maximum(f func(float64) float64, lo, hi, tol float64) (x, value float64) {
	const golden = 0.3819660112501051
	x = lo + golden*(hi-lo)
	value = f(x)
	atLo, atHi := math.NaN(), math.NaN()
	lastWidth, widthBefore := math.Inf(1), math.Inf(1)
	for {
		least := tol/2 + 4*epsilon*math.Abs(x) + math.SmallestNonzeroFloat64
		left, right := x-lo, hi-x
		if !(max(left, right) > 2*least) {
			return x, value
		}
		wider := right
		if left > right {
			wider = -left
		}
		p, q := right*(value-atLo), left*(value-atHi)
		step := (right*p - left*q) / (2 * (p + q))
		if math.IsNaN(step) || hi-lo > widthBefore/2 {
			step = golden * wider
		}
		if math.Abs(step) < least {
			step = math.Copysign(least, wider)
		}
		lastWidth, widthBefore = hi-lo, lastWidth
		next := x + step
		switch atNext := f(next); {
		case atNext > value && step > 0:
			lo, atLo, x, value = x, value, next, atNext
		case atNext > value:
			hi, atHi, x, value = x, value, next, atNext
		case step > 0:
			hi, atHi = next, atNext
		default:
			lo, atLo = next, atNext
		}
	}
}

package structural

import (
	"errors"
	"math"
	"slices"
)

// Discrete returns the distribution with these atoms, whose weights are scaled to sum to 1. It
// serves to compare an estimate with expected degrees that are known.
func Discrete(atoms []Atom) (Distribution, error) {
	invalid := func(a Atom) bool { return !(a.At >= 0 && a.Weight >= 0) || math.IsInf(a.At+a.Weight, 0) }
	if slices.ContainsFunc(atoms, invalid) {
		return Distribution{}, errors.New("an atom's place and weight must be finite and not negative")
	}
	if !slices.ContainsFunc(atoms, func(a Atom) bool { return a.Weight > 0 }) {
		return Distribution{}, errors.New("a distribution needs an atom of positive weight")
	}
	return mixture(atoms, nil), nil
}

// Wasserstein returns the Wasserstein-1 distance ∫|F(x) − G(x)| dx: how far a vertex's expected
// degree must move, on average, to turn one distribution into the other. It is good to about 10⁻⁵
// of their means.
//
// The integral of F − G over an interval is exact, as ∫₀ˣ F = x F(x) − E[X; X ≤ x]. So intervals
// are halved only until F − G cannot change sign in them, or until a change could not matter.
func Wasserstein(f, g Distribution) float64 {
	type point struct{ x, f, g, integral float64 }
	at := func(x float64) point {
		p := point{x: x, f: f.CDF(x), g: g.CDF(x)}
		p.integral = x*(p.f-p.g) - f.partialMean(x) + g.partialMean(x)
		return p
	}
	means := f.Mean() + g.Mean()
	if !(means > 0) {
		return means
	}
	negligible := 1e-6 * means
	var between func(a, b point) float64
	between = func(a, b point) float64 {
		// Either F − G or G − F stays below overlap, which bounds the area of the wrong sign.
		overlap := min(b.f-a.g, b.g-a.f)
		if overlap*(b.x-a.x) <= negligible {
			return math.Abs(b.integral - a.integral)
		}
		middle := at((a.x + b.x) / 2)
		return between(a, middle) + between(middle, b)
	}
	sum, left := 0.0, at(0)
	for x := means; means-f.partialMean(left.x)-g.partialMean(left.x) > negligible; x *= 2 {
		right := at(x)
		sum += between(left, right)
		left = right
	}
	return sum
}

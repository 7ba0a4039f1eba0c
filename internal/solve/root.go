// Package solve finds roots and maxima of functions of one variable.
package solve

import "math"

const epsilon = 0x1p-52

// Root returns an x between a and b where f changes sign, to within tol plus rounding. It reports
// false if f(a) and f(b) have the same sign or if f gives NaN. f may be infinite.
func Root(f func(float64) float64, a, b, tol float64) (x float64, ok bool) {
	return refine(f, a, b, f(a), f(b), tol)
}

// RootFrom walks from start towards limit, by a step that begins at |step| and doubles, until f
// changes sign, and returns the root there to within tol. It returns limit and false if f keeps its
// sign all the way, limit included. The limit must be finite.
func RootFrom(f func(float64) float64, start, step, limit, tol float64) (x float64, ok bool) {
	return walk(f, start, f(start), step, limit, tol)
}

// Falling returns the root in [lo, hi] of a function that is positive below its root and negative
// above, such as a score, searching outwards from guess as [RootFrom] does. Where there is no root,
// it returns false and the end that the root lies beyond.
func Falling(f func(float64) float64, guess, step, lo, hi, tol float64) (x float64, ok bool) {
	guess = min(max(guess, lo), hi)
	value := f(guess)
	if value > 0 {
		return walk(f, guess, value, step, hi, tol)
	}
	return walk(f, guess, value, step, lo, tol)
}

func walk(f func(float64) float64, a, fa, step, limit, tol float64) (x float64, ok bool) {
	if fa == 0 {
		return a, true
	}
	for step = max(math.Abs(step), tol, math.SmallestNonzeroFloat64); a != limit && !math.IsNaN(fa); step *= 2 {
		b := limit
		if step < math.Abs(limit-a) {
			b = a + math.Copysign(step, limit-a)
		}
		fb := f(b)
		if fb == 0 || (fb > 0) != (fa > 0) {
			return refine(f, a, b, fa, fb, tol)
		}
		a, fa = b, fb
	}
	return limit, false
}

// refine is Chandrupatla's method: inverse quadratic interpolation where the last three points
// show that it is safe, and bisection elsewhere. The root stays between a, the newest point, and b.
func refine(f func(float64) float64, a, b, fa, fb, tol float64) (x float64, ok bool) {
	switch {
	case fa == 0:
		return a, true
	case fb == 0:
		return b, true
	case math.IsNaN(fa) || math.IsNaN(fb) || (fa > 0) == (fb > 0):
		return math.NaN(), false
	}
	share := 0.5 // of the way from a to b
	if secant := fa / (fa - fb); secant > 0 && secant < 1 {
		share = min(max(secant, 0.05), 0.95)
	}
	for {
		next := a + share*(b-a)
		value := f(next)
		if math.IsNaN(value) {
			return math.NaN(), false
		}
		c, fc := a, fa
		if (value > 0) != (fa > 0) {
			c, fc, b, fb = b, fb, a, fa
		}
		a, fa = next, value
		best := a
		if math.Abs(fb) < math.Abs(fa) {
			best = b
		}
		least := (2*epsilon*math.Abs(best) + tol/2 + math.SmallestNonzeroFloat64) / math.Abs(b-a)
		if fa == 0 || least > 0.5 {
			return best, true
		}
		share = 0.5
		if xi, phi := (a-b)/(c-b), (fa-fb)/(fc-fb); phi*phi < xi && (1-phi)*(1-phi) < 1-xi {
			share = fa/(fb-fa)*fc/(fb-fc) + (c-a)/(b-a)*fa/(fc-fa)*fb/(fc-fb)
		}
		share = min(max(share, least), 1-least)
	}
}

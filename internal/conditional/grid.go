package conditional

import (
	"iter"
	"math"

	"github.com/netep/netep/internal/special"
)

// A bin is a run of whole degrees, odd in number, so that its middle is one of them.
type bin struct {
	middle, width float64
}

// bins cuts the degrees 1, …, last into bins whose width is about share times scale(j), where
// scale is the distance over which the function to be summed changes much.
func bins(last, share float64, scale func(j float64) float64) iter.Seq[bin] {
	return func(yield func(bin) bool) {
		for first := 1.0; first <= last; {
			half := math.Floor(max(0, min(share*scale(first)-1, last-first)) / 2)
			if !yield(bin{first + half, 2*half + 1}) {
				return
			}
			first += 2*half + 1
		}
	}
}

// degreeRule returns a rule for sums over the degrees 1, …, last. Tilted weights can be steep at
// either end, and peak as narrowly as they like at the mean degree, so its bins shrink to single
// degrees at all three. One rule thus serves every tilt, with about 40 log(last) nodes.
func degreeRule(last, mean float64) special.Rule {
	var rule special.Rule
	for b := range bins(last, 0.3, func(j float64) float64 { return min(j, math.Abs(j-mean), last-j) }) {
		if b.width < 5 {
			for j := b.middle - (b.width-1)/2; j < b.middle+b.width/2; j++ {
				rule = append(rule, special.Node{X: j, Weight: 1})
			}
			continue
		}
		// Gauss's four-point rule for a sum, exact to degree 7. Its nodes are the zeros of the
		// discrete Chebyshev polynomial x⁴ − (β₁+β₂+β₃)x² + β₁β₃.
		beta := func(k float64) float64 { return k * k * (b.width*b.width - k*k) / (4 * (4*k*k - 1)) }
		centre := (beta(1) + beta(2) + beta(3)) / 2
		spread := math.Sqrt(centre*centre - beta(1)*beta(3))
		inner, outer := math.Sqrt(centre-spread), math.Sqrt(centre+spread)
		outerWeight := b.width * (beta(1) - (centre - spread)) / (4 * spread)
		innerWeight := b.width/2 - outerWeight
		rule = append(rule,
			special.Node{X: b.middle - outer, Weight: outerWeight}, special.Node{X: b.middle - inner, Weight: innerWeight},
			special.Node{X: b.middle + inner, Weight: innerWeight}, special.Node{X: b.middle + outer, Weight: outerWeight})
	}
	return rule
}

package conditional

import (
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/special"
)

// A Statistic is a sum over the vertices that is large where α is large. With Alpha0 < Alpha1 it is
//
//	T = Σ_j S_j log[(1 − α₁)_{j−1} / (1 − α₀)_{j−1}]
//
// and with the two equal it is the limit of T/(α₁ − α₀), U = −Σ_j S_j [ψ(j − α₀) − ψ(1 − α₀)].
type Statistic struct {
	Alpha0, Alpha1 float64
}

// Score returns the statistic U at α.
func Score(alpha float64) Statistic { return Statistic{alpha, alpha} }

// Of returns the statistic's value on a spectrum.
func (s Statistic) Of(spectrum degree.Spectrum) float64 {
	sum := 0.0
	for _, c := range spectrum.Classes() {
		sum += float64(c.Count) * s.term(float64(c.Degree))
	}
	return sum
}

// term is what a vertex of degree j adds. It is convex in j, and 0 at j = 1.
func (s Statistic) term(j float64) float64 {
	if s.Alpha0 == s.Alpha1 {
		return -special.DigammaDiff(1-s.Alpha0, j-1)
	}
	return -special.LogRisingRatio(1-s.Alpha1, s.Alpha1-s.Alpha0, j-1)
}

// extremes returns the least and greatest values for k vertices and n endpoints. By convexity they
// belong to the most even degrees, and to a single hub among vertices of degree 1.
func (s Statistic) extremes(n, k int64) (least, greatest float64) {
	even, above := float64(n/k), float64(n%k)
	return (float64(k)-above)*s.term(even) + above*s.term(even+1), s.term(float64(n - k + 1))
}

// rounding is how far apart two sums for the same degrees may be. Values that close are ties.
func rounding(value float64) float64 { return 1e-13 * math.Abs(value) }

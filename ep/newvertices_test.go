package ep

import (
	"math"
	"testing"

	"github.com/netep/netep/internal/lawtest"
)

// The chain from one endpoint gives the law of K, which summing over partitions gives too.
func TestChainAgainstPartitions(t *testing.T) {
	const n = 7
	for _, urn := range lawtest.Urns {
		want := make([]float64, n)
		for key, prob := range lawtest.Partitions(urn[0], urn[1], n) {
			labels := map[rune]bool{}
			for _, label := range key {
				labels[label] = true
			}
			want[len(labels)-1] += prob
		}
		law := newVerticesLaw([]weightedParams{{Params{urn[0], urn[1]}, 1}}, 1, 1, n-1)
		for x, prob := range want {
			if got := law.Prob(int64(x)); !(math.Abs(got-prob) < 1e-12) {
				t.Errorf("%v: P(%d new) = %g, want %g", urn, x, got, prob)
			}
		}
	}
}

func TestMatchedLawAgainstChain(t *testing.T) {
	for _, c := range []struct {
		Params
		n, vertices, m int64
		gap            float64 // the most that the CDFs may differ
	}{
		{Params{0.67, 46}, 959, 473, 5000, 0.002},
		{Params{0.5, 1}, 1000, 60, 20000, 0.001},
		{Params{0.97, 3}, 3000, 2400, 3000, 0.002},
		{Params{0.3, 1e5}, 2000, 1990, 3000, 0.002},
		{Params{0, 300}, 1000, 440, 30000, 0.001},
		{Params{1e-9, 2}, 100, 8, 10000, 0.002},
		{Params{-0.03, 360}, 5000, 950, 20000, 0.001},
		{Params{-1, 400}, 1000, 290, 20000, 0.002},
		{Params{-2, 80}, 156, 34, 50000, 0.001},
		{Params{-1000, 1e6}, 500, 400, 1000, 0.01},
		// So few vertices are the worst case: the limit is far from a gamma law.
		{Params{0.5, 0}, 20, 5, 20000, 0.01},
		{Params{0.9, 0}, 20, 15, 5000, 0.04},
	} {
		g := c.growth(c.n, c.vertices)
		chain := g.chain()
		chain.advance(c.m)
		mean, variance := g.moments(c.m)
		law := matchedLaw(mean, variance, g.most(c.m))
		var below, exactMean, exactVariance, gap, summed float64
		for i, prob := range chain.probs {
			x := chain.first + int64(i)
			below, summed = below+prob, summed+math.Exp(law.logProb(x))
			exactMean += prob * float64(x)
			exactVariance += prob * (float64(x) - mean) * (float64(x) - mean)
			gap = max(gap, math.Abs(law.cdf(x)-below), math.Abs(summed-below))
		}
		if !(math.Abs(mean/exactMean-1) < 1e-9 && math.Abs(variance/exactVariance-1) < 1e-7 && gap < c.gap) {
			t.Errorf("%v: mean %g (want %g), variance %g (want %g), CDF gap %g", c, mean, exactMean, variance, exactVariance, gap)
		}
	}
}

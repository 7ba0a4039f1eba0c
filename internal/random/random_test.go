package random

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/internal/lawtest"
)

const draws = 60_000

// quantiles checks that a sampler's values, passed through their own CDF, are uniform.
func quantiles(t *testing.T, uniform func() float64) {
	t.Helper()
	cuts := []float64{1e-4, 1e-3, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 0.999, 0.9999, 1}
	law, below := make(map[float64]float64), 0.0
	for _, cut := range cuts {
		law[cut], below = cut-below, cut
	}
	lawtest.Frequencies(t, law, draws, func() float64 {
		u := uniform()
		for _, cut := range cuts {
			if u <= cut {
				return cut
			}
		}
		return u
	})
}

func TestGamma(t *testing.T) {
	r := Stream(1, 0)
	for _, shape := range []float64{0.02, 0.5, 1, 1.01, 7, 300} {
		t.Run(fmt.Sprint(shape), func(t *testing.T) {
			quantiles(t, func() float64 { return distuv.Gamma{Alpha: shape, Beta: 1}.CDF(Gamma(r, shape)) })
		})
	}
	quantiles(t, func() float64 { return distuv.UnitNormal.CDF((Gamma(r, 1e16) - 1e16) / 1e8) })
}

func TestSplit(t *testing.T) {
	r := Stream(2, 0)
	for _, s := range [][2]float64{{0.02, 0.03}, {0.02, 1e6}, {0.4, 1000}, {1, 1}, {3, 0.02}, {21, 180}} {
		t.Run(fmt.Sprint(s), func(t *testing.T) {
			quantiles(t, func() float64 {
				v, complement := Split(r, s[0], s[1])
				if v < complement {
					return distuv.Beta{Alpha: s[0], Beta: s[1]}.CDF(v)
				}
				return 1 - distuv.Beta{Alpha: s[1], Beta: s[0]}.CDF(complement)
			})
		})
	}
	// As both shapes vanish, the law tends to 1 with probability a/(a+b), and else 0.
	lawtest.Frequencies(t, map[float64]float64{0: 0.75, 1: 0.25}, draws, func() float64 { return Beta(r, 1e-12, 3e-12) })
}

// byRatio builds a law on 0, …, last from P(k+1)/P(k).
func byRatio(last int64, ratio func(k float64) float64) map[int64]float64 {
	law, mass, total := make(map[int64]float64), 1.0, 0.0
	for k := range last + 1 {
		law[k] = mass
		total += mass
		mass *= ratio(float64(k))
	}
	for k := range law {
		law[k] /= total
	}
	return law
}

func TestBinomial(t *testing.T) {
	r := Stream(3, 0)
	for _, c := range []struct{ n, p float64 }{
		{1, 0.3}, {5, 0.9}, {31, 0.5}, {32, 0.5}, {100, 0.8}, {1000, 0.001}, {1000, 0.0161}, {500, 0.3},
		{1e12, 2e-13}, {1 << 53, 1e-15}, {1 << 53, 1e-14},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			law := byRatio(int64(min(c.n, 500)), func(k float64) float64 { return (c.n - k) / (k + 1) * c.p / (1 - c.p) })
			lawtest.Frequencies(t, law, draws, func() int64 { return Binomial(r, int64(c.n), c.p) })
		})
	}
	if Binomial(r, 9, 0) != 0 || Binomial(r, 9, 1) != 9 || Binomial(r, 0, 0.5) != 0 {
		t.Error("a certain outcome was not drawn")
	}
}

func TestPoisson(t *testing.T) {
	r := Stream(4, 0)
	for _, mean := range []float64{0, 0.01, 0.5, 10, 16, 16.9, 200} {
		t.Run(fmt.Sprint(mean), func(t *testing.T) {
			law := byRatio(400, func(k float64) float64 { return mean / (k + 1) })
			lawtest.Frequencies(t, law, draws, func() int64 { return Poisson(r, mean) })
		})
	}
}

func TestHypergeometric(t *testing.T) {
	r := Stream(5, 0)
	for _, c := range [][3]int64{{10, 4, 5}, {66, 33, 33}, {1000, 40, 35}, {1000, 300, 200}, {1e6, 40, 40}, {1 << 53, 50, 1 << 51}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			n, a, b := float64(c[0]), float64(c[1]), float64(c[2])
			law := byRatio(min(c[1], c[2]), func(k float64) float64 { return (a - k) * (b - k) / ((k + 1) * (n - a - b + k + 1)) })
			lawtest.Frequencies(t, law, draws, func() int64 { return Hypergeometric(r, c[0], c[1], c[2]) })
			// Unmarked items outside the sample determine the same count.
			lawtest.Frequencies(t, law, draws/10, func() int64 {
				return Hypergeometric(r, c[0], c[0]-c[1], c[0]-c[2]) - (c[0] - c[1] - c[2])
			})
		})
	}
}

// At these sizes each law is normal to within 10⁻⁵, and odd counts are as likely as even ones.
func TestHugeCounts(t *testing.T) {
	r := Stream(6, 0)
	for name, c := range map[string]struct {
		mean, variance float64
		draw           func() int64
	}{
		"binomial":       {1 << 52, 1 << 51, func() int64 { return Binomial(r, 1<<53, 0.5) }},
		"skew binomial":  {1e10, 0.99e10, func() int64 { return Binomial(r, 1e12, 0.01) }},
		"poisson":        {1e15, 1e15, func() int64 { return Poisson(r, 1e15) }},
		"hypergeometric": {1 << 50, 3 << 47, func() int64 { return Hypergeometric(r, 1<<53, 1<<52, 1<<51) }},
	} {
		t.Run(name, func(t *testing.T) {
			quantiles(t, func() float64 { return distuv.UnitNormal.CDF((float64(c.draw()) - c.mean) / math.Sqrt(c.variance)) })
			lawtest.Frequencies(t, map[int64]float64{0: 0.5, 1: 0.5}, draws/10, func() int64 { return c.draw() % 2 })
		})
	}
}

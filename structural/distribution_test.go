package structural

import (
	"math"
	"testing"

	"github.com/netep/netep/internal/random"
)

func single(l law) Distribution { return mixture(nil, []part{{l, 1}}) }

func discrete(t *testing.T, atoms ...Atom) Distribution {
	t.Helper()
	d, err := Discrete(atoms)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// The values are from quadrature of the density in 30 digits, with mpmath.
func TestBetaCDFAtHugeShapes(t *testing.T) {
	for _, c := range []struct{ a, b, x, want float64 }{
		{1.5, 1e12, 2e-12, 0.738535870051},
		{900, 2e7, 4.6e-05, 0.749925930256},
		{1001, 1e12, 1.02e-09, 0.728172054585},
		{8e9, 1e12, 0.0079366, 0.851219295972},
		{1200, 1500, 0.45, 0.719670399191},
		{1e9, 3, 0.999999998, 0.67667640036},
		{2.5, 9e6, 3e-07, 0.630964271733},
		{999, 9e6, 0.00011, 0.392975430131},
	} {
		near(t, "I_x(a, b)", betaCDF(c.a, c.b, c.x), c.want, 1e-7)
	}
}

// The values are scipy's gammainc.
func TestGammaCDFAtExtremeShapes(t *testing.T) {
	near(t, "P(2e6, ·)", gammaCDF(2e6, 2.001e6), 0.7602865609469363, 1e-8)
	near(t, "P(9e5, ·)", gammaCDF(9e5, 9.01e5), 0.8540708415313838, 1e-10)
	near(t, "P(1e-6, ·)", gammaCDF(1e-6, 0.5), 0.9999994402261128, 1e-14)
}

func TestDiscreteDistribution(t *testing.T) {
	d := discrete(t, Atom{4, 1}, Atom{0, 2}, Atom{1, 1}, Atom{4, 4}, Atom{9, 0})
	for x, want := range map[float64]float64{-1: 0, 0: 0.25, 0.5: 0.25, 1: 0.375, 4: 1, math.Inf(1): 1} {
		near(t, "CDF", d.CDF(x), want, 0)
	}
	for p, want := range map[float64]float64{0: 0, 0.25: 0, 0.26: 1, 0.375: 1, 0.5: 4, 1: 4} {
		near(t, "quantile", d.Quantile(p), want, 0)
	}
	near(t, "mean", d.Mean(), 21.0/8, 1e-15)
	near(t, "variance", d.Variance(), 81.0/8-21.0*21/64, 1e-14)
	if !math.IsNaN(d.Quantile(1.1)) || !math.IsNaN(Distribution{}.CDF(1)) || !math.IsNaN(Wasserstein(d, Distribution{})) {
		t.Error("what is undefined must be NaN")
	}
	for _, atoms := range [][]Atom{nil, {{1, 0}}, {{-1, 1}}, {{1, math.NaN()}}, {{math.Inf(1), 1}}} {
		if _, err := Discrete(atoms); err == nil {
			t.Errorf("Discrete(%v) is accepted", atoms)
		}
	}
}

// An exponential law tilted by 1 − e^−λ has the CDF (1 − e^−x)².
func TestSeenGammaLaw(t *testing.T) {
	d := single(seenGammaLaw{gammaLaw{1, 1}})
	near(t, "CDF", d.CDF(0.7), math.Pow(1-math.Exp(-0.7), 2), 1e-14)
	near(t, "mean", d.Mean(), 1.5, 1e-14)
	near(t, "variance", d.Variance(), 1.25, 1e-14)
}

func TestDrawsMomentsAndQuantilesAgreeWithTheCDF(t *testing.T) {
	mixed := mixture([]Atom{{0, 1}, {2, 1}}, []part{{gammaLaw{0.3, 5}, 2}, {gammaLaw{40, 0.1}, 1}})
	for name, d := range map[string]Distribution{
		"mixed":      mixed,
		"normalized": mixed.Normalized(),
		"seen":       single(seenGammaLaw{gammaLaw{0.4, 7}}),
		"log-series": single(seenGammaLaw{gammaLaw{minShape, 7}}),
		"beta":       single(betaLaw{0.5, 30, 20}),
	} {
		const draws = 50_000
		rng := random.Stream(2, 0)
		atoms := make([]Atom, draws)
		for i := range atoms {
			atoms[i] = Atom{d.Rand(rng), 1}
		}
		sample := discrete(t, atoms...)
		near(t, name+" mean", sample.Mean(), d.Mean(), 4*d.StdDev()/math.Sqrt(draws))
		near(t, name+" deviation", sample.StdDev(), d.StdDev(), 0.03*d.StdDev())
		for _, p := range []float64{0.01, 0.3, 0.5, 0.6, 0.9, 0.999} {
			x := d.Quantile(p)
			if d.CDF(x) < p-1e-8 || x > 0 && d.CDF(x*(1-1e-6)) > p {
				t.Errorf("%s: G(%g) = %g at the quantile for %g", name, x, d.CDF(x), p)
			}
			near(t, name+" share of draws", sample.CDF(x), d.CDF(x), 4*math.Sqrt(d.CDF(x)*d.Survival(x)/draws))
		}
	}
	near(t, "normalized mean", mixed.Normalized().Mean(), 1, 1e-15)
}

func TestWassersteinAgainstClosedForms(t *testing.T) {
	exponential := single(gammaLaw{1, 1})
	for _, c := range []struct {
		name string
		f, g Distribution
		want float64
	}{
		{"itself", exponential, exponential, 0},
		{"ordered laws differ by their means", exponential, single(gammaLaw{3, 2}), 5},
		{"a point: the mean absolute deviation", exponential, discrete(t, Atom{1, 1}), 2 / math.E},
		{"crossing steps", discrete(t, Atom{0, 1}, Atom{10, 1}), discrete(t, Atom{3, 1}, Atom{4, 3}), (3 + 4 + 2*6) / 4.0},
		{"both at 0", discrete(t, Atom{0, 1}), discrete(t, Atom{0, 1}), 0},
	} {
		near(t, c.name, Wasserstein(c.f, c.g), c.want, 2e-5)
		near(t, c.name+", swapped", Wasserstein(c.g, c.f), c.want, 2e-5)
	}
}

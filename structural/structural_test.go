package structural

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/random"
)

func TestBadInputIsRefusedByName(t *testing.T) {
	degrees, order, group := []int64{1, 2}, []float64{1, 2}, []string{"a", "b"}
	for words, c := range map[string]struct {
		v    Vertices
		opts Options
	}{
		"no vertex has an edge":  {Vertices{Degrees: []int64{0, 0}, Order: order}, Options{}},
		"negative":               {Vertices{Degrees: []int64{-1, 2}}, Options{}},
		"not both":               {Vertices{degrees, group, order}, Options{}},
		"but 1 group labels":     {Vertices{Degrees: degrees, Group: group[:1]}, Options{}},
		"but 1 values":           {Vertices{Degrees: degrees, Order: order[:1]}, Options{}},
		"NaN at index 1":         {Vertices{Degrees: degrees, Order: []float64{1, math.NaN()}}, Options{}},
		"unknown method":         {Vertices{Degrees: degrees}, Options{Method: "best"}},
		"unknown family":         {Vertices{Degrees: degrees, Group: group}, Options{Family: "normal"}},
		"grouped needs":          {Vertices{Degrees: degrees}, Options{Method: Grouped}},
		"kernel needs":           {Vertices{Degrees: degrees, Group: group}, Options{Method: Kernel}},
		"a family is for":        {Vertices{Degrees: degrees}, Options{Family: Gamma}},
		"a number of groups":     {Vertices{Degrees: degrees, Group: group}, Options{Groups: 2}},
		"a bandwidth is for":     {Vertices{Degrees: degrees, Order: order}, Options{Bandwidth: 0.1}},
		"share of the vertices":  {Vertices{Degrees: degrees, Order: order}, Options{Method: Kernel, Bandwidth: 5}},
		"vertices without edges": {Vertices{Degrees: degrees, Order: order}, Options{Family: ZeroInflatedGamma, Scope: SeenVertices}},
		"fitting the urn":        {Vertices{Degrees: []int64{1, 1}}, Options{Method: EwensPitman}},
	} {
		if _, err := FromVertices(t.Context(), c.v, c.opts); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("error %v, want one with %q", err, words)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := FromSpectrum(ctx, thai(t), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestPluginAndKhmaladzeRatios(t *testing.T) {
	s := spectrumOf(t, map[int64]int64{0: 5, 1: 3, 2: 1, 5: 1})
	all, seen := fromSpectrum(t, s, Options{Method: Plugin}), fromSpectrum(t, s, Options{Method: Plugin, Scope: SeenVertices})
	near(t, "G(1) of all", all.CDF(1), 0.8, 0)
	near(t, "G(1) of the seen", seen.CDF(1), 0.6, 0)
	near(t, "d1", all.D1, 0.3, 0)
	near(t, "d2", all.D2, 0.6, 0)
	if hasNote(all, "seen vertices") || !hasNote(seen, "5 vertices without edges are left out") {
		t.Errorf("notes %q and %q", all.Notes, seen.Notes)
	}
}

// At the maximum, the posterior means average to the mean degree.
func TestNPMLEPosterior(t *testing.T) {
	v, _ := simulate(6, 3000, 5, gammaRate)
	r := fromVertices(t, v, Options{Method: NPMLE})
	sum := 0.0
	for i, mean := range r.Posterior() {
		var moment, density float64
		for _, a := range r.atoms {
			p := a.Weight * probability(v.Degrees[i], a.At, AllVertices)
			moment, density = moment+p*a.At, density+p
		}
		near(t, "posterior mean", mean, moment/density, 1e-9)
		near(t, "by degree", r.PosteriorAt(v.Degrees[i]), mean, 0)
		sum += mean
	}
	near(t, "their average", sum/3000, r.Observed.Mean(), 1e-4)
}

// The weights of a stick-breaking draw are known, and the fitted urn must recover the law of
// those that were seen.
func TestUrnRecoversTheWeightsOfSeenVertices(t *testing.T) {
	const alpha, theta, n = 0.3, 500.0, 20_000.0
	rng := random.Stream(7, 0)
	var v Vertices
	var atoms []Atom
	for i, rest := 1.0, n; i < 300_000; i++ {
		expected := rest * random.Beta(rng, 1-alpha, theta+i*alpha)
		rest -= expected
		if j := random.Poisson(rng, expected); j > 0 {
			v.Degrees, atoms = append(v.Degrees, j), append(atoms, Atom{expected, 1})
		}
	}
	r, truth := fromVertices(t, v, Options{Method: EwensPitman}), discrete(t, atoms...)
	near(t, "α", r.Params.Alpha, alpha, 0.05)
	for _, x := range []float64{0.1, 0.5, 1, 3, 20} {
		near(t, "G(x)", r.CDF(x), truth.CDF(x), 0.02)
	}
}

func TestUrnWithAKnownPopulation(t *testing.T) {
	r := fromSpectrum(t, thai(t), Options{Method: EwensPitman})
	near(t, "population", r.Params.Population(), 602, 1e-9)
	near(t, "mean", r.Mean(), r.Observed.Mean(), 1e-12)
}

func TestNPMLEOfAnUrnWithHugeDegrees(t *testing.T) {
	s, err := ep.SampleSpectrum(t.Context(), ep.Params{Alpha: 0.2, Theta: 10}, degree.MaxEndpoints/1000, random.Stream(8, 0))
	if err != nil {
		t.Fatal(err)
	}
	near(t, "gap", fromSpectrum(t, s, Options{}).Gap, 0, maxGap)
}

func TestBootstrapBandsCoverAGammaLaw(t *testing.T) {
	const networks = 200
	want, covered := single(gammaLaw{2, 1}).CDF(1), 0.0
	for seed := range uint64(networks) {
		v, _ := simulate(100+seed, 1000, 1, func(_ float64, rng *rand.Rand) float64 { return random.Gamma(rng, 2) })
		replicates, err := fromVertices(t, v, Options{Groups: 2}).Bootstrap(t.Context(), BootstrapOptions{Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		if lower, upper := replicates.CDF(1, 0.9); lower <= want && want <= upper {
			covered++
		}
	}
	near(t, "coverage", covered/networks, 0.9, 3*math.Sqrt(0.9*0.1/networks))
}

func TestBootstrapOfEveryMethodIsSeeded(t *testing.T) {
	v, _ := simulate(9, 300, 3, gammaRate)
	for _, method := range []Method{Plugin, Grouped, Kernel, NPMLE, EwensPitman} {
		r := fromVertices(t, v, Options{Method: method})
		means := func(seed uint64) (sum float64) {
			replicates, err := r.Bootstrap(t.Context(), BootstrapOptions{Draws: 20, Seed: seed})
			if err != nil {
				t.Fatal(err)
			}
			for _, d := range replicates {
				sum += d.Mean() / 20
			}
			return sum
		}
		first := means(1)
		if first != means(1) || first == means(2) {
			t.Errorf("%s: the seed does not decide the draws", method)
		}
		near(t, "mean of the replicates", first, r.Mean(), 0.2)
	}
}

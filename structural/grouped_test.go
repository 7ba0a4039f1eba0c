package structural

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/internal/random"
)

func fromVertices(t *testing.T, v Vertices, opts Options) Result {
	t.Helper()
	r, err := FromVertices(t.Context(), v, opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func hasNote(r Result, words string) bool {
	return strings.Contains(strings.Join(r.Notes, "\n"), words)
}

// The values are from direct maximisation of scipy's nbinom and poisson likelihoods.
func TestFamiliesMaximiseTheLikelihood(t *testing.T) {
	for _, c := range []struct {
		family             Family
		scope              Scope
		mean, shape, zeros float64
	}{
		{Gamma, AllVertices, 4.448505, 1.060620, 0},
		{Gamma, SeenVertices, 4.971917, 1.587974, 0},
		{ZeroInflatedGamma, AllVertices, 4.971917, 1.587974, 0.105274},
		{Point, SeenVertices, 5.534071, math.Inf(1), 0},
	} {
		g := c.family.fit(thai(t), c.scope)
		near(t, "mean", g.Mean, c.mean, 1e-6)
		near(t, "1/shape", 1/g.Shape, 1/c.shape, 1e-6)
		near(t, "zeros", g.Zeros, c.zeros, 1e-6)
	}
}

func TestFamiliesAtTheirBoundaries(t *testing.T) {
	point := math.Inf(1)
	for name, c := range map[string]struct {
		counts map[int64]int64
		family Family
		scope  Scope
		want   Group
	}{
		"all zeros":                {map[int64]int64{0: 9}, Gamma, AllVertices, Group{Vertices: 9, Shape: point}},
		"all zeros, inflated":      {map[int64]int64{0: 9}, ZeroInflatedGamma, AllVertices, Group{Vertices: 9, Shape: point}},
		"below Poisson":            {map[int64]int64{3: 5, 4: 5}, Gamma, AllVertices, Group{Vertices: 10, Mean: 3.5, Shape: point}},
		"exactly Poisson":          {map[int64]int64{0: 5, 2: 5}, Gamma, AllVertices, Group{Vertices: 10, Mean: 1, Shape: point}},
		"zeros and ones, inflated": {map[int64]int64{0: 3, 1: 1}, ZeroInflatedGamma, AllVertices, Group{Vertices: 4, Mean: 0.25, Shape: point}},
		"all ones, truncated":      {map[int64]int64{1: 7}, Gamma, SeenVertices, Group{Vertices: 7, Shape: point}},
		"an inflated point":        {map[int64]int64{0: 1, 100: 3}, ZeroInflatedGamma, AllVertices, Group{Vertices: 4, Mean: 100, Shape: point, Zeros: 0.25}},
		"one hub":                  {map[int64]int64{1e12: 1}, Gamma, AllVertices, Group{Vertices: 1, Mean: 1e12, Shape: point}},
	} {
		if got := c.family.fit(spectrumOf(t, c.counts), c.scope); got != c.want {
			t.Errorf("%s: %+v, want %+v", name, got, c.want)
		}
	}
	heavy := spectrumOf(t, map[int64]int64{0: 10, 1: 500, 2: 60, 3: 20, 50: 3, 900: 1})
	if inflated, plain := ZeroInflatedGamma.fit(heavy, AllVertices), Gamma.fit(heavy, AllVertices); inflated != plain {
		t.Errorf("with too few zeros, zigamma gives %+v and gamma %+v", inflated, plain)
	}
}

// simulate draws degrees whose expected values are τ·rate(x), for x uniform on (0, 1).
func simulate(seed uint64, vertices int, tau float64, rate func(x float64, rng *rand.Rand) float64) (Vertices, []Atom) {
	rng := random.Stream(seed, 0)
	var v Vertices
	var truth []Atom
	for range vertices {
		x := rng.Float64()
		expected := tau * rate(x, rng)
		v.Order, v.Degrees = append(v.Order, x), append(v.Degrees, random.Poisson(rng, expected))
		truth = append(truth, Atom{expected, 1})
	}
	return v, truth
}

func linearRate(x float64, _ *rand.Rand) float64  { return 2 * x }
func gammaRate(x float64, rng *rand.Rand) float64 { return x * random.Gamma(rng, 2) }
func inflatedRate(x float64, rng *rand.Rand) float64 {
	if rng.Float64() < 0.3 {
		return 0
	}
	return gammaRate(x, rng) / 0.7
}

func TestEstimatesApproachTheTruth(t *testing.T) {
	for name, c := range map[string]struct {
		rate func(float64, *rand.Rand) float64
		tau  float64
		opts Options
	}{
		"default":      {gammaRate, 0.5, Options{}},
		"point":        {linearRate, 0.5, Options{Family: Point}},
		"kernel":       {linearRate, 0.5, Options{Method: Kernel}},
		"zigamma":      {inflatedRate, 2, Options{Family: ZeroInflatedGamma}},
		"seen, gamma":  {gammaRate, 2, Options{Scope: SeenVertices}},
		"seen, kernel": {linearRate, 2, Options{Method: Kernel, Scope: SeenVertices}},
	} {
		v, atoms := simulate(3, 100_000, c.tau, c.rate)
		r := fromVertices(t, v, c.opts)
		var errorOfPosterior, errorOfDegree float64
		for i, mean := range r.Posterior() {
			if !r.Scope.includes(v.Degrees[i]) {
				atoms[i].Weight = 0
				continue
			}
			miss, noise := mean-atoms[i].At, float64(v.Degrees[i])-atoms[i].At
			errorOfPosterior += miss * miss
			errorOfDegree += noise * noise
		}
		truth := discrete(t, atoms...)
		near(t, name+": error", Wasserstein(r.Distribution, truth)/c.tau, 0, 0.04)
		if plugin := Wasserstein(r.Observed, truth) / c.tau; plugin < 0.08 {
			t.Errorf("%s: the plug-in's error is only %g", name, plugin)
		}
		if !(errorOfPosterior < 0.85*errorOfDegree) {
			t.Errorf("%s: the posterior's squared error is %g, and the degrees' %g", name, errorOfPosterior, errorOfDegree)
		}
	}
}

func TestTiesStayTogether(t *testing.T) {
	v, _ := simulate(4, 5000, 2, gammaRate)
	for i, x := range v.Order {
		v.Order[i] = math.Floor(7 * x * x)
	}
	// Listing the vertices by degree must not leak it into the groups.
	byDegree := Vertices{}
	for j := range slices.Max(v.Degrees) + 1 {
		for i, other := range v.Degrees {
			if other == j {
				byDegree.Degrees, byDegree.Order = append(byDegree.Degrees, j), append(byDegree.Order, v.Order[i])
			}
		}
	}
	a, b := fromVertices(t, v, Options{}), fromVertices(t, byDegree, Options{})
	if len(a.Groups) != 7 || !slices.Equal(a.Groups, b.Groups) {
		t.Errorf("groups %+v and, sorted by degree, %+v", a.Groups, b.Groups)
	}
	near(t, "kernel", Wasserstein(fromVertices(t, v, Options{Method: Kernel}).Distribution,
		fromVertices(t, byDegree, Options{Method: Kernel}).Distribution), 0, 0)
}

func TestAnOrderingIsCutIntoEqualGroups(t *testing.T) {
	v := Vertices{Degrees: []int64{9, 0, 4, 0, 2, 7}, Order: []float64{60, -1, 30, 0.5, 20, 50}}
	r := fromVertices(t, v, Options{Family: Point, Groups: 3})
	if want := []float64{8, 0, 3, 0, 3, 8}; !slices.Equal(r.Posterior(), want) || r.Groups[0].Name != "-1 to 0.5" {
		t.Errorf("posterior %v, want %v; groups %+v", r.Posterior(), want, r.Groups)
	}
	if !hasNote(r, "In 1 of 3 groups every degree") || !hasNote(r, "groups of fewer than 10") {
		t.Errorf("notes %q", r.Notes)
	}
	if many := fromVertices(t, v, Options{Groups: math.MaxInt}); len(many.Groups) != 6 {
		t.Errorf("%d groups of 6 vertices", len(many.Groups))
	}
}

func TestNotesOnCovariatesThatDoNotFit(t *testing.T) {
	v, _ := simulate(5, 20_000, 3, gammaRate)
	if r := fromVertices(t, v, Options{}); hasNote(r, "times the variance") {
		t.Errorf("a true model has the notes %q", r.Notes)
	}
	if r := fromVertices(t, v, Options{Family: Point}); !hasNote(r, "too narrow") {
		t.Errorf("overdispersed groups have the notes %q", r.Notes)
	}
	for i, j := range v.Degrees {
		v.Order[i] = float64(j)
	}
	if r := fromVertices(t, v, Options{}); !hasNote(r, "derived from the degrees") {
		t.Errorf("ordering by degree has the notes %q", r.Notes)
	}
}

package structural

import (
	"math"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/fixture"
	"github.com/netep/netep/internal/random"
)

// spectrumOf returns the spectrum with counts[j] vertices of degree j.
func spectrumOf(t *testing.T, counts map[int64]int64) degree.Spectrum {
	t.Helper()
	var classes []degree.Class
	for j, count := range counts {
		classes = append(classes, degree.Class{Degree: j, Count: count})
	}
	s, err := degree.NewSpectrum(classes)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func fromSpectrum(t *testing.T, s degree.Spectrum, opts Options) Result {
	t.Helper()
	r, err := FromSpectrum(t.Context(), s, opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func near(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.12g, want %.12g ± %g", name, got, want, tolerance)
	}
}

// thai returns the illness spells of 602 Thai children (Schelp and others 1990), zeros included.
func thai(t *testing.T) degree.Spectrum {
	t.Helper()
	counts := map[int64]int64{}
	for j, count := range []int64{120, 64, 69, 72, 54, 35, 36, 25, 25, 19, 18, 18, 13, 4, 3, 6, 6, 5, 1, 3, 1, 2, 0, 1, 2} {
		counts[int64(j)] = count
	}
	return spectrumOf(t, counts)
}

func TestNPMLEOfThaiIllnessSpells(t *testing.T) {
	r := fromSpectrum(t, thai(t), Options{})
	if r.Method != NPMLE || r.Scope != AllVertices || r.Vertices != 602 {
		t.Errorf("method %s, scope %s, %d vertices", r.Method, r.Scope, r.Vertices)
	}
	near(t, "log-likelihood", r.LogLikelihood, -1553.810177, 1e-6)
	near(t, "gap", r.Gap, 0, maxGap)
	want := []Atom{{0.1434, 0.1969}, {2.8173, 0.4800}, {8.1642, 0.2693}, {16.1558, 0.0538}}
	if len(r.Atoms()) != len(want) {
		t.Fatalf("atoms %v, want %v", r.Atoms(), want)
	}
	for i, a := range r.Atoms() {
		near(t, "atom", a.At, want[i].At, 1e-3)
		near(t, "weight", a.Weight, want[i].Weight, 1e-4)
	}
}

// probability is the Poisson law by its textbook formula, zero-truncated among seen vertices.
func probability(j int64, rate float64, scope Scope) float64 {
	switch {
	case rate == 0 && (scope == AllVertices && j == 0 || scope == SeenVertices && j == 1):
		return 1
	case rate == 0 || math.Abs(math.Sqrt(rate)-math.Sqrt(float64(j))) > 8:
		return 0
	case scope == SeenVertices:
		return distuv.Poisson{Lambda: rate}.Prob(float64(j)) / -math.Expm1(-rate)
	}
	return distuv.Poisson{Lambda: rate}.Prob(float64(j))
}

// checkOptimal recomputes the likelihood, and the gradient on a fine grid, from the atoms alone.
func checkOptimal(t *testing.T, s degree.Spectrum, r Result) {
	t.Helper()
	classes := classesOf(s, r.Scope)
	density := make([]float64, len(classes))
	logLikelihood := 0.0
	for i, c := range classes {
		for _, a := range r.atoms {
			density[i] += a.Weight * probability(c.Degree, a.At, r.Scope)
		}
		logLikelihood += float64(c.Count) * math.Log(density[i])
	}
	near(t, "log-likelihood", r.LogLikelihood, logLikelihood, 1e-9*math.Abs(logLikelihood)+1e-9)
	for root := 0.0; root < math.Sqrt(float64(s.MaxDegree()))+1; root += 0.01 + root/2000 {
		gradient := -float64(r.Vertices)
		for i, c := range classes {
			gradient += float64(c.Count) * probability(c.Degree, root*root, r.Scope) / density[i]
		}
		if gradient > maxGap+1e-10*float64(r.Vertices) {
			t.Fatalf("the gradient is %g at λ = %g, though the gap is given as %g", gradient, root*root, r.Gap)
		}
	}
}

func TestNPMLEIsOptimalOnRandomSpectra(t *testing.T) {
	for seed := range uint64(60) {
		rng := random.Stream(1, seed)
		shape, scale := math.Exp(3*rng.NormFloat64()/2), math.Exp(2*rng.Float64())
		degrees := []int64{1 + rng.Int64N(200)}
		for range int(math.Exp(9 * rng.Float64())) {
			degrees = append(degrees, random.Poisson(rng, scale*random.Gamma(rng, shape)))
		}
		s, err := degree.FromDegrees(degrees)
		if err != nil {
			t.Fatal(err)
		}
		checkOptimal(t, s, fromSpectrum(t, s, Options{Scope: []Scope{AllVertices, SeenVertices}[seed%2]}))
	}
}

func TestNPMLEConvergesOnReferenceSpectra(t *testing.T) {
	paths, err := filepath.Glob(fixture.Path(t, "reference/spectra/*.tsv"))
	if err != nil || len(paths) == 0 {
		t.Fatal("no spectra", err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".tsv")
		t.Run(name, func(t *testing.T) {
			s := fixture.Spectrum(t, name)
			r := fromSpectrum(t, s, Options{})
			t.Logf("K %d, log-likelihood %.6f, gap %.2g, %d atoms", r.Vertices, r.LogLikelihood, r.Gap, len(r.atoms))
			near(t, "gap", r.Gap, 0, maxGap)
			if s.MaxDegree() < 50_000 { // beyond, the textbook formula loses too many digits
				checkOptimal(t, s, r)
			}
			if name == "actors" {
				near(t, "mass at 0", r.CDF(0), 0.25, 0.03)
			}
		})
	}
}

func TestNPMLEOfDegreesThatNeedNoMixture(t *testing.T) {
	ones := fromSpectrum(t, spectrumOf(t, map[int64]int64{1: 50}), Options{})
	near(t, "mass at 0", ones.CDF(0), 1, 0)
	near(t, "log-likelihood", ones.LogLikelihood, 0, 1e-12)

	const huge = 1 << 50
	far := fromSpectrum(t, spectrumOf(t, map[int64]int64{0: 3, huge: 1}), Options{})
	near(t, "upper atom", far.Quantile(0.9), huge, 0)
	near(t, "log-likelihood", far.LogLikelihood, 3*math.Log(0.75)+math.Log(0.25)-math.Log(2*math.Pi*huge)/2, 1e-12)

	pair := fromSpectrum(t, spectrumOf(t, map[int64]int64{huge: 1, huge + 2e7: 1}), Options{})
	near(t, "one atom between two close degrees", pair.Quantile(0.1), huge+1e7, 1e4)
}

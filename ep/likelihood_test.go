package ep

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/special"
)

func spectrumOfDegrees(t *testing.T, degrees ...int64) degree.Spectrum {
	t.Helper()
	s, err := degree.FromDegrees(degrees)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// urnLogProbability multiplies the urn's own steps, a vertex at a time.
func urnLogProbability(s degree.Spectrum, p Params) float64 {
	sum, n, k := 0.0, 0.0, 0.0
	for _, c := range s.Classes() {
		for range c.Count {
			if n > 0 {
				sum += math.Log((p.Theta + k*p.Alpha) / (p.Theta + n))
			}
			n, k = n+1, k+1
			for j := 1.0; j < float64(c.Degree); j, n = j+1, n+1 {
				sum += math.Log((j - p.Alpha) / (p.Theta + n))
			}
		}
	}
	return sum
}

func TestLikelihoodIsTheUrnsProbability(t *testing.T) {
	s := spectrumOfDegrees(t, 1, 1, 1, 2, 5, 5, 63, 64, 65, 400)
	l := newLikelihood(s)
	base := Params{0.5, 1}
	for _, p := range []Params{{0.9, -0.8}, {0.3, 0}, {1e-13, 4}, {0, 4}, {-1e-13, 4}, {-0.7, 7}, {-4, 50}, {-4.1, 50}, {-900, 1e4}, {0.2, 1e9}} {
		want := urnLogProbability(s, p)
		if got := LogLikelihood(s, p); math.Abs(got/want-1) > 1e-13 {
			t.Errorf("%v: log L = %v, want %v", p, got, want)
		}
		if got, want := l.kernel(p)-l.kernel(base), want-urnLogProbability(s, base); math.Abs(got-want) > 1e-10 {
			t.Errorf("%v: the kernel changes by %v, want %v", p, got, want)
		}
	}
	for _, p := range []Params{{1, 1}, {0.5, -0.5}, {-1, 9.9}, {math.NaN(), 1}} {
		if got := LogLikelihood(s, p); !math.IsInf(got, -1) {
			t.Errorf("%v: log L = %v, want −Inf", p, got)
		}
	}
}

func TestDegreeSeriesMatchesSumOverClasses(t *testing.T) {
	s := spectrumOfDegrees(t, 1, 3, 64, 65, 66, 1000, 1000, 1e9, 1e15)
	term := newDegreeTerm(s)
	for _, alpha := range []float64{-50, -4, -1, -1e-9, 1e-9, 0.5, 0.999} {
		var value, slope float64
		for _, c := range s.Classes() {
			value += float64(c.Count) * special.LogRisingRatio(1, -alpha, float64(c.Degree-1))
			slope -= float64(c.Count) * special.DigammaDiff(1-alpha, float64(c.Degree-1))
		}
		if math.Abs(term.value(alpha)/value-1) > 1e-13 || math.Abs(term.slope(alpha)/slope-1) > 1e-13 {
			t.Errorf("α = %v: got %v and %v, want %v and %v", alpha, term.value(alpha), term.slope(alpha), value, slope)
		}
	}
}

// The searches take the likelihood to have one peak. This looks for a higher point, and for a point
// inside the confidence region but outside the intervals, on a grid.
func TestNoGridPointBeatsTheFit(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		degrees := make([]int64, 2+r.IntN(12))
		scale := math.Exp(5 * r.Float64())
		for i := range degrees {
			degrees[i] = 1 + int64(math.Pow(r.ExpFloat64(), 3*r.Float64())*scale/4)
		}
		s := spectrumOfDegrees(t, degrees...)
		if s.N() == s.Vertices() {
			continue
		}
		l := newLikelihood(s)
		top := l.kernel(l.free().best())
		e, err := Fit(s, FitOptions{Interval: IntervalProfile})
		for x := -9.0; x < 6; x += 0.3 {
			for y := -6.0; y < 14; y += 0.5 {
				p := Params{Alpha: alphaAt(x)}
				p.Theta = max(-p.Alpha, -p.Alpha*l.k) + math.Exp(y)
				drop := top - l.kernel(p)
				if drop < -1e-6 {
					t.Fatalf("%v: %v beats the fit %v (%v)", degrees, p, e, err)
				}
				inside := e.CI.Contains(p.Alpha) && e.ThetaCI.Contains(p.Theta) && (e.Alpha >= 0 || e.PopulationCI.Contains(p.Population()))
				if err == nil && drop < 1.92 && !inside {
					t.Fatalf("%v: %v is outside %v, θ %v, m %v", degrees, p, e.CI, e.ThetaCI, e.PopulationCI)
				}
			}
		}
	}
}

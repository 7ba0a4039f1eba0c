package conditional

import (
	"cmp"
	"context"
	"errors"
	"math"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestTailsMatchEnumeration(t *testing.T) {
	for _, c := range []struct {
		name      string
		n, k      int64
		alpha     float64
		statistic Statistic
	}{
		{"null", 40, 8, 0, Statistic{0, 0.7}},
		{"alternative", 40, 8, 0.7, Statistic{0, 0.7}},
		{"near one", 45, 15, 0.98, Score(0.98)},
		{"finite", 42, 10, -3, Score(-3)},
		{"equal weights", 36, 9, -5000, Score(-5000)},
		{"two vertices in bins", 200_000, 2, 0.2, Score(0.2)},
		{"three vertices in bins", 2000, 3, -1, Score(-1)},
		{"by pairs", 330, 300, 0, Statistic{0, 0.5}},
		{"a few repeats", 1_000_005, 1_000_000, 0.3, Score(0.3)},
	} {
		t.Run(c.name, func(t *testing.T) {
			outcomes := enumerate(c.n, c.k, c.alpha, c.statistic)
			slices.SortFunc(outcomes, func(a, b outcome) int { return cmp.Compare(a.value, b.value) })
			law := New(c.n, c.k, c.alpha, c.statistic)
			for _, share := range []float64{0, 0.02, 0.3, 0.7, 0.98, 1} {
				o := outcomes[int(share*float64(len(outcomes)-1))]
				value := c.statistic.Of(spectrumOf(t, c.k, o.degrees...))
				for _, side := range []Side{Lower, Upper} {
					want := exactTail(outcomes, side, o.value)
					got, err := law.Tail(t.Context(), side, value, 1)
					if err != nil {
						t.Fatal(err)
					}
					p := math.Exp(got.LogP)
					switch {
					case got.Bound && p < want:
						t.Errorf("side %d of %v: the bound %g is below p = %g", side, o.degrees, p, want)
					case got.Bound:
						t.Logf("side %d of %v: bound %g on %g", side, o.degrees, p, want)
					case !(math.Abs(p-want) <= 4*p*got.RelativeErr+1e-9*want) || p*got.RelativeErr > maxStdErr:
						t.Errorf("side %d of %v: p = %g ± %.2g, want %g", side, o.degrees, p, p*got.RelativeErr, want)
					}
				}
			}
		})
	}
}

func TestDegreeRuleSumsLikeTheWholeSum(t *testing.T) {
	const last, mean = 300_000, 20_000
	rule := degreeRule(last, mean)
	for name, f := range map[string]func(j float64) float64{
		"power law":   func(j float64) float64 { return math.Pow(j, -1.3) },
		"cut off":     func(j float64) float64 { return math.Exp(-j / mean) },
		"narrow peak": func(j float64) float64 { return math.Exp(-(j - mean) * (j - mean) / 800) },
		"at the end":  func(j float64) float64 { return math.Exp((j - last) / 50) },
	} {
		want := 0.0
		for j := 1.0; j <= last; j++ {
			want += f(j)
		}
		if got := rule.Apply(f); math.Abs(got/want-1) > 1e-7 {
			t.Errorf("%s: %.12g, want %.12g", name, got, want)
		}
	}
}

// The two methods share only the weights, so each checks the other, far into both tails.
func TestSaddlepointAgreesWithSimulation(t *testing.T) {
	for _, c := range []struct {
		n, k  int64
		alpha float64
	}{{1_000_000_000, 250, 0}, {20_000, 900, 0.5}, {60_000, 220, -4}, {22_500, 20_000, 0}} {
		law := New(c.n, c.k, c.alpha, Score(c.alpha))
		if law.Simulates() {
			t.Errorf("%+v is not taken from the saddlepoint", c)
		}
		for _, z := range []float64{-4.5, 1.7, 4.5} {
			side, value := Side(math.Copysign(1, z)), law.k*law.level+z*law.spread()
			got, _ := law.Tail(t.Context(), side, value, 0)
			want, err := law.simulateTail(t.Context(), side, value, 0)
			if err != nil || want.Bound || !(math.Abs(got.LogP-want.LogP) < 0.05+4*want.RelativeErr) {
				t.Errorf("%+v, z = %g: saddlepoint %+v, simulation %+v, %v", c, z, got, want, err)
			}
		}
	}
}

func TestDeviateIsSmoothThroughTheMean(t *testing.T) {
	for _, k := range []int64{1000, 1e6, 1e9} {
		law := New(1e12, k, 0.1, Statistic{0.1, 0.4})
		previous := math.NaN()
		for x := -0.06; x < 0.06; x += 0.005 {
			z, ok := law.deviate(law.k*law.level + x*law.spread())
			if !ok || math.Abs(z-previous-0.005) > 2e-4 {
				t.Errorf("K = %d, %.3f deviations: r* goes from %g to %g, ok %v", k, x, previous, z, ok)
			}
			previous = z
		}
	}
}

func TestRejectsAgreesWithTail(t *testing.T) {
	law := New(5000, 20, 0, Statistic{0, 0.4})
	var values []float64
	for z := -1.0; z < 3.5; z += 0.2 {
		values = append(values, law.k*law.level+z*law.spread())
	}
	for _, level := range []float64{0.05, 0.002} {
		rejects, err := law.Rejects(t.Context(), Upper, values, level, 3)
		if err != nil || !slices.Contains(rejects, true) || !slices.Contains(rejects, false) {
			t.Fatalf("level %g: %v, %v", level, rejects, err)
		}
		for i, value := range values {
			if p, _ := law.Tail(t.Context(), Upper, value, 3); rejects[i] != (p.LogP <= math.Log(level)) {
				t.Errorf("level %g: rejects is %v with p = %g", level, rejects[i], math.Exp(p.LogP))
			}
		}
	}
}

// A star is the greatest value there is, and a regular graph the least: neither has a saddle.
func TestExtremeSpectraGetTinyProbabilities(t *testing.T) {
	for _, c := range []struct{ n, k int64 }{{2000, 1001}, {4e6, 1e6}, {1e12, 1000}, {600, 20}} {
		law := New(c.n, c.k, 0, Statistic{0, 0.4})
		for side, value := range map[Side]float64{Lower: law.least, Upper: law.greatest} {
			near, _ := law.Tail(t.Context(), side, value, 0)
			far, _ := law.Tail(t.Context(), -side, value, 0)
			if !(near.LogP < -10) || math.IsInf(near.LogP, 0) || far != (Probability{Certain: true}) {
				t.Errorf("%+v, side %d: %+v, and the other way %+v", c, side, near, far)
			}
		}
	}
}

func TestSimulationIsTheSameOnAnyNumberOfCores(t *testing.T) {
	law := New(1000, 12, 0, Score(0))
	tail := func(cores int, seed uint64) Probability {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		p, _ := law.Tail(t.Context(), Upper, law.k*law.level+3*law.spread(), seed)
		return p
	}
	if tail(1, 0) != tail(7, 0) || tail(1, 0) == tail(1, 1) {
		t.Errorf("one core %+v, seven %+v, another seed %+v", tail(1, 0), tail(7, 0), tail(1, 1))
	}
}

func TestSimulationStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	law := New(1000, 12, 0, Score(0))
	if _, err := law.Tail(ctx, Upper, law.k*law.level, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

func TestDensityAddsUpToTheTails(t *testing.T) {
	for _, k := range []int64{15, 2000} {
		law := New(100_000, k, 0, Statistic{0, 0.4})
		edges, heights, err := law.Density(t.Context(), 0)
		if err != nil {
			t.Fatal(err)
		}
		width := edges[1] - edges[0]
		p, _ := law.Tail(t.Context(), Lower, edges[20], 1)
		if all, part := width*floats.Sum(heights), width*floats.Sum(heights[:20]); math.Abs(all-1) > 0.002 || math.Abs(part-math.Exp(p.LogP)) > 0.015 {
			t.Errorf("K = %d: area %g, of which %g below a point with p = %g", k, all, part, math.Exp(p.LogP))
		}
	}
}

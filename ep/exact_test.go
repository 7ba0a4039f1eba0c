package ep_test

import (
	"math"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
)

func risingDegrees(t *testing.T, vertices int) degree.Spectrum {
	t.Helper()
	degrees := make([]int64, vertices)
	for i := range degrees {
		degrees[i] = 1 + int64(i*i*i)/10_000
	}
	s, err := degree.FromDegrees(degrees)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestExactIntervalIsTheDefaultForFewVertices(t *testing.T) {
	for _, c := range []struct {
		vertices int
		opts     ep.FitOptions
		want     ep.IntervalMethod
	}{
		{99, ep.FitOptions{}, ep.IntervalExact},
		{100, ep.FitOptions{}, ep.IntervalProfile},
		{99, ep.FitOptions{Population: 200}, ep.IntervalProfile},
	} {
		if e := fitOrFail(t, risingDegrees(t, c.vertices), c.opts); e.CI.Method != c.want || !e.CI.Contains(e.Alpha) {
			t.Errorf("K = %d, %+v: %v, want the %s interval", c.vertices, c.opts, e, c.want)
		}
	}
}

func TestExactIntervalEndsWhereTheTestRejects(t *testing.T) {
	for _, vertices := range []int{50, 1000} {
		s := risingDegrees(t, vertices)
		ci := fitOrFail(t, s, ep.FitOptions{Interval: ep.IntervalExact, Level: 0.9}).CI
		for alpha, tail := range map[float64]func(ep.Conditional, float64) (ep.Probability, error){
			ci.Lower: func(law ep.Conditional, u float64) (ep.Probability, error) { return law.AtLeast(t.Context(), u, 5) },
			ci.Upper: func(law ep.Conditional, u float64) (ep.Probability, error) { return law.AtMost(t.Context(), u, 5) },
		} {
			score := ep.Statistic{Alpha0: alpha, Alpha1: alpha}
			law, err := score.Given(s.N(), s.Vertices(), alpha)
			if err != nil {
				t.Fatal(err)
			}
			p, err := tail(law, score.Of(s))
			if err != nil {
				t.Fatal(err)
			}
			within(t, "p at an end", p.P(), 0.05, 1e-5+4*math.Sqrt2*p.StdErr())
		}
	}
}

func TestConditionalLawRefusesWhatItCannotCompute(t *testing.T) {
	for _, c := range []struct {
		statistic ep.Statistic
		n, k      int64
		alpha     float64
	}{
		{ep.Statistic{Alpha0: 0.5}, 10, 3, 0}, {ep.Statistic{}, 10, 1, 0}, {ep.Statistic{}, 10, 10, 0},
		{ep.Statistic{}, 10, 3, 1}, {ep.Statistic{}, 10, 3, math.NaN()}, {ep.Statistic{}, 1 << 60, 3, 0},
	} {
		if _, err := c.statistic.Given(c.n, c.k, c.alpha); err == nil {
			t.Errorf("%+v was accepted", c)
		}
	}
}

func TestProbabilityIsNeverSpelledAsZero(t *testing.T) {
	for want, p := range map[string]ep.Probability{
		"p = 0.2500 ± 0.0020":    {LogP: math.Log(0.25), RelativeErr: 0.008},
		"p = 2.00e-19 ± 6.0e-21": {LogP: math.Log(2e-19), RelativeErr: 0.03},
		"p < 3.1e-12":            {LogP: math.Log(3.1e-12), Bound: true},
		"log p = -123,456":       {LogP: -123456},
	} {
		if got := p.String(); got != want || p.P() <= 0 {
			t.Errorf("%q with P = %g, want %q", got, p.P(), want)
		}
	}
}

package ep_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/fixture"
	"github.com/netep/netep/internal/lawtest"
	"github.com/netep/netep/internal/random"
)

func spectrumOfCounts(counts map[int64]int64) degree.Spectrum {
	var h degree.Histogram
	for j, count := range counts {
		h.Add(j, count)
	}
	s, _ := h.Spectrum()
	return s
}

func forecaster(t *testing.T, s degree.Spectrum, opts ep.ForecastOptions) *ep.Forecaster {
	t.Helper()
	f, err := ep.NewForecaster(s, opts)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

var (
	tenVertices = map[int64]int64{1: 6, 2: 2, 5: 1, 9: 1}
	karateClub  = map[int64]int64{1: 1, 2: 11, 3: 6, 4: 6, 5: 3, 6: 2, 9: 1, 10: 1, 12: 1, 16: 1, 17: 1} // Zachary (1977)
)

func TestPluginForecastAgainstReference(t *testing.T) {
	for _, row := range fixture.Table(t, "reference/forecasts.tsv") {
		got, err := ep.Predict(fixture.Spectrum(t, row["name"]), row.Int(t, "endpoints"), ep.ForecastOptions{Method: ep.ForecastPlugin})
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%s: mean %.4f, %v", row["name"], got.Mean, got)
		checkRelative(t, row["name"], got.Mean, row.Float(t, "mean"), 1e-4)
		if lower, upper := got.Lower-row.Int(t, "lower"), got.Upper-row.Int(t, "upper"); lower*lower > 1 || upper*upper > 1 {
			t.Errorf("%v, want %v", got, row)
		}
	}
}

// The values are from NumPy: midpoint sums on 2,000 by 4,000 points of the prior's unit square,
// with whole populations where α < 0.
func TestPosteriorAgainstBruteForce(t *testing.T) {
	for _, c := range []struct {
		counts                                    map[int64]int64
		negative, lower, median, upper, next, new float64
	}{
		{tenVertices, 0.116139, -0.769955, 0.500553, 0.836706, 0.241802, 371.069},
		{karateClub, 0.999602, -4.474235, -1.696149, -0.485430, 0.0379335, 6.19574},
	} {
		s := spectrumOfCounts(c.counts)
		posterior, err := ep.NewPosterior(s)
		if err != nil {
			t.Fatal(err)
		}
		for p, alpha := range map[float64]float64{c.negative: 0, 0.025: c.lower, 0.5: c.median, 0.975: c.upper} {
			if got := posterior.AlphaCDF(alpha); math.Abs(got-p) > 0.003 {
				t.Errorf("P(α ≤ %g) = %g, want %g", alpha, got, p)
			}
			checkRelative(t, "CDF at the quantile", posterior.AlphaCDF(posterior.AlphaQuantile(p)), p, 1e-9)
		}
		f := forecaster(t, s, ep.ForecastOptions{})
		checkRelative(t, "NextIsNew", f.NextIsNew(), c.next, 0.002)
		forecast, _ := f.Forecast(10000)
		checkRelative(t, "mean", forecast.Mean, c.new, 0.002)
		one, _ := f.NewVertices(1)
		checkRelative(t, "chance of one new in one", one.Prob(1), f.NextIsNew(), 1e-9)
	}
}

// One endpoint says nothing, so the posterior is the prior: P(α ≤ x) = 1/(2 − x) for x ≥ 0, but
// for the weight that whole populations move.
func TestPosteriorOfOneEndpointIsThePrior(t *testing.T) {
	posterior, _ := ep.NewPosterior(spectrumOfCounts(map[int64]int64{1: 1}))
	checkRelative(t, "P(α > 1/2 | α > 0)", (1-posterior.AlphaCDF(0.5))/(1-posterior.AlphaCDF(0)), 2.0/3, 0.01)
}

// The credible interval is near the profile interval. The prior's factor (1 + θ)⁻² moves α by at most
// 2 sd(log(1 + θ)) standard errors, and skewness by about 1/√K of the width.
func TestForecastsOfReferenceSpectra(t *testing.T) {
	for _, row := range fixture.Table(t, "reference/fits.tsv") {
		s := fixture.Spectrum(t, row["name"])
		e, err := ep.Fit(s, ep.FitOptions{Interval: ep.IntervalBayes})
		if err != nil {
			t.Fatal(err)
		}
		lower, upper := row.Float(t, "profile_lower"), row.Float(t, "profile_upper")
		priorShift := 2 * math.Log((1+e.ThetaCI.Upper)/(1+e.ThetaCI.Lower)) / (3.92 * 3.92)
		if gap := max(math.Abs(e.CI.Lower-lower), math.Abs(e.CI.Upper-upper)) / (upper - lower); !(gap < priorShift+1/math.Sqrt(float64(s.Vertices()))) {
			t.Errorf("%s: %v, but the profile interval is [%g, %g]", row["name"], e.CI, lower, upper)
		}
		bayes, _ := ep.Predict(s, 1e12, ep.ForecastOptions{})
		plugin, _ := ep.Predict(s, 1e12, ep.ForecastOptions{Method: ep.ForecastPlugin})
		if bayes.Lower > plugin.Lower || bayes.Upper < plugin.Upper || !(bayes.StdDev >= plugin.StdDev) {
			t.Errorf("%s: %v does not hold %v", row["name"], bayes, plugin)
		}
	}
}

func TestForecastLimitsArePossible(t *testing.T) {
	for _, counts := range []map[int64]int64{
		tenVertices, karateClub, {1: 1}, {1000: 1}, {1: 50}, {1: 1e6, 2: 1}, {4: 1e4}, {1: 30, 1e12: 1}, {1e12: 3}, {1: 1e11, 2: 1e10, 50: 1e8},
	} {
		for _, method := range []ep.ForecastMethod{ep.ForecastBayes, ep.ForecastPlugin} {
			f, err := ep.NewForecaster(spectrumOfCounts(counts), ep.ForecastOptions{Method: method, Level: 0.999})
			if method == ep.ForecastPlugin && errors.Is(err, ep.ErrNoEstimate) {
				continue
			} else if err != nil {
				t.Fatal(err)
			}
			last := 0.0
			for _, m := range []int64{0, 1, 3, 1000, 1e7, 1e15} {
				got, err := f.Forecast(m)
				if err != nil || got.Lower < 0 || got.Lower > got.Upper || got.Upper > m || !(got.Mean >= last*(1-1e-12) && got.Mean <= float64(m) && got.StdDev >= 0) {
					t.Errorf("%v: %v, sd %g, error %v", counts, got, got.StdDev, err)
				}
				last = got.Mean
			}
		}
	}
}

func TestForecastCoverage(t *testing.T) {
	const n, draws = 2000, 100
	covered := 0
	for i := range uint64(draws) {
		rng := random.Stream(5, i)
		whole, _ := ep.SampleSpectrum(t.Context(), []ep.Params{{Alpha: 0.6, Theta: 10}, {Alpha: -0.3, Theta: 150}}[i%2], 11*n, rng)
		part, _ := ep.Thin(whole, n, rng)
		f, _ := ep.Predict(part, 10*n, ep.ForecastOptions{})
		if arrived := whole.Vertices() - part.Vertices(); f.Lower <= arrived && arrived <= f.Upper {
			covered++
		}
	}
	if covered < 88 { // below the binomial's 0.2% point
		t.Errorf("%d of %d intervals covered", covered, draws)
	}
}

func TestWait(t *testing.T) {
	s := spectrumOfCounts(tenVertices)
	// At α = 0, θ = 1, no vertex is new in m endpoints with chance n/(n + m), and n is 24.
	f := forecaster(t, s, ep.ForecastOptions{Params: &ep.Params{Theta: 1}, Level: 0.86})
	if got := f.Wait(11); got.Lower != 2 || got.Median < 24 || got.Median > 25 || got.Upper != 319 {
		t.Errorf("wait for one vertex: %+v", got)
	}
	if got := f.Wait(10); got.Upper != 0 || got.Chance != 1 {
		t.Errorf("wait for the vertices already seen: %+v", got)
	}
	finite := forecaster(t, s, ep.ForecastOptions{Params: &ep.Params{Alpha: -1, Theta: 12}})
	if got := finite.Wait(13); !math.IsInf(got.Lower, 1) || got.Chance != 0 {
		t.Errorf("wait beyond the population: %+v", got)
	}
	bayes := forecaster(t, s, ep.ForecastOptions{})
	median := int64(bayes.Wait(100).Median)
	law, _ := bayes.NewVertices(median)
	checkRelative(t, "chance of too few at the median", law.CDF(89), 0.5, 0.002)
}

func TestCurve(t *testing.T) {
	s := spectrumOfCounts(karateClub)
	rng, kept := random.Stream(6, 0), make([]float64, 4000)
	for i := range kept {
		part, _ := ep.Thin(s, 40, rng)
		kept[i] = float64(part.Vertices())
	}
	rarefied, _ := ep.Rarefy(s, 40)
	lawtest.Mean(t, "vertices among 40 endpoints", kept, rarefied)
	rarefied, _ = ep.Rarefy(s, s.N()-1)
	checkRelative(t, "vertices without one endpoint", rarefied, 34-1.0/156, 1e-14)

	curve, err := forecaster(t, s, ep.ForecastOptions{Method: ep.ForecastPlugin}).Curve(t.Context(), 1000)
	if err != nil {
		t.Fatal(err)
	}
	checkRelative(t, "the curve's start", curve[0].Vertices, 1, 1e-12)
	for i, point := range curve[1:] {
		if point.Endpoints <= curve[i].Endpoints || point.Vertices <= curve[i].Vertices || point.Endpoints == s.N() && point.Vertices != 34 {
			t.Errorf("%+v follows %+v", point, curve[i])
		}
	}
	if last := curve[len(curve)-1]; last.Endpoints != 1156 || last.Upper > 37 {
		t.Errorf("the curve ends at %+v", last)
	}
}

func TestForecastRefusals(t *testing.T) {
	s := spectrumOfCounts(tenVertices)
	for _, opts := range []ep.ForecastOptions{
		{Level: 95}, {Method: "oracle"}, {Params: &ep.Params{Alpha: 2}}, {Params: &ep.Params{Alpha: -1, Theta: 9}},
		{Method: ep.ForecastBayes, Params: &ep.Params{Theta: 1}},
	} {
		if _, err := ep.Predict(s, 1, opts); err == nil {
			t.Errorf("%+v gave no error", opts)
		}
	}
	for _, m := range []int64{-1, 1 << 53} {
		if _, err := ep.Predict(s, m, ep.ForecastOptions{}); err == nil {
			t.Errorf("%d endpoints gave no error", m)
		}
	}
	if _, err := ep.Predict(degree.Spectrum{}, 1, ep.ForecastOptions{}); !errors.Is(err, ep.ErrEmpty) {
		t.Errorf("an empty spectrum gave %v", err)
	}
}

func ExamplePredict() {
	spectrum, _ := degree.NewSpectrum([]degree.Class{{Degree: 1, Count: 300}, {Degree: 2, Count: 80}, {Degree: 5, Count: 60}, {Degree: 30, Count: 8}})
	forecast, _ := ep.Predict(spectrum, 2*5000, ep.ForecastOptions{}) // 5,000 more edges
	fmt.Println(forecast)
	// Output: 1655.5 new vertices in 10000 more endpoints (95% interval 1356 to 1976, bayes)
}

func ExampleMittagLeffler() {
	m := ep.MittagLeffler{Alpha: 0.8, Theta: 0}
	fmt.Printf("K/n^α has mean %.3f, and lies between %.3f and %.3f nine times in ten\n", m.Mean(), m.Quantile(0.05), m.Quantile(0.95))
	// Output: K/n^α has mean 1.074, and lies between 0.202 and 1.842 nine times in ten
}

func TestFewRepeatsWidenTheInterval(t *testing.T) {
	s, _ := degree.NewSpectrum([]degree.Class{{Degree: 1, Count: 170}, {Degree: 2, Count: 15}})
	f, err := ep.NewForecaster(s, ep.ForecastOptions{})
	if err != nil {
		t.Fatal(err)
	}
	law, _ := f.NewVertices(2000)
	got, _ := f.Forecast(2000)
	if got.Mean != law.Mean() || got.Lower >= law.Quantile(0.025) || got.Upper < law.Quantile(0.975) {
		t.Errorf("%v, where the first prior gives %d to %d", got, law.Quantile(0.025), law.Quantile(0.975))
	}
}

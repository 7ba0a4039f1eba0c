package ep_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
)

type countsByDegree = map[int64]int64

func ExampleFit() {
	spectrum, err := degree.FromDegrees([]int64{16, 9, 10, 6, 3, 4, 4, 4, 5, 2, 3, 1, 2, 5, 2, 2, 2, 2, 2, 3, 2, 2, 2, 5, 3, 3, 2, 4, 3, 4, 4, 6, 12, 17})
	if err != nil {
		panic(err)
	}
	estimate, err := ep.Fit(spectrum, ep.FitOptions{Interval: ep.IntervalProfile})
	if err != nil {
		panic(err)
	}
	fmt.Println(estimate)
	// Output: α = -2.138 (95% profile interval [-5.631, -0.7104]), θ = 79.408, population 37, regime: finite
}

func ExampleParams_ExpectedVertices() {
	for _, p := range []ep.Params{{Alpha: 0.5, Theta: 10}, {Alpha: 0, Theta: 10}, {Alpha: -0.5, Theta: 10}} {
		fmt.Printf("α = %4.1f: %.0f\n", p.Alpha, p.ExpectedVertices(1_000_000))
	}
	// Output:
	// α =  0.5: 6384
	// α =  0.0: 116
	// α = -0.5: 20
}

// The values were computed in 50-digit arithmetic.
func TestFitKarateClub(t *testing.T) {
	e := fitOrFail(t, spectrumOfCounts(karateClub), ep.FitOptions{Interval: ep.IntervalProfile})
	within(t, "α", e.Alpha, -2.137894058, 1e-9)
	within(t, "θ", e.Theta, 79.40806056, 1e-8)
	within(t, "log L", e.LogLikelihood, -448.0786465847227, 1e-11)
	within(t, "lower", e.CI.Lower, -5.63052149, 1e-8)
	within(t, "upper", e.CI.Upper, -0.710388535, 1e-8)
	if sparse, decided := e.EdgeSparse(2); e.Regime != ep.Finite || sparse || !decided {
		t.Errorf("regime %s, edge-sparse %v, decided %v", e.Regime, sparse, decided)
	}
}

// Holding one parameter at an end of its profile interval must cost exactly χ²/2.
func TestFixedFitsAgreeWithProfileIntervals(t *testing.T) {
	const halfChiSquare = 1.352771727047702 // at 90%
	for _, s := range []degree.Spectrum{spectrumOfCounts(karateClub), spectrumOfCounts(countsByDegree{1: 300, 2: 70, 3: 30, 9: 12, 80: 2, 700: 1})} {
		joint := fitOrFail(t, s, ep.FitOptions{Interval: ep.IntervalProfile, Level: 0.9})
		ends := []ep.FitOptions{{Alpha: &joint.CI.Lower}, {Alpha: &joint.CI.Upper}, {Theta: &joint.ThetaCI.Lower}, {Theta: &joint.ThetaCI.Upper}}
		if joint.Alpha < 0 {
			ends = append(ends, ep.FitOptions{Population: joint.PopulationCI.Upper})
		}
		for i, opts := range ends {
			within(t, fmt.Sprint("the fall at end ", i), joint.LogLikelihood-fitOrFail(t, s, opts).LogLikelihood, halfChiSquare, 1e-7)
		}
		profile, err := ep.NewProfile(s)
		if err != nil {
			t.Fatal(err)
		}
		within(t, "LogRatio", profile.LogRatio(joint.CI.Upper), -halfChiSquare, 1e-7)
		both := fitOrFail(t, s, ep.FitOptions{Alpha: &joint.Alpha, Theta: &joint.Theta})
		if both.LogLikelihood != joint.LogLikelihood || both.CI.Exists() || both.ThetaCI.Exists() {
			t.Errorf("with both fixed: %+v", both)
		}
	}
}

func TestOtherEstimators(t *testing.T) {
	s := spectrumOfCounts(karateClub)
	within(t, "naive", fitOrFail(t, s, ep.FitOptions{Estimator: ep.EstimatorNaive}).Alpha, math.Log(34)/math.Log(156), 1e-15)
	within(t, "singleton", fitOrFail(t, s, ep.FitOptions{Estimator: ep.EstimatorSingleton}).Alpha, 1.0/34, 1e-15)
	// With θ = 0, and no degree above 2, the likelihood is α^(K−1) (1 − α)^S₂.
	within(t, "quasi", fitOrFail(t, spectrumOfCounts(countsByDegree{1: 7, 2: 3}), ep.FitOptions{Estimator: ep.EstimatorQuasi}).Alpha, 9.0/12, 1e-12)
	// At α = 0 the best θ makes E K_n equal K.
	within(t, "E K at α = 0", fitOrFail(t, s, ep.FitOptions{Alpha: new(0.0)}).ExpectedVertices(156), 34, 1e-10)
}

func TestFitSaysWhyThereIsNoEstimate(t *testing.T) {
	for name, c := range map[string]struct {
		s    degree.Spectrum
		want error
	}{
		"empty":        {degree.Spectrum{}, ep.ErrEmpty},
		"isolated":     {spectrumOfCounts(countsByDegree{0: 5}), ep.ErrEmpty},
		"one vertex":   {spectrumOfCounts(countsByDegree{8: 1}), ep.ErrOneVertex},
		"matching":     {spectrumOfCounts(countsByDegree{1: 1e6}), ep.ErrAllSingletons},
		"triangle":     {spectrumOfCounts(countsByDegree{2: 3}), ep.ErrTooEven},
		"grid":         {spectrumOfCounts(countsByDegree{2: 4, 3: 28, 4: 49}), ep.ErrTooEven},
		"huge torus":   {spectrumOfCounts(countsByDegree{4: 1e15}), ep.ErrTooEven},
		"huge clique":  {spectrumOfCounts(countsByDegree{1e7: 1e7 + 1}), ep.ErrTooEven},
		"heavy edge":   {spectrumOfCounts(countsByDegree{1e15: 2}), ep.ErrTooEven},
		"path":         {spectrumOfCounts(countsByDegree{1: 2, 2: 1e9}), ep.ErrTooEven},
		"few doubles":  {spectrumOfCounts(countsByDegree{1: 1e6, 2: 1000}), ep.ErrTooEven},
		"small double": {spectrumOfCounts(countsByDegree{1: 1, 2: 1}), ep.ErrTooEven},
	} {
		if e, err := ep.Fit(c.s, ep.FitOptions{}); !errors.Is(err, c.want) || !errors.Is(err, ep.ErrNoEstimate) {
			t.Errorf("%s: got %v, %v; want %v", name, e, err, c.want)
		}
	}
}

func TestFitAtTheExtremes(t *testing.T) {
	for name, s := range map[string]degree.Spectrum{
		"huge star":   spectrumOfCounts(countsByDegree{1: 1e15, 1e15: 1}),
		"one triple":  spectrumOfCounts(countsByDegree{1: 1e12, 3: 1}),
		"two unequal": spectrumOfCounts(countsByDegree{1: 1, 1<<53 - 1: 1}),
		"nearly even": spectrumOfCounts(countsByDegree{1e9 - 1e5: 50, 1e9 + 1e5: 50}),
	} {
		e := fitOrFail(t, s, ep.FitOptions{Interval: ep.IntervalProfile})
		if e.Validate() != nil || !e.CI.Contains(e.Alpha) || !e.ThetaCI.Contains(e.Theta) || !(e.LogLikelihood < 0) || !(e.Distance <= 1) {
			t.Errorf("%s: %v, θ in %v, log L %v, distance %v", name, e, e.ThetaCI, e.LogLikelihood, e.Distance)
		}
	}
}

func TestIntervalMayBeOpen(t *testing.T) {
	e := fitOrFail(t, spectrumOfCounts(countsByDegree{1: 3, 2: 2, 4: 1, 6: 1}), ep.FitOptions{Interval: ep.IntervalProfile})
	if !math.IsInf(e.CI.Lower, -1) || !math.IsInf(e.ThetaCI.Upper, 1) || !(e.CI.Upper < 1) || e.Regime != ep.Undecided || len(e.Notes) != 1 {
		t.Errorf("%v, θ in %v, notes %q", e, e.ThetaCI, e.Notes)
	}
}

func TestFitRefusesBadOptions(t *testing.T) {
	for want, opts := range map[string]ep.FitOptions{
		"unknown estimator":  {Estimator: "best"},
		"unknown interval":   {Interval: "wald"},
		"between 0 and 1":    {Level: 95},
		"α must be below 1":  {Alpha: new(1.0)},
		"θ must be above −1": {Theta: new(math.NaN())},
		"must be above -0.2": {Alpha: new(0.2), Theta: new(-0.3)},
		"at most two":        {Alpha: new(-1.0), Theta: new(40.0), Population: 40},
		"needs α below 0":    {Alpha: new(0.5), Population: 40},
		"33 is too small":    {Population: 33},
		"20 is too small":    {Alpha: new(-1.0), Theta: new(20.0)},
		"is a formula":       {Estimator: ep.EstimatorNaive, Theta: new(1.0)},
		"fixes θ":            {Estimator: ep.EstimatorQuasi, Population: 40},
		"allows for every θ": {Theta: new(5.0), Interval: ep.IntervalExact},
		"not fixed":          {Alpha: new(0.0), Interval: ep.IntervalProfile},
	} {
		if _, err := ep.Fit(spectrumOfCounts(karateClub), opts); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

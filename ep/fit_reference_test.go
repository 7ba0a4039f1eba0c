package ep_test

import (
	"math"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/fixture"
)

func within(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.12g, want %.12g ± %.2g", what, got, want, tolerance)
	}
}

func fitOrFail(t *testing.T, s degree.Spectrum, opts ep.FitOptions) ep.Estimate {
	t.Helper()
	e, err := ep.Fit(s, opts)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// The reference fits were computed in 50-digit arithmetic.
func TestFitMatchesReference(t *testing.T) {
	for _, row := range fixture.Table(t, "reference/fits.tsv") {
		t.Run(row["name"], func(t *testing.T) {
			s := fixture.Spectrum(t, row["name"])
			e := fitOrFail(t, s, ep.FitOptions{Interval: ep.IntervalProfile})
			within(t, "α", e.Alpha, row.Float(t, "alpha"), 1e-8)
			within(t, "θ/reference", e.Theta/row.Float(t, "theta"), 1, 1e-8)
			within(t, "log L/reference", e.LogLikelihood/row.Float(t, "log_likelihood"), 1, 1e-12)
			within(t, "lower", e.CI.Lower, row.Float(t, "profile_lower"), 1e-8)
			within(t, "upper", e.CI.Upper, row.Float(t, "profile_upper"), 1e-8)

			ci := fitOrFail(t, s, ep.FitOptions{Interval: ep.IntervalKoriyama}).CI
			if defined := row["koriyama_half_width"] != "NA"; defined != ci.Exists() {
				t.Errorf("Koriyama's interval is %v, and the reference has %s", ci, row["koriyama_half_width"])
			} else if defined {
				within(t, "half-width/reference", (ci.Upper-ci.Lower)/2/row.Float(t, "koriyama_half_width"), 1, 1e-6)
			}
		})
	}
}

func TestFitMatchesPublishedValues(t *testing.T) {
	// From the result files of Bloem-Reddy et al. (2018).
	e := fitOrFail(t, fixture.Spectrum(t, "mathoverflow"), ep.FitOptions{})
	within(t, "α", e.Alpha, 0.148857704, 1e-9)
	within(t, "θ", e.Theta, 2575.120226, 1e-6)
	within(t, "log L", e.LogLikelihood, -7853117.947818, 1e-6)
	within(t, "θ at α = 0", fitOrFail(t, fixture.Spectrum(t, "collegemsg"), ep.FitOptions{Alpha: new(0.0)}).Theta, 320.387797, 1e-6)
	// From Crane and Dempsey's code.
	within(t, "α at m = 34", fitOrFail(t, fixture.Spectrum(t, "karate-weighted"), ep.FitOptions{Population: 34}).Alpha, -1.804, 5e-4)
}

package bench

import (
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/fixture"
)

// onReferenceSpectra times a call on each reference spectrum.
func onReferenceSpectra(b *testing.B, call func(degree.Spectrum) error) {
	for _, row := range fixture.Table(b, "reference/fits.tsv") {
		s := fixture.Spectrum(b, row["name"])
		b.Run(row["name"], func(b *testing.B) {
			for b.Loop() {
				if err := call(s); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkMLE(b *testing.B) {
	onReferenceSpectra(b, func(s degree.Spectrum) error {
		_, err := ep.MLE(s)
		return err
	})
}

// BenchmarkFitProfile must stay under 10 ms on every spectrum.
func BenchmarkFitProfile(b *testing.B) {
	onReferenceSpectra(b, func(s degree.Spectrum) error {
		_, err := ep.Fit(s, ep.FitOptions{Interval: ep.IntervalProfile})
		return err
	})
}

// BenchmarkCheck times the checks that a spectrum allows, which must stay under 5 s on each.
func BenchmarkCheck(b *testing.B) {
	onReferenceSpectra(b, func(s degree.Spectrum) error {
		if _, err := hypotest.CheckDegrees(b.Context(), s, hypotest.CheckOptions{}); err != nil {
			return err
		}
		_, err := hypotest.CheckSize(s, hypotest.CheckOptions{})
		return err
	})
}

package bench

import (
	"fmt"
	"testing"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/fixture"
	"github.com/netep/netep/internal/random"
)

// BenchmarkTestReference is all that "netep test" computes, the default fit included.
func BenchmarkTestReference(b *testing.B) {
	for _, row := range fixture.Table(b, "reference/fits.tsv") {
		networks := []analysis.Network{{Spectrum: fixture.Spectrum(b, row["name"])}}
		b.Run(row["name"], func(b *testing.B) {
			for b.Loop() {
				if _, err := analysis.Test(b.Context(), networks, analysis.TestOptions{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkExactIntervalReference(b *testing.B) {
	for _, row := range fixture.Table(b, "reference/fits.tsv") {
		s := fixture.Spectrum(b, row["name"])
		b.Run(row["name"], func(b *testing.B) {
			for b.Loop() {
				if _, err := ep.Fit(s, ep.FitOptions{Interval: ep.IntervalExact}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkTestUnderTheNull has the slowest cases: simulated p-values far from 0 and 1.
func BenchmarkTestUnderTheNull(b *testing.B) {
	for _, c := range []struct {
		urn ep.Params
		n   int64
	}{{ep.Params{Theta: 1}, 1e5}, {ep.Params{Theta: 25}, 1e5}, {ep.Params{Alpha: 0.3}, 1e12}, {ep.Params{Alpha: 0.3, Theta: 500}, 1e12}} {
		s, err := ep.SampleSpectrum(b.Context(), c.urn, c.n, random.Stream(0, 0))
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprintf("K=%d", s.Vertices()), func(b *testing.B) {
			for b.Loop() {
				if _, err := hypotest.Test(b.Context(), s, hypotest.Options{Alpha0: &c.urn.Alpha}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkPower(b *testing.B) {
	for b.Loop() {
		if _, err := hypotest.Power(b.Context(), ep.Params{Alpha: 0.1, Theta: 10}, 20_000, hypotest.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkSizeForPower(b *testing.B) {
	for b.Loop() {
		if _, err := hypotest.SizeForPower(b.Context(), ep.Params{Alpha: 0.1, Theta: 10}, 0.8, hypotest.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

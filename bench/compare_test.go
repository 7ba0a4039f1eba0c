package bench

import (
	"math/rand/v2"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/when"
)

func BenchmarkCompare(b *testing.B) {
	var spectra []degree.Spectrum
	for _, n := range []int64{1e7, 1e6} {
		s, err := ep.SampleSpectrum(b.Context(), ep.Params{Alpha: 0.6, Theta: 1000}, n, rand.NewPCG(1, 2))
		if err != nil {
			b.Fatal(err)
		}
		spectra = append(spectra, s)
	}
	for b.Loop() {
		if _, err := hypotest.Compare(b.Context(), spectra, hypotest.CompareOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkParseTime(b *testing.B) {
	for name, text := range map[string]string{"epoch": "1084806245", "iso": "2004-05-17T15:04:05Z", "mail": "Mon, 17 May 2004 08:04:05 -0700"} {
		b.Run(name, func(b *testing.B) {
			cell := []byte(text)
			for b.Loop() {
				if _, err := (when.Parser{}).Parse(cell); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

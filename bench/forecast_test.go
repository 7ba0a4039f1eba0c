package bench

import (
	"fmt"
	"testing"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/fixture"
	"github.com/netep/netep/internal/study"
)

// BenchmarkForecast times a forecast from a spectrum, with its fit or posterior.
func BenchmarkForecast(b *testing.B) {
	for _, name := range []string{"karate", "collegemsg", "actors", "us-airports", "simulated-near-one", "simulated-trillion"} {
		for _, method := range []ep.ForecastMethod{ep.ForecastBayes, ep.ForecastPlugin} {
			for _, endpoints := range []int64{30, 1e4, 1e12} {
				b.Run(fmt.Sprintf("%s/%s/m=%g", name, method, float64(endpoints)), func(b *testing.B) {
					spectrum := fixture.Spectrum(b, name)
					for b.Loop() {
						if _, err := ep.Predict(spectrum, endpoints, ep.ForecastOptions{Method: method}); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		}
	}
}

// BenchmarkLargestStudy times Koriyama's largest study, on every core: 10⁵ fitted draws of 2¹⁹
// endpoints at α = 0.8, θ = 0. The short run is a fiftieth of it.
func BenchmarkLargestStudy(b *testing.B) {
	largest, err := study.Find("alpha-limit")
	if err != nil {
		b.Fatal(err)
	}
	opts := study.Options{}
	if testing.Short() {
		opts.Draws = largest.Draws / 50
	}
	for b.Loop() {
		if _, err := largest.Run(b.Context(), opts); err != nil {
			b.Fatal(err)
		}
	}
}

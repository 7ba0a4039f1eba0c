package bench

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/netep/netep/internal/fixture"
	"github.com/netep/netep/internal/random"
	"github.com/netep/netep/structural"
)

func BenchmarkNPMLE(b *testing.B) {
	paths, err := filepath.Glob(fixture.Path(b, "reference/spectra/*.tsv"))
	if err != nil {
		b.Fatal(err)
	}
	for _, path := range paths {
		name := strings.TrimSuffix(filepath.Base(path), ".tsv")
		b.Run(name, func(b *testing.B) {
			spectrum := fixture.Spectrum(b, name)
			for b.Loop() {
				if _, err := structural.FromSpectrum(b.Context(), spectrum, structural.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkStructuralMillionVertices estimates from a covariate in random order.
func BenchmarkStructuralMillionVertices(b *testing.B) {
	rng := random.Stream(0, 0)
	var vertices structural.Vertices
	for range 1_000_000 {
		x := rng.Float64()
		vertices.Order = append(vertices.Order, x)
		vertices.Degrees = append(vertices.Degrees, random.Poisson(rng, x*random.Gamma(rng, 2)))
	}
	for _, opts := range []structural.Options{
		{Method: structural.Grouped, Family: structural.Point},
		{Method: structural.Grouped, Family: structural.Gamma},
		{Method: structural.Grouped, Family: structural.ZeroInflatedGamma},
		{Method: structural.Kernel},
	} {
		b.Run(strings.TrimSuffix(string(opts.Method)+"-"+string(opts.Family), "-"), func(b *testing.B) {
			for b.Loop() {
				if _, err := structural.FromVertices(b.Context(), vertices, opts); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

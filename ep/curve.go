package ep

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/special"
)

// Rarefy returns the expected number of vertices among so many of a spectrum's endpoints, taken at
// random without replacement: Σ_j S_j [1 − C(n − j, endpoints)/C(n, endpoints)]. It assumes no model.
func Rarefy(s degree.Spectrum, endpoints int64) (float64, error) {
	if endpoints < 0 || endpoints > s.N() {
		return 0, fmt.Errorf("cannot take %d of %d endpoints", endpoints, s.N())
	}
	sum := 0.0
	for _, c := range s.Classes() {
		seen := 1.0
		if spare := s.N() - endpoints - c.Degree; spare >= 0 {
			seen = -math.Expm1(-special.LogRisingRatio(float64(spare+1), float64(c.Degree), float64(endpoints)))
		}
		sum += float64(c.Count) * seen
	}
	return sum, nil
}

// A CurvePoint is the number of vertices in a network of one size.
type CurvePoint struct {
	Endpoints int64   // in all, those seen included
	Vertices  float64 // the expected number, in all
	// Lower and Upper are the forecast's interval. Up to the size seen, both equal Vertices.
	Lower, Upper float64
}

// curveSteps is the number of steps in each half of a curve.
const curveSteps = 24

// Curve returns how the vertices grow: by [Rarefy] from one endpoint to the n that were seen, and by
// forecast from there to n + more. The points are spaced to suit both linear and log axes.
func (f *Forecaster) Curve(ctx context.Context, more int64) ([]CurvePoint, error) {
	if err := f.checkEndpoints(more); err != nil {
		return nil, err
	}
	n, seen := f.spectrum.N(), float64(f.spectrum.Vertices())
	sizes := []int64{1, n, n + more}
	for i := 1.0; i < curveSteps; i++ {
		share := i / curveSteps
		sizes = append(sizes,
			max(1, int64(math.Pow(float64(n), share))),
			max(1, int64(float64(n)*share)),
			n+int64(float64(n)*math.Expm1(share*math.Log1p(float64(more)/float64(n)))))
	}
	slices.Sort(sizes)
	sizes = slices.Compact(sizes)
	return parallel.Map(ctx, len(sizes), func(i int) (CurvePoint, error) {
		if sizes[i] <= n {
			vertices, err := Rarefy(f.spectrum, sizes[i])
			return CurvePoint{sizes[i], vertices, vertices, vertices}, err
		}
		forecast, err := f.Forecast(sizes[i] - n)
		return CurvePoint{sizes[i], seen + forecast.Mean, seen + float64(forecast.Lower), seen + float64(forecast.Upper)}, err
	})
}

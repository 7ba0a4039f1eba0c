package structural

import (
	"fmt"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
)

// fitUrn mixes the laws of the vertices' weights under the fitted urn: n·Beta(j − α, n + θ − j + α)
// at degree j. Where all vertices are known, they are the urn's population.
func fitUrn(s degree.Spectrum, scope Scope) (Result, error) {
	p, err := urnParams(s, scope)
	if err != nil {
		return Result{}, fmt.Errorf("fitting the urn: %w", err)
	}
	n := float64(s.N())
	var parts []part
	for _, c := range classesOf(s, scope) {
		j := float64(c.Degree)
		parts = append(parts, part{betaLaw{j - p.Alpha, n - j + p.Theta + p.Alpha, n}, float64(c.Count)})
	}
	return Result{
		Distribution: mixture(nil, parts),
		Params:       p,
		posterior:    func(_ int, j int64) float64 { return n * (float64(j) - p.Alpha) / (n + p.Theta) },
	}, nil
}

func urnParams(s degree.Spectrum, scope Scope) (ep.Params, error) {
	if scope == SeenVertices {
		return ep.MLE(s)
	}
	fit, err := ep.Fit(s, ep.FitOptions{Population: float64(vertexCount(s, scope)), Interval: ep.IntervalNone})
	return fit.Params, err
}

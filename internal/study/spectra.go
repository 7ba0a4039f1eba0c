package study

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/figure"
)

func sibuyaStudy() Study {
	return Study{
		Name:    "sibuya",
		Summary: "the degree distribution S_j/K against Sibuya's law",
		Draws:   500,
		run:     runSibuya,
	}
}

func runSibuya(ctx context.Context, r *runner) (Result, error) {
	settings := []urnSetting{urnAt(0.5, 1, 1e4), urnAt(0.5, 1, 1e7), urnAt(0.2, 1000, 1e5), urnAt(0.2, 1000, 1e9)}
	degrees := []float64{1, 2, 3, 4, 6, 10, 16, 25, 40, 63, 100, 160, 250, 400, 630, 1000}
	type shares struct {
		at       []float64 // S_j/K at the degrees
		distance float64   // the largest gap to Sibuya's CDF
	}
	draws, err := replicate(ctx, r, settings, func(u urnSetting, rng *rand.Rand) (shares, error) {
		s, err := ep.SampleSpectrum(ctx, u.Params, u.n, rng)
		k, limit := float64(s.Vertices()), ep.Sibuya{Alpha: u.Alpha}
		d, below := shares{at: valuesOf(degrees, func(j float64) float64 { return float64(s.Count(int64(j))) / k })}, 0.0
		for _, c := range s.Classes() {
			d.distance = max(d.distance, limit.CDF(float64(c.Degree-1))-below)
			below += float64(c.Count) / k
			d.distance = max(d.distance, below-limit.CDF(float64(c.Degree)))
		}
		return d, err
	})
	if err != nil {
		return Result{}, err
	}
	table := Table{Title: "Mean S_j/K, and Sibuya's p(j)", Columns: []string{"α", "θ", "n", "S₁/K", "p(1)", "S₂/K", "p(2)", "S₁₀/K", "p(10)", "CDF gap"}}
	var panels []figure.Panel
	for i, u := range settings {
		limit := valuesOf(degrees, ep.Sibuya{Alpha: u.Alpha}.Prob)
		means, row := make([]float64, len(degrees)), u.row()
		for at, j := range degrees {
			means[at] = meanOf(draws[i], func(d shares) float64 { return d.at[at] })
			if j <= 2 || j == 10 {
				row = append(row, fixed(means[at], 4), fixed(limit[at], 4))
			}
		}
		table.add(append(row, fixed(meanOf(draws[i], func(d shares) float64 { return d.distance }), 3))...)
		panels = append(panels, figure.Panel{Title: u.String(), X: figure.Axis{Label: "degree j", Log: true}, Y: figure.Axis{Label: "share of vertices", Log: true}, Marks: []figure.Mark{
			figure.Line{Name: "Sibuya", X: degrees, Y: limit, Color: figure.Vermilion},
			figure.Points{Name: "mean of the draws", X: degrees, Y: means},
		}})
	}
	return Result{
		Tables: []Table{table},
		Figure: figure.Figure{Title: "Degrees against Sibuya's law", Panels: panels},
		Notes:  []string{"The gap is the largest difference between a draw's degree CDF and Sibuya's, averaged over the draws."},
	}, nil
}

func ewensStudy() Study {
	return Study{
		Name:    "ewens",
		Summary: "at α = 0, S_j against Poisson(θ/j), and the estimates of θ with their intervals",
		Draws:   4000,
		run:     runEwens,
	}
}

// An ewensDraw is one draw at α = 0. Its estimates are zero, and cover nothing, if it has one vertex.
type ewensDraw struct {
	spectrum degree.Spectrum
	ep.EwensEstimate
	profile ep.Interval
}

func runEwens(ctx context.Context, r *runner) (Result, error) {
	settings := []urnSetting{urnAt(0, 5, 1e4), urnAt(0, 5, 1e12), urnAt(0, 300, 1e5)}
	draws, err := replicate(ctx, r, settings, func(u urnSetting, rng *rand.Rand) (d ewensDraw, err error) {
		if d.spectrum, err = ep.SampleSpectrum(ctx, u.Params, u.n, rng); err != nil {
			return d, err
		}
		if d.EwensEstimate, err = ep.FitEwens(d.spectrum, 0); errors.Is(err, ep.ErrNoEstimate) {
			return d, nil
		}
		fit, err := ep.Fit(d.spectrum, ep.FitOptions{Alpha: new(0.0)})
		d.profile = fit.ThetaCI
		return d, err
	})
	if err != nil {
		return Result{}, err
	}
	counts := Table{Title: "S_j against Poisson(θ/j)", Columns: []string{"α", "θ", "n", "j", "θ/j", "mean", "variance"}}
	estimates := Table{Title: "Mean estimates of θ, and coverage of 95% intervals", Columns: []string{"α", "θ", "n", "K/log n", "likelihood", "normal (K/log n)", "normal (likelihood)", "profile"}}
	var panels []figure.Panel
	for i, u := range settings {
		for _, j := range []float64{1, 2, 10} {
			values := sampleOf(draws[i], func(d ewensDraw) float64 { return float64(d.spectrum.Count(int64(j))) })
			mean, variance := stat.MeanVariance(values, nil)
			counts.add(u.row(exactly(j), exactly(u.Theta/j), fixed(mean, 2), fixed(variance, 2))...)
			if i != 1 {
				panels = append(panels, poissonPanel(u, j, values))
			}
		}
		estimates.add(u.row(
			fixed(meanOf(draws[i], func(d ewensDraw) float64 { return d.Naive }), 2),
			fixed(meanOf(draws[i], func(d ewensDraw) float64 { return d.MLE }), 2),
			fixed(shareOf(draws[i], func(d ewensDraw) bool { return d.NaiveCI.Contains(u.Theta) }), 3),
			fixed(shareOf(draws[i], func(d ewensDraw) bool { return d.MLECI.Contains(u.Theta) }), 3),
			fixed(shareOf(draws[i], func(d ewensDraw) bool { return d.profile.Contains(u.Theta) }), 3))...)
	}
	return Result{Tables: []Table{counts, estimates}, Figure: figure.Figure{Title: "The spectrum at α = 0", Panels: panels, PanelWidth: 260}}, nil
}

// poissonPanel sets the frequencies of S_j beside Poisson(θ/j).
func poissonPanel(u urnSetting, j float64, values sample) figure.Panel {
	bars := figure.Histogram{Name: "simulated", Edges: []float64{values[0] - 0.5}, Color: figure.SkyBlue}
	limit := figure.Line{Name: "Poisson(θ/j)", Color: figure.Vermilion}
	for x := values[0]; x <= values[len(values)-1]; x++ {
		bars.Edges = append(bars.Edges, x+0.5)
		bars.Heights = append(bars.Heights, shareOf(values, func(value float64) bool { return value == x }))
		limit.X, limit.Y = append(limit.X, x), append(limit.Y, distuv.Poisson{Lambda: u.Theta / j}.Prob(x))
	}
	limit.Markers = len(limit.X) < 30
	return figure.Panel{Title: u.String(), X: figure.Axis{Label: fmt.Sprintf("vertices of degree %g", j)}, Y: figure.Axis{Label: "probability"}, Marks: []figure.Mark{bars, limit}}
}

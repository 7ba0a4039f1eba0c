package study

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/figure"
)

// forecastMethods are the methods compared, in the order of the arrays below.
func forecastMethods() [2]ep.ForecastMethod {
	return [2]ep.ForecastMethod{ep.ForecastBayes, ep.ForecastPlugin}
}

func forecastCoverageStudy() Study {
	return Study{
		Name:    "forecast-coverage",
		Summary: "how often 95% forecast intervals hold the number of new vertices",
		Draws:   2000,
		run:     runForecastCoverage,
	}
}

// A forecastTrial is the outcome of forecasting m endpoints after a draw's first n.
type forecastTrial struct {
	vertices, arrived int64
	covered           [2]bool // by method; a forecast that does not exist covers nothing
}

func runForecastCoverage(ctx context.Context, r *runner) (Result, error) {
	settings := []urnSetting{
		urnAt(0.95, 5, 300), urnAt(0.8, 0, 4000), urnAt(0.5, 10, 1000), urnAt(0.3, 1000, 20_000), urnAt(0.2, 20, 2000),
		urnAt(0, 50, 5000), urnAt(-0.3, 150, 2000), urnAt(-1, 400, 500), urnAt(-1, 400, 140_000), urnAt(0.3, 2, 500),
		// The hardest cases: too few repeats to tell α, or vertices of nearly equal weight.
		urnAt(0.9, 100, 200), urnAt(0, 1000, 150), urnAt(-100, 100_000, 200), urnAt(-5, 750, 200),
	}
	ratios := []int64{1, 10}
	draws, err := replicate(ctx, r, settings, func(u urnSetting, rng *rand.Rand) ([]forecastTrial, error) {
		return tryForecasts(ctx, u, ratios, rng)
	})
	if err != nil {
		return Result{}, err
	}
	table := Table{Title: "Coverage of 95% forecast intervals", Columns: []string{"α", "θ", "n", "m/n", "mean K", "mean new", "bayes", "plugin"}}
	var panels []figure.Panel
	for at, ratio := range ratios {
		points := [2]figure.Points{{Name: "bayes"}, {Name: "plugin", Color: figure.Vermilion}}
		var names []string
		for i, u := range settings {
			row := u.row(exactly(float64(ratio)),
				fixed(meanOf(draws[i], func(d []forecastTrial) float64 { return float64(d[at].vertices) }), 0),
				fixed(meanOf(draws[i], func(d []forecastTrial) float64 { return float64(d[at].arrived) }), 1))
			for method := range points {
				coverage := shareOf(draws[i], func(d []forecastTrial) bool { return d[at].covered[method] })
				row = append(row, fixed(coverage, 3))
				points[method].X, points[method].Y = append(points[method].X, coverage), append(points[method].Y, float64(i))
			}
			table.add(row...)
			names = append(names, u.String())
		}
		panels = append(panels, figure.Panel{Title: fmt.Sprintf("m/n = %d", ratio), X: figure.Axis{Label: "coverage", Min: 0, Max: 1}, Y: figure.Axis{Names: names},
			Marks: []figure.Mark{figure.VLine{X: 0.95, Color: figure.Grey, Dashed: true}, points[0], points[1]}})
	}
	return Result{
		Tables: []Table{table},
		Figure: figure.Figure{Title: table.Title, Panels: panels, PanelWidth: 400},
		Notes:  []string{fmt.Sprintf("A true coverage of 0.95 is measured with a standard error of %.3f.", math.Sqrt(0.95*0.05/float64(r.Draws)))},
	}, nil
}

// tryForecasts forecasts ratio·n endpoints from the first n of one draw, for each of the rising
// ratios. Endpoints are exchangeable, so thinning the longest draw gives its earlier states.
func tryForecasts(ctx context.Context, u urnSetting, ratios []int64, rng *rand.Rand) ([]forecastTrial, error) {
	s, err := ep.SampleSpectrum(ctx, u.Params, u.n*(1+slices.Max(ratios)), rng)
	if err != nil {
		return nil, err
	}
	trials := make([]forecastTrial, len(ratios))
	for at, ratio := range slices.Backward(ratios) {
		if s, err = ep.Thin(s, u.n*(1+ratio), rng); err != nil {
			return nil, err
		}
		trials[at].arrived = s.Vertices()
	}
	if s, err = ep.Thin(s, u.n, rng); err != nil {
		return nil, err
	}
	for at := range trials {
		trials[at].vertices, trials[at].arrived = s.Vertices(), trials[at].arrived-s.Vertices()
	}
	for i, method := range forecastMethods() {
		forecaster, err := ep.NewForecaster(s, ep.ForecastOptions{Method: method})
		if errors.Is(err, ep.ErrNoEstimate) {
			continue
		} else if err != nil {
			return nil, err
		}
		for at, ratio := range ratios {
			f, err := forecaster.Forecast(ratio * u.n)
			if err != nil {
				return nil, err
			}
			trials[at].covered[i] = f.Lower <= trials[at].arrived && trials[at].arrived <= f.Upper
		}
	}
	return trials, nil
}

func forecastRiskStudy() Study {
	return Study{
		Name:    "forecast-risk",
		Summary: "the Kullback–Leibler risk of plug-in and Bayesian forecasts as m/n grows",
		Draws:   500,
		run:     runForecastRisk,
	}
}

func runForecastRisk(ctx context.Context, r *runner) (Result, error) {
	settings := []urnSetting{urnAt(0.8, 5, 2000), urnAt(0.5, 10, 2000), urnAt(0.3, 100, 5000)}
	ratios := []float64{0.01, 0.1, 1, 10, 100, 1000}
	draws, err := replicate(ctx, r, settings, func(u urnSetting, rng *rand.Rand) ([][2]float64, error) {
		s, err := ep.SampleSpectrum(ctx, u.Params, u.n, rng)
		if err != nil {
			return nil, err
		}
		return forecastLosses(s, u.Params, ratios)
	})
	if err != nil {
		return Result{}, err
	}
	table := Table{Title: "Mean Kullback–Leibler divergence from the true law", Columns: []string{"α", "θ", "n", "m/n", "bayes", "plugin", "difference", "its error"}}
	var panels []figure.Panel
	for i, u := range settings {
		lines := [2]figure.Line{{Name: "bayes", X: ratios, Markers: true}, {Name: "plugin", X: ratios, Markers: true, Color: figure.Vermilion}}
		for at, ratio := range ratios {
			for method := range lines {
				lines[method].Y = append(lines[method].Y, meanOf(draws[i], func(d [][2]float64) float64 { return d[at][method] }))
			}
			gain, spread := stat.MeanStdDev(valuesOf(draws[i], func(d [][2]float64) float64 { return d[at][1] - d[at][0] }), nil)
			table.add(u.row(exactly(ratio), fixed(lines[0].Y[at], 4), fixed(lines[1].Y[at], 4), fixed(gain, 4), fixed(stat.StdErr(spread, float64(r.Draws)), 4))...)
		}
		panels = append(panels, figure.Panel{Title: u.String(), X: figure.Axis{Label: "m/n", Log: true}, Y: figure.Axis{Label: "risk", Log: true}, Marks: []figure.Mark{lines[0], lines[1]}})
	}
	return Result{
		Tables: []Table{table},
		Figure: figure.Figure{Title: "Kullback–Leibler risk of forecasts", Panels: panels, PanelWidth: 260},
		Notes:  []string{"The difference is plugin less bayes, in nats, with its standard error."},
	}, nil
}

// forecastLosses returns, by ratio m/n and by method, the divergence of the forecast from the truth.
func forecastLosses(s degree.Spectrum, truth ep.Params, ratios []float64) ([][2]float64, error) {
	oracle, err := ep.NewForecaster(s, ep.ForecastOptions{Params: &truth})
	if err != nil {
		return nil, err
	}
	losses := make([][2]float64, len(ratios))
	for i, method := range forecastMethods() {
		forecaster, err := ep.NewForecaster(s, ep.ForecastOptions{Method: method})
		if err != nil {
			return nil, err
		}
		for at, ratio := range ratios {
			m := int64(ratio * float64(s.N()))
			want, errWant := oracle.NewVertices(m)
			got, errGot := forecaster.NewVertices(m)
			if err := errors.Join(errWant, errGot); err != nil {
				return nil, err
			}
			losses[at][i] = divergence(want, got)
		}
	}
	return losses, nil
}

// divergence returns Σ p log(p/q). The terms are smooth on the scale of p's standard deviation, so
// a few to each give the sum.
func divergence(p, q ep.NewVertices) float64 {
	stride, sum := max(1, int64(p.StdDev()/1.5)), 0.0
	for x, last := p.Quantile(1e-9), p.Quantile(1-1e-9); x <= last; x += stride {
		sum += p.Prob(x) * (p.LogProb(x) - q.LogProb(x))
	}
	return sum * float64(stride)
}

package study

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/figure"
)

func naiveStudy() Study {
	return Study{
		Name:    "naive",
		Summary: "the error of log K / log n, S₁/K and maximum likelihood as n grows",
		Draws:   1000,
		run:     runNaive,
	}
}

func runNaive(ctx context.Context, r *runner) (Result, error) {
	table := Table{Title: "Root mean square error of estimates of α", Columns: []string{"α", "θ", "n", "log K / log n", "S₁/K", "likelihood", "1/√(K I_α)"}}
	result := Result{Figure: figure.Figure{Title: "Error in the estimate of α"}}
	for _, urn := range []ep.Params{{Alpha: 0.5, Theta: 1}, {Alpha: 0.3, Theta: 100}} {
		var settings []urnSetting
		for n := int64(1e3); n <= 1e8; n *= 10 {
			settings = append(settings, urnSetting{urn, n})
		}
		draws, notes, err := fitDraws(ctx, r, settings)
		if err != nil {
			return Result{}, err
		}
		lines := []figure.Line{
			{Name: "log K / log n", Color: figure.Vermilion, Markers: true},
			{Name: "S₁/K", Color: figure.Green, Markers: true},
			{Name: "likelihood", Markers: true},
			{Name: "Koriyama's rate", Color: figure.Grey, Dashed: true},
		}
		for i, u := range settings {
			row := u.row()
			for j, errorOf := range []func(fittedDraw) float64{
				func(d fittedDraw) float64 { return math.Log(d.vertices)/math.Log(float64(u.n)) - u.Alpha },
				func(d fittedDraw) float64 { return d.singletons/d.vertices - u.Alpha },
				func(d fittedDraw) float64 { return d.Alpha - u.Alpha },
				func(d fittedDraw) float64 { return 1 / math.Sqrt(d.vertices*ep.SibuyaInformation(u.Alpha)) },
			} {
				rms := math.Sqrt(meanOf(draws[i], func(d fittedDraw) float64 { return errorOf(d) * errorOf(d) }))
				row = append(row, fixed(rms, 4))
				lines[j].X, lines[j].Y = append(lines[j].X, float64(u.n)), append(lines[j].Y, rms)
			}
			table.add(row...)
		}
		result.Notes = append(result.Notes, notes...)
		result.Figure.Panels = append(result.Figure.Panels, figure.Panel{
			Title: fmt.Sprintf("α = %g, θ = %g", urn.Alpha, urn.Theta),
			X:     figure.Axis{Label: "n", Log: true},
			Y:     figure.Axis{Label: "root mean square error", Log: true},
			Marks: []figure.Mark{lines[0], lines[1], lines[2], lines[3]},
		})
	}
	result.Tables = []Table{table}
	return result, nil
}

func boundaryStudy() Study {
	return Study{
		Name:    "boundary",
		Summary: "what K, S_j and the estimates do at α = 1/log log n and at α = log log n / log n",
		Draws:   1000,
		run:     runBoundary,
	}
}

func runBoundary(ctx context.Context, r *runner) (Result, error) {
	const theta = 1
	result := Result{Figure: figure.Figure{Columns: 3, PanelWidth: 260, Title: "Between dense and sparse, with θ = 1"}}
	for _, rule := range []struct {
		name  string
		alpha func(logN float64) float64
	}{
		{"α = 1/log log n", func(logN float64) float64 { return 1 / math.Log(logN) }},
		{"α = log log n / log n", func(logN float64) float64 { return math.Log(logN) / logN }},
	} {
		var settings []urnSetting
		for n := int64(1e3); n <= 1e15; n *= 1000 {
			settings = append(settings, urnAt(rule.alpha(math.Log(float64(n))), theta, n))
		}
		draws, notes, err := fitDraws(ctx, r, settings)
		if err != nil {
			return Result{}, err
		}
		table, panels := describeBoundary(rule.name, settings, draws)
		result.Tables, result.Notes = append(result.Tables, table), append(result.Notes, notes...)
		result.Figure.Panels = append(result.Figure.Panels, panels...)
	}
	result.Notes = append(result.Notes, "Throughout θ = 1. The claim is Koriyama's K ≈ (log n)²/log log n. S₁/K and S₂/K are means, beside Sibuya's α and α(1 − α)/2. "+
		"z is √(K I_α) times the error in α, and the last columns bound the middle 90% of the estimates of θ.")
	return result, nil
}

func describeBoundary(title string, settings []urnSetting, draws [][]fittedDraw) (Table, []figure.Panel) {
	table := Table{Title: title, Columns: []string{"log₁₀ n", "α", "mean K", "claim", "S₁/K", "S₂/K", "α(1−α)/2", "mean z", "sd z", "θ 5%", "θ 95%"}}
	claim, truth := figure.Line{Name: "(log n)²/log log n", Color: figure.Vermilion, Dashed: true}, figure.Line{Name: "true α", Color: figure.Vermilion, Dashed: true}
	const middle = "median and middle 90%"
	vertices, alphas, thetas := figure.Intervals{Name: middle}, figure.Intervals{Name: middle}, figure.Intervals{Name: middle}
	for i, u := range settings {
		n := float64(u.n)
		spread := func(into *figure.Intervals, f func(fittedDraw) float64) sample {
			s := sampleOf(draws[i], f)
			into.Add(n, s.quantile(0.5), s.quantile(0.05), s.quantile(0.95))
			return s
		}
		k := spread(&vertices, func(d fittedDraw) float64 { return d.vertices })
		theta := spread(&thetas, func(d fittedDraw) float64 { return d.Theta })
		spread(&alphas, func(d fittedDraw) float64 { return d.Alpha })
		claim.X, claim.Y = append(claim.X, n), append(claim.Y, math.Log(n)*math.Log(n)/math.Log(math.Log(n)))
		truth.X, truth.Y = append(truth.X, n), append(truth.Y, u.Alpha)
		meanZ, sdZ := stat.MeanStdDev(valuesOf(draws[i], func(d fittedDraw) float64 { return d.score(u.Alpha) }), nil)
		table.add(exactly(math.Round(math.Log10(n))), fixed(u.Alpha, 3), fixed(stat.Mean(k, nil), 0), fixed(claim.Y[i], 0),
			fixed(meanOf(draws[i], func(d fittedDraw) float64 { return d.singletons / d.vertices }), 3),
			fixed(meanOf(draws[i], func(d fittedDraw) float64 { return d.doubletons / d.vertices }), 3), fixed(ep.Sibuya{Alpha: u.Alpha}.Prob(2), 3),
			fixed(meanZ, 2), fixed(sdZ, 2), fixed(theta.quantile(0.05), 2), fixed(theta.quantile(0.95), 2))
	}
	x := figure.Axis{Label: "n", Log: true}
	return table, []figure.Panel{
		{Title: title, X: x, Y: figure.Axis{Label: "K", Log: true}, Marks: []figure.Mark{claim, vertices}},
		{Title: title, X: x, Y: figure.Axis{Label: "estimate of α"}, Marks: []figure.Mark{truth, alphas}},
		{Title: title, X: x, Y: figure.Axis{Label: "estimate of θ"}, Marks: []figure.Mark{figure.HLine{Name: "true θ", Y: settings[0].Theta, Color: figure.Vermilion, Dashed: true}, thetas}},
	}
}

package study

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/figure"
)

func alphaLimitStudy() Study {
	return Study{
		Name:    "alpha-limit",
		Summary: "the estimate of α is not normal when scaled by n^α, and is when scaled by K",
		Draws:   100_000,
		run:     runAlphaLimit,
	}
}

func runAlphaLimit(ctx context.Context, r *runner) (Result, error) {
	u := urnAt(0.8, 0, 1<<19)
	draws, notes, err := fitDraws(ctx, r, []urnSetting{u})
	if err != nil {
		return Result{}, err
	}
	// Koriyama's scale √(n^α I_α E M) is the root of the leading term of the information.
	information, err := ep.LeadingInformation(u.Params, u.n)
	if err != nil {
		return Result{}, err
	}
	byN := sampleOf(draws[0], func(d fittedDraw) float64 { return math.Sqrt(information.AlphaAlpha) * (d.Alpha - u.Alpha) })
	byK := sampleOf(draws[0], func(d fittedDraw) float64 { return d.score(u.Alpha) })
	limit := ep.AlphaLimit{Alpha: u.Alpha, Theta: u.Theta}
	scale := math.Sqrt(ep.MittagLeffler(limit).Mean())
	mixture := func(p float64) float64 { return scale * limit.Quantile(p) }

	table := Table{Title: "Quantiles of the scaled error at " + u.String(), Columns: []string{"quantile", "scaled by n^α", "its limit", "scaled by K", "normal"}}
	for _, p := range []float64{0.001, 0.01, 0.025, 0.25, 0.5, 0.75, 0.975, 0.99, 0.999} {
		table.add(exactly(p), fixed(byN.quantile(p), 2), fixed(mixture(p), 2), fixed(byK.quantile(p), 2), fixed(distuv.UnitNormal.Quantile(p), 2))
	}

	// The plot goes as far into the tails as five draws lie beyond.
	reach := -distuv.UnitNormal.Quantile(min(max(5/float64(len(byN)), 0.001), 0.1))
	z := floats.Span(make([]float64, 31), -reach, reach)
	against := func(quantile func(float64) float64) []float64 {
		return valuesOf(z, func(z float64) float64 { return quantile(distuv.UnitNormal.CDF(z)) })
	}
	panel := func(title string, s sample, marks ...figure.Mark) figure.Panel {
		return figure.Panel{Title: title, X: figure.Axis{Label: "normal quantile"}, Y: figure.Axis{Label: "quantile of the scaled error"}, Marks: append(marks,
			figure.Line{Name: "normal", X: z, Y: z, Color: figure.Grey, Dashed: true},
			figure.Points{Name: "simulated", X: z, Y: against(s.quantile)})}
	}
	return Result{
		Tables: []Table{table},
		Figure: figure.Figure{Title: "Error in the estimate of α at " + u.String(), Panels: []figure.Panel{
			panel("Scaled by n^α", byN, figure.Line{Name: "Koriyama's mixture", X: z, Y: against(mixture), Color: figure.Vermilion}),
			panel("Scaled by K", byK),
		}},
		Notes: append(notes, "The error is multiplied by √(n^α I_α E M) or by √(K I_α). The first tends to Z √(E M / M), a mixture of normals."),
	}, nil
}

func thetaLimitStudy() Study {
	return Study{
		Name:    "theta-limit",
		Summary: "the estimate of θ against its skewed limit law, and against a normal law",
		Draws:   4000,
		run:     runThetaLimit,
	}
}

func runThetaLimit(ctx context.Context, r *runner) (Result, error) {
	settings := []urnSetting{
		urnAt(0.8, 0, 1<<16), urnAt(0.5, 1, 1<<16), urnAt(0.5, 10, 1<<16),
		urnAt(0.2, 10, 1<<16), urnAt(0.2, 10, 1<<40), urnAt(0.5, 1000, 1<<16),
	}
	draws, notes, err := fitDraws(ctx, r, settings)
	if err != nil {
		return Result{}, err
	}
	table := Table{Title: "The estimate of θ", Columns: []string{"α", "θ", "n", "5%", "95%", "limit 5%", "limit 95%", "gap to limit", "gap to normal"}}
	var panels []figure.Panel
	for i, u := range settings {
		estimates := sampleOf(draws[i], func(d fittedDraw) float64 { return d.Theta })
		limit := ep.ThetaLimit{Alpha: u.Alpha, Theta: u.Theta}
		table.add(u.row(fixed(estimates.quantile(0.05), 2), fixed(estimates.quantile(0.95), 2), fixed(limit.Quantile(0.05), 2), fixed(limit.Quantile(0.95), 2),
			fixed(estimates.distance(limit.CDF), 3), fixed(estimates.distance(limit.Normal().CDF), 3))...)

		x := floats.Span(make([]float64, 200), min(estimates[0], limit.Normal().Quantile(0.005)), max(estimates.quantile(0.995), limit.Quantile(0.99)))
		edges, heights := figure.Bin(estimates, 60)
		panels = append(panels, figure.Panel{Title: u.String(), X: figure.Axis{Label: "estimate of θ", Min: x[0], Max: x[len(x)-1]}, Y: figure.Axis{Label: "density"}, Marks: []figure.Mark{
			figure.Histogram{Name: "simulated", Edges: edges, Heights: heights, Color: figure.SkyBlue},
			figure.Line{Name: "limit law", X: x, Y: valuesOf(x, limit.Prob), Color: figure.Vermilion},
			figure.Line{Name: "normal", X: x, Y: valuesOf(x, limit.Normal().Prob), Color: figure.Black, Dashed: true},
		}})
	}
	return Result{
		Tables: []Table{table},
		Figure: figure.Figure{Title: "The estimate of θ does not close in on θ", Panels: panels},
		Notes: append(notes, fmt.Sprintf("A gap is the largest difference between two CDFs; chance alone stays below %.3f in 19 runs of 20. "+
			"The normal law is N(θ, α²/f′_α(θ/α)).", 1.36/math.Sqrt(float64(r.Draws)))),
	}, nil
}

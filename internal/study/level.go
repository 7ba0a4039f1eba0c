package study

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/conditional"
	"github.com/netep/netep/internal/figure"
)

// nominalLevel is the level of every test in these studies, and 1 less that of every interval.
const nominalLevel = 0.05

// rejectionRates say how often two tests of one α₀ rejected it.
type rejectionRates struct {
	meanVertices float64
	oneSided     float64 // α ≤ α₀ against α > α₀
	byDefault    float64 // α = 0 against 1/log log n; NaN unless α₀ = 0
}

// rejectionRatesOf draws from each urn and tests alpha0 of it, as "netep test" does.
func rejectionRatesOf(ctx context.Context, r *runner, urns []urnSetting, alpha0 func(urnSetting) float64) ([]rejectionRates, error) {
	statistics := func(u urnSetting) []conditional.Statistic {
		if alpha0(u) != 0 {
			return []conditional.Statistic{conditional.Score(alpha0(u))}
		}
		return []conditional.Statistic{conditional.Score(0), {Alpha1: hypotest.InverseLogLog.At(u.n)}}
	}
	type observations [2]conditional.Observation
	draws, err := replicate(ctx, r, urns, func(u urnSetting, rng *rand.Rand) (o observations, err error) {
		s, err := ep.SampleSpectrum(ctx, u.Params, u.n, rng)
		for i, statistic := range statistics(u) {
			o[i] = statistic.Observe(s)
		}
		return o, err
	})
	if err != nil {
		return nil, err
	}
	rates := make([]rejectionRates, len(urns))
	for i, u := range urns {
		shares := [2]float64{math.NaN(), math.NaN()}
		for which, statistic := range statistics(u) {
			observed := make([]conditional.Observation, r.Draws)
			for d := range observed {
				observed[d] = draws[i][d][which]
			}
			rejected, err := statistic.Rejections(ctx, u.n, observed, conditional.Upper, nominalLevel, r.Seed)
			if err != nil {
				return nil, err
			}
			shares[which] = shareOf(rejected, func(yes bool) bool { return yes })
		}
		rates[i] = rejectionRates{meanOf(draws[i], func(o observations) float64 { return float64(o[0].Vertices) }), shares[0], shares[1]}
	}
	return rates, nil
}

func levelStudy() Study {
	var urns []urnSetting
	for _, alpha := range []float64{0, 0.3, 0.5} {
		for _, theta := range []float64{1, 10, 300} {
			for _, n := range []int64{1e3, 1e5, 1e7} {
				urns = append(urns, urnAt(alpha, theta, n))
			}
		}
	}
	return Study{
		Name: "level", Summary: "how often the exact tests reject a true α, at a nominal 5%", Draws: 10_000,
		run: func(ctx context.Context, r *runner) (Result, error) { return runLevel(ctx, r, urns) },
	}
}

func runLevel(ctx context.Context, r *runner, urns []urnSetting) (Result, error) {
	rates, err := rejectionRatesOf(ctx, r, urns, func(u urnSetting) float64 { return u.Alpha })
	if err != nil {
		return Result{}, err
	}
	table := Table{Title: "Share of true nulls rejected", Columns: []string{"α", "θ", "n", "mean K", "one-sided", "default"}}
	oneSided, byDefault := figure.Points{Name: "α ≤ α₀"}, figure.Points{Name: "α = 0 against 1/log log n", Color: figure.Vermilion}
	for i, rate := range rates {
		table.add(urns[i].row(fixed(rate.meanVertices, 0), fixed(rate.oneSided, 4), fixed(rate.byDefault, 4))...)
		oneSided.X, oneSided.Y = append(oneSided.X, rate.meanVertices), append(oneSided.Y, rate.oneSided)
		byDefault.X, byDefault.Y = append(byDefault.X, rate.meanVertices), append(byDefault.Y, rate.byDefault)
	}
	return Result{
		Tables: []Table{table},
		Figure: figure.Figure{Panels: []figure.Panel{{
			Title: "Level of the exact tests",
			X:     figure.Axis{Label: "mean vertices", Log: true}, Y: figure.Axis{Label: "share rejected", Min: 0, Max: 2 * nominalLevel},
			Marks: []figure.Mark{figure.HLine{Y: nominalLevel, Color: figure.Grey, Dashed: true}, oneSided, byDefault},
		}}},
		Notes: []string{
			"One-sided tests α ≤ α₀ at the true α; default tests α = 0 against 1/log log n. A draw with K = 1 has no test, and counts as not rejected.",
			shareErrorNote(nominalLevel, r.Draws),
		},
	}, nil
}

func shareErrorNote(share float64, draws int) string {
	return fmt.Sprintf("A share near %g has a standard error of %.4f.", share, math.Sqrt(share*(1-share)/float64(draws)))
}

func powerStudy() Study {
	return Study{
		Name: "power", Summary: "how often the exact tests reject α = 0 when α is above it", Draws: 2000,
		run: func(ctx context.Context, r *runner) (Result, error) {
			return runPower(ctx, r, []float64{1, 10, 300}, []int64{1e3, 1e4, 1e5, 1e6}, []float64{0.02, 0.05, 0.1, 0.2, 0.3})
		},
	}
}

func runPower(ctx context.Context, r *runner, thetas []float64, sizes []int64, alphas []float64) (Result, error) {
	var urns []urnSetting
	for _, theta := range thetas {
		for _, n := range sizes {
			for _, alpha := range alphas {
				urns = append(urns, urnAt(alpha, theta, n))
			}
		}
	}
	rates, err := rejectionRatesOf(ctx, r, urns, func(urnSetting) float64 { return 0 })
	if err != nil {
		return Result{}, err
	}
	columns := []string{"θ", "n"}
	for _, alpha := range alphas {
		columns = append(columns, fmt.Sprintf("α = %g", alpha))
	}
	byDefault := Table{Title: "Power of the default test, of α = 0 against 1/log log n", Columns: columns}
	oneSided := Table{Title: "Power of the test of α ≤ 0 against α > 0", Columns: columns}
	panels := make([]figure.Panel, len(thetas))
	for row, rates := range slices.Collect(slices.Chunk(rates, len(alphas))) {
		theta, n := thetas[row/len(sizes)], sizes[row%len(sizes)]
		powers := valuesOf(rates, func(rate rejectionRates) float64 { return rate.byDefault })
		first, second := []Cell{exactly(theta), exactly(float64(n))}, []Cell{exactly(theta), exactly(float64(n))}
		for _, rate := range rates {
			first, second = append(first, fixed(rate.byDefault, 2)), append(second, fixed(rate.oneSided, 2))
		}
		byDefault.add(first...)
		oneSided.add(second...)
		panel := &panels[row/len(sizes)]
		panel.Title, panel.X, panel.Y = fmt.Sprintf("θ = %g", theta), figure.Axis{Label: "true α"}, figure.Axis{Label: "power of the default test", Max: 1}
		panel.Marks = append(panel.Marks, figure.Line{Name: fmt.Sprintf("n = %d", n), X: alphas, Y: powers, Color: figure.Color(row % len(sizes)), Markers: true})
	}
	return Result{
		Tables: []Table{byDefault, oneSided}, Figure: figure.Figure{Panels: panels},
		Notes: []string{"Both tests are at the 5% level. " + shareErrorNote(0.5, r.Draws)},
	}, nil
}

package study

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/conditional"
	"github.com/netep/netep/internal/confidence"
	"github.com/netep/netep/internal/figure"
)

func coverageStudy() Study {
	urns := []urnSetting{
		urnAt(0.8, 0, 32_768), urnAt(0.5, 100, 100_000), urnAt(0.3, 1000, 100_000), urnAt(0.2, 300, 120_000),
		urnAt(0.1, 10, 100_000), urnAt(-1, 400, 140_000), urnAt(0, 5, 10_000), urnAt(0.05, 1, 10_000),
	}
	return Study{
		Name: "coverage", Summary: "how often each 95% interval holds the true α", Draws: 10_000,
		run: func(ctx context.Context, r *runner) (Result, error) { return runCoverage(ctx, r, urns) },
	}
}

// A covering says which intervals held the true α in one draw.
type covering struct {
	estimated                bool
	score                    conditional.Observation
	profile, exact, koriyama bool
}

func (c covering) byDefault() bool {
	if c.score.Vertices < confidence.ExactBelow {
		return c.exact
	}
	return c.profile
}

func drawCovering(ctx context.Context, u urnSetting, rng *rand.Rand) (covering, error) {
	s, err := ep.SampleSpectrum(ctx, u.Params, u.n, rng)
	if err != nil {
		return covering{}, err
	}
	profile, err := ep.Fit(s, ep.FitOptions{Interval: ep.IntervalProfile})
	if errors.Is(err, ep.ErrNoEstimate) {
		return covering{}, nil
	}
	c := covering{estimated: true, score: conditional.Score(u.Alpha).Observe(s), profile: profile.CI.Contains(u.Alpha)}
	if err == nil && u.Alpha > 0 {
		var koriyama ep.Estimate
		koriyama, err = ep.Fit(s, ep.FitOptions{Interval: ep.IntervalKoriyama})
		c.koriyama = koriyama.CI.Contains(u.Alpha)
	}
	return c, err
}

// coverExactly asks of each draw whether either tail rejects the true α, which is much quicker
// than finding both ends of the interval.
func coverExactly(ctx context.Context, u urnSetting, draws []covering, seed uint64) error {
	observed := make([]conditional.Observation, len(draws))
	for i := range draws {
		observed[i], draws[i].exact = draws[i].score, true
	}
	for _, side := range []conditional.Side{conditional.Lower, conditional.Upper} {
		rejected, err := conditional.Score(u.Alpha).Rejections(ctx, u.n, observed, side, nominalLevel/2, seed)
		if err != nil {
			return err
		}
		for i := range draws {
			draws[i].exact = draws[i].exact && !rejected[i]
		}
	}
	return nil
}

func runCoverage(ctx context.Context, r *runner, urns []urnSetting) (Result, error) {
	all, err := replicate(ctx, r, urns, func(u urnSetting, rng *rand.Rand) (covering, error) { return drawCovering(ctx, u, rng) })
	if err != nil {
		return Result{}, err
	}
	methods := []struct {
		name   string
		covers func(covering) bool
	}{
		{"default", covering.byDefault},
		{"profile", func(c covering) bool { return c.profile }},
		{"exact", func(c covering) bool { return c.exact }},
		{"koriyama", func(c covering) bool { return c.koriyama }},
	}
	table := Table{Title: "Coverage of 95% intervals for α", Columns: []string{"α", "θ", "n", "mean K"}}
	points := make([]figure.Points, len(methods))
	for m, method := range methods {
		table.Columns = append(table.Columns, method.name)
		points[m] = figure.Points{Name: method.name, Color: figure.Color(m)}
	}
	unestimated := 0
	for i, u := range urns {
		draws := slices.DeleteFunc(all[i], func(c covering) bool { return !c.estimated })
		unestimated += r.Draws - len(draws)
		if err := coverExactly(ctx, u, draws, r.Seed); err != nil {
			return Result{}, err
		}
		vertices := meanOf(draws, func(c covering) float64 { return float64(c.score.Vertices) })
		row := u.row(fixed(vertices, 0))
		for m, method := range methods {
			share := shareOf(draws, method.covers)
			if method.name == "koriyama" && u.Alpha <= 0 {
				share = math.NaN()
			}
			row = append(row, fixed(share, 4))
			points[m].X, points[m].Y = append(points[m].X, vertices), append(points[m].Y, share)
		}
		table.add(row...)
	}
	marks := []figure.Mark{figure.HLine{Y: 1 - nominalLevel, Color: figure.Grey, Dashed: true}}
	for _, p := range points {
		marks = append(marks, p)
	}
	return Result{
		Tables: []Table{table},
		Figure: figure.Figure{Panels: []figure.Panel{{
			Title: table.Title, X: figure.Axis{Label: "mean vertices", Log: true}, Y: figure.Axis{Label: "coverage"}, Marks: marks,
		}}},
		Notes: []string{
			fmt.Sprintf("The default is the exact interval below %d vertices, and the profile interval from there on. "+
				"Koriyama's needs an estimate above 0, and misses where there is none.", confidence.ExactBelow),
			fmt.Sprintf("Draws with no estimate are left out: %d in all. %s", unestimated, shareErrorNote(1-nominalLevel, r.Draws)),
		},
	}, nil
}

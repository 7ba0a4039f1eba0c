package study

import (
	"context"

	"github.com/netep/netep/internal/conditional"
	"github.com/netep/netep/internal/figure"
)

// A conditioning is an α, with the n and K that a test conditions on.
type conditioning struct {
	alpha float64
	n, k  int64
}

func saddlepointStudy() Study {
	cases := []conditioning{
		// Few vertices, or few of degree 3 and up.
		{0, 1e5, 12}, {0, 1e5, 40}, {0, 1e5, 250}, {0, 1e5, 1000}, {-2, 1e5, 30}, {-2, 1e5, 210}, {-50, 90, 30},
		{0, 20_500, 20_000}, {0, 22_000, 20_000},
		// Heavy tails, on both sides of where a hub forms.
		{0.3, 1e7, 180}, {0.3, 1e7, 600}, {0.5, 1e5, 400}, {0.5, 1e5, 800}, {0.8, 1e5, 14_000},
		// One hub, as when a dense network is tested for a large α.
		{0.5, 1e8, 100}, {0.5, 1e8, 500}, {0.5, 1e8, 2000}, {0.5, 1e8, 10_000}, {0.3, 1e12, 10_000}, {0.95, 1e5, 10_000},
	}
	return Study{
		Name: "saddlepoint", Summary: "the true level of the saddlepoint's 5% tails, which sets where tests simulate", Draws: 200_000,
		run: func(ctx context.Context, r *runner) (Result, error) { return runSaddlepoint(ctx, r, cases) },
	}
}

func runSaddlepoint(ctx context.Context, r *runner, cases []conditioning) (Result, error) {
	table := Table{Title: "True probability of the tails of U that the saddlepoint puts at 0.05", Columns: []string{"α", "n", "K", "lower", "upper", "tests use"}}
	points := map[bool]*figure.Points{false: {Name: "saddlepoint"}, true: {Name: "simulation", Color: figure.Vermilion}}
	for _, c := range cases {
		law := conditional.New(c.n, c.k, c.alpha, conditional.Score(c.alpha))
		used := points[law.Simulates()]
		row := []Cell{exactly(c.alpha), exactly(float64(c.n)), exactly(float64(c.k))}
		for _, side := range []conditional.Side{conditional.Lower, conditional.Upper} {
			level, err := law.SaddlepointLevel(ctx, side, nominalLevel, r.Draws, r.Seed)
			if err != nil {
				return Result{}, err
			}
			row = append(row, fixed(level, 4))
			used.X, used.Y = append(used.X, float64(c.k)), append(used.Y, level)
		}
		table.add(append(row, word(used.Name))...)
	}
	return Result{
		Tables: []Table{table},
		Figure: figure.Figure{Panels: []figure.Panel{{
			Title: "The saddlepoint's 5% tails, by what tests use", X: figure.Axis{Label: "vertices", Log: true}, Y: figure.Axis{Label: "true probability"},
			Marks: []figure.Mark{figure.HLine{Y: nominalLevel, Color: figure.Grey, Dashed: true}, *points[false], *points[true]},
		}}},
		Notes: []string{"Draws are weighted, and counted by their effective number. " + shareErrorNote(nominalLevel, r.Draws)},
	}, nil
}

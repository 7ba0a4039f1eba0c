package study

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/figure"
)

func TestEveryStudyGivesTablesAndAFigure(t *testing.T) {
	for _, s := range All() {
		t.Run(s.Name, func(t *testing.T) {
			t.Parallel()
			result, err := s.Run(t.Context(), Options{Draws: MinDraws})
			if err != nil {
				t.Fatal(err)
			}
			if len(result.Tables) == 0 || len(result.Figure.Panels) == 0 {
				t.Fatalf("%d tables and %d panels", len(result.Tables), len(result.Figure.Panels))
			}
			for _, table := range result.Tables {
				if len(table.Rows) == 0 || slices.ContainsFunc(table.Rows, func(row []Cell) bool { return len(row) != len(table.Columns) }) {
					t.Errorf("the rows of %q do not fill its columns", table.Title)
				}
			}
			_, err = json.Marshal(result.Tables)
			if err = errors.Join(err, result.Figure.Render(io.Discard, figure.SVG)); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestDrawsDependOnTheSeedAlone(t *testing.T) {
	draw := func(seed uint64, draws, cores int) []uint64 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		var left atomic.Int64
		r := &runner{Options: Options{Seed: seed, Draws: draws, Progress: func(total int64) (func(int64), func()) {
			left.Store(total)
			return func(done int64) { left.Add(-done) }, func() {}
		}}}
		results, err := replicate(t.Context(), r, []int{0, 1}, func(_ int, rng *rand.Rand) (uint64, error) { return rng.Uint64(), nil })
		if err != nil || left.Load() != 0 || results[0][0] == results[1][0] {
			t.Fatalf("error %v, %d draws not reported, first draws %d and %d", err, left.Load(), results[0][0], results[1][0])
		}
		return results[1]
	}
	if !slices.Equal(draw(7, 50, 1), draw(7, 80, 4)[:50]) {
		t.Error("the draws depend on the cores or on their number")
	}
	if slices.Equal(draw(7, 50, 1), draw(8, 50, 1)) {
		t.Error("the seed makes no difference")
	}
}

func TestACancelledStudyStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := alphaLimitStudy().Run(ctx, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestDivergenceAgainstTheFullSum(t *testing.T) {
	s, _ := degree.FromDegrees([]int64{1, 1, 1, 2, 40})
	law := func(theta float64) ep.NewVertices {
		f, _ := ep.NewForecaster(s, ep.ForecastOptions{Params: &ep.Params{Alpha: 0.5, Theta: theta}})
		law, _ := f.NewVertices(100_000)
		return law
	}
	p, q, want := law(30), law(40), 0.0
	for x := range int64(10_000) {
		want += p.Prob(x) * (p.LogProb(x) - q.LogProb(x))
	}
	if got := divergence(p, q); !(math.Abs(got/want-1) < 1e-6) {
		t.Errorf("divergence %g, want %g", got, want)
	}
}

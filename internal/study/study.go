// Package study holds the simulation studies that "netep study" runs. Each is seeded, runs on
// every core with the same result on any number of them, and gives tables and figures.
package study

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/random"
)

// A Study is a named simulation.
type Study struct {
	Name    string // as typed after "netep study"
	Summary string // what it shows, in one line
	Draws   int    // draws for each setting, unless Options.Draws says otherwise

	run func(ctx context.Context, r *runner) (Result, error)
}

// Options say how to run a study. The zero value runs it in full, with the default seed.
type Options struct {
	Seed uint64
	// Draws replaces the study's own number of draws for each setting. A shorter run makes the
	// first draws of a longer one.
	Draws int
	// Progress, if set, is told as each stage starts how many draws it will make. Advance is called
	// after each of them, from several goroutines at once, and finish at the end.
	Progress func(draws int64) (advance func(int64), finish func())
}

// The range of draws: enough to estimate a spread, and few enough to be kept in memory.
const (
	MinDraws = 2
	MaxDraws = 1_000_000
)

// Find returns the study of that name.
func Find(name string) (Study, error) {
	var names []string
	for _, s := range All() {
		if s.Name == name {
			return s, nil
		}
		names = append(names, s.Name)
	}
	return Study{}, fmt.Errorf("there is no study named %q: the studies are %s", name, strings.Join(names, ", "))
}

// Run runs the study.
func (s Study) Run(ctx context.Context, opts Options) (Result, error) {
	if opts.Draws == 0 {
		opts.Draws = s.Draws
	}
	if opts.Draws < MinDraws || opts.Draws > MaxDraws {
		return Result{}, fmt.Errorf("a study takes from %d to %d draws, not %d", MinDraws, MaxDraws, opts.Draws)
	}
	result, err := s.run(ctx, &runner{Options: opts})
	if err != nil {
		return Result{}, fmt.Errorf("study %s: %w", s.Name, err)
	}
	result.Draws = opts.Draws
	return result, nil
}

// A runner is one run of a study. Its Draws is never 0.
type runner struct {
	Options
	stages uint64
}

// replicate is one stage of a study: it calls draw r.Draws times for each setting, in parallel and
// each time with a random stream of its own. It returns results[setting][draw].
func replicate[S, T any](ctx context.Context, r *runner, settings []S, draw func(setting S, rng *rand.Rand) (T, error)) ([][]T, error) {
	stage := r.stages
	r.stages++
	total := len(settings) * r.Draws
	advance, finish := func(int64) {}, func() {}
	if r.Progress != nil {
		advance, finish = r.Progress(int64(total))
	}
	defer finish()
	results := make([][]T, len(settings))
	for i := range results {
		results[i] = make([]T, r.Draws)
	}
	// Settings take turns, so that progress is even where their costs differ.
	err := parallel.Each(ctx, total, func(job int) (err error) {
		setting, i := job%len(settings), job/len(settings)
		rng := random.Stream(r.Seed, stage<<56|uint64(setting)<<40|uint64(i))
		results[setting][i], err = draw(settings[setting], rng)
		advance(1)
		return err
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

// meanOf returns the mean of f over the draws.
func meanOf[T any](draws []T, f func(T) float64) float64 {
	sum := 0.0
	for _, d := range draws {
		sum += f(d)
	}
	return sum / float64(len(draws))
}

// shareOf returns the share of the draws for which f holds.
func shareOf[T any](draws []T, f func(T) bool) float64 {
	count := 0
	for _, d := range draws {
		if f(d) {
			count++
		}
	}
	return float64(count) / float64(len(draws))
}

// valuesOf returns f of each draw.
func valuesOf[T any](draws []T, f func(T) float64) []float64 {
	values := make([]float64, len(draws))
	for i, d := range draws {
		values[i] = f(d)
	}
	return values
}

package structural

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/random"
)

// BootstrapOptions set the number of draws, 200 by default, and their seed.
type BootstrapOptions struct {
	Draws int
	Seed  uint64
}

// Replicates are estimates from resampled vertices.
type Replicates []Distribution

// Bootstrap draws the vertices anew with replacement, each with its degree and covariate, and
// repeats the estimate with the same groups or bandwidth. The replicates show how much the
// estimate varies, and nothing of its bias.
func (r Result) Bootstrap(ctx context.Context, opts BootstrapOptions) (Replicates, error) {
	if opts.Draws < 0 || opts.Draws == 1 {
		return nil, fmt.Errorf("%d bootstrap draws: there must be at least 2", opts.Draws)
	}
	if r.cells == nil {
		return nil, errors.New("only a result of FromSpectrum or FromVertices can be resampled")
	}
	same := Options{Method: r.Method, Family: r.Family, Scope: r.Scope, Bandwidth: r.Bandwidth}
	return parallel.Map(ctx, cmp.Or(opts.Draws, 200), func(i int) (Distribution, error) {
		cells, err := r.resample(random.Stream(opts.Seed, uint64(i)))
		if err != nil {
			return Distribution{}, err
		}
		replicate, err := fit(ctx, cells, same)
		if err != nil {
			return Distribution{}, fmt.Errorf("bootstrap draw %d: %w", i+1, err)
		}
		return replicate.Distribution, nil
	})
}

// resample draws multinomial counts for the classes of all cells, as a chain of binomials.
func (r Result) resample(rng *rand.Rand) ([]degree.Spectrum, error) {
	cells := make([]degree.Spectrum, len(r.cells))
	toDraw, remaining := r.Vertices, r.Vertices
	for i, s := range r.cells {
		classes := slices.Clone(classesOf(s, r.Scope))
		for k, c := range classes {
			classes[k].Count = random.Binomial(rng, toDraw, float64(c.Count)/float64(remaining))
			toDraw -= classes[k].Count
			remaining -= c.Count
		}
		var err error
		if cells[i], err = degree.NewSpectrum(classes); err != nil {
			return nil, err
		}
	}
	return cells, nil
}

// Normalized returns the replicates on the λ scale, each with mean 1.
func (r Replicates) Normalized() Replicates {
	normalized := slices.Clone(r)
	for i, d := range r {
		normalized[i] = d.Normalized()
	}
	return normalized
}

// CDF returns the pointwise percentile band for G(x) at a level such as 0.95.
func (r Replicates) CDF(x, level float64) (lower, upper float64) {
	return r.band(level, func(d Distribution) float64 { return d.CDF(x) })
}

// Quantile returns the pointwise percentile band for the quantile at p.
func (r Replicates) Quantile(p, level float64) (lower, upper float64) {
	return r.band(level, func(d Distribution) float64 { return d.Quantile(p) })
}

// band gives NaN where the level is outside (0, 1) or there are no replicates.
func (r Replicates) band(level float64, statistic func(Distribution) float64) (lower, upper float64) {
	if !(level > 0 && level < 1) || len(r) == 0 {
		return math.NaN(), math.NaN()
	}
	values := make([]float64, len(r))
	for i, d := range r {
		values[i] = statistic(d)
	}
	slices.Sort(values)
	return stat.Quantile((1-level)/2, stat.Empirical, values, nil), stat.Quantile((1+level)/2, stat.Empirical, values, nil)
}

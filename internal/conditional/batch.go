package conditional

import (
	"context"
	"maps"
	"slices"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/random"
)

// An Observation is what a test needs of a spectrum whose n is known.
type Observation struct {
	Vertices int64
	Value    float64
}

// Observe returns the statistic's observation of a spectrum.
func (s Statistic) Observe(spectrum degree.Spectrum) Observation {
	return Observation{spectrum.Vertices(), s.Of(spectrum)}
}

// Rejections tests α = Alpha0 in one tail, at a level, on each of many spectra of n endpoints.
// Those with equal K share the work. With K = 1 or K = n there is no test, and no rejection.
func (s Statistic) Rejections(ctx context.Context, n int64, observed []Observation, side Side, level float64, seed uint64) ([]bool, error) {
	withVertices := map[int64][]int{}
	for i, o := range observed {
		if o.Vertices > 1 && o.Vertices < n {
			withVertices[o.Vertices] = append(withVertices[o.Vertices], i)
		}
	}
	counts := slices.Sorted(maps.Keys(withVertices))
	rejections := make([]bool, len(observed))
	return rejections, parallel.Each(ctx, len(counts), func(job int) error {
		k := counts[job]
		values := make([]float64, len(withVertices[k]))
		for at, i := range withVertices[k] {
			values[at] = observed[i].Value
		}
		rejects, err := New(n, k, s.Alpha0, s).Rejects(ctx, side, values, level, random.Mix(seed)+uint64(k))
		for at, rejected := range rejects {
			rejections[withVertices[k][at]] = rejected
		}
		return err
	})
}

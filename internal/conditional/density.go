package conditional

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	densityBins  = 50
	densityDraws = 20_000 // effective
	densityCut   = 0.0005 // about the probability left out at each end
)

// Density returns the statistic's law as a histogram: heights[i] is the probability from edges[i]
// to edges[i+1], over that width.
func (l *Law) Density(ctx context.Context, seed uint64) (edges, heights []float64, err error) {
	edges, heights = make([]float64, densityBins+1), make([]float64, densityBins)
	if l.Simulates() {
		err = l.simulateDensity(ctx, seed, edges, heights)
	} else {
		floats.Span(edges, l.k*l.level-4*l.spread(), l.k*l.level+4*l.spread())
		below := make([]float64, len(edges))
		for i, edge := range edges {
			z, _ := l.deviate(edge)
			below[i] = distuv.UnitNormal.CDF(z)
		}
		floats.SubTo(heights, below[1:], below[:densityBins])
	}
	if err != nil {
		return nil, nil, err
	}
	floats.Scale(1/(edges[1]-edges[0]), heights)
	return edges, heights, nil
}

func (l *Law) simulateDensity(ctx context.Context, seed uint64, edges, shares []float64) error {
	s := simulation{sampler: newSampler(l, l.null), seed: seed}
	var draws []draw
	for s.all.effective() < densityDraws && s.blocks < maxBlocks {
		round, err := s.round(ctx)
		if err != nil {
			return err
		}
		draws = append(draws, round...)
	}
	slices.SortStableFunc(draws, func(a, b draw) int { return cmp.Compare(a.value, b.value) })
	for cut := draws[0].weight; cut < densityCut*s.all.sum; cut += draws[0].weight {
		draws = draws[1:]
	}
	for cut := draws[len(draws)-1].weight; cut < densityCut*s.all.sum; cut += draws[len(draws)-1].weight {
		draws = draws[:len(draws)-1]
	}
	lo, hi := draws[0].value, draws[len(draws)-1].value
	if hi-lo <= 1e3*rounding(l.k*l.level) { // a single value
		lo, hi = lo-0.5, hi+0.5
	}
	floats.Span(edges, l.k*l.level+lo, l.k*l.level+hi)
	for _, d := range draws {
		i := math.Floor((d.value - lo) / (hi - lo) * densityBins)
		shares[min(int(i), densityBins-1)] += d.weight / s.all.sum
	}
	return nil
}

package graphgen

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/netep/netep/internal/random"
)

// A sizeClass is a size of hyperedge with its probability.
type sizeClass struct {
	size        int
	probability float64
}

// sizes returns the law of a hypergraph's sizes, in rising order.
func (m Model) sizes() []sizeClass {
	var classes []sizeClass
	var scale, total float64
	for _, frequency := range m.Sizes {
		scale = max(scale, frequency)
	}
	for _, size := range slices.Sorted(maps.Keys(m.Sizes)) {
		classes = append(classes, sizeClass{size, m.Sizes[size] / scale})
		total += m.Sizes[size] / scale
	}
	for i := range classes {
		classes[i].probability /= total
	}
	return classes
}

// MeanEdgeSize returns μ, the expected number of ends of an edge.
func (m Model) MeanEdgeSize() float64 {
	if len(m.Sizes) == 0 {
		return 2
	}
	mean := 0.0
	for _, c := range m.sizes() {
		mean += float64(c.size) * c.probability
	}
	return mean
}

// sizeTails returns the probability of each class and those after it, and then 0.
func sizeTails(classes []sizeClass) []float64 {
	tails := make([]float64, len(classes)+1)
	for i, c := range slices.Backward(classes) {
		tails[i] = tails[i+1] + c.probability
	}
	return tails
}

// sizeSampler returns a function that draws the sizes of some edges, none for pairs, and their sum.
func (m Model) sizeSampler(r *rand.Rand) func(edges int) (sizes []int, ends int) {
	if len(m.Sizes) == 0 {
		return func(edges int) ([]int, int) { return nil, 2 * edges }
	}
	classes := m.sizes()
	table := newAliasTable(sizeTails(classes))
	return func(edges int) (sizes []int, ends int) {
		sizes = make([]int, edges)
		for i := range sizes {
			sizes[i] = classes[table.pick(r.Uint64())].size
			ends += sizes[i]
		}
		return sizes, ends
	}
}

// drawEndpoints draws the total size of the model's edges, from the multinomial law of their sizes.
func (m Model) drawEndpoints(r *rand.Rand) int64 {
	if len(m.Sizes) == 0 {
		return 2 * m.Edges
	}
	classes := m.sizes()
	tails := sizeTails(classes)
	left, endpoints := m.Edges, int64(0)
	for i, c := range classes {
		if left == 0 {
			break
		}
		count := random.Binomial(r, left, c.probability/tails[i])
		endpoints += count * int64(c.size)
		left -= count
	}
	return endpoints
}

// sizesWithMean returns the law on the two whole numbers next to the mean.
func sizesWithMean(mean float64) map[int]float64 {
	whole, fraction := math.Modf(mean)
	if fraction == 0 {
		return map[int]float64{int(whole): 1}
	}
	return map[int]float64{int(whole): 1 - fraction, int(whole) + 1: fraction}
}

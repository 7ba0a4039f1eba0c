package degree

import (
	"cmp"
	"fmt"
	"iter"
	"math"

	dominikbraun "github.com/dominikbraun/graph"
)

// GraphOptions say how to count a graph that is held in memory.
type GraphOptions struct {
	// IgnoreWeights counts each edge once. By default, weights are numbers of repeated edges if all
	// of them are whole and ≥ 0. Summary.Notes says how they were taken.
	IgnoreWeights bool
}

// FromDominikbraun summarises a graph of github.com/dominikbraun/graph. Such a graph has no parallel
// edges, so an edge's weight is its multiplicity; 0, which is a weight never set, counts once.
func FromDominikbraun[K comparable, T any](g dominikbraun.Graph[K, T], opts GraphOptions) (Summary, error) {
	kind := Undirected
	if g.Traits().IsDirected {
		kind = Directed
	}
	edges, err := g.Edges()
	if err != nil {
		return Summary{}, fmt.Errorf("listing the graph's edges: %w", err)
	}
	vertices, err := g.Order()
	if err != nil {
		return Summary{}, fmt.Errorf("counting the graph's vertices: %w", err)
	}
	return countWeighted(kind, vertices, opts, func(yield func(Edge[K], float64) bool) {
		for _, e := range edges {
			if !yield(Edge[K]{e.Source, e.Target}, float64(cmp.Or(e.Properties.Weight, 1))) {
				return
			}
		}
	})
}

// countWeighted starts again without weights if it meets one that is not a count.
func countWeighted[V comparable](kind Kind, vertices int, opts GraphOptions, edges iter.Seq2[Edge[V], float64]) (Summary, error) {
	c := Counter[V]{Kind: kind}
	weighted := false
	for e, weight := range edges {
		if opts.IgnoreWeights {
			weight = 1
		}
		if weight < 0 || weight != math.Trunc(weight) || math.IsInf(weight, 0) {
			s, err := countWeighted(kind, vertices, GraphOptions{IgnoreWeights: true}, edges)
			s.Notes = []string{"the weights are not all whole numbers ≥ 0, so each edge counts once"}
			return s, err
		}
		weighted = weighted || weight != 1
		c.AddRepeated(e.Source, e.Target, int64(min(weight, 2*MaxEndpoints)))
	}
	s, err := c.summary(int64(vertices))
	if weighted {
		s.Reading.Weight = "weight"
		s.Notes = []string{"the weights count as numbers of repeated edges"}
	}
	return s, err
}

package degree

import (
	"context"
	"iter"
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/netep/netep/internal/parallel"
)

// FromGonum summarises any gonum graph. Parallel lines count each time, a graph that implements
// [graph.Directed] has a source and a target side, and nodes without edges are isolated in All.
func FromGonum(g graph.Graph, opts GraphOptions) (Summary, error) {
	kind := Undirected
	if _, ok := g.(graph.Directed); ok {
		kind = Directed
	}
	nodes := graph.NodesOf(g.Nodes())
	edges := walkedEdges(g, nodes, kind)
	// The short cuts are for gonum's own types alone. One that embeds them may hide some edges, or
	// be unsafe to read from several goroutines.
	switch g := g.(type) {
	case *simple.UndirectedGraph, *simple.DirectedGraph:
		return countNeighbours(g, nodes, kind)
	case *simple.WeightedUndirectedGraph:
		edges = listedEdges(g.Edges())
	case *simple.WeightedDirectedGraph:
		edges = listedEdges(g.Edges())
	case *multi.UndirectedGraph, *multi.DirectedGraph, *multi.WeightedUndirectedGraph, *multi.WeightedDirectedGraph:
		edges = gatheredEdges(g, nodes, kind)
	}
	return countWeighted(kind, len(nodes), opts, edges)
}

// inShares maps a few nodes at a time to a result, on all cores.
func inShares[T any](nodes []graph.Node, result func([]graph.Node) T) []T {
	shares := slices.Collect(slices.Chunk(nodes, 256))
	results := make([]T, len(shares))
	_ = parallel.Each(context.Background(), len(shares), func(i int) error { // nothing fails or cancels it
		results[i] = result(shares[i])
		return nil
	})
	return results
}

// countNeighbours takes O(K) time, for a graph with no loops, weights or parallel lines.
func countNeighbours(g graph.Graph, nodes []graph.Node, kind Kind) (Summary, error) {
	directed, _ := g.(graph.Directed)
	degrees := slices.Concat(inShares(nodes, func(share []graph.Node) []sideDegrees {
		degrees := make([]sideDegrees, len(share))
		for i, node := range share {
			if degrees[i].source = int64(g.From(node.ID()).Len()); directed != nil {
				degrees[i].target = int64(directed.To(node.ID()).Len())
			}
		}
		return degrees
	})...)
	c := Counter[int]{Kind: kind, degrees: degreeTable[int]{dense: degrees}}
	for _, d := range degrees {
		c.edges += d.source + d.target
	}
	c.edges /= 2
	return c.summary(int64(len(nodes)))
}

// gatheredEdges is walkedEdges on all cores. It holds 24 bytes an edge, a tenth of what a multigraph does.
func gatheredEdges(g graph.Graph, nodes []graph.Node, kind Kind) iter.Seq2[Edge[int64], float64] {
	type line struct {
		Edge[int64]
		weight float64
	}
	shares := inShares(nodes, func(share []graph.Node) (lines []line) {
		for e, weight := range walkedEdges(g, share, kind) {
			lines = append(lines, line{e, weight})
		}
		return lines
	})
	return func(yield func(Edge[int64], float64) bool) {
		for _, lines := range shares {
			for _, l := range lines {
				if !yield(l.Edge, l.weight) {
					return
				}
			}
		}
	}
}

// listedEdges yields the edges of a weighted simple graph.
func listedEdges(edges graph.Edges) iter.Seq2[Edge[int64], float64] {
	return func(yield func(Edge[int64], float64) bool) {
		for edges.Reset(); edges.Next(); {
			if e := edges.Edge().(graph.WeightedEdge); !yield(Edge[int64]{e.From().ID(), e.To().ID()}, e.Weight()) {
				return
			}
		}
	}
}

// walkedEdges yields the edges of any graph, with their weights.
func walkedEdges(g graph.Graph, nodes []graph.Node, kind Kind) iter.Seq2[Edge[int64], float64] {
	return func(yield func(Edge[int64], float64) bool) {
		for _, node := range nodes {
			for to := g.From(node.ID()); to.Next(); {
				e := Edge[int64]{node.ID(), to.Node().ID()}
				if kind == Undirected && e.Target < e.Source {
					continue // the other end lists it too
				}
				if !yieldBetween(g, e, yield) {
					return
				}
			}
		}
	}
}

// yieldBetween yields each edge between two adjacent nodes, with its weight. Multigraphs come
// first, because they are also graphs with their parallel lines merged.
func yieldBetween(g graph.Graph, e Edge[int64], yield func(Edge[int64], float64) bool) bool {
	more := true
	switch g := g.(type) {
	case graph.WeightedMultigraph:
		for lines := g.WeightedLines(e.Source, e.Target); more && lines.Next(); {
			more = yield(e, lines.WeightedLine().Weight())
		}
	case graph.Multigraph:
		for lines := g.Lines(e.Source, e.Target); more && lines.Next(); {
			more = yield(e, 1)
		}
	case graph.Weighted:
		more = yield(e, g.WeightedEdge(e.Source, e.Target).Weight())
	default:
		more = yield(e, 1)
	}
	return more
}

package degree

import (
	"iter"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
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
	// The short cuts are for gonum's own types alone: one that embeds them may hide some edges.
	switch g := g.(type) {
	case *simple.UndirectedGraph, *simple.DirectedGraph:
		return countNeighbours(g, nodes, kind)
	case *simple.WeightedUndirectedGraph:
		edges = listedEdges(g.Edges())
	case *simple.WeightedDirectedGraph:
		edges = listedEdges(g.Edges())
	}
	return countWeighted(kind, len(nodes), opts, edges)
}

// countNeighbours takes O(K) time, for a graph with no loops, weights or parallel lines.
func countNeighbours(g graph.Graph, nodes []graph.Node, kind Kind) (Summary, error) {
	c := Counter[int64]{Kind: kind}
	for _, node := range nodes {
		d := sideDegrees{source: int64(g.From(node.ID()).Len())}
		if directed, ok := g.(graph.Directed); ok {
			d.target = int64(directed.To(node.ID()).Len())
		}
		if d != (sideDegrees{}) {
			*c.degrees.of(node.ID()) = d
			c.edges += d.source + d.target
		}
	}
	c.edges /= 2
	return c.summary(int64(len(nodes)))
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

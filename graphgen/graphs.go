package graphgen

import (
	"errors"
	"fmt"
	"iter"

	dominikbraun "github.com/dominikbraun/graph"
	"gonum.org/v1/gonum/graph"

	"github.com/netep/netep/degree"
)

// Multigraph builds the network in a gonum multigraph, with a line for each edge. Like the builders
// below, and those of gonum's graph/graphs/gen, it adds new nodes to dst; in an empty graph that
// lets nodes choose their ids, as gonum's do, they have the numbers that [Edges] gives.
//
// An undirected model is taken as directed where dst is directed, and the other way round.
func Multigraph(dst graph.MultigraphBuilder, m Model) error {
	edges, err := Edges(m.directedAs(isDirected(dst)))
	if err != nil {
		return err
	}
	node := nodesIn(dst)
	for e := range edges {
		dst.SetLine(dst.NewLine(node(e.Source), node(e.Target)))
	}
	return nil
}

// SimpleGraph builds in a gonum graph what remains of the network without its loops and repeats.
func SimpleGraph(dst graph.Builder, m Model) error {
	m.Simple = true
	edges, err := Edges(m.directedAs(isDirected(dst)))
	if err != nil {
		return err
	}
	node := nodesIn(dst)
	for e := range edges {
		dst.SetEdge(dst.NewEdge(node(e.Source), node(e.Target)))
	}
	return nil
}

// WeightedGraph builds the network in a weighted gonum graph, with an edge's multiplicity as its
// weight. It leaves loops out, because gonum's simple graphs cannot hold them.
func WeightedGraph(dst graph.WeightedBuilder, m Model) error {
	edges, err := merged(m.directedAs(isDirected(dst)))
	if err != nil {
		return err
	}
	node := nodesIn(dst)
	for e, times := range edges {
		if e.Source != e.Target {
			dst.SetWeightedEdge(dst.NewWeightedEdge(node(e.Source), node(e.Target), float64(times)))
		}
	}
	return nil
}

// Dominikbraun returns the network as a graph of github.com/dominikbraun/graph, loops included, with
// an edge's multiplicity as its weight. A bipartite network is directed from sources to targets.
func Dominikbraun(m Model) (dominikbraun.Graph[int, int], error) {
	edges, err := merged(m)
	if err != nil {
		return nil, err
	}
	traits := []func(*dominikbraun.Traits){dominikbraun.Weighted()}
	if m.Kind != degree.Undirected {
		traits = append(traits, dominikbraun.Directed())
	}
	g := dominikbraun.New(dominikbraun.IntHash, traits...)
	added := make(map[int64]bool)
	for e, times := range edges {
		for _, v := range [2]int64{e.Source, e.Target} {
			if !added[v] {
				added[v] = true
				err = errors.Join(err, g.AddVertex(int(v)))
			}
		}
		if err = errors.Join(err, g.AddEdge(int(e.Source), int(e.Target), dominikbraun.EdgeWeight(times))); err != nil {
			return nil, fmt.Errorf("adding edge %v: %w", e, err)
		}
	}
	return g, nil
}

// merged returns each distinct edge with its multiplicity, in order of first appearance.
func merged(m Model) (iter.Seq2[degree.Edge[int64], int], error) {
	edges, err := Edges(m)
	if err != nil {
		return nil, err
	}
	return func(yield func(degree.Edge[int64], int) bool) {
		type repeated struct {
			pair  degree.Edge[int64]
			times int
		}
		var distinct []repeated
		position := make(map[degree.Edge[int64]]int)
		for e := range edges {
			pair := pairOf(e.Source, e.Target, m.Kind)
			if i, seen := position[pair]; seen {
				distinct[i].times++
			} else {
				position[pair] = len(distinct)
				distinct = append(distinct, repeated{pair, 1})
			}
		}
		for _, e := range distinct {
			if !yield(e.pair, e.times) {
				return
			}
		}
	}, nil
}

func isDirected(g graph.NodeAdder) bool {
	_, ok := g.(interface{ HasEdgeFromTo(uid, vid int64) bool })
	return ok
}

// directedAs lets a graph decide which edges repeat one another.
func (m Model) directedAs(directed bool) Model {
	if directed && m.Kind == degree.Undirected {
		m.Kind = degree.Directed
	} else if !directed && m.Kind == degree.Directed {
		m.Kind = degree.Undirected
	}
	return m
}

// nodesIn returns a function that gives each vertex a node of its own, added on first use.
func nodesIn(dst graph.NodeAdder) func(vertex int64) graph.Node {
	var nodes []graph.Node
	chooser, choosesIDs := dst.(graph.NodeWithIDer)
	return func(vertex int64) graph.Node {
		for int64(len(nodes)) <= vertex {
			nodes = append(nodes, nil)
		}
		if nodes[vertex] == nil {
			var free bool
			if choosesIDs {
				nodes[vertex], free = chooser.NodeWithID(vertex)
			}
			if !free {
				nodes[vertex] = dst.NewNode()
			}
			dst.AddNode(nodes[vertex])
		}
		return nodes[vertex]
	}
}

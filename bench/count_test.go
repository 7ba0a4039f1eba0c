package bench

import (
	"iter"
	"slices"
	"strconv"
	"testing"

	dominikbraun "github.com/dominikbraun/graph"
	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/graphgen"
)

// graphEdges is the number of edges drawn for each graph. Times are per edge drawn, though a graph
// without parallel edges holds fewer.
const graphEdges = 1e6

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// besidePlain times netep and the plain way to the same spectrum, after checking that they agree.
func besidePlain[V comparable](b *testing.B, netep func() (degree.Summary, error), degrees func() map[V]int64) {
	plain := func() map[int64]int64 {
		spectrum := map[int64]int64{}
		for _, d := range degrees() {
			spectrum[d]++
		}
		return spectrum
	}
	got := must(netep()).All
	for d, count := range plain() {
		if d > 0 && got.Count(d) != count {
			b.Fatalf("%d vertices of degree %d, and the plain way finds %d", got.Count(d), d, count)
		}
	}
	b.Run("netep", func(b *testing.B) {
		perEdge(b, graphEdges, func() error {
			_, err := netep()
			return err
		})
	})
	b.Run("plain", func(b *testing.B) {
		perEdge(b, graphEdges, func() error {
			plain()
			return nil
		})
	})
}

func userName(vertex int64) string { return "user" + strconv.FormatInt(vertex, 10) }

func BenchmarkCountEdges(b *testing.B) {
	b.Run("int", func(b *testing.B) { countEdges(b, func(v int64) int { return int(v) }) })
	b.Run("scattered", func(b *testing.B) { countEdges(b, func(v int64) int64 { return v * 0x5851f42d4c957f2d }) })
	b.Run("string", func(b *testing.B) { countEdges(b, userName) })
}

func labelled[V comparable](label func(int64) V) iter.Seq[degree.Edge[V]] {
	var edges []degree.Edge[V]
	for e := range must(graphgen.Edges(hollywood(graphEdges))) {
		edges = append(edges, degree.Edge[V]{Source: label(e.Source), Target: label(e.Target)})
	}
	return slices.Values(edges)
}

func countEdges[V comparable](b *testing.B, label func(int64) V) {
	edges := labelled(label)
	besidePlain(b, func() (degree.Summary, error) { return degree.Count(edges, degree.Undirected) }, func() map[V]int64 {
		degrees := map[V]int64{}
		for e := range edges {
			degrees[e.Source]++
			degrees[e.Target]++
		}
		return degrees
	})
}

func BenchmarkCountGonum(b *testing.B) {
	m := hollywood(graphEdges)
	run := func(b *testing.B, g graph.Graph, built error, plain func(degrees map[int64]int64, u int64)) {
		if built != nil {
			b.Fatal(built)
		}
		besidePlain(b, func() (degree.Summary, error) { return degree.FromGonum(g, degree.GraphOptions{}) }, func() map[int64]int64 {
			degrees := map[int64]int64{}
			for nodes := g.Nodes(); nodes.Next(); {
				plain(degrees, nodes.Node().ID())
			}
			return degrees
		})
	}
	b.Run("multi", func(b *testing.B) {
		g := multi.NewDirectedGraph()
		run(b, g, graphgen.Multigraph(g, m), func(degrees map[int64]int64, u int64) {
			for to := g.From(u); to.Next(); {
				lines := int64(g.Lines(u, to.Node().ID()).Len())
				degrees[u] += lines
				degrees[to.Node().ID()] += lines
			}
		})
	})
	b.Run("weighted", func(b *testing.B) {
		g := simple.NewWeightedUndirectedGraph(0, 0)
		run(b, g, graphgen.WeightedGraph(g, m), func(degrees map[int64]int64, u int64) {
			for to := g.From(u); to.Next(); {
				weight, _ := g.Weight(u, to.Node().ID())
				degrees[u] += int64(weight)
			}
		})
	})
	b.Run("simple", func(b *testing.B) {
		g := simple.NewUndirectedGraph()
		run(b, g, graphgen.SimpleGraph(g, m), func(degrees map[int64]int64, u int64) { degrees[u] = int64(g.From(u).Len()) })
	})
}

func BenchmarkCountDominikbraun(b *testing.B) {
	b.Run("int", func(b *testing.B) { countDominikbraun(b, must(graphgen.Dominikbraun(hollywood(graphEdges)))) })
	b.Run("string", func(b *testing.B) {
		g := dominikbraun.New(dominikbraun.StringHash, dominikbraun.Directed())
		for e := range labelled(userName) { // the errors are for repeats, which are left out
			_, _, _ = g.AddVertex(e.Source), g.AddVertex(e.Target), g.AddEdge(e.Source, e.Target, dominikbraun.EdgeWeight(1))
		}
		countDominikbraun(b, g)
	})
}

func countDominikbraun[V comparable](b *testing.B, g dominikbraun.Graph[V, V]) {
	directed := g.Traits().IsDirected
	besidePlain(b, func() (degree.Summary, error) { return degree.FromDominikbraun(g, degree.GraphOptions{}) }, func() map[V]int64 {
		degrees := map[V]int64{}
		for u, edges := range must(g.AdjacencyMap()) {
			for v, e := range edges {
				if degrees[u] += int64(e.Properties.Weight); directed || u == v {
					degrees[v] += int64(e.Properties.Weight)
				}
			}
		}
		return degrees
	})
}

package degree

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"

	dominikbraun "github.com/dominikbraun/graph"
	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/netep/netep/internal/random"
)

// spelled gives a summary's counts in short: each side's classes, then edges, loops and isolated.
func spelled(s Summary, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(s.All.Classes(), s.Source.Classes(), s.Target.Classes(), s.Edges, s.Loops, s.All.Isolated())
}

// A pair listed three times, once reversed, and a loop: vertex 1 has degree 3 and vertex 2 has 5.
var smallEdges = []Edge[int64]{{1, 2}, {1, 2}, {2, 1}, {2, 2}}

const (
	smallUndirected = "[{3 1} {5 1}] [] [] 4 1 "
	smallDirected   = "[{3 1} {5 1}] [{2 2}] [{1 1} {3 1}] 4 1 "
)

func TestCountEachKind(t *testing.T) {
	for kind, want := range map[Kind]string{
		Undirected: smallUndirected + "0", Directed: smallDirected + "0", Bipartite: "[] [{2 2}] [{1 1} {3 1}] 4 0 0",
	} {
		if got := spelled(Count(slices.Values(smallEdges), kind)); got != want {
			t.Errorf("%v: got %s, want %s", kind, got, want)
		}
	}
	got := spelled(CountHyperedges(slices.Values([][]string{{"a"}, {"a", "b", "a"}})))
	if want := "[{1 1} {3 1}] [] [] 2 0 0"; got != want {
		t.Errorf("hyperedges: got %s, want %s", got, want)
	}
}

// Ids of every size move between the hash table and the slice as the counter grows.
func TestIntegerIDsCountAsTheirTextDoes(t *testing.T) {
	r := random.Stream(1, 0)
	id := func() int64 { return r.Int64N(1<<r.IntN(24)) * []int64{1, 1, 1, -1, 1 << 38}[r.IntN(5)] }
	numbers, text := Counter[int64]{Kind: Directed}, Counter[string]{Kind: Directed}
	plain := map[int64]int64{}
	for i := range 60_000 {
		source, target := id(), id()
		plain[source]++
		plain[target]++
		numbers.Add(source, target)
		text.Add(fmt.Sprint(source), fmt.Sprint(target))
		if i%9999 == 0 && spelled(numbers.Summary()) != spelled(text.Summary()) {
			t.Fatalf("the counts differ after %d edges", numbers.Edges())
		}
	}
	got, errGot := numbers.Summary()
	want, errWant := FromDegrees(slices.Collect(maps.Values(plain)))
	if err := errors.Join(errGot, errWant); err != nil || !got.All.Equal(want) {
		t.Errorf("the counts differ from a map's (error: %v)", err)
	}
	if length := len(numbers.degrees.dense); length < 1<<14 || uint64(length) > 8*numbers.degrees.vertices+1<<13 {
		t.Errorf("a slice of %d for %d vertices", length, numbers.degrees.vertices)
	}
}

func TestCounterReportsWhatItCannotCount(t *testing.T) {
	var negative, huge, pairs Counter[int]
	negative.AddRepeated(1, 2, -1)
	huge.AddRepeated(1, 2, 1<<52+1)
	pairs.AddHyperedge([]int{1, 2, 3})
	for i, c := range []*Counter[int]{&negative, &huge, &pairs} {
		if _, err := c.Summary(); err == nil || errors.Is(err, ErrTooLarge) != (c == &huge) {
			t.Errorf("counter %d: got %v", i, err)
		}
	}
}

func TestFromGonumMultigraphs(t *testing.T) {
	undirected, directed, weighted := multi.NewUndirectedGraph(), multi.NewDirectedGraph(), multi.NewWeightedUndirectedGraph()
	for _, e := range smallEdges {
		undirected.SetLine(undirected.NewLine(multi.Node(e.Source), multi.Node(e.Target)))
		directed.SetLine(directed.NewLine(multi.Node(e.Source), multi.Node(e.Target)))
	}
	directed.AddNode(multi.Node(9))
	for _, l := range [][3]int64{{1, 2, 2}, {2, 1, 1}, {2, 2, 1}, {2, 3, 0}} {
		weighted.SetWeightedLine(weighted.NewWeightedLine(multi.Node(l[0]), multi.Node(l[1]), float64(l[2])))
	}
	for g, want := range map[graph.Graph]string{undirected: smallUndirected + "0", directed: smallDirected + "1", weighted: smallUndirected + "1"} {
		if got := spelled(FromGonum(g, GraphOptions{})); got != want {
			t.Errorf("%T: got %s, want %s", g, got, want)
		}
	}
}

// A wrapper hides gonum's own type, and so has its edges walked one by one.
func TestFromGonumShortCutsAgreeWithWalking(t *testing.T) {
	undirected, directed := simple.NewUndirectedGraph(), simple.NewDirectedGraph()
	weighted, weightedDirected := simple.NewWeightedUndirectedGraph(0, 0), simple.NewWeightedDirectedGraph(0, 0)
	lines, weightedLines := multi.NewUndirectedGraph(), multi.NewWeightedDirectedGraph()
	for _, g := range []graph.NodeAdder{undirected, directed, weighted, weightedDirected, lines, weightedLines} {
		g.AddNode(simple.Node(1 << 40))
	}
	r := random.Stream(2, 0)
	for range 2000 {
		if u, v := simple.Node(r.IntN(300)-100), simple.Node(r.IntN(1<<r.IntN(16))); u != v {
			e := simple.WeightedEdge{F: u, T: v, W: float64(r.IntN(4))}
			undirected.SetEdge(e)
			directed.SetEdge(e)
			weighted.SetWeightedEdge(e)
			weightedDirected.SetWeightedEdge(e)
			lines.SetLine(lines.NewLine(u, v))
			weightedLines.SetWeightedLine(weightedLines.NewWeightedLine(u, v, e.W))
		}
	}
	for g, wrapped := range map[graph.Graph]graph.Graph{
		undirected: struct{ *simple.UndirectedGraph }{undirected}, directed: struct{ *simple.DirectedGraph }{directed},
		weighted: struct {
			*simple.WeightedUndirectedGraph
		}{weighted},
		weightedDirected: struct{ *simple.WeightedDirectedGraph }{weightedDirected},
		lines:            struct{ *multi.UndirectedGraph }{lines}, weightedLines: struct{ *multi.WeightedDirectedGraph }{weightedLines},
	} {
		if got, want := spelled(FromGonum(g, GraphOptions{})), spelled(FromGonum(wrapped, GraphOptions{})); got != want {
			t.Errorf("%T: got %s, want %s", g, got, want)
		}
	}
}

func TestFromGonumWeights(t *testing.T) {
	const once = "[{1 2} {2 1}] [{1 2}] [{1 2}] 2 0 0"
	for _, c := range []struct {
		weight float64
		opts   GraphOptions
		want   string
		notes  int
	}{
		{3, GraphOptions{}, "[{2 1} {3 1} {5 1}] [{2 1} {3 1}] [{2 1} {3 1}] 5 0 0", 1},
		{3, GraphOptions{IgnoreWeights: true}, once, 0},
		{0.5, GraphOptions{}, once, 1}, {-1, GraphOptions{}, once, 1}, {math.NaN(), GraphOptions{}, once, 1},
		{1e300, GraphOptions{}, ErrTooLarge.Error(), 0},
	} {
		g := simple.NewWeightedDirectedGraph(0, 0)
		g.SetWeightedEdge(g.NewWeightedEdge(simple.Node(1), simple.Node(2), 2))
		g.SetWeightedEdge(g.NewWeightedEdge(simple.Node(2), simple.Node(3), c.weight))
		if s, err := FromGonum(g, c.opts); spelled(s, err) != c.want || err == nil && len(s.Notes) != c.notes {
			t.Errorf("weight %g: got %s with notes %q, want %s", c.weight, spelled(s, err), s.Notes, c.want)
		}
	}
}

func TestFromDominikbraun(t *testing.T) {
	undirected, directed := dominikbraun.New(dominikbraun.StringHash), dominikbraun.New(dominikbraun.StringHash, dominikbraun.Directed())
	err := errors.Join(
		undirected.AddVertex("a"), undirected.AddVertex("b"), undirected.AddVertex("alone"), directed.AddVerticesFrom(undirected),
		undirected.AddEdge("a", "b", dominikbraun.EdgeWeight(3)), undirected.AddEdge("b", "b"),
		directed.AddEdge("a", "b", dominikbraun.EdgeWeight(2)), directed.AddEdge("b", "a"), directed.AddEdge("b", "b"),
	)
	if err != nil {
		t.Fatal(err)
	}
	for want, g := range map[string]dominikbraun.Graph[string, string]{smallUndirected + "1": undirected, smallDirected + "1": directed} {
		if got := spelled(FromDominikbraun(g, GraphOptions{})); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

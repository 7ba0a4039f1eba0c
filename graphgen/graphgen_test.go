package graphgen

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/ep"
)

var sparse = ep.Params{Alpha: 0.5, Theta: 10}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func written(t *testing.T, m Model, name string) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := netfile.WriteNetwork(t.Context(), &file, must(Batches(m)), netfile.WriteOptions{Name: name, Kind: m.Kind}); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// Published seeds name networks, so these digests must never change. They hold on amd64 and arm64:
// the weights may differ there in the last bit, but no draw falls that close to a boundary.
func TestSeededOutputIsFrozenOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	observed := []degree.Vertex{{Label: "a", Degree: degree.BySide{All: 40}}, {Label: "b", Degree: degree.BySide{All: 2}}}
	for want, m := range map[string]Model{
		"0a28074599f6700e": {Params: ep.Params{Alpha: 0.6, Theta: 1000}, Edges: 200_000, Seed: 1},
		"a5e349df9951f4b6": {Params: sparse, Target: ep.Params{Alpha: -1, Theta: 50}, Kind: degree.Bipartite, Edges: 50_000, Seed: 2},
		"dacda3da1c750966": {Params: ep.Params{Theta: 20}, Kind: degree.Hypergraph, Sizes: map[int]float64{1: 1, 2: 3, 7: 1}, Edges: 50_000, Seed: 3},
		"6f1f9079419e8725": {Params: sparse, Kind: degree.Directed, Simple: true, Edges: 50_000, Seed: 4},
		"3924a3a7f1bd30ac": {Params: sparse, Observed: observed, Edges: 50_000, Seed: 5},
	} {
		for _, cores := range []int{1, 2, 7} {
			runtime.GOMAXPROCS(cores)
			if got := fmt.Sprintf("%.8x", sha256.Sum256(written(t, m, ""))); got != want {
				t.Errorf("%d cores: digest %s, want %s", cores, got, want)
			}
		}
	}
}

func TestLargerNetworkStartsWithSmaller(t *testing.T) {
	small, large := Model{Params: sparse, Edges: 20_001}, Model{Params: sparse, Edges: 60_000}
	if !bytes.HasPrefix(written(t, large, ""), written(t, small, "")) {
		t.Error("the first edges differ")
	}
}

// sameSpectra allows a side more vertices of degree 0, which a file that declares its vertices shows.
func sameSpectra(t *testing.T, name string, got, want degree.Summary) {
	t.Helper()
	if !got.All.Equal(want.All) || !slices.Equal(got.Source.Classes(), want.Source.Classes()) ||
		!slices.Equal(got.Target.Classes(), want.Target.Classes()) || got.Edges != want.Edges || got.Loops != want.Loops || got.Bipartite != want.Bipartite {
		t.Errorf("%s: got %+v, want %+v", name, got, want)
	}
}

func TestGraphsHaveTheSpectrumOfTheStream(t *testing.T) {
	type multigraph interface {
		graph.Graph
		graph.MultigraphBuilder
	}
	for kind, g := range map[degree.Kind]multigraph{degree.Undirected: multi.NewUndirectedGraph(), degree.Directed: multi.NewDirectedGraph()} {
		m := Model{Params: sparse, Edges: 20_000, Kind: kind, Seed: 1}
		want := must(degree.Count(must(Edges(m)), kind))
		if want.Loops == 0 || want.Edges != m.Edges {
			t.Fatalf("%d edges and %d loops", want.Edges, want.Loops)
		}
		if err := Multigraph(g, m); err != nil {
			t.Fatal(err)
		}
		sameSpectra(t, "gonum", must(degree.FromGonum(g, degree.GraphOptions{})), want)
		sameSpectra(t, "dominikbraun", must(degree.FromDominikbraun(must(Dominikbraun(m)), degree.GraphOptions{})), want)
		sameSpectra(t, "Summary", must(Summary(t.Context(), m)), want)
	}
}

func TestSimpleAndWeightedGraphs(t *testing.T) {
	m := Model{Params: sparse, Edges: 3000, Seed: 2}
	times := make(map[[2]int64]float64)
	for e := range must(Edges(m)) {
		if e.Source != e.Target {
			times[[2]int64{e.Source, e.Target}]++
		}
	}
	directed, undirected, weighted := simple.NewDirectedGraph(), simple.NewUndirectedGraph(), simple.NewWeightedUndirectedGraph(0, 0)
	if SimpleGraph(directed, m) != nil || SimpleGraph(undirected, m) != nil || WeightedGraph(weighted, m) != nil {
		t.Fatal("a builder failed")
	}
	for e, forward := range times {
		weight, _ := weighted.Weight(e[0], e[1])
		if !directed.HasEdgeFromTo(e[0], e[1]) || !undirected.HasEdgeBetween(e[0], e[1]) || weight != forward+times[[2]int64{e[1], e[0]}] {
			t.Fatalf("edge %v is missing, or has the wrong weight %g", e, weight)
		}
	}
	m.Simple = true
	kept := len(slices.Collect(must(Edges(m))))
	if directed.Edges().Len() != len(times) || undirected.Edges().Len() != kept || weighted.Edges().Len() != kept {
		t.Errorf("%d directed edges, want %d; %d undirected, want %d", directed.Edges().Len(), len(times), undirected.Edges().Len(), kept)
	}
}

func TestBuildersLeaveExistingNodesAlone(t *testing.T) {
	g := multi.NewUndirectedGraph()
	g.AddNode(multi.Node(1))
	m := Model{Params: sparse, Edges: 100}
	if err := Multigraph(g, m); err != nil {
		t.Fatal(err)
	}
	got := must(degree.FromGonum(g, degree.GraphOptions{})).All
	if g.From(1).Len() != 0 || !slices.Equal(got.Classes(), must(Summary(t.Context(), m)).All.Classes()) {
		t.Errorf("the network was joined to node 1: %v", got)
	}
}

func TestEndlessStreamStopsWhenLeft(t *testing.T) {
	count := 0
	for range must(Edges(Model{Params: sparse, Edges: 1 << 52})) {
		if count++; count == 100_000 {
			break
		}
	}
	if count != 100_000 {
		t.Errorf("%d edges", count)
	}
}

func TestImpossibleModels(t *testing.T) {
	one := degree.Vertex{Degree: degree.BySide{All: 1}}
	triples := map[int]float64{3: 1}
	for want, m := range map[string]Model{
		"θ must be above 0":          {},
		"whole population":           {Params: ep.Params{Alpha: -1, Theta: 2.5}},
		"target side: α = 1":         {Params: sparse, Kind: degree.Bipartite, Target: ep.Params{Alpha: 1}},
		"only a bipartite":           {Params: sparse, Target: sparse},
		"from 0 to 4503599627370496": {Params: sparse, Edges: 1 << 53},
		"needs the sizes":            {Params: sparse, Sizes: triples},
		"from 1 to 1048576":          {Params: sparse, Kind: degree.Hypergraph, Sizes: map[int]float64{0: 1}},
		"finite number above 0":      {Params: sparse, Kind: degree.Hypergraph, Sizes: map[int]float64{2: math.NaN()}},
		"pairs can be made simple":   {Params: sparse, Kind: degree.Hypergraph, Sizes: triples, Simple: true},
		"at least the 2 vertices":    {Params: ep.Params{Alpha: -1, Theta: 1}, Observed: []degree.Vertex{one, one}},
	} {
		if _, err := Batches(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestLikeRecoversTheModel(t *testing.T) {
	p, q := ep.Params{Alpha: 0.5, Theta: 200}, ep.Params{Alpha: -1, Theta: 2000}
	for _, m := range []Model{
		{Params: p}, {Params: p, Kind: degree.Directed}, {Params: p, Target: q, Kind: degree.Bipartite},
		{Params: p, Kind: degree.Hypergraph, Sizes: map[int]float64{3: 1}},
	} {
		m.Edges = 1e7
		got := must(Like(must(Summary(t.Context(), m))))
		if got.Validate() != nil || got.Kind != m.Kind || got.Edges != m.Edges || !reflect.DeepEqual(got.Sizes, m.Sizes) ||
			math.Abs(got.Params.Alpha-p.Alpha) > 0.01 || math.Abs(got.Target.Alpha-m.Target.Alpha) > 0.1 {
			t.Errorf("got %+v, want %+v", got, m)
		}
	}
}

func TestNewLabelsMatchNoObservedOne(t *testing.T) {
	for want, labels := range map[string][]string{
		"7 -2 8 9":           {"7", "-2"},
		"7 ann new1 new2":    {"7", "ann"},
		"new1 b _new1 _new2": {"new1", "b"},
	} {
		var m Model
		for _, label := range labels {
			m.Observed = append(m.Observed, degree.Vertex{Label: label, Degree: degree.BySide{All: 1}})
		}
		label := m.Labels()
		if got := strings.Join([]string{label(0), label(1), label(2), label(3)}, " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	label := Model{Kind: degree.Bipartite, Observed: []degree.Vertex{
		{Label: "a", Degree: degree.BySide{Target: 1}}, {Label: "b", Degree: degree.BySide{Source: 2, Target: 1}},
	}}.Labels()
	if got := fmt.Sprint([]string{label(0), label(2), label(1), label(3), label(5)}); got != "[b new1 a b new2]" {
		t.Errorf("bipartite labels: %s", got)
	}
}

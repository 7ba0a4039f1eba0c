package graphgen_test

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"

	dominikbraun "github.com/dominikbraun/graph"
	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/network"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/graphgen"
)

// Fit a gonum multigraph: count it, fit it, print the result.
func Example_fitMultigraph() {
	g := multi.NewUndirectedGraph()
	if err := graphgen.Multigraph(g, graphgen.Model{Params: ep.Params{Alpha: 0.5, Theta: 50}, Edges: 20_000}); err != nil {
		log.Fatal(err)
	}

	summary, _ := degree.FromGonum(g, degree.GraphOptions{})
	fit, _ := ep.Fit(summary.All, ep.FitOptions{})
	fmt.Printf("α = %.2f, from %.2f to %.2f\n", fit.Alpha, fit.CI.Lower, fit.CI.Upper)
	// Output:
	// α = 0.51, from 0.48 to 0.53
}

// Generate a network and run gonum's PageRank on it.
func Example_pageRank() {
	g := simple.NewDirectedGraph()
	if err := graphgen.SimpleGraph(g, graphgen.Model{Params: ep.Params{Alpha: 0.4, Theta: 10}, Edges: 5000}); err != nil {
		log.Fatal(err)
	}
	rank := network.PageRankSparse(g, 0.85, 1e-9)
	ids := slices.SortedFunc(maps.Keys(rank), func(a, b int64) int { return cmp.Compare(rank[b], rank[a]) })
	for _, id := range ids[:3] {
		fmt.Printf("vertex %d: %.3f\n", id, rank[id])
	}
	// Output:
	// vertex 9: 0.029
	// vertex 30: 0.029
	// vertex 44: 0.026
}

// Count edges as they stream in, and refit as you go.
func Example_refit() {
	edges, err := graphgen.Edges(graphgen.Model{Params: ep.Params{Alpha: 0.6, Theta: 100}, Edges: 300_000})
	if err != nil {
		log.Fatal(err)
	}
	var counter degree.Counter[int64]
	for e := range edges {
		if counter.Add(e.Source, e.Target); counter.Edges()%100_000 != 0 {
			continue
		}
		summary, err := counter.Summary()
		if err != nil {
			log.Fatal(err)
		}
		fit, err := ep.Fit(summary.All, ep.FitOptions{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%d edges: α from %.3f to %.3f\n", summary.Edges, fit.CI.Lower, fit.CI.Upper)
	}
	// Output:
	// 100000 edges: α from 0.595 to 0.610
	// 200000 edges: α from 0.595 to 0.607
	// 300000 edges: α from 0.595 to 0.605
}

func ExampleHyperedges() {
	edges, err := graphgen.Hyperedges(graphgen.Model{
		Params: ep.Params{Alpha: 0.3, Theta: 4},
		Edges:  4,
		Kind:   degree.Hypergraph,
		Sizes:  map[int]float64{2: 0.5, 5: 0.5},
	})
	if err != nil {
		log.Fatal(err)
	}
	for ends := range edges {
		fmt.Println(ends)
	}
	// Output:
	// [0 1 2 3 4]
	// [5 6 0 0 0]
	// [1 7 7 7 7]
	// [8 9]
}

func ExampleBatches() {
	model := graphgen.Model{Params: ep.Params{Alpha: 0.5, Theta: 1}, Edges: 3, Kind: degree.Directed}
	batches, err := graphgen.Batches(model)
	if err != nil {
		log.Fatal(err)
	}
	if err := netfile.WriteNetwork(context.Background(), os.Stdout, batches, netfile.WriteOptions{Kind: model.Kind}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// # netep network 1
	// # kind: directed
	// 0 0
	// 1 2
	// 3 4
}

func ExampleDominikbraun() {
	g, err := graphgen.Dominikbraun(graphgen.Model{Params: ep.Params{Alpha: 0.5, Theta: 5}, Edges: 1000})
	if err != nil {
		log.Fatal(err)
	}
	reached := 0
	if err := dominikbraun.BFS(g, 0, func(int) bool { reached++; return false }); err != nil {
		log.Fatal(err)
	}
	summary, err := degree.FromDominikbraun(g, degree.GraphOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d edges; %d of %d vertices are connected to the first\n", summary.Edges, reached, summary.All.Vertices())
	// Output:
	// 1000 edges; 265 of 269 vertices are connected to the first
}

// Draw more edges for an observed network, from the urn fitted to it.
func ExampleLike() {
	observed := degree.Summary{Edges: 10, Undirected: true}
	degrees := []int64{9, 4, 2, 2, 1, 1, 1}
	for i, label := range []string{"oak", "ash", "elm", "fir", "yew", "box", "bay"} {
		observed.Vertices = append(observed.Vertices, degree.Vertex{Label: label, Degree: degree.BySide{All: degrees[i]}})
	}
	observed.All, _ = degree.FromDegrees(degrees)

	model, err := graphgen.Like(observed)
	if err != nil {
		log.Fatal(err)
	}
	model.Observed, model.Edges = observed.Vertices, 4
	edges, err := graphgen.Edges(model)
	if err != nil {
		log.Fatal(err)
	}
	label := model.Labels()
	for e := range edges {
		fmt.Println(label(e.Source), label(e.Target))
	}
	// Output:
	// new1 new2
	// new3 new4
	// new4 fir
	// oak new4
}

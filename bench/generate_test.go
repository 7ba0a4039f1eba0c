package bench

import (
	"fmt"
	"io"
	"testing"

	"gonum.org/v1/gonum/graph/multi"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/graphgen"
	"github.com/netep/netep/internal/random"
)

func hollywood(edges int64) graphgen.Model {
	return graphgen.Model{Params: ep.Params{Alpha: 0.6, Theta: 1000}, Edges: edges}
}

// perEdge times a job on that many edges.
func perEdge(b *testing.B, edges int64, job func() error) {
	b.ReportAllocs()
	for b.Loop() {
		if err := job(); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(edges), "ns/edge")
}

func BenchmarkGenerateText(b *testing.B) {
	for _, m := range []graphgen.Model{
		hollywood(20e6),
		{Params: ep.Params{Alpha: 0.99, Theta: 1e6}, Edges: 2e6},
		{Params: ep.Params{Alpha: -1, Theta: 1e6}, Edges: 20e6},
	} {
		b.Run(fmt.Sprintf("alpha=%g", m.Params.Alpha), func(b *testing.B) {
			batches, err := graphgen.Batches(m)
			if err != nil {
				b.Fatal(err)
			}
			perEdge(b, m.Edges, func() error { return netfile.WriteNetwork(b.Context(), io.Discard, batches, netfile.WriteOptions{}) })
		})
	}
}

// BenchmarkPlainUrn is the baseline for the stream: one core, O(n) memory and no text.
func BenchmarkPlainUrn(b *testing.B) {
	m := hollywood(20e6)
	perEdge(b, m.Edges, func() error {
		urn, err := ep.NewUrn(m.Params, random.Stream(0, 0))
		for i := int64(0); err == nil && i < 2*m.Edges; i++ {
			urn.Draw()
		}
		return err
	})
}

func BenchmarkSampleSpectrum(b *testing.B) {
	for _, c := range []struct {
		params ep.Params
		n      int64
	}{{ep.Params{Alpha: 0.8}, 1 << 19}, {ep.Params{Alpha: 0.3, Theta: 500}, 2e12}} {
		b.Run(fmt.Sprintf("alpha=%g", c.params.Alpha), func(b *testing.B) {
			for r := random.Stream(0, 0); b.Loop(); {
				if _, err := ep.SampleSpectrum(b.Context(), c.params, c.n, r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkBuildGraph(b *testing.B) {
	m := hollywood(graphEdges)
	for _, c := range []struct {
		name  string
		build func() error
	}{
		{"multi", func() error { return graphgen.Multigraph(multi.NewUndirectedGraph(), m) }},
		{"weighted", func() error { return graphgen.WeightedGraph(simple.NewWeightedUndirectedGraph(0, 0), m) }},
		{"simple", func() error { return graphgen.SimpleGraph(simple.NewUndirectedGraph(), m) }},
		{"dominikbraun", func() error {
			_, err := graphgen.Dominikbraun(m)
			return err
		}},
	} {
		b.Run(c.name, func(b *testing.B) { perEdge(b, m.Edges, c.build) })
	}
}

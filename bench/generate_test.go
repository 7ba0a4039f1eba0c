package bench

import (
	"fmt"
	"io"
	"slices"
	"testing"

	"gonum.org/v1/gonum/graph/multi"

	"github.com/netep/netep/degree"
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

func BenchmarkCountEdges(b *testing.B) {
	m := hollywood(2e6)
	stream, err := graphgen.Edges(m)
	if err != nil {
		b.Fatal(err)
	}
	edges := slices.Collect(stream)
	perEdge(b, m.Edges, func() error {
		_, err := degree.Count(slices.Values(edges), degree.Directed)
		return err
	})
}

func BenchmarkGonum(b *testing.B) {
	m, g := hollywood(1e5), multi.NewUndirectedGraph()
	if err := graphgen.Multigraph(g, m); err != nil {
		b.Fatal(err)
	}
	b.Run("build", func(b *testing.B) {
		perEdge(b, m.Edges, func() error { return graphgen.Multigraph(multi.NewUndirectedGraph(), m) })
	})
	b.Run("count", func(b *testing.B) {
		perEdge(b, m.Edges, func() error {
			_, err := degree.FromGonum(g, degree.GraphOptions{})
			return err
		})
	})
}

func BenchmarkDominikbraun(b *testing.B) {
	m := hollywood(1e5)
	g, err := graphgen.Dominikbraun(m)
	if err != nil {
		b.Fatal(err)
	}
	b.Run("build", func(b *testing.B) {
		perEdge(b, m.Edges, func() error {
			_, err := graphgen.Dominikbraun(m)
			return err
		})
	})
	b.Run("count", func(b *testing.B) {
		perEdge(b, m.Edges, func() error {
			_, err := degree.FromDominikbraun(g, degree.GraphOptions{})
			return err
		})
	})
}

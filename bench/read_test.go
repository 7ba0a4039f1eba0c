package bench

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/graphgen"
)

// BenchmarkRead times the Go API on edge lists in memory. bench/race times whole processes on files.
func BenchmarkRead(b *testing.B) {
	for _, shape := range []struct{ name, row string }{{"numbers", "%d %d\n"}, {"csv", "\"user-%d\",\"user-%d\"\r\n"}} {
		for _, count := range []int64{100, 10_000, 2_000_000} {
			edges, err := graphgen.Edges(graphgen.Model{Params: ep.Params{Alpha: 0.6, Theta: 1000}, Edges: count})
			if err != nil {
				b.Fatal(err)
			}
			var text []byte
			for edge := range edges {
				text = fmt.Appendf(text, shape.row, edge.Source, edge.Target)
			}
			b.Run(fmt.Sprint(shape.name, "/", count), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					if _, err := netfile.ReadFrom(b.Context(), bytes.NewReader(text), netfile.Options{Header: netfile.No}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

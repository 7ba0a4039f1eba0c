package bench

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/netep/netep/degree/netfile"
	_ "github.com/netep/netep/degree/netfile/dot"
)

// BenchmarkFormats reads one network, of 2 million edges on 200,000 vertices, from each format.
func BenchmarkFormats(b *testing.B) {
	const vertices, edges = 200_000, 2_000_000
	for _, format := range []struct{ name, start, vertex, middle, edge, end string }{
		{name: "edgelist", edge: "%d %d\n"},
		{name: "mtx", start: fmt.Sprintf("%%%%MatrixMarket matrix coordinate pattern general\n%d %[1]d %d\n", vertices, edges), edge: "%d %d\n"},
		{name: "pajek", start: fmt.Sprintf("*Vertices %d\n*Arcs\n", vertices), edge: "%d %d\n"},
		{"gml", "graph\n[\n  directed 1\n", "  node\n  [\n    id %d\n  ]\n", "", "  edge\n  [\n    source %d\n    target %d\n  ]\n", "]\n"},
		{
			"graphml", `<graphml><graph edgedefault="directed">`, "    <node id=\"n%d\">\n    </node>\n",
			"", "    <edge source=\"n%d\" target=\"n%d\">\n    </edge>\n", "</graph></graphml>",
		},
		{
			"gexf", `<gexf><graph defaultedgetype="directed"><nodes>`, "<node id=\"%d\"/>\n",
			"</nodes><edges>", "<edge source=\"%d\" target=\"%d\"/>\n", "</edges></graph></gexf>",
		},
		{"node-link", `{"directed": true, "nodes": [`, `{"id": %d}, `, `{"id": 0}], "edges": [`, `{"source": %d, "target": %d}, `, `{"source": 0, "target": 0}]}`},
		{name: "dot", start: "digraph {\n", edge: "  %d -> %d;\n", end: "}\n"},
	} {
		b.Run(format.name, func(b *testing.B) {
			text := []byte(format.start)
			for v := 1; v <= vertices && format.vertex != ""; v++ {
				text = fmt.Appendf(text, format.vertex, v)
			}
			text = append(text, format.middle...)
			random := rand.New(rand.NewPCG(1, 2))
			skewed := func() int { return 1 + random.IntN(1+random.IntN(vertices)) }
			for range edges {
				text = fmt.Appendf(text, format.edge, skewed(), skewed())
			}
			text = append(text, format.end...)
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				if summary, err := netfile.ReadFrom(b.Context(), bytes.NewReader(text), netfile.Options{}); err != nil || summary.Edges < edges {
					b.Fatal(summary.Edges, err)
				}
			}
		})
	}
}

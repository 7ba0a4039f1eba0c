package netfile

import (
	"encoding/xml"
	"fmt"
	"strings"

	"github.com/netep/netep/degree"
)

// graphMLEncoding declares each node before its first edge. A node's id is its number, and its
// label an attribute, because XML cannot hold every label and a bipartite network's sides may share
// them. The side is given twice: networkx looks for "bipartite", and igraph for "type".
func graphMLEncoding(opts WriteOptions) encoding {
	head := xml.Header + "<!-- netep network 1 -->\n" + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + "\n" +
		`<key id="netep" for="graph" attr.name="netep" attr.type="string"/>` + "\n"
	if opts.Label != nil {
		head += `<key id="label" for="node" attr.name="label" attr.type="string"/>` + "\n"
	}
	if opts.Kind == degree.Bipartite {
		head += `<key id="bipartite" for="node" attr.name="bipartite" attr.type="int"/>` + "\n" +
			`<key id="type" for="node" attr.name="type" attr.type="boolean"/>` + "\n"
	}
	direction := "undirected"
	if opts.Kind == degree.Directed {
		direction = "directed"
	}
	comments := append([]string{"kind: " + opts.Kind.String()}, opts.Comments...)
	head += `<graph edgedefault="` + direction + `">` + "\n" + `<data key="netep">` + escapeXML(strings.Join(comments, "; ")) + "</data>\n"

	declared := make(map[int64]bool)
	return encoding{
		head: head,
		tail: "</graph>\n</graphml>\n",
		declare: func(text []byte, b *degree.Batch) []byte {
			for i, v := range b.Ends {
				if !declared[v] {
					declared[v] = true
					text = appendGraphMLNode(text, v, i%2, opts)
				}
			}
			return text
		},
		edges: func(text []byte, b *degree.Batch) []byte {
			for ends := range b.All() {
				text = appendNumber(append(text, `<edge source="`...), ends[0])
				text = appendNumber(append(text, `" target="`...), ends[1])
				text = append(text, "\"/>\n"...)
			}
			return text
		},
	}
}

func appendGraphMLNode(text []byte, v int64, side int, opts WriteOptions) []byte {
	text = append(appendNumber(append(text, `<node id="`...), v), '"')
	if opts.Label == nil && opts.Kind != degree.Bipartite {
		return append(text, "/>\n"...)
	}
	text = append(text, '>')
	if opts.Label != nil {
		text = fmt.Appendf(text, `<data key="label">%s</data>`, escapeXML(opts.Label(v)))
	}
	if opts.Kind == degree.Bipartite {
		text = fmt.Appendf(text, `<data key="bipartite">%d</data><data key="type">%t</data>`, side, side == 1)
	}
	return append(text, "</node>\n"...)
}

func escapeXML(s string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(s)) // a Builder cannot fail
	return escaped.String()
}

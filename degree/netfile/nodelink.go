package netfile

import (
	"bytes"
	"context"
	"errors"
	"strconv"

	"github.com/netep/netep/degree/netfile/internal/scan"
)

func init() {
	RegisterFormat(Format{
		Name:   "node-link",
		Sniff:  func(_ string, head []byte) bool { return jsonFormat(head) == "node-link" },
		Decode: decodeNodeLink,
	})
}

// jsonFormat returns "hif" or "node-link" for the start of a JSON document, and "" for other text.
// JSON of any other kind counts as node-link, whose reader says what it lacks.
func jsonFormat(head []byte) string {
	start := bytes.TrimLeft(head, " \t\r\n")
	if records, ok := bytes.CutPrefix(start, []byte{'['}); ok && opensJSONObject(bytes.TrimLeft(records, " \t\r\n")) {
		return "node-link"
	}
	if !opensJSONObject(start) {
		return ""
	}
	j := scan.NewJSON(bytes.NewReader(head), scanLimits)
	format := "node-link"
	for j.Enter('{', "the document"); j.More(); {
		switch key := string(j.Key()); {
		case key == "incidences" || key == "network-type":
			return "hif"
		case key == "directed" || key == "multigraph" || key == "links":
			return "node-link"
		case (key == "nodes" || key == "edges") && j.Kind() == '[':
			for j.Enter('[', key); j.More(); {
				for j.Enter('{', "a record"); j.More(); j.Skip() {
					switch string(j.Key()) {
					case "id", "source":
						return "node-link"
					case "node", "edge":
						format = "hif"
					}
				}
				if format == "hif" {
					return format
				}
			}
		default:
			if j.Skip(); key == "metadata" && j.Err() != nil { // so long that nothing else is in sight
				return "hif"
			}
		}
	}
	return format
}

func opensJSONObject(text []byte) bool {
	rest, ok := bytes.CutPrefix(text, []byte{'{'})
	return ok && bytes.HasPrefix(bytes.TrimLeft(rest, " \t\r\n"), []byte{'"'})
}

// A jsonGraph is what node-link JSON and HIF share.
type jsonGraph struct {
	propertyGraph
	j     *scan.JSON
	names nameCache
	id    []byte
}

func newJSONGraph(in *Input, out *Sink) jsonGraph {
	return jsonGraph{propertyGraph: propertyGraph{out: out}, j: scan.NewJSON(in, scanLimits)}
}

// readAttribute consumes the value under a record's key. It passes set a plain value, or each plain
// value in HIF's "attrs".
func (g *jsonGraph) readAttribute(key []byte, set func(name string, value []byte)) {
	switch j := g.j; {
	case j.Kind() == '{' && string(key) == "attrs":
		for j.Enter('{', "attrs"); j.More(); {
			g.readAttribute(j.Key(), set)
		}
	case j.Kind() == '{' || j.Kind() == '[' || j.Kind() == 'n':
		j.Skip()
	default:
		set(g.names.of(key), j.Text())
	}
}

// readNodes consumes a list of records that hold their ids under idKey. D3 leaves ids out, and
// refers to a node by its position.
func (g *jsonGraph) readNodes(idKey string) {
	j := g.j
	j.Enter('[', `"nodes"`)
	for position := int64(0); j.More(); position++ {
		if j.Kind() != '{' {
			g.vertex(j.Text())
			continue
		}
		g.id = strconv.AppendInt(g.id[:0], position, 10)
		for j.Enter('{', "a node"); j.More(); {
			if key := j.Key(); string(key) == idKey {
				g.id = append(g.id[:0], j.Text()...)
			} else {
				g.readAttribute(key, g.vertexAttribute)
			}
		}
		g.vertex(g.id)
	}
}

// A nodeLinkReader reads what networkx's node_link_data writes, or a bare list of its links.
type nodeLinkReader struct {
	jsonGraph
	directed, hasLinks bool
	source, target     []byte
}

func decodeNodeLink(_ context.Context, in *Input, out *Sink) error {
	r := &nodeLinkReader{jsonGraph: newJSONGraph(in, out), directed: true}
	j := r.j
	if j.Kind() == '[' {
		r.readLinks()
	} else {
		r.readDocument()
	}
	if !r.hasLinks {
		j.Fail(errors.New(`the JSON has no list of "links" or "edges", as networkx's node_link_data writes, nor HIF's "incidences"`))
	}
	if j.End(); j.Err() == nil {
		r.setDirection(r.directed)
		j.Fail(r.finish())
	}
	return atLine(in, j.Line(), j.Err())
}

func (r *nodeLinkReader) readDocument() {
	j := r.j
	for j.Enter('{', "the document"); j.More(); {
		switch string(j.Key()) {
		case "directed":
			r.directed = string(j.Text()) != "false"
		case "nodes":
			r.readNodes("id")
		case "links", "edges":
			r.readLinks()
		default:
			j.Skip()
		}
	}
}

func (r *nodeLinkReader) readLinks() {
	j := r.j
	if r.hasLinks {
		j.Fail(errors.New("the JSON has two lists of edges"))
	}
	r.hasLinks = true
	for j.Enter('[', "the list of edges"); j.More(); {
		r.source, r.target = r.source[:0], r.target[:0]
		j.Enter('{', "an edge")
		line := j.Line()
		for j.More() {
			switch key := j.Key(); string(key) {
			case "source":
				r.source = append(r.source[:0], j.Text()...)
			case "target":
				r.target = append(r.target[:0], j.Text()...)
			default:
				r.readAttribute(key, r.out.EdgeAttribute)
			}
		}
		if j.Err() == nil {
			j.Fail(r.edge(line, r.source, r.target, r.directed))
		}
	}
}

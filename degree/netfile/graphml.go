package netfile

import (
	"bytes"
	"context"
	"errors"
	"strings"
)

func init() {
	RegisterFormat(Format{
		Name:  "graphml",
		Sniff: sniffGraphML,
		Decode: func(_ context.Context, in *Input, out *Sink) error {
			if head, _ := in.Peek(128); bytes.Contains(head, []byte("<!-- netep network 1 -->")) {
				out.setGenerated()
			}
			r := &graphMLReader{xmlGraph: newXMLGraph(in, out)}
			return r.read(in, "graphml", r.readGraph, r.readKey)
		},
	})
}

// sniffGraphML also claims other XML, and the web page of a failed download, so that they are refused
// for what they are and never read as edge lists.
func sniffGraphML(_ string, head []byte) bool {
	root := xmlRoot(head)
	return root == "graphml" || strings.EqualFold(root, "html") || root != "gexf" && bytes.HasPrefix(head, []byte("<?xml"))
}

// A graphMLReader reads GraphML 1.0. Nested graphs are flattened, and ports are ignored.
type graphMLReader struct {
	xmlGraph
	members memberList
}

func (r *graphMLReader) readKey() {
	x := r.x
	if string(x.Name()) != "key" {
		x.Skip()
		return
	}
	id, domain := string(x.Attribute("id")), string(x.Attribute("for"))
	key := xmlKey{name: string(x.Attribute("attr.name"))}
	key.marksSide = key.name == "type" && string(x.Attribute("attr.type")) == "boolean"
	for x.Child() {
		if string(x.Name()) == "default" {
			key.fallback = append([]byte(nil), x.Text()...)
		} else {
			x.Skip()
		}
	}
	forAll := domain == "" || domain == "all"
	if forAll || domain == "node" {
		x.Fail(r.nodeKeys.declare(id, key))
	}
	if forAll || domain == "edge" || domain == "hyperedge" {
		x.Fail(r.edgeKeys.declare(id, key))
	}
}

func (r *graphMLReader) readGraph() {
	x := r.x
	directed := string(x.Attribute("edgedefault")) != "undirected"
	for x.Child() {
		switch string(x.Name()) {
		case "node":
			r.readNode(r.readNodeData, r.readGraph, "graph")
		case "edge":
			r.readEdge(directed)
		case "hyperedge":
			r.readHyperedge()
		case "locator":
			x.Fail(errors.New("the graph is defined in another file, by a <locator>: read that file"))
		default:
			x.Skip()
		}
	}
}

func (r *graphMLReader) readNodeData() {
	if string(r.x.Name()) != "data" {
		r.x.Skip()
		return
	}
	key := r.nodeKeys.given(r.x.Attribute("key"))
	r.setOnVertex(key, r.x.Text())
}

func (r *graphMLReader) readEdge(directed bool) {
	x := r.x
	line := x.Line()
	r.readEnds()
	if own := x.Attribute("directed"); own != nil {
		directed = string(own) == "true" || string(own) == "1"
	}
	more := x.Child()
	for ; more && string(x.Name()) != "graph"; more = x.Child() {
		r.readEdgeData()
	}
	r.finishEdge(line, directed)
	r.readNestedGraphs(more)
}

func (r *graphMLReader) readHyperedge() {
	x := r.x
	line := x.Line()
	r.members.reset()
	more := x.Child()
	for ; more && string(x.Name()) != "graph"; more = x.Child() {
		if string(x.Name()) == "endpoint" {
			r.id = appendRequired(r.id[:0], x, "node")
			x.Fail(r.members.add(r.id))
		}
		r.readEdgeData()
	}
	if r.edgeKeys.finishElement(r.setOnEdge); x.Err() == nil {
		x.Fail(r.out.Hyperedge(line, r.members.members))
	}
	r.readNestedGraphs(more)
}

func (r *graphMLReader) readEdgeData() {
	if string(r.x.Name()) == "data" {
		if key := r.edgeKeys.given(r.x.Attribute("key")); r.out.wantsEdgeAttribute(key.name) {
			r.setOnEdge(key, r.x.Text())
			return
		}
	}
	r.x.Skip()
}

// readNestedGraphs consumes the rest of an edge, given whether a child of it has been reported.
func (r *graphMLReader) readNestedGraphs(more bool) {
	for ; more; more = r.x.Child() {
		if string(r.x.Name()) == "graph" {
			r.readGraph()
		} else {
			r.x.Skip()
		}
	}
}

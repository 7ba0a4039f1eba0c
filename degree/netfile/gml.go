package netfile

import (
	"bytes"
	"context"
	"errors"

	"github.com/netep/netep/degree/netfile/internal/scan"
)

func init() {
	RegisterFormat(Format{Name: "gml", Sniff: sniffGML, Decode: decodeGML})
}

// sniffGML looks for "graph [" among the first keys, after any such as Creator and Version.
func sniffGML(_ string, head []byte) bool {
	g := scan.NewGML(scan.BufferOf(head, scanLimits))
	for i := 0; i < 16 && g.Next(); i++ {
		if string(g.Key()) == "graph" {
			return g.IsList()
		}
		g.Skip()
	}
	return false
}

// A gmlReader reads the Graph Modelling Language of Himsolt (1997).
type gmlReader struct {
	propertyGraph
	g                         *scan.GML
	directed                  bool
	valued                    bool // some edge has its weight under the name value
	names                     nameCache
	id, source, target, value []byte // copies, since later keys move the scanner's window
}

func decodeGML(_ context.Context, in *Input, out *Sink) error {
	g := scan.NewGML(scan.NewBuffer(in, scanLimits))
	r := &gmlReader{propertyGraph: propertyGraph{out: out}, g: g}
	found := false
	for g.Next() {
		switch {
		case string(g.Key()) != "graph":
			g.Skip()
		case found:
			g.Fail(errSeveralNetworks)
		default:
			found = true
			r.readGraph()
		}
	}
	if !found {
		g.Fail(errors.New("the file has no graph [ … ]"))
	}
	if g.Err() == nil {
		if r.valued && out.opts.Weight == "" {
			out.Note(`An edge's "value" is its weight in GML. In other formats it takes --weight value to count it.`)
		}
		r.setDirection(r.directed)
		g.Fail(r.finish())
	}
	return atLine(in, g.Line(), g.Err())
}

func (r *gmlReader) readGraph() {
	g := r.g
	for g.Enter(); g.Next(); {
		switch string(g.Key()) {
		case "node":
			r.readNode()
		case "edge":
			r.readEdge()
		case "directed":
			value, _ := g.Value()
			r.directed = string(value) == "1" || bytes.EqualFold(value, []byte("true"))
		default:
			g.Skip()
		}
	}
}

func (r *gmlReader) readNode() {
	g := r.g
	r.id = r.id[:0]
	for g.Enter(); g.Next(); {
		switch key := g.Key(); {
		case string(key) == "id":
			r.id = r.appendID(r.id[:0])
		case g.IsList():
			g.Skip()
		default:
			value, quoted := g.Value()
			if string(key) == "type" && !quoted { // igraph writes its booleans as 0 and 1
				r.markSide(value)
			}
			r.vertexAttribute(r.names.of(key), value)
		}
	}
	r.vertex(r.id) // a node that no edge touches need not have an id
}

func (r *gmlReader) readEdge() {
	g := r.g
	line := g.Line()
	r.source, r.target, r.value = r.source[:0], r.target[:0], r.value[:0]
	weighted := false
	for g.Enter(); g.Next(); {
		switch key := g.Key(); {
		case string(key) == "source":
			r.source = r.appendID(r.source[:0])
		case string(key) == "target":
			r.target = r.appendID(r.target[:0])
		case g.IsList() || string(key) == "id":
			g.Skip()
		default:
			value, quoted := g.Value()
			if string(key) == "value" && !quoted {
				r.value = append(r.value[:0], value...)
			}
			weighted = weighted || bytes.EqualFold(key, []byte("weight"))
			r.out.EdgeAttribute(r.names.of(key), value)
		}
	}
	if !weighted && len(r.value) > 0 {
		r.out.EdgeAttribute("weight", r.value)
		r.valued = true
	}
	if g.Err() == nil {
		g.Fail(r.edge(line, r.source, r.target, r.directed))
	}
}

// appendID appends the current value. Ids are integers in GML, so 007 and +7 are 7.
func (r *gmlReader) appendID(to []byte) []byte {
	id, quoted := r.g.Value()
	for !quoted && len(id) > 1 && (id[0] == '0' || id[0] == '+') && id[1]-'0' <= 9 {
		id = id[1:]
	}
	return append(to, id...)
}

package netfile

import (
	"bytes"
	"context"
	"strconv"
	"strings"
)

func init() {
	RegisterFormat(Format{
		Name:  "gexf",
		Sniff: func(_ string, head []byte) bool { return xmlRoot(head) == "gexf" },
		Decode: func(_ context.Context, in *Input, out *Sink) error {
			r := &gexfReader{xmlGraph: newXMLGraph(in, out)}
			return r.read(in, "gexf", r.readGraph, r.x.Skip)
		},
	})
}

// A gexfReader reads GEXF 1.1 to 1.3. An edge with several spells is one edge, whose time is the
// start of the earliest. A value that holds only for a period is ignored.
type gexfReader struct {
	xmlGraph
	directed     bool
	start        []byte // the current edge's earliest time
	notedWeights bool
}

func (r *gexfReader) readGraph() {
	r.directed = string(r.x.Attribute("defaultedgetype")) == "directed"
	for r.x.Child() {
		if string(r.x.Name()) == "attributes" {
			r.readDeclarations()
		} else {
			r.readList()
		}
	}
}

func (r *gexfReader) readDeclarations() {
	x := r.x
	keys := &r.nodeKeys
	if string(x.Attribute("class")) == "edge" {
		keys = &r.edgeKeys
	}
	dynamic := string(x.Attribute("mode")) == "dynamic"
	for x.Child() {
		id, key := string(x.Attribute("id")), xmlKey{name: string(x.Attribute("title"))}
		for x.Child() {
			if string(x.Name()) == "default" && !dynamic {
				key.fallback = append([]byte(nil), x.Text()...)
			} else {
				x.Skip()
			}
		}
		x.Fail(keys.declare(id, key))
	}
}

// readList consumes <nodes> or <edges>.
func (r *gexfReader) readList() {
	x := r.x
	for x.Child() {
		switch string(x.Name()) {
		case "node":
			if label := x.Attribute("label"); label != nil {
				r.vertexAttribute("label", label)
			}
			r.readNode(r.readNodeValues, r.readList, "nodes", "edges")
		case "edge":
			r.readEdge()
		default:
			x.Skip()
		}
	}
}

func (r *gexfReader) readNodeValues() { r.readValues(&r.nodeKeys, r.setOnVertex) }

// readValues consumes a child of a node or an edge, and passes set what it holds if it is <attvalues>.
func (r *gexfReader) readValues(keys *xmlKeys, set func(*xmlKey, []byte)) {
	x := r.x
	if string(x.Name()) != "attvalues" {
		x.Skip()
		return
	}
	for ; x.Child(); x.Skip() {
		id := x.Attribute("for")
		if id == nil {
			id = x.Attribute("id") // before version 1.1
		}
		switch key := keys.given(id); {
		case r.ownStart() == nil && x.Attribute("end") == nil && x.Attribute("endopen") == nil:
			set(key, x.Attribute("value"))
		case keys == &r.edgeKeys && !r.notedWeights && strings.EqualFold(key.name, "weight"):
			r.notedWeights = true
			r.out.Note("Weights that change over time are not counts, and are ignored.")
		}
	}
}

func (r *gexfReader) readEdge() {
	x := r.x
	line := x.Line()
	r.readEnds()
	directed := r.directed
	if own := x.Attribute("type"); own != nil {
		directed = strings.EqualFold(string(own), "directed") // else undirected or mutual
	}
	for _, name := range [...]string{"weight", "label", "kind"} {
		if value := x.Attribute(name); value != nil {
			r.edgeKeys.given([]byte(name)) // so that no default replaces it
			r.out.EdgeAttribute(name, value)
		}
	}
	r.start = append(r.start[:0], r.ownStart()...)
	for x.Child() {
		if name := x.Name(); string(name) == "spells" || string(name) == "slices" {
			r.readSpells()
		} else {
			r.readValues(&r.edgeKeys, r.setOnEdge)
		}
	}
	if len(r.start) > 0 {
		r.out.EdgeAttribute("time", r.start)
	}
	r.finishEdge(line, directed)
}

func (r *gexfReader) readSpells() {
	for ; r.x.Child(); r.x.Skip() {
		if start := r.ownStart(); start != nil && (len(r.start) == 0 || gexfEarlier(start, r.start)) {
			r.start = append(r.start[:0], start...)
		}
	}
}

// ownStart returns the time at which the current element begins, or nil if its tag gives none.
func (r *gexfReader) ownStart() []byte {
	for _, name := range [...]string{"start", "startopen", "timestamp"} {
		if value := r.x.Attribute(name); len(value) > 0 {
			return value
		}
	}
	for _, name := range [...]string{"timestamps", "intervals"} { // <[1, 2]> and <[1, 2]; [4, 5]>, in order
		list := bytes.TrimLeft(r.x.Attribute(name), "<[( ")
		if end := bytes.IndexAny(list, ",])"); end > 0 {
			return list[:end]
		}
	}
	return nil
}

// gexfEarlier compares times that are numbers, or else ISO dates, which sort as text.
func gexfEarlier(a, b []byte) bool {
	x, errA := strconv.ParseFloat(string(a), 64)
	y, errB := strconv.ParseFloat(string(b), 64)
	if errA != nil || errB != nil {
		return bytes.Compare(a, b) < 0
	}
	return x < y
}

package netfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

func init() {
	RegisterFormat(Format{
		Name:   "hif",
		Sniff:  func(_ string, head []byte) bool { return jsonFormat(head) == "hif" },
		Decode: decodeHIF,
	})
}

// A hifReader reads the Hypergraph Interchange Format. Incidences come in any order, so it holds
// them all until the document ends.
type hifReader struct {
	jsonGraph
	edges         []hifEdge
	edgeIndex     map[string]int
	nodes         [][]byte
	nodeIndex     map[string]uint32
	node          []byte
	hasIncidences bool
}

type hifEdge struct {
	line       int64
	members    []uint32 // twice the node's index, plus 1 for the head of a directed edge
	attributes []hifAttribute
}

type hifAttribute struct {
	name  string
	value []byte
}

func decodeHIF(ctx context.Context, in *Input, out *Sink) error {
	r := &hifReader{jsonGraph: newJSONGraph(in, out), edgeIndex: map[string]int{}, nodeIndex: map[string]uint32{}}
	j := r.j
	for j.Enter('{', "the document"); j.More(); {
		switch string(j.Key()) {
		case "network-type":
			if string(j.Text()) == "directed" {
				out.Note("The heads and tails of directed hyperedges are counted alike.")
			}
		case "nodes":
			r.readNodes("node")
		case "edges":
			for j.Enter('[', `"edges"`); j.More(); {
				r.readEdge()
			}
		case "incidences":
			r.hasIncidences = true
			for j.Enter('[', `"incidences"`); j.More(); {
				r.readIncidence()
			}
		default:
			j.Skip()
		}
	}
	if !r.hasIncidences {
		j.Fail(errors.New(`the JSON has no "incidences", so it is not HIF; if it lists nodes and links, give --format node-link`))
	}
	if j.End(); j.Err() != nil {
		return atLine(in, j.Line(), j.Err())
	}
	return r.passEdges(ctx)
}

// currentEdge returns the edge that r.id names, and adds it if it is new.
func (r *hifReader) currentEdge() *hifEdge {
	index, ok := r.edgeIndex[string(r.id)]
	if !ok {
		index = len(r.edges)
		r.edgeIndex[string(r.id)] = index
		r.edges = append(r.edges, hifEdge{line: r.j.Line()})
	}
	return &r.edges[index]
}

func (r *hifReader) readEdge() {
	j := r.j
	var attributes []hifAttribute
	keep := func(name string, value []byte) {
		same := func(a hifAttribute) bool { return a.name == name }
		if r.out.wantsEdgeAttribute(name) {
			attributes = append(slices.DeleteFunc(attributes, same), hifAttribute{name, slices.Clone(value)})
		}
	}
	r.id = r.id[:0]
	for j.Enter('{', "an edge"); j.More(); {
		if key := j.Key(); string(key) == "edge" {
			r.id = append(r.id[:0], j.Text()...)
		} else {
			r.readAttribute(key, keep)
		}
	}
	if len(r.id) == 0 {
		j.Fail(errors.New(`a record in "edges" lacks its "edge"`))
	}
	r.currentEdge().attributes = attributes
}

func (r *hifReader) readIncidence() {
	j := r.j
	r.id, r.node = r.id[:0], r.node[:0]
	var head uint32
	for j.Enter('{', "an incidence"); j.More(); {
		switch string(j.Key()) {
		case "edge":
			r.id = append(r.id[:0], j.Text()...)
		case "node":
			r.node = append(r.node[:0], j.Text()...)
		case "direction":
			if string(j.Text()) == "head" {
				head = 1
			}
		default:
			j.Skip()
		}
	}
	if len(r.id) == 0 || len(r.node) == 0 {
		j.Fail(errors.New(`an incidence lacks its "edge" or its "node"`))
	}
	index, ok := r.nodeIndex[string(r.node)]
	if !ok {
		index = uint32(len(r.nodes))
		r.nodeIndex[string(r.node)] = index
		r.nodes = append(r.nodes, slices.Clone(r.node))
	}
	edge := r.currentEdge()
	if len(edge.members) == cap(edge.members) { // so that repeated incidences take no memory
		edge.dropRepeats()
		edge.members = slices.Grow(edge.members, len(edge.members))
	}
	edge.members = append(edge.members, 2*index+head)
}

// dropRepeats makes the members a set.
func (e *hifEdge) dropRepeats() {
	slices.Sort(e.members)
	e.members = slices.Compact(e.members)
}

func (r *hifReader) passEdges(ctx context.Context) error {
	var members [][]byte
	empty := 0
	for _, edge := range r.edges {
		if len(edge.members) == 0 {
			empty++
			continue
		}
		edge.dropRepeats()
		members = members[:0]
		for _, member := range edge.members {
			members = append(members, r.nodes[member/2])
		}
		for _, attribute := range edge.attributes {
			r.out.EdgeAttribute(attribute.name, attribute.value)
		}
		if err := cmp.Or(ctx.Err(), r.out.Hyperedge(edge.line, members)); err != nil {
			return err
		}
	}
	if empty > 0 {
		r.out.Note(fmt.Sprintf("Hyperedges with no members are left out: %d.", empty))
	}
	return nil
}

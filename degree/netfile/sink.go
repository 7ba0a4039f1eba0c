package netfile

import (
	"slices"
	"sync/atomic"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/word"
)

// A Sink receives one input's network from a [Format], and applies the options to it: weights, times,
// loops, groups and mirrored rows are handled here for every format. One goroutine uses it at a time.
// It copies the bytes that it is given. Only [Read] and [ReadFrom] make a usable Sink.
type Sink struct {
	*reading
	name, format string
	shard        int
	goroutines   int

	declared layout.Declared
	notes    []string
	rules    *rules // of the edges read last
	untimely bool   // some edges were read with no times
	rowCount atomic.Int64
	list     *edgeList // if the input is an edge list
	queue    edgeQueue

	vertices   degree.BySide // declared by number
	listed     int64         // declared one by one
	attributes layout.Table
	nextVertex []string

	// An input that holds degrees and no edges fills one of these.
	summary *degree.Summary
	degrees *degree.Histogram
	// observations says that the rows are single labels, and not edges.
	observations bool
}

// SetUndirected says that the order of an edge's ends means nothing.
func (s *Sink) SetUndirected() { s.declared.Undirected = true }

// SetBipartite says that sources and targets are different vertices. It must come before the edges if
// a source and a target can share a label.
func (s *Sink) SetBipartite() { s.declared.Bipartite = true }

// setGenerated says that netep wrote the input, which therefore is not mirrored.
func (s *Sink) setGenerated() { s.declared.Generated = true }

// Note adds a sentence on how the input was read.
func (s *Sink) Note(sentence string) {
	if !slices.Contains(s.notes, sentence) {
		s.notes = append(s.notes, sentence)
	}
}

// DeclareVertices gives the number of vertices, those without edges included.
func (s *Sink) DeclareVertices(total int64) { s.vertices.All = total }

// DeclareSides is [Sink.DeclareVertices] for a bipartite network.
func (s *Sink) DeclareSides(sources, targets int64) {
	s.vertices.Source, s.vertices.Target = sources, targets
}

// rowsPassed returns the number of rows and edges passed so far, whatever their weights.
func (s *Sink) rowsPassed() int64 { return s.rowCount.Load() }

// WantsVertices reports whether the vertices' attributes are of any use.
func (s *Sink) WantsVertices() bool { return s.opts.Vertices }

// VertexAttribute gives an attribute of the next vertex.
func (s *Sink) VertexAttribute(name string, value []byte) {
	if s.WantsVertices() {
		s.startVertex()
		s.nextVertex = s.attributes.Set(s.nextVertex, name, string(value))
	}
}

// Vertex declares a vertex, which need not have an edge.
func (s *Sink) Vertex(id []byte) {
	s.listed++
	if s.WantsVertices() {
		s.startVertex()
		s.nextVertex[1] = string(id)
		s.attributes.Rows, s.nextVertex = append(s.attributes.Rows, s.nextVertex), nil
	}
}

// startVertex prepares a row of a keyed table, which has two columns before the attributes. The id
// goes in the second.
func (s *Sink) startVertex() {
	if s.attributes.Names == nil {
		s.attributes.Names = []string{"", "id"}
	}
	if s.nextVertex == nil {
		s.nextVertex = make([]string, 2, len(s.attributes.Names))
	}
}

// adopt takes on the rules for the edges to come, and what their plan has to say.
func (s *Sink) adopt(plan layout.Plan) (*rules, error) {
	s.declared.Bipartite = s.declared.Bipartite || plan.Bipartite
	s.declared.Undirected = s.declared.Undirected || plan.Undirected
	s.declared.Generated = s.declared.Generated || plan.Generated
	s.declared.Hyperedges = s.declared.Hyperedges || plan.Hyperedges
	s.chooseNumbers.Do(func() { s.numbers = word.Range(plan.Negative) })
	for _, note := range plan.Notes {
		s.Note(note)
	}
	rules, err := s.newRules(plan)
	if err != nil {
		return nil, named(s.name, err)
	}
	s.rules, s.untimely = rules, s.untimely || !rules.timed
	return rules, nil
}

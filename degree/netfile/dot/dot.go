// Package dot lets [netfile.Read] read Graphviz's DOT language. Import it for its effect:
//
//	import _ "github.com/netep/netep/degree/netfile/dot"
package dot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/degree/netfile/internal/scan"
)

func init() {
	netfile.RegisterFormat(netfile.Format{Name: "dot", Sniff: sniff, Decode: decode})
}

// maxImplied bounds the work that a file can imply without spelling it out. {a b c} -> {d e f} makes
// nine edges, so a megabyte of text could otherwise make 10¹⁰.
const maxImplied = 1 << 24

// usualAttributes is how many can be copied for a statement in proportion to its text.
const usualAttributes = 16

type attribute struct {
	name  string
	value []byte
}

// attributes have different names, and are never changed once they are shared.
type attributes []attribute

type defaults struct{ node, edge attributes }

// A scope is the graph, or a subgraph.
type scope struct {
	own, inForce defaults // those stated in it, and those with its parent's
	subgraphs    map[string]*scope
	members      []int // of a subgraph
	isMember     map[int]bool
}

type reader struct {
	header
	piece
	out            *netfile.Sink
	labels         []string
	nodeAttributes []attributes
	index          map[string]int
	// The edges that a later statement may name again are held until the end.
	held      []edge
	heldIndex map[edgeName]int
	implied   int
}

func decode(ctx context.Context, in *netfile.Input, out *netfile.Sink) error {
	l := lexer{scan.NewBuffer(in, limits)}
	h, ok := l.header()
	if !ok {
		return &netfile.RowError{Name: in.Name, Line: l.Line(), Err: cmp.Or(l.Err(), errors.New(`the file does not start with "graph {" or "digraph {"`))}
	}
	r := &reader{header: h, piece: piece{file: in.Name}, out: out, index: map[string]int{}, heldIndex: map[edgeName]int{}}
	root := &scope{}
	if err := r.split(l, h.directed, func(statements []ast.Stmt) error { return cmp.Or(r.readStatements(statements, root), ctx.Err()) }); err != nil {
		return err
	}
	for _, e := range r.held {
		if err := r.pass(e, nil); err != nil {
			return err
		}
	}
	for node, label := range r.labels {
		for _, a := range r.nodeAttributes[node] {
			out.VertexAttribute(a.name, a.value)
		}
		out.Vertex([]byte(label))
	}
	if !r.directed {
		out.SetUndirected()
	}
	return nil
}

func (r *reader) readStatements(statements []ast.Stmt, in *scope) error {
	for _, statement := range statements {
		var err error
		switch s := statement.(type) {
		case *ast.NodeStmt:
			if node := r.mention(s.Node, in); r.out.WantsVertices() {
				r.nodeAttributes[node] = r.merge(r.nodeAttributes[node], r.keep(s.Attrs))
			}
		case *ast.EdgeStmt:
			err = r.readEdges(s, in)
		case *ast.Subgraph:
			_, err = r.readSubgraph(s, in)
		case *ast.AttrStmt:
			switch stated := r.keep(s.Attrs); {
			case s.Kind == ast.NodeKind && r.out.WantsVertices():
				in.own.node, in.inForce.node = r.merge(in.own.node, stated), r.merge(in.inForce.node, stated)
			case s.Kind == ast.EdgeKind:
				in.own.edge, in.inForce.edge = r.merge(in.own.edge, stated), r.merge(in.inForce.edge, stated)
			}
		}
		if err = cmp.Or(err, r.imply(0)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) imply(work int) error {
	if r.implied += work; r.implied > maxImplied {
		return fmt.Errorf("%s: subgraphs and default attributes imply more than the limit of %d edges and values", r.file, maxImplied)
	}
	return nil
}

// keep copies a list of attributes out of the piece.
func (r *reader) keep(list []*ast.Attr) []attribute {
	kept := make([]attribute, len(list))
	for i, a := range list {
		name, _ := r.id(a.Key)
		value, _ := r.id(a.Val)
		kept[i] = attribute{string(name), slices.Clone(value)}
	}
	return kept
}

// merge returns base with more attributes. Of two with one name, the later holds.
func (r *reader) merge(base attributes, more []attribute) attributes {
	if len(more) == 0 {
		return base
	}
	merged := slices.Concat(base, more)
	r.implied += max(len(merged)-usualAttributes, 0)
	slices.Reverse(merged)
	slices.SortStableFunc(merged, func(a, b attribute) int { return strings.Compare(a.name, b.name) })
	return slices.CompactFunc(merged, func(a, b attribute) bool { return a.name == b.name })
}

// mention returns a node's index. A node takes the defaults in force where it is first mentioned.
func (r *reader) mention(n *ast.Node, in *scope) int {
	label, _ := r.id(n.ID)
	node, ok := r.index[string(label)]
	if !ok {
		node = len(r.labels)
		r.labels, r.nodeAttributes = append(r.labels, string(label)), append(r.nodeAttributes, in.inForce.node)
		r.index[r.labels[node]] = node
	}
	in.add(node)
	return node
}

func (s *scope) add(node int) {
	if s.isMember != nil && !s.isMember[node] {
		s.isMember[node] = true
		s.members = append(s.members, node)
	}
}

// readSubgraph opens a new subgraph, or the one of that name that the same parent already has.
func (r *reader) readSubgraph(subgraph *ast.Subgraph, in *scope) (*scope, error) {
	inner := &scope{isMember: map[int]bool{}}
	if subgraph.ID != "" {
		name, _ := r.id(subgraph.ID)
		if in.subgraphs == nil {
			in.subgraphs = map[string]*scope{}
		}
		inner = cmp.Or(in.subgraphs[string(name)], inner)
		in.subgraphs[string(name)] = inner
	}
	inner.inForce = defaults{r.merge(in.inForce.node, inner.own.node), r.merge(in.inForce.edge, inner.own.edge)}
	known := len(inner.members)
	if err := r.readStatements(subgraph.Stmts, inner); err != nil || in.isMember == nil {
		return inner, err
	}
	for _, node := range inner.members[known:] {
		in.add(node)
	}
	return inner, r.imply(len(inner.members) - known)
}

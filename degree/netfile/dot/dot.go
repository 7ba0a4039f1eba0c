// Package dot lets [netfile.Read] read Graphviz's DOT language. Import it for its effect:
//
//	import _ "github.com/netep/netep/degree/netfile/dot"
package dot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	gonumdot "gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/netep/netep/degree/netfile"
)

func init() {
	netfile.RegisterFormat(netfile.Format{Name: "dot", Sniff: sniff, Decode: decode})
}

// maxImplied bounds the work that a file can imply without spelling it out. {a b c} -> {d e f} makes
// nine edges, so a megabyte of text could otherwise make 10¹⁰.
const maxImplied = 1 << 24

var errTooMuchImplied = fmt.Errorf("subgraphs and default attributes imply more than the limit of %d edges and values", maxImplied)

// attributes are never changed once they are shared.
type attributes map[string]string

// A scope is the graph, or a subgraph.
type scope struct {
	nodeDefaults, edgeDefaults attributes
	members                    []int // of a subgraph
	isMember                   map[int]bool
}

type edge struct {
	ends       [2]int
	attributes attributes
}

type reader struct {
	out              *netfile.Sink
	directed, strict bool
	labels           []string
	nodeAttributes   []attributes
	index            map[string]int
	subgraphs        map[string]*scope
	// A strict graph merges repeated edges, so its edges are held until the end.
	held      []edge
	heldIndex map[[2]int]int
	implied   int
}

func decode(ctx context.Context, in *netfile.Input, out *netfile.Sink) error {
	r := &reader{out: out, index: map[string]int{}, subgraphs: map[string]*scope{}, heldIndex: map[[2]int]int{}}
	root := &scope{}
	err := split(in, func(text []byte, firstLine int64) error {
		file, err := gonumdot.ParseBytes(text)
		if err != nil {
			return syntaxError(in.Name, firstLine, err)
		}
		graph := file.Graphs[0]
		r.directed, r.strict = graph.Directed, graph.Strict
		if err := r.readStatements(graph.Stmts, root); errors.Is(err, errTooMuchImplied) {
			return fmt.Errorf("%s: %w", in.Name, err)
		} else if err != nil {
			return err
		}
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	for _, e := range r.held {
		if err := r.pass(e); err != nil {
			return err
		}
	}
	for node, label := range r.labels {
		for _, name := range slices.Sorted(maps.Keys(r.nodeAttributes[node])) {
			out.VertexAttribute(name, []byte(r.nodeAttributes[node][name]))
		}
		out.Vertex([]byte(label))
	}
	if !r.directed {
		out.SetUndirected()
	}
	return nil
}

// syntaxError moves the line in gonum's "line:column: error: cause" from the piece to the file.
func syntaxError(name string, firstLine int64, err error) error {
	var line, column int64
	if _, scanErr := fmt.Sscanf(err.Error(), "%d:%d:", &line, &column); scanErr != nil {
		return fmt.Errorf("%s: malformed DOT: %.200s", name, err.Error())
	}
	_, cause, _ := strings.Cut(err.Error(), "error: ")
	return &netfile.RowError{Name: name, Line: firstLine + line - 1, Err: fmt.Errorf("malformed DOT: %.200s", cause)}
}

func (r *reader) readStatements(statements []ast.Stmt, in *scope) error {
	for _, statement := range statements {
		var err error
		switch s := statement.(type) {
		case *ast.NodeStmt:
			node := r.mention(s.Node, in)
			r.nodeAttributes[node] = r.with(r.nodeAttributes[node], s.Attrs, r.wantsOnNode)
		case *ast.EdgeStmt:
			err = r.readEdges(s, in)
		case *ast.Subgraph:
			_, err = r.readVertex(s, in)
		case *ast.AttrStmt:
			switch s.Kind {
			case ast.NodeKind:
				in.nodeDefaults = r.with(in.nodeDefaults, s.Attrs, r.wantsOnNode)
			case ast.EdgeKind:
				in.edgeDefaults = r.with(in.edgeDefaults, s.Attrs, r.out.WantsEdgeAttribute)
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
		return errTooMuchImplied
	}
	return nil
}

func (r *reader) wantsOnNode(string) bool { return r.out.WantsVertices() }

// with returns base with the wanted attributes of a list added.
func (r *reader) with(base attributes, list []*ast.Attr, wanted func(name string) bool) attributes {
	const usual = 16 // copying so few is in proportion to the text
	var merged attributes
	for _, attribute := range list {
		if name := unquote(attribute.Key); wanted(name) {
			if merged == nil {
				merged = attributes{}
				maps.Copy(merged, base)
				r.implied += max(len(base)-usual, 0)
			}
			merged[name] = unquote(attribute.Val)
		}
	}
	if merged == nil {
		return base
	}
	return merged
}

// mention returns a node's index. A node takes the defaults in force where it is first mentioned.
func (r *reader) mention(n *ast.Node, in *scope) int {
	label := unquote(n.ID)
	node, ok := r.index[label]
	if !ok {
		node = len(r.labels)
		r.index[label] = node
		r.labels, r.nodeAttributes = append(r.labels, label), append(r.nodeAttributes, in.nodeDefaults)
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

// readVertex returns the nodes that one end of an edge stands for.
func (r *reader) readVertex(vertex ast.Vertex, in *scope) ([]int, error) {
	subgraph, ok := vertex.(*ast.Subgraph)
	if !ok {
		return []int{r.mention(vertex.(*ast.Node), in)}, nil
	}
	name := unquote(subgraph.ID)
	inner := r.subgraphs[name] // a name that comes again opens the same subgraph
	if inner == nil {
		inner = &scope{nodeDefaults: in.nodeDefaults, edgeDefaults: in.edgeDefaults, isMember: map[int]bool{}}
		if name != "" {
			r.subgraphs[name] = inner
		}
	}
	if err := r.readStatements(subgraph.Stmts, inner); err != nil || in.isMember == nil {
		return inner.members, err
	}
	for _, node := range inner.members {
		in.add(node)
	}
	return inner.members, r.imply(len(inner.members))
}

func (r *reader) readEdges(statement *ast.EdgeStmt, in *scope) error {
	shared := r.with(in.edgeDefaults, statement.Attrs, r.out.WantsEdgeAttribute)
	sources, err := r.readVertex(statement.From, in)
	if err != nil {
		return err
	}
	for link := statement.To; link != nil; link = link.To {
		targets, err := r.readVertex(link.Vertex, in)
		if err = cmp.Or(err, r.imply(max(len(sources)*len(targets)-1, 0))); err != nil {
			return err
		}
		for _, target := range targets {
			for _, source := range sources {
				if e := (edge{[2]int{source, target}, shared}); r.strict {
					r.hold(e, statement.Attrs)
				} else if err := r.pass(e); err != nil {
					return err
				}
			}
		}
		sources = targets
	}
	return nil
}

// hold keeps an edge of a strict graph, or gives the one already there the attributes stated with it.
func (r *reader) hold(e edge, stated []*ast.Attr) {
	pair := e.ends
	if !r.directed {
		slices.Sort(pair[:])
	}
	if i, ok := r.heldIndex[pair]; ok {
		r.held[i].attributes = r.with(r.held[i].attributes, stated, r.out.WantsEdgeAttribute)
		return
	}
	r.heldIndex[pair] = len(r.held)
	r.held = append(r.held, e)
}

// pass gives the sink an edge. The parser keeps no line numbers.
func (r *reader) pass(e edge) error {
	for _, name := range slices.Sorted(maps.Keys(e.attributes)) {
		r.out.EdgeAttribute(name, []byte(e.attributes[name]))
	}
	return r.out.Edge(0, []byte(r.labels[e.ends[0]]), []byte(r.labels[e.ends[1]]))
}

// unquote returns the text of an id: a and "a" are the same.
func unquote(id string) string {
	if len(id) >= 2 && id[0] == '"' {
		return strings.ReplaceAll(id[1:len(id)-1], `\"`, `"`)
	}
	return id
}

package dot

import (
	"slices"

	"gonum.org/v1/gonum/graph/formats/dot/ast"
)

// An endpoint is a subgraph, or else one node.
type endpoint struct {
	subgraph *scope
	node     [1]int
}

func (e *endpoint) nodes() []int {
	if e.subgraph != nil {
		return e.subgraph.members
	}
	return e.node[:]
}

type edge struct {
	ends       [2]int
	line       int64
	attributes attributes
}

// An edgeName is what makes two statements mean one edge: its ends, and outside a strict graph its key.
type edgeName struct {
	ends [2]int
	key  string
}

// readEdges makes a statement's edges once all its subgraphs are complete, as Graphviz does.
func (r *reader) readEdges(statement *ast.EdgeStmt, in *scope) error {
	chain := make([]endpoint, 0, 2)
	var line int64 // of the last node or attribute, if there is one
	for link := (&ast.Edge{Vertex: statement.From, To: statement.To}); link != nil; link = link.To {
		switch v := link.Vertex.(type) {
		case *ast.Node:
			_, line = r.id(v.ID)
			chain = append(chain, endpoint{node: [1]int{r.mention(v, in)}})
		case *ast.Subgraph:
			subgraph, err := r.readSubgraph(v, in)
			if err != nil {
				return err
			}
			chain = append(chain, endpoint{subgraph: subgraph})
		}
	}
	key, isNamed := "", r.strict
	for _, a := range statement.Attrs {
		var name []byte
		if name, line = r.id(a.Key); string(name) == "key" && !r.strict {
			value, _ := r.id(a.Val)
			key, isNamed = string(value), true
		}
	}
	var stated []attribute
	if isNamed {
		stated = r.keep(statement.Attrs)
	}
	work := 1 + max(len(in.inForce.edge)+len(statement.Attrs)-usualAttributes, 0) // for each edge
	for i := 1; i < len(chain); i++ {
		sources, targets := chain[i-1].nodes(), chain[i].nodes()
		if err := r.imply(max(min(len(sources)*len(targets), 2*maxImplied)*work-1, 0)); err != nil {
			return err
		}
		for _, target := range targets {
			for _, source := range sources {
				var err error
				if e := (edge{[2]int{source, target}, line, in.inForce.edge}); isNamed {
					err = r.hold(e, key, stated)
				} else {
					err = r.pass(e, statement.Attrs)
				}
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// hold keeps a new edge, or gives the one of that name the attributes stated with it.
func (r *reader) hold(e edge, key string, stated []attribute) error {
	name := edgeName{e.ends, key}
	if !r.directed {
		slices.Sort(name.ends[:])
	}
	i, ok := r.heldIndex[name]
	if !ok {
		i = len(r.held)
		r.heldIndex[name], r.held = i, append(r.held, e)
	}
	r.held[i].attributes = r.merge(r.held[i].attributes, stated)
	return r.imply(0)
}

// pass gives the sink an edge. The stated attributes come last, and so replace the others.
func (r *reader) pass(e edge, stated []*ast.Attr) error {
	for _, a := range e.attributes {
		r.out.EdgeAttribute(a.name, a.value)
	}
	for _, a := range stated {
		name, _ := r.id(a.Key)
		value, _ := r.id(a.Val)
		r.out.EdgeAttribute(string(name), value)
	}
	return r.out.Edge(e.line, []byte(r.labels[e.ends[0]]), []byte(r.labels[e.ends[1]]))
}

package netfile

import (
	"fmt"

	"github.com/netep/netep/degree/netfile/internal/scan"
)

// xmlRoot returns the name of a document's root element, or "" if head does not start as XML.
func xmlRoot(head []byte) string {
	x := scan.NewXML(scan.BufferOf(head, scanLimits))
	if !x.SkipSpace() || !x.HasPrefix("<") || !x.Child() {
		return ""
	}
	return string(x.Name())
}

// walkXML calls child for each child of the root element, which must have the given name.
func walkXML(x *scan.XML, root string, child func()) {
	if !x.Child() {
		x.Fail(fmt.Errorf("the file has no <%s> element", root))
	} else if string(x.Name()) != root {
		x.Fail(fmt.Errorf("the file holds <%.40s> and not <%s>: of XML formats, GraphML and GEXF are read", x.Name(), root))
	}
	for x.Child() {
		child()
	}
	if x.Child() {
		x.Fail(errSeveralNetworks)
	}
}

// appendRequired appends an attribute that the current element must have.
func appendRequired(to []byte, x *scan.XML, attribute string) []byte {
	value := x.Attribute(attribute)
	if len(value) == 0 {
		x.Fail(fmt.Errorf("<%s> has no %s", x.Name(), attribute))
	}
	return append(to, value...)
}

// An xmlKey declares an attribute of vertices or of edges, in GraphML or GEXF.
type xmlKey struct {
	name      string
	fallback  []byte // the value of an element that gives none; nil if there is none
	marksSide bool   // it is igraph's mark of a bipartite network
	givenBy   int64  // the last element that gave a value
}

// xmlKeys are the keys for one kind of element.
type xmlKeys struct {
	byID         map[string]*xmlKey
	withFallback []*xmlKey
	bytes        int
	element      int64 // how many elements have been finished
}

const (
	// maxKeyBytes bounds the declarations, which are kept for the whole file.
	maxKeyBytes = MaxRowBytes
	// maxFallbacks bounds the work that a few bytes, <edge …/>, can cause.
	maxFallbacks = 1 << 10
)

func (k *xmlKeys) declare(id string, key xmlKey) error {
	const overheadBytes = 128
	if k.bytes += len(id) + len(key.name) + len(key.fallback) + overheadBytes; k.bytes > maxKeyBytes || len(k.withFallback) == maxFallbacks {
		return fmt.Errorf("the file declares over %d MiB of attributes, or %d with defaults", maxKeyBytes>>20, maxFallbacks)
	}
	if k.byID == nil {
		k.byID = map[string]*xmlKey{}
	}
	if key.name == "" {
		key.name = id
	}
	key.givenBy = -1
	if k.byID[id] = &key; key.fallback != nil {
		k.withFallback = append(k.withFallback, &key)
	}
	return nil
}

// given returns the key for which the current element gives a value. An undeclared id is its own name.
func (k *xmlKeys) given(id []byte) *xmlKey {
	key := k.byID[string(id)]
	if key == nil {
		key = &xmlKey{name: string(id)}
	}
	key.givenBy = k.element
	return key
}

// finishElement passes set the default of each key that the current element left out.
func (k *xmlKeys) finishElement(set func(key *xmlKey, value []byte)) {
	for _, key := range k.withFallback {
		if key.givenBy != k.element {
			set(key, key.fallback)
		}
	}
	k.element++
}

// An xmlGraph is what GraphML and GEXF share.
type xmlGraph struct {
	propertyGraph
	x                  *scan.XML
	nodeKeys, edgeKeys xmlKeys
	id, source, target []byte // copies, since an element's children move the scanner's window
	graphs             int
}

func newXMLGraph(in *Input, out *Sink) xmlGraph {
	return xmlGraph{propertyGraph: propertyGraph{out: out}, x: scan.NewXML(scan.NewBuffer(in, scanLimits))}
}

// read walks a document that holds one <graph>, which graph consumes; other consumes the rest.
func (g *xmlGraph) read(in *Input, root string, graph, other func()) error {
	walkXML(g.x, root, func() {
		if string(g.x.Name()) != "graph" {
			other()
		} else if g.graphs++; g.graphs > 1 {
			g.x.Fail(errSeveralNetworks)
		} else {
			graph()
		}
	})
	if g.x.Err() == nil {
		g.x.Fail(g.finish())
	}
	return atLine(in, g.x.Line(), g.x.Err())
}

func (g *xmlGraph) setOnVertex(key *xmlKey, value []byte) {
	if key.marksSide {
		g.markSide(value)
	}
	g.vertexAttribute(key.name, value)
}

func (g *xmlGraph) setOnEdge(key *xmlKey, value []byte) { g.out.EdgeAttribute(key.name, value) }

// readNode consumes a <node>. Its attributes come before any vertices nested in it, so it is passed
// on at the first child named nested, which descend consumes. attribute consumes the other children.
func (g *xmlGraph) readNode(attribute func(), descend func(), nested ...string) {
	g.id = appendRequired(g.id[:0], g.x, "id")
	more := g.x.Child()
	for ; more && !g.isOneOf(nested); more = g.x.Child() {
		attribute()
	}
	g.nodeKeys.finishElement(g.setOnVertex)
	g.vertex(g.id)
	for ; more; more = g.x.Child() {
		if g.isOneOf(nested) {
			descend()
		} else {
			g.x.Skip()
		}
	}
}

func (g *xmlGraph) isOneOf(names []string) bool {
	for _, name := range names {
		if string(g.x.Name()) == name {
			return true
		}
	}
	return false
}

func (g *xmlGraph) readEnds() {
	g.source = append(g.source[:0], g.x.Attribute("source")...)
	g.target = append(g.target[:0], g.x.Attribute("target")...)
}

// finishEdge passes on the edge whose element has just been consumed.
func (g *xmlGraph) finishEdge(line int64, directed bool) {
	if g.edgeKeys.finishElement(g.setOnEdge); g.x.Err() == nil {
		g.x.Fail(g.edge(line, g.source, g.target, directed))
	}
}

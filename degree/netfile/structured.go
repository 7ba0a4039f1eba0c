package netfile

import (
	"errors"
	"fmt"
	"strings"

	"github.com/netep/netep/degree/netfile/internal/scan"
)

var scanLimits = scan.Limits{TokenBytes: MaxRowBytes, Nesting: MaxNesting}

var errSeveralNetworks = errors.New("the file holds more than one network: save each in a file of its own")

// atLine gives an error its place in the input, unless it has one or is not about any line.
func atLine(in *Input, line int64, err error) error {
	placed := named(in.Name, err)
	if row, ok := errors.AsType[*RowError](placed); ok && !errors.Is(err, placed) {
		row.Line = line
	}
	return placed
}

// baseName returns the last part of an Input's name, which may be a path or "archive:member".
func baseName(name string) string {
	return name[strings.LastIndexAny(name, `/\:`)+1:]
}

// A propertyGraph passes a Sink the vertices and edges of a format in which each edge has its own
// direction, and vertices have ids of their own and attributes.
//
// Such formats cannot say "bipartite". networkx marks each vertex with bipartite = 0 or 1, and
// igraph with a boolean type. The network is bipartite if every edge joins the two kinds.
type propertyGraph struct {
	out *Sink

	hasDirected, hasUndirected bool

	nextSide side
	sides    map[string]side
	declared [3]int64    // vertices, by side
	joins    [3][3]int64 // edges as passed on, by the sides of their source and target
	early    bool        // an edge came before any vertex was marked
	turned   bool        // an edge was reversed, to run from the first side to the second
}

type side uint8

const (
	unmarked side = iota
	firstSide
	secondSide
)

func (g *propertyGraph) vertexAttribute(name string, value []byte) {
	if name == "bipartite" {
		g.markSide(value)
	}
	if g.out.WantsVertices() {
		g.out.VertexAttribute(name, value)
	}
}

// markSide sets the side of the next vertex.
func (g *propertyGraph) markSide(value []byte) {
	switch string(value) {
	case "0", "0.0", "false", "False":
		g.nextSide = firstSide
	case "1", "1.0", "true", "True":
		g.nextSide = secondSide
	}
}

func (g *propertyGraph) vertex(id []byte) {
	if g.nextSide != unmarked {
		if g.sides == nil {
			g.sides = map[string]side{}
		}
		g.sides[string(id)] = g.nextSide
	}
	g.declared[g.nextSide]++
	g.nextSide = unmarked
	g.out.Vertex(id)
}

func (g *propertyGraph) edge(line int64, source, target []byte, directed bool) error {
	if len(source) == 0 || len(target) == 0 {
		return g.badEdge(line, &RowError{Name: g.out.name, Line: line, Err: errors.New("an edge lacks its source or its target")})
	}
	if directed {
		g.hasDirected = true
	} else {
		g.hasUndirected = true
	}
	if g.sides == nil {
		g.early = true
		return g.out.Edge(line, source, target)
	}
	from, to := g.sides[string(source)], g.sides[string(target)]
	if from == secondSide && to == firstSide && (!directed || g.out.opts.Bipartite) {
		source, target, from, to = target, source, to, from
		g.turned = true
	}
	g.joins[from][to]++
	return g.out.Edge(line, source, target)
}

// badEdge returns the cause, or drops the next edge if bad rows are skipped.
func (g *propertyGraph) badEdge(line int64, cause error) error {
	if g.out.opts.SkipBadRows {
		return g.out.Edge(line, nil, nil) // the sink counts it as bad, and discards its attributes
	}
	return cause
}

// setDirection is for formats that state one direction for the whole network, perhaps after its edges.
func (g *propertyGraph) setDirection(directed bool) {
	g.hasDirected, g.hasUndirected = directed, !directed
}

// finish says what kind of network the edges turned out to make.
func (g *propertyGraph) finish() error {
	if g.declared[firstSide] > 0 && g.declared[secondSide] > 0 {
		var edges int64
		for _, row := range g.joins {
			edges += row[unmarked] + row[firstSide] + row[secondSide]
		}
		forward, backward := g.joins[firstSide][secondSide], g.joins[secondSide][firstSide]
		obstacle := "some edges do not join one side to the other"
		switch {
		case g.early:
			obstacle = "edges come before the marks"
		case forward == edges || backward == edges:
			sources, targets := g.declared[firstSide], g.declared[secondSide]
			if backward > 0 {
				sources, targets = targets, sources
			}
			g.out.SetBipartite()
			g.out.DeclareSides(sources, targets)
			return nil
		case forward+backward == edges:
			obstacle = "its edges run both ways (--bipartite ignores their direction)"
		}
		if g.out.opts.Bipartite {
			return fmt.Errorf("--bipartite: the vertices are marked with two sides, but %s", obstacle)
		}
		g.hasUndirected = g.hasUndirected || g.turned
		if g.declared[unmarked] == 0 {
			g.out.Note("The vertices are marked with two sides, but the network is not read as bipartite: " + obstacle + ".")
		}
	}
	if g.hasUndirected {
		g.out.SetUndirected()
		if g.hasDirected {
			g.out.Note("The file mixes directed and undirected edges, and all are read as undirected.")
		}
	}
	return nil
}

// A memberList gathers the members of one hyperedge, within the limit on a row.
type memberList struct {
	labels  []byte
	members [][]byte
}

func (m *memberList) reset() { m.labels, m.members = m.labels[:0], m.members[:0] }

func (m *memberList) add(label []byte) error {
	const sliceBytes = 24
	if len(m.labels)+len(label)+sliceBytes*len(m.members) > MaxRowBytes {
		return fmt.Errorf("a hyperedge takes more than the limit of %d MiB", MaxRowBytes>>20)
	}
	// When labels grows, earlier members keep the old array, which still holds their bytes.
	m.labels = append(m.labels, label...)
	m.members = append(m.members, m.labels[len(m.labels)-len(label):])
	return nil
}

// A nameCache turns the names of attributes into strings without allocating for each element.
type nameCache map[string]string

func (c *nameCache) of(name []byte) string {
	if known, ok := (*c)[string(name)]; ok {
		return known
	}
	if *c == nil || len(*c) == 1<<10 {
		*c = nameCache{}
	}
	fresh := string(name)
	if len(fresh) < 1<<10 {
		(*c)[fresh] = fresh
	}
	return fresh
}

// atRow is atLine for the current line of a text, which it quotes.
func atRow(in *Input, lines *scan.Lines, err error) error {
	err = atLine(in, lines.Number(), err)
	if row, ok := errors.AsType[*RowError](err); ok && row.Row == "" {
		row.Row = string(lines.Text()[:min(len(lines.Text()), 200)])
	}
	return err
}

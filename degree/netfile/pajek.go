package netfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/netep/netep/degree/netfile/internal/scan"
)

func init() {
	RegisterFormat(Format{Name: "pajek", Sniff: sniffPajek, Decode: decodePajek})
}

// sniffPajek looks for "*Vertices n". Any text may come before it.
func sniffPajek(_ string, head []byte) bool {
	if bytes.IndexByte(head, '*') < 0 {
		return false
	}
	for lines := scan.NewLines(scan.BufferOf(head, scanLimits)); lines.Next(); {
		if keyword, rest := scan.Field(lines.Text()); bytes.EqualFold(keyword, []byte("*vertices")) {
			size, _ := scan.Field(rest)
			_, ok := scan.Count(size)
			return ok
		}
	}
	return false
}

// A pajekReader reads a Pajek network (.net), or a project (.paj) that holds one network. A vertex's
// id is its number.
type pajekReader struct {
	propertyGraph
	lines    *scan.Lines
	readLine func(line []byte) error // reads the current section; nil to skip it
	directed bool                    // of the current section
	aside    bool                    // the current object is a partition, a vector or the like
	hasEdges bool                    // a section of edges has begun

	vertices  int64 // −1 until declared
	firstMode int64 // in a two-mode network, how many vertices make the first side
	matrix    *denseMatrix
}

func decodePajek(_ context.Context, in *Input, out *Sink) error {
	lines := scan.NewLines(scan.NewBuffer(in, scanLimits))
	r := &pajekReader{propertyGraph: propertyGraph{out: out}, lines: lines, vertices: -1}
	for lines.Next() {
		var err error
		switch line := lines.Text(); {
		case line[0] == '*':
			err = r.startSection(line)
		case line[0] != '%' && r.readLine != nil:
			err = r.readLine(line)
		}
		if err != nil {
			return atRow(in, lines, err)
		}
	}
	err := lines.Err()
	switch {
	case err != nil:
	case r.matrix != nil && !r.matrix.full():
		err = scan.Truncated("the matrix")
	case !r.hasEdges:
		err = errors.New("the file has no *Arcs, *Edges or *Matrix: it is truncated, or not a Pajek network")
	case r.firstMode == 0:
		err = r.finish()
	}
	return atLine(in, lines.Number(), err)
}

func (r *pajekReader) startSection(line []byte) error {
	if r.matrix != nil && !r.matrix.full() {
		return errors.New("the matrix above has too few entries")
	}
	r.matrix, r.readLine = nil, nil
	word, rest := scan.Field(line)
	keyword, _, _ := strings.Cut(strings.ToLower(string(word)), ":")
	switch keyword {
	case "*network":
		r.aside = false
		return nil
	case "*partition", "*vector", "*permutation", "*cluster", "*hierarchy":
		r.aside = true
		return nil
	case "*vertices":
		return r.declare(rest)
	case "*arcs", "*edges":
		r.readLine = r.readPair
	case "*arcslist", "*edgeslist":
		r.readLine = r.readList
	case "*matrix":
		r.readLine, r.matrix = r.readMatrixRow, &denseMatrix{lines: r.vertices, length: r.vertices}
		if r.firstMode > 0 {
			r.matrix.lines, r.matrix.length = r.firstMode, r.vertices-r.firstMode
		}
	default:
		if r.vertices < 0 || keyword == "*description" {
			return nil
		}
		return fmt.Errorf("Pajek's %.40s section is not read", word) //nolint:staticcheck // a proper name
	}
	if r.vertices < 0 {
		return errors.New("edges come before *Vertices")
	}
	r.hasEdges, r.directed = true, !strings.HasPrefix(keyword, "*edges")
	return nil
}

func (r *pajekReader) declare(sizes []byte) error {
	if r.aside {
		return nil
	}
	if r.vertices >= 0 {
		return errSeveralNetworks
	}
	total, rest := scan.Field(sizes)
	var ok bool
	if r.vertices, ok = scan.Count(total); !ok {
		return errors.New("*Vertices must be followed by their number")
	}
	first, _ := scan.Field(rest)
	if size, ok := scan.Count(first); ok && size > r.vertices {
		return errors.New("the first mode has more vertices than the network")
	} else if ok && size > 0 && size < r.vertices {
		r.firstMode = size
		r.out.SetBipartite()
		r.out.DeclareSides(size, r.vertices-size)
	} else {
		r.out.DeclareVertices(r.vertices)
	}
	r.readLine = r.readVertex
	return nil
}

// number checks a vertex's number, and returns it also as an id, without leading zeros.
func (r *pajekReader) number(field []byte) (id []byte, n int64, err error) {
	n, ok := scan.Count(field)
	if !ok || n < 1 || n > r.vertices {
		return nil, 0, fmt.Errorf("%.40q is not the number of a vertex, from 1 to %d", field, r.vertices)
	}
	for field[0] == '0' {
		field = field[1:]
	}
	return field, n, nil
}

// readVertex reads "number label [x y [z]] [shape] [name value]… [[times]]".
func (r *pajekReader) readVertex(line []byte) error {
	field, rest := scan.Field(line)
	id, _, err := r.number(field)
	if err != nil || !r.out.WantsVertices() {
		return err
	}
	label, rest := pajekField(rest)
	r.out.VertexAttribute("label", label)
	for name, rest := scan.Field(rest); len(name) > 0 && name[0] != '['; name, rest = scan.Field(rest) {
		switch string(name) {
		case "ellipse", "box", "diamond", "triangle", "cross", "empty", "house", "man", "woman":
		default:
			if !startsNumber(name) {
				var value []byte
				value, rest = pajekField(rest)
				r.out.VertexAttribute(string(name), value)
			}
		}
	}
	r.out.Vertex(id)
	return nil
}

// readPair reads "source target [weight] [drawing parameters] [[times]]".
func (r *pajekReader) readPair(line []byte) error {
	source, rest := scan.Field(line)
	target, rest := scan.Field(rest)
	for first := true; len(rest) > 0; first = false {
		switch rest = bytes.TrimLeft(rest, " \t"); {
		case len(rest) > 0 && rest[0] == '[': // [5-10,12-14]
			times := bytes.TrimLeft(rest, "[ ")
			r.out.EdgeAttribute("time", times[:len(times)-len(bytes.TrimLeft(times, "0123456789"))])
			rest = nil
		case first && startsNumber(rest):
			var weight []byte
			weight, rest = scan.Field(rest)
			r.out.EdgeAttribute("weight", weight)
		default:
			_, rest = pajekField(rest)
		}
	}
	return r.link(source, target)
}

// readList reads "source target target …", where a minus sign only styles the line.
func (r *pajekReader) readList(line []byte) error {
	source, rest := scan.Field(line)
	for target, rest := scan.Field(rest); len(target) > 0; target, rest = scan.Field(rest) {
		if err := r.link(source, bytes.TrimPrefix(target, []byte{'-'})); err != nil {
			return err
		}
	}
	return nil
}

func (r *pajekReader) readMatrixRow(line []byte) error {
	return r.matrix.read(line, func(row, column int64, weight []byte) error {
		r.out.EdgeAttribute("weight", weight)
		return r.link(strconv.AppendInt(nil, row, 10), strconv.AppendInt(nil, r.firstMode+column, 10))
	})
}

func (r *pajekReader) link(sourceField, targetField []byte) error {
	source, from, sourceErr := r.number(sourceField)
	target, to, targetErr := r.number(targetField)
	switch {
	case sourceErr != nil || targetErr != nil:
		return r.badEdge(r.lines.Number(), cmp.Or(sourceErr, targetErr))
	case r.firstMode > 0 && (from <= r.firstMode) == (to <= r.firstMode):
		return r.badEdge(r.lines.Number(), errors.New("in a two-mode network an edge must join one mode to the other"))
	case r.firstMode > 0 && from > to:
		source, target = target, source
	}
	return r.edge(r.lines.Number(), source, target, r.directed)
}

func startsNumber(text []byte) bool {
	return len(text) > 0 && strings.IndexByte("0123456789+-.", text[0]) >= 0
}

// pajekField is scan.Field for a field that may be in double quotes.
func pajekField(line []byte) (field, rest []byte) {
	if quoted, ok := bytes.CutPrefix(bytes.TrimLeft(line, " \t"), []byte{'"'}); ok {
		field, rest, _ = bytes.Cut(quoted, []byte{'"'})
		return field, rest
	}
	return scan.Field(line)
}

package netfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/netep/netep/degree/netfile/internal/scan"
	"github.com/netep/netep/internal/ending"
)

func init() {
	RegisterFormat(Format{Name: "mtx", Sniff: sniffMatrixMarket, Decode: decodeMatrixMarket})
}

// sniffMatrixMarket also claims a .mtx file that has lost its banner but starts with a size line,
// which an edge list's reader would count as an edge.
func sniffMatrixMarket(name string, head []byte) bool {
	if bytes.Contains(bytes.ToLower(head[:min(len(head), 256)]), []byte("%matrixmarket")) {
		return true
	}
	lines := scan.NewLines(scan.BufferOf(head, scanLimits))
	for more := lines.Next(); more && lines.Text()[0] == '%'; {
		more = lines.Next()
	}
	return ending.Format(name) == ".mtx" && len(countsOn(lines.Text())) == 3
}

// matrixBanner returns the words after "%%MatrixMarket", or nil if the line is not a banner. Network
// Repository writes a single %.
func matrixBanner(line []byte) []string {
	first, rest := scan.Field(bytes.TrimLeft(line, "%"))
	if !bytes.EqualFold(first, []byte("MatrixMarket")) {
		return nil
	}
	return strings.Fields(strings.ToLower(string(rest[:min(len(rest), 1024)])))
}

// countsOn returns the counts on a line, or nil if it holds anything else or more than three.
func countsOn(line []byte) []int64 {
	var sizes []int64
	for field, rest := scan.Field(line); len(field) > 0; field, rest = scan.Field(rest) {
		size, ok := scan.Count(field)
		if !ok || len(sizes) == 3 {
			return nil
		}
		sizes = append(sizes, size)
	}
	return sizes
}

// decodeMatrixMarket reads the exchange format of Boisvert, Pozo and Remington (1996). Entry (i, j)
// is an edge from i to j. A symmetric matrix is undirected, and one that is not square is bipartite.
func decodeMatrixMarket(ctx context.Context, in *Input, out *Sink) error {
	lines := scan.NewLines(scan.NewBuffer(in, scanLimits))
	var banner []string
	more := lines.Next()
	for ; more && lines.Text()[0] == '%'; more = lines.Next() {
		if banner == nil {
			banner = matrixBanner(lines.Text())
		}
	}
	if !more {
		return atLine(in, lines.Number(), cmp.Or(lines.Err(), errors.New("the file is truncated: it ends before the matrix's size")))
	}
	says := func(word string) bool { return slices.Contains(banner, word) }
	symmetric := says("symmetric") || says("skew-symmetric") || says("hermitian")
	sizes := countsOn(lines.Text())
	switch {
	case says("vector") || says("array") && says("complex"):
		return atLine(in, 1, errors.New("a vector or a dense complex matrix is not a network"))
	case says("array") && len(sizes) != 2, !says("array") && len(sizes) != 3:
		return atRow(in, lines, errors.New("this line must give the matrix's rows, columns and, unless it is an array, entries"))
	case sizes[0] != sizes[1] && symmetric:
		return atRow(in, lines, errors.New("a symmetric matrix must be square"))
	case sizes[0] != sizes[1] || out.opts.Bipartite && !symmetric:
		out.SetBipartite()
		out.DeclareSides(sizes[0], sizes[1])
	case out.opts.Bipartite:
		return atLine(in, 1, errors.New("--bipartite: a symmetric matrix lists half of its entries, so its rows and columns are not two sides"))
	default:
		out.DeclareVertices(sizes[0])
	}
	if symmetric {
		out.SetUndirected()
	}
	if says("array") {
		matrix := &denseMatrix{lines: sizes[1], length: sizes[0], triangle: symmetric}
		if says("skew-symmetric") { // the diagonal is left out
			matrix.lines, matrix.gap, matrix.position = max(sizes[1]-1, 0), 1, 1
		}
		return readMatrixArray(in, lines, matrix, out)
	}

	before := out.rowsPassed()
	if lines.Next() {
		layout := fixedLayout{Delimiter: ' ', Source: 1, Target: 2}
		_, rest := scan.Field(lines.Text())
		if _, rest = scan.Field(rest); len(rest) > 0 && !says("pattern") && !says("complex") {
			layout.Weight = 3
		}
		if err := out.readRows(ctx, lines.Rest(), lines.Number(), layout); err != nil {
			return err
		}
	}
	switch found := out.rowsPassed() - before; {
	case lines.Err() != nil:
		return atLine(in, lines.Number(), lines.Err())
	case found != sizes[2] && banner == nil:
		return fmt.Errorf("%s: its first row declares %d entries, but %d follow; if that row is an edge, give --format edgelist", in.Name, sizes[2], found)
	case found != sizes[2]:
		return fmt.Errorf("%s is truncated or damaged: it declares %d entries, but holds %d", in.Name, sizes[2], found)
	}
	return nil
}

func readMatrixArray(in *Input, lines *scan.Lines, matrix *denseMatrix, out *Sink) error {
	var source, target []byte
	entry := func(column, row int64, weight []byte) error { // arrays are stored by columns
		source, target = strconv.AppendInt(source[:0], row, 10), strconv.AppendInt(target[:0], column, 10)
		out.EdgeAttribute("weight", weight)
		return out.Edge(lines.Number(), source, target)
	}
	for lines.Next() {
		if lines.Text()[0] == '%' {
			continue
		}
		if err := matrix.read(lines.Text(), entry); err != nil {
			return atRow(in, lines, err)
		}
	}
	if lines.Err() == nil && !matrix.full() {
		return atLine(in, lines.Number(), scan.Truncated("the matrix"))
	}
	return atLine(in, lines.Number(), lines.Err())
}

// A denseMatrix follows a list of all the values in a matrix, a row or a column at a time.
type denseMatrix struct {
	lines, length  int64 // how many rows or columns, and how long each is
	triangle       bool  // each starts gap places past the diagonal
	gap            int64
	line, position int64 // of the next value, from 0
}

func (m *denseMatrix) full() bool { return m.line >= m.lines || m.length == 0 }

// read passes entry each value in text that is not zero, with its line and position from 1.
func (m *denseMatrix) read(text []byte, entry func(line, position int64, value []byte) error) error {
	for field, rest := scan.Field(text); len(field) > 0; field, rest = scan.Field(rest) {
		value, err := strconv.ParseFloat(string(field), 64)
		switch {
		case m.full():
			return errors.New("the matrix has more values than its size allows")
		case err != nil:
			return fmt.Errorf("%.40q is not a number", field)
		case value != 0:
			if err := entry(m.line+1, m.position+1, field); err != nil {
				return err
			}
		}
		if m.position++; m.position == m.length {
			if m.line, m.position = m.line+1, 0; m.triangle {
				m.position = m.line + m.gap
			}
		}
	}
	return nil
}

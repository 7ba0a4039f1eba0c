package layout

import (
	"math"
	"slices"
	"strings"

	"github.com/netep/netep/internal/delimited"
)

// isMatrix reports whether the table is an adjacency matrix, of one kind of vertex or of two.
func (t *Table) isMatrix() bool {
	if source, _ := namedEnds(t.Names, endNames); source > 0 || t.Keyed || t.Generated || t.konect != "" || len(t.Rows) < 2 {
		return false
	}
	top, body := t.Names, t.Rows
	if top == nil && t.namesColumns(body[0]) {
		top, body = body[0], body[1:]
	}
	// A first column that never repeats may name the rows.
	side := (&Table{Rows: body}).Values(1)
	named := len(labelSet(side)) == len(body)
	words := named && mostly(side, isWord)
	width := t.Width()
	if named && width-1 == len(body) && len(top) >= len(side) && slices.Equal(top[len(top)-len(side):], side) {
		return entriesOf(body, 1, width) != nil
	}
	if namesOnePair(t.Names) {
		return false
	}
	if entries := entriesOf(body, 0, width); entries != nil && entries.isAdjacency(len(body), top != nil) {
		return true
	}
	entries := entriesOf(body, 1, width)
	numbered := isCounting(side, 0) || isCounting(side, 1) || named && top != nil && top[0] == ""
	if entries == nil || !words && !numbered {
		return false
	}
	// Named rows with nothing but numbers in them are no edges, unless a name says that they hold vertices.
	if words && top != nil && (top[0] == "" || width > 3) && width > 2 && !slices.ContainsFunc(top[1:], saysRole) {
		return true
	}
	return width > 3 && entries.isAdjacency(len(body), top != nil)
}

// namesColumns reports whether a first row that was not taken for a header could name a matrix's columns.
func (t *Table) namesColumns(row []string) bool {
	names := row[min(1, len(row)-1):]
	numbered := len(row) > 2 && (isCounting(row, 0) && len(t.Rows) > len(row) || isCounting(row, 1) && len(t.Rows) == len(row)+1)
	return row[0] == "" || numbered || mostly(names, isWord)
}

// namesOnePair reports whether two names go together as u and v, or user1 and user2, do, and start no series.
func namesOnePair(names []string) bool {
	if source, _ := namedEnds(names, shortEndNames); source > 0 && Normal(names[source-1]) != "v1" {
		return true
	}
	for i := 1; i < len(names); i++ {
		if stem, paired := pairedStem(names[i-1], names[i]); paired {
			return isKind(stem) && (i+1 == len(names) || !strings.HasPrefix(Normal(names[i+1]), stem))
		}
	}
	return false
}

// saysRole reports whether a name is one that a column of an edge list has.
func saysRole(name string) bool {
	return isAmong(name, agentNames, thingNames, otherKinds) && !strings.ContainsAny(name, "0123456789") ||
		slices.Contains(slices.Concat(weightNames, timeNames, attributeNames), Normal(name))
}

// entries are the first rows of a table of numbers.
type entries [][]float64

// entriesOf returns the columns from one index up to another, or nil unless all their cells are numbers. An
// empty or missing cell is 0, as on a diagonal or in half of a symmetric matrix.
func entriesOf(body [][]string, from, to int) (e entries) {
	const maxColumns = 1000
	for _, row := range body[:min(len(body), glimpseRows)] {
		numbers := make([]float64, min(to-from, maxColumns))
		for j := range min(len(row)-from, len(numbers)) {
			switch cell := row[from+j]; {
			case delimited.IsNumber(cell):
				numbers[j], _ = ParseDecimal(cell)
			case strings.EqualFold(cell, "true"):
				numbers[j] = 1
			case !IsMissingNumber(cell) && !strings.EqualFold(cell, "false"):
				return nil
			}
		}
		e = append(e, numbers)
	}
	return e
}

// isUniform reports whether all the columns hold one sort of number: three or more that are mostly fractions, or
// five or more of one size.
func (e entries) isUniform() bool {
	tops, fractional := make([]float64, len(e[0])), 0
	for j := range tops {
		fractions := 0
		for _, row := range e {
			if tops[j] = max(tops[j], row[j]); row[j] != math.Trunc(row[j]) {
				fractions++
			}
		}
		if 2*fractions > len(e) {
			fractional++
		}
	}
	return len(tops) >= 3 && fractional == len(tops) || len(tops) >= 5 && len(e) >= 3 && 2*slices.Min(tops) >= slices.Max(tops)
}

// isAdjacency reports whether the entries, from a table of that height, are more like a matrix than like edges.
func (e entries) isAdjacency(height int, headed bool) bool {
	width := len(e[0])
	if width < 2 {
		return false
	}
	zeros, zeroPairs, binary := 0, 0, true
	for _, row := range e {
		for _, x := range row {
			if binary = binary && (x == 0 || x == 1); x == 0 {
				zeros++
			}
		}
		if row[0] == 0 && row[1] == 0 {
			zeroPairs++
		}
	}
	if sparse := 3*zeros > width*len(e); width > 2 && (binary || sparse && (width > 3 && (height <= width+1 && height >= 4) || 5*zeroPairs > len(e))) {
		return true
	}
	if e.isUniform() {
		return true
	}
	if height != width {
		return false
	}
	hollow, symmetric, peaked := true, true, true
	for i, row := range e {
		hollow = hollow && row[i] == 0
		peaked = peaked && row[i] == slices.Max(row)
		for j := range i {
			symmetric = symmetric && row[j] == e[j][i]
		}
	}
	if width == 2 { // 0 1 above 1 0 is one edge either way
		return hollow && (headed || symmetric && !binary)
	}
	// Edges seldom have six columns of numbers, and then not six rows.
	return hollow || symmetric && (peaked || width > 3) || width >= 6
}

package layout

import (
	"slices"
	"strings"

	"github.com/netep/netep/internal/delimited"
)

// A firstRow is a verdict on a first row 0, 1, …, which is how pandas names columns, and how many an
// edge list starts.
type firstRow int8

const (
	likelyEdge firstRow = iota + 1
	doubtful
	likelyHeader
)

// isNumberedHeader reports whether a row 0, 1, … stands above a column with no such number in it, or
// lacks the column that numbers the rows.
func isNumberedHeader(row []string, body [][]string) bool {
	if len(body) > 1 && !slices.ContainsFunc(body, func(other []string) bool { return len(other) != len(row)+1 }) && isCounting(cells(body, 0), 0) {
		return true
	}
	for column := range row {
		below := cells(body, column)
		floats := !slices.ContainsFunc(below, isDigits) && (len(below) >= manyLabels || column < 2 && mostly(below, delimited.IsNumber))
		if floats || mostly(below, isWord) {
			return true
		}
	}
	return false
}

// hasNumberedHeader reports whether the first of the rows is pandas's header above whole numbers, and keeps any doubt.
func (t *Table) hasNumberedHeader(rows [][]string, hints Hints) bool {
	if !isCounting(rows[0], 0) {
		return false
	}
	switch verdict := judgeNumberedRow(rows, hints); {
	case t.Shape.Delimiter != delimited.Blanks:
		t.numbered = verdict
	case verdict == likelyHeader: // pandas is seldom asked for spaces
		t.numbered = doubtful
	}
	if t.numbered == likelyHeader {
		t.Notes = append(t.Notes, "The first row, which numbers the columns from 0, is taken for the header that pandas writes; if it is none, give --header no.")
	}
	return t.numbered == likelyHeader
}

// judgeNumberedRow judges rows that start with 0, 1, … and go on with whole numbers. An edge list starts
// so for a reason: it is sorted, or its vertices are numbered as they appear.
func judgeNumberedRow(rows [][]string, hints Hints) firstRow {
	body := Table{Rows: rows[1:]}
	sources, targets := wholeNumbers(body.Values(1)), wholeNumbers(body.Values(2))
	if len(rows[0]) < 2 || len(sources) == 0 || len(sources) != len(targets) {
		return likelyEdge
	}
	ends := tallied(slices.Concat(sources, targets))
	if hints.Vertices { // no vertex has two rows
		if slices.Contains(sources, 0) {
			return likelyHeader
		}
		return likelyEdge
	}
	spelled := make([]string, len(rows))
	for i, row := range rows {
		spelled[i] = strings.Join(row[:2], " ")
	}
	copies, many := tallied(spelled), len(sources) >= manyLabels
	onlyRepeat := copies["0 1"] == 2 && len(copies) == len(rows)-1
	apart := ends[0]+ends[1]+ends[2]+ends[3] == 0
	next, grows := 2.0, true
	for i := range sources {
		for _, id := range []float64{min(sources[i], targets[i]), max(sources[i], targets[i])} {
			grows = grows && id <= next
			next = max(next, id+1)
		}
	}
	switch {
	case many && (apart || onlyRepeat && (!grows || slices.IsSorted(sources))):
		return likelyHeader
	case apart, onlyRepeat && len(sources) >= 3, len(rows[0]) > 3, len(rows[0]) == 3 && len(sources) >= 5 && !slices.ContainsFunc(body.Values(3), isDigits):
		return doubtful
	case !many:
		return likelyEdge
	case !grows && !slices.IsSorted(sources) && !startsLow(sources, targets):
		return doubtful
	case ends[0] == 0 && len(ends) < len(sources): // the vertices may be numbered from 1, unless 0 is a tree's root
		return doubtful
	}
	return likelyEdge
}

// startsLow reports whether the first rows keep to the lowest numbers, as in a network that grew from a
// seed or was walked from vertex 0, and as shuffled rows do not.
func startsLow(sources, targets []float64) bool {
	const rows = 4
	for i := range rows {
		if min(sources[i], targets[i]) > float64(i+2) {
			return false
		}
	}
	return true
}

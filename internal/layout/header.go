package layout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/when"
)

// maxTitleRows is how far down a header may stand.
const maxTitleRows = 30

// findHeader returns the index of the first row of data, and whether the row before it is a header.
// Any rows before those are titles.
func findHeader(lines []*delimited.Line, hints Hints) (first int, header bool) {
	rows := make([][]string, len(lines))
	for i, line := range lines {
		rows[i] = line.Fields
	}
	if !hints.NoHeader {
		for i, row := range rows[:min(len(rows), maxTitleRows)] {
			if source, target := namedEnds(row, endNames); source > 0 && !recurs(rows[i+1:], row, source-1, target-1) || hints.namesAreIn(row) ||
				(&Table{Names: row}).IsSpectrum() {
				return i + 1, true
			}
			if len(row) > 1 && delimited.IsNumber(row[0]) && delimited.IsNumber(row[1]) {
				break
			}
		}
	}
	for first < min(len(rows)-1, maxTitleRows) && isTitle(lines, rows, first) {
		first++
	}
	if hints.NoHeader || first == len(rows) {
		return first, false
	}
	if hints.Header || isHeader(rows[first], rows[first+1:]) || hints.Vertices && namesIDs(rows[first], rows[first+1:]) {
		return first + 1, true
	}
	return first, false
}

// namesAreIn reports whether a row holds the names that the user gave for columns, if there are any.
func (h Hints) namesAreIn(row []string) bool {
	names := slices.DeleteFunc(append([]string{h.Weight, h.Time, h.Group}, h.Columns...), func(name string) bool {
		_, err := strconv.Atoi(name)
		return name == "" || name == None || err == nil
	})
	return len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool {
		return !slices.ContainsFunc(row, func(cell string) bool { return strings.EqualFold(cell, name) })
	})
}

// recurs reports whether a row's cell in one of these columns is also a cell of a different row.
func recurs(body [][]string, row []string, columns ...int) bool {
	return slices.ContainsFunc(body, func(other []string) bool {
		return !slices.Equal(other, row) && slices.ContainsFunc(columns, func(c int) bool {
			return c < len(row) && row[c] != "" && slices.Contains(other[:min(len(other), 3+c)], row[c])
		})
	})
}

func isWord(cell string) bool {
	return cell != "" && !IsMissing(cell) && !isMeasure(cell)
}

func isMeasure(cell string) bool { return delimited.IsNumber(cell) || when.IsDate(cell) }

// cells returns a column of the first rows of a body, which are enough to tell words from numbers.
func cells(body [][]string, column int) []string {
	return (&Table{Rows: body[:min(len(body), 200)]}).Values(column + 1)
}

// isTitle reports whether a row above the data is neither data nor its header.
func isTitle(lines []*delimited.Line, rows [][]string, i int) bool {
	row, body := rows[i], rows[i+1:]
	width := len(body[len(body)/2])
	switch {
	case !isWord(row[0]) || recurs(body, row, 0):
		return false
	case len(row) == 1 && width > 1:
		return true
	case len(row) != width && lines[i+1].Number > lines[i].Number+1 && row[0] != "" && len(row) != width-1:
		return true // set off by a blank line
	}
	// Words above numbers, with more words below them or in a shape that no header has.
	return mostly(cells(body[min(1, len(body)-1):], 0), isMeasure) && len(row) > 1 &&
		(len(body) > 1 && (isWord(body[0][0]) || body[0][0] == "") || len(row) > width+1 || len(row) < width-1 && !isWord(row[1]))
}

// isHeader reports whether a first row with none of the usual names is a header.
func isHeader(row []string, body [][]string) bool {
	if len(body) == 0 {
		return slices.ContainsFunc(row, func(cell string) bool { return slices.Contains(tallyNames, Normal(cell)) })
	}
	// pandas numbers columns from 0, and it and R leave the row names' column without a name.
	if row[0] == "" && len(row) > 2 && len(cells(body, 0)) == min(len(body), 200) {
		return isCounting(row[1:], 0) || isWord(row[1]) && !recurs(body, row, 1, 2)
	}
	if len(row) > 1 && isCounting(row, 0) {
		return mostly(cells(body, 0), isWord) && mostly(cells(body, 1), isWord) && !recurs(body, row, 0, 1)
	}
	leading := row[:min(len(row), 2)]
	if slices.ContainsFunc(leading, func(cell string) bool { return cell != "" && !isWord(cell) }) || recurs(body, row, 0, 1) {
		return false
	}
	// The header may lack the column of row names, so a word may stand above its left neighbour.
	shift := 0
	if len(body[0]) == len(row)+1 {
		shift = 1
	}
	for column, cell := range row {
		if isWord(cell) && (mostly(cells(body, column), isMeasure) || mostly(cells(body, column+shift), isMeasure)) {
			return true
		}
	}
	return namesKinds(leading, body)
}

// namesKinds reports whether the words in a first row name the text labels below them.
func namesKinds(leading []string, body [][]string) bool {
	labels := slices.Concat(cells(body, 0), cells(body, 1))
	if len(leading) == 2 {
		stem, paired := pairedStem(leading[0], leading[1])
		if paired && len(stem) > 1 && !slices.ContainsFunc(labels, func(l string) bool { return strings.HasPrefix(Normal(l), stem) }) {
			return true
		}
	}
	if !slices.ContainsFunc(leading, func(cell string) bool { return !isKind(cell) }) && !slices.ContainsFunc(labels, isKind) {
		return true
	}
	source, _ := namedEnds(leading, shortEndNames)
	if source > 0 && !slices.ContainsFunc(labels, func(l string) bool { return len(l) <= len(leading[0]) }) {
		return true
	}
	// Plain words above labels that all have something else in them, as addresses and codes do.
	isPlain := func(cell string) bool {
		return !strings.ContainsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' && r != ' ' }) &&
			strings.ContainsFunc(cell, unicode.IsLower)
	}
	return len(labels) >= 20 && !slices.ContainsFunc(labels, isPlain) && !slices.ContainsFunc(leading, func(c string) bool { return !isPlain(c) })
}

// namesIDs reports whether the first row of a table of vertices starts with a name for their ids.
func namesIDs(row []string, body [][]string) bool {
	return row[0] == "" || (isKind(row[0]) || Normal(row[0]) == "label") && !slices.ContainsFunc(cells(body, 0), isKind)
}

// IDColumn returns the column that holds the ids in a table of vertices: the first, unless it is a
// nameless one of row numbers, as pandas and R add.
func (t *Table) IDColumn() int {
	numbered := isCounting(t.Values(1), 0) || isCounting(t.Values(1), 1)
	if len(t.Names) > 2 && t.Names[0] == "" && numbered && isKind(t.Names[1]) && len(t.labels(2)) == len(t.Rows) {
		return 2
	}
	return 1
}

// isCounting reports whether the values are first, first+1, and so on.
func isCounting(values []string, first int) bool {
	for i, value := range values {
		if value != strconv.Itoa(first+i) {
			return false
		}
	}
	return true
}

// commentHeader returns the names in a comment that is a header, or nil.
func commentHeader(comment string, d delimited.Dialect, width int, hints Hints) []string {
	comment = strings.TrimLeft(comment, "#% \t")
	if label, rest, found := strings.Cut(comment, ": "); found && !strings.ContainsAny(label, " \t,;") {
		comment = rest // as in "Columns: source target"
	}
	names := d.SplitLine(comment)
	if len(names) != width {
		names = strings.FieldsFunc(comment, func(r rune) bool { return strings.ContainsRune(" \t,;|", r) })
	}
	if len(names) < 2 || len(names) > width || slices.ContainsFunc(names, delimited.IsNumber) {
		return nil
	}
	named := Table{Names: names}
	source, _ := namedEnds(names, slices.Concat(endNames, shortEndNames))
	if source > 0 || hints.namesAreIn(names) || named.IsSpectrum() ||
		len(names) == width && (hints.Header || len(named.Named("weight", "time", "timestamp")) > 0) {
		return names
	}
	return nil
}

// IsSpectrum reports whether the table has columns named degree and count, and none named as endpoints.
func (t *Table) IsSpectrum() bool {
	source, _ := namedEnds(t.Names, slices.Concat(endNames, shortEndNames))
	return len(t.Named("degree")) == 1 && len(t.Named("count")) == 1 && source == 0
}

// doubtFirstRow looks at a first row that was taken as an edge, though its labels are in no other row.
// If hardly any other row is like that it may well be a header, and is refused. Else it gets a note.
func (t *Table) doubtFirstRow(plan *Plan, hints Hints) error {
	if t.Names != nil || hints.NoHeader || t.Generated || plan.Numeric || len(t.Rows) < 10 {
		return nil
	}
	first, source, target := t.Rows[0], plan.Source.Number-1, plan.Target.Number-1
	if max(source, target) >= len(first) || !isWord(first[source]) || recurs(t.Rows[1:], first, source, target) {
		return nil
	}
	uses, alone := map[string]int{}, 0
	for _, label := range slices.Concat(t.Values(source+1), t.Values(target+1)) {
		uses[label]++
	}
	for _, row := range t.Rows {
		if max(source, target) < len(row) && uses[row[source]] == 1 && uses[row[target]] == 1 {
			alone++
		}
	}
	labels := fmt.Sprintf("%.40q and %.40q", first[source], first[target])
	if !strings.ContainsFunc(first[source]+first[target], unicode.IsDigit) && 100*alone <= len(t.Rows) {
		return fmt.Errorf("%s, in the first row, are in no other and could be a header: give --header yes or --header no", labels)
	}
	plan.Notes = append(plan.Notes, fmt.Sprintf("The first row, with %s, is counted as an edge; if it is a header, give --header yes.", labels))
	return nil
}

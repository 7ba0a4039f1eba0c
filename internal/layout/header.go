package layout

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/netep/netep/internal/delimited"
)

// maxTitleRows is how far down a header may stand.
const maxTitleRows = 30

// findHeader returns the index of the first row of data, and whether the row before it is a header.
// Any rows before those are titles.
func findHeader(lines []*delimited.Line, hints Hints) (first int, header bool) {
	rows := fieldsOf(lines)
	for i, row := range rows[:min(len(rows), maxTitleRows)] {
		if hints.NoHeader || len(row) > 1 && delimited.IsNumber(row[0]) && delimited.IsNumber(row[1]) && !hints.namesAreIn(row) {
			break
		}
		if hints.namesAreIn(row) || hasUsualNames(row, rows[i+1:]) {
			return i + 1, true
		}
	}
	for first < min(len(rows)-1, maxTitleRows) && isTitle(lines, rows, first) {
		first++
	}
	if hints.NoHeader || first == len(rows) {
		return first, false
	}
	// SQL shells draw a rule below the header.
	if hints.Header || lines[first].Ruled && first+1 < len(rows) || isHeader(rows[first], rows[first+1:]) || hints.Vertices && namesIDs(rows[first], rows[first+1:]) {
		return first + 1, true
	}
	return first, false
}

// hasUsualNames reports whether a row names the columns of an edge list or a spectrum, in words that are
// not labels too.
func hasUsualNames(row []string, body [][]string) bool {
	if source, target := namedEnds(row, endNames); source > 0 {
		return !recurs(body, row, source-1, target-1)
	}
	return (&Table{Names: row}).IsSpectrum()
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

// isTitle reports whether a row above the data is neither data nor its header.
func isTitle(lines []*delimited.Line, rows [][]string, i int) bool {
	row, body := rows[i], rows[i+1:]
	width := len(body[len(body)/2])
	switch {
	case !isWord(row[0]) || recurs(body, row, 0):
		return false
	case len(row) == 1 && width > 1:
		return true
	case lines[i+1].Number > lines[i].Number+1 && len(row) != width && len(row) != width-1:
		return true // set off by a blank line, in a shape that no header has
	case len(row) == 1 || !mostly(cells(body[min(1, len(body)-1):], 0), isMeasure):
		return false
	}
	// Words above numbers are a title if more words follow, or if they are too many or too few for a header.
	headerFollows := len(body) > 1 && (isWord(body[0][0]) || body[0][0] == "")
	return headerFollows || len(row) > width+1 || len(row) < width-1 && !isWord(row[1])
}

// isHeader reports whether a first row with none of the usual names is a header.
func isHeader(row []string, body [][]string) bool {
	if len(body) == 0 {
		return slices.ContainsFunc(row, func(cell string) bool { return slices.Contains(tallyNames, Normal(cell)) })
	}
	// pandas numbers columns from 0, and it and R leave the row names' column without a name.
	if len(row) == 2 && row[0] == "" && row[1] == "0" {
		return true
	}
	if row[0] == "" && len(row) > 2 && len(cells(body, 0)) == min(len(body), glimpseRows) {
		return isCounting(row[1:], 0) || isWord(row[1]) && !recurs(body, row, 1, 2)
	}
	if len(row) > 1 && isCounting(row, 0) {
		return isNumberedHeader(row, body)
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

// namesKinds reports whether the words in a first row name the text labels below them, by being of a
// sort that none of those is.
func namesKinds(leading []string, body [][]string) bool {
	labels := slices.Concat(cells(body, 0), cells(body, 1))
	setsApart := func(test func(string) bool) bool {
		return !slices.ContainsFunc(leading, func(cell string) bool { return !test(cell) }) && !slices.ContainsFunc(labels, test)
	}
	if len(leading) == 2 { // as in hero1, hero2 or a, b
		stem, paired := pairedStem(leading[0], leading[1])
		hasStem := func(cell string) bool {
			ending, found := strings.CutPrefix(Normal(cell), stem)
			return found && (len(ending) <= 1 || isDigits(ending) || stem != "" && len(ending) <= 2)
		}
		if paired && setsApart(hasStem) && (len(stem) > 1 || len(labels) >= 4) {
			return true
		}
	}
	if source, _ := namedEnds(leading, shortEndNames); source > 0 && setsApart(func(cell string) bool { return len(cell) <= len(leading[0]) }) {
		return true
	}
	isLowerCase := func(cell string) bool { return isPlain(cell) && cell == strings.ToLower(cell) }
	return setsApart(isKind) || len(labels) >= 6 && setsApart(isLowerCase) || len(labels) >= manyLabels && setsApart(isPlain)
}

// isPlain reports whether a cell is ordinary words, and no address or code.
func isPlain(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsLower) &&
		!strings.ContainsFunc(cell, func(r rune) bool { return !unicode.IsLetter(r) && r != '_' && r != ' ' })
}

// namesIDs reports whether the first row of a table of vertices starts with a name for their ids.
func namesIDs(row []string, body [][]string) bool {
	return row[0] == "" || (isKind(row[0]) || Normal(row[0]) == "label") && !slices.ContainsFunc(cells(body, 0), isKind)
}

// IDColumn returns the column that holds the ids in a table of vertices. It is the first that is not empty, unless
// that is a nameless one of row numbers, as pandas and R add, or cannot hold ids while another is named for them.
func (t *Table) IDColumn() int {
	first := 1
	for first < t.Width() && t.column(first).Name == "" && len(t.Values(first)) == 0 {
		first++
	}
	var named []int
	for i, name := range t.Names {
		if i >= first && isKind(name) && len(labelSet(t.Values(i+1))) == len(t.Rows) {
			named = append(named, i+1)
		}
	}
	values := t.Values(first)
	numbered := t.column(first).Name == "" && (isCounting(values, 0) || isCounting(values, 1))
	switch {
	case len(named) > 0 && named[0] == first+1 && len(t.Names) > first+1 && numbered:
		return named[0]
	case len(named) == 1 && (2*len(labelSet(values)) <= len(values) || t.isAttribute(first) || t.isMeasurement(first)):
		return named[0]
	}
	return first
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
	likely := hints.Header || len(named.Named("weight", "time", "timestamp")) > 0 || namesVertices(names[0], names[1])
	if source > 0 || hints.namesAreIn(names) || named.IsSpectrum() || len(names) == width && likely {
		return names
	}
	return nil
}

// IsSpectrum reports whether the table has columns named degree and count, and none named as endpoints.
func (t *Table) IsSpectrum() bool {
	source, _ := namedEnds(t.Names, slices.Concat(endNames, shortEndNames))
	return len(t.Named("degree")) == 1 && len(t.Named("count")) == 1 && source == 0
}

package layout

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/when"
)

// ReadText returns the table at the start of delimited text, with up to that many rows.
func ReadText(head *delimited.Head, hints Hints, rows int) (*Table, error) {
	if err := head.Extend(rows + maxTitleRows); err != nil {
		return nil, err
	}
	t := &Table{Line: 1}
	if err := t.readBanner(head.Lines(delimited.Dialect{Delimiter: delimited.Whole}, maxTitleRows), &hints); err != nil {
		return nil, err
	}
	t.Shape.Dialect = dialect(head, hints)
	lines := head.Lines(t.Shape.Dialect, rows+maxTitleRows)
	if t.Keyed = hasDictionaries(lines); t.Keyed {
		t.Shape.Rest = 3
		lines = head.Lines(t.Shape.Dialect, rows+maxTitleRows)
		hints.NoHeader = true
	}
	if slices.ContainsFunc(lines[:min(len(lines), 2)], func(l delimited.Line) bool { return strings.HasPrefix(l.Text, "┌─") }) {
		return nil, errors.New("the table is drawn in a box, which may hide rows: export it as CSV, as duckdb -csv does")
	}
	t.Shape.Framed = slices.ContainsFunc(lines[:min(len(lines), 3)], func(l delimited.Line) bool { return l.Frame }) || t.Shape.Delimiter == '|'

	body := t.readHeader(lines, hints)
	t.measure(body, hints)
	t.Rows = make([][]string, 0, len(lines))
	for i := range lines {
		if line := &lines[i]; line.Start >= t.Start && t.Shape.Admits(line) && len(t.Rows) < rows {
			t.Rows = append(t.Rows, line.Fields)
		}
	}
	if t.Keyed {
		t.expandDictionaries()
	}
	t.readGenerator()
	return t, nil
}

func dialect(head *delimited.Head, hints Hints) delimited.Dialect {
	if hints.Delimiter != 0 {
		return head.With(hints.Delimiter)
	}
	d := head.Detect()
	if hints.Vertices && d.Delimiter == delimited.Blanks {
		// Below a header of one word, such as person, the spaces are inside the names.
		if top := head.Lines(d, 1); len(top) == 1 && len(top[0].Fields) == 1 && isKind(top[0].Fields[0]) {
			return head.With(delimited.Whole)
		}
	}
	return d
}

// readHeader finds the titles and the header, and returns the lines below them that are surely data.
func (t *Table) readHeader(lines []delimited.Line, hints Hints) []*delimited.Line {
	pick := func(keep func(*delimited.Line) bool) (picked []*delimited.Line) {
		for i := range lines {
			if lines[i].Fields != nil && keep(&lines[i]) {
				picked = append(picked, &lines[i])
			}
		}
		return picked
	}
	body := pick(func(l *delimited.Line) bool { return !l.Marked })
	// Every row may start with a hashtag, below a header or none.
	if len(body) == 1 && isWord(body[0].Fields[0]) {
		if hasUsualNames(body[0].Fields, nil) || isKind(body[0].Fields[0]) {
			body = pick(func(l *delimited.Line) bool { return l.Start >= body[0].Start })
		}
	} else if tags := pick(func(l *delimited.Line) bool { return l.Marked }); len(body) == 0 && len(tags) > 1 {
		body = tags
	}
	if len(body) == 0 || hints.Bare || t.Generated || t.konect != "" {
		return body
	}

	var commented *delimited.Line
	var names []string
	for i := range lines {
		if line := &lines[i]; line.Start < body[0].Start && line.Marked && strings.Trim(line.Text, "#% \t-=") != "" {
			commented = line
		}
	}
	if commented != nil && !hints.NoHeader {
		names = commentHeader(commented.Text, t.Shape.Dialect, body[len(body)/2].Width, hints)
		hints.Header = hints.Header && names == nil
	}
	first, hasHeader := findHeader(body, hints)
	// pandas writes no comment above its header.
	if !hasHeader && !hints.NoHeader && first == 0 && body[0].Start == lines[0].Start && t.hasNumberedHeader(fieldsOf(body), hints) {
		first, hasHeader = 1, true
	}
	titles := first
	switch {
	case hasHeader:
		titles--
		if t.Names = body[titles].Fields; !couldBeRow(t.Names, fieldsOf(body[first:])) {
			t.Shape.Header, t.Shape.HeaderLine = t.Names, body[titles].Text
		}
	case names != nil:
		t.Names, t.Shape.HeaderLine = names, commented.Text
	}
	if first > 0 {
		last := body[first-1]
		t.Start, t.Line = last.Next, last.Number+1+int64(strings.Count(strings.Join(last.Fields, ""), "\n"))
	}
	if titles > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("The text up to line %d is skipped as a title.", body[titles-1].Number))
	}
	body = body[first:]
	if hasHeader && lacksRowNames(t.Names, body, t.Shape.Dialect) {
		t.Names = append([]string{""}, t.Names...)
	}
	return body
}

func fieldsOf(lines []*delimited.Line) [][]string {
	rows := make([][]string, len(lines))
	for i, line := range lines {
		rows[i] = line.Fields
	}
	return rows
}

// couldBeRow reports whether a later line that is spelled as the header would be data, and not the header
// of a joined shard: 0,1 above numbers, a,b above letters, or one word above words.
func couldBeRow(header []string, body [][]string) bool {
	if len(header) == 1 {
		return !mostly(cells(body, 0), isMeasure)
	}
	if !slices.ContainsFunc(header, func(name string) bool { return !delimited.IsNumber(name) }) {
		return mostly(cells(body, 0), isMeasure)
	}
	glimpse := body[:min(len(body), glimpseRows)]
	return recurs(glimpse, header, 0) && recurs(glimpse, header, 1)
}

// lacksRowNames reports whether the rows have one more field than the header, and it is a first one
// that never repeats, as R's write.table writes it.
func lacksRowNames(names []string, body []*delimited.Line, d delimited.Dialect) bool {
	seen := map[string]bool{}
	for _, line := range body {
		if slices.Equal(line.Fields, names) {
			break
		}
		width := len(line.Fields)
		for i := 1; i < len(line.Fields) && d.Delimiter == delimited.Blanks; i++ {
			if isClock(line.Fields[i]) && when.IsDate(line.Fields[i-1]) {
				width-- // a date and its time of day have one name
			}
		}
		if width != len(names)+1 || seen[line.Fields[0]] {
			return false
		}
		seen[line.Fields[0]] = true
	}
	return len(seen) > 0
}

// measure sets what tells the table's rows from other lines. Where nearly all rows have one width,
// any other is a fault: a field is missing, or a label holds the delimiter.
func (t *Table) measure(body []*delimited.Line, hints Hints) {
	widths, usual := map[int]int{}, 0
	rows := fieldsOf(body)
	for _, line := range body {
		if widths[line.Width]++; widths[line.Width] > widths[usual] {
			usual = line.Width
		}
	}
	odd, lastIsEmpty := 0, false
	for _, line := range body {
		if line.Width < usual && line.Width > 1 || len(line.Fields) > usual {
			odd++
		}
		lastIsEmpty = lastIsEmpty || len(line.Fields) < usual && line.Width >= usual
	}
	blanks := t.Shape.Delimiter == delimited.Blanks
	t.ragged = 20*odd > len(body) && (odd > 1 || len(body) < 5)
	switch {
	case t.Hyperedges || usual < 2:
	case t.Keyed || t.konect != "" || hints.Columns != nil && (odd > 0 || blanks):
		t.Shape.MinWidth = 2
	case t.ragged:
		t.Shape.MinWidth = 2
		if t.Names != nil && !mostly(cells(rows, 1), isMeasure) {
			t.Shape.MaxWidth = len(t.Names)
		}
	default:
		t.Shape.MinWidth, t.Shape.MaxWidth = usual, max(usual, len(t.Names))
		if !blanks && (lastIsEmpty || !mostly(cells(rows, usual-1), isMeasure)) {
			t.Shape.MinWidth = 2 // spreadsheets may leave out empty cells at the end of a row
		}
	}
	t.Shape.Tags = len(body) > 0 && !mostly(cells(rows, 0), isMeasure)
	for column := range min(usual, 16) {
		if mostly(cells(rows, column), delimited.IsNumber) {
			t.Shape.Numeric = append(t.Shape.Numeric, column)
		}
	}
}

package show

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// lineWidth is where prose wraps. It is fixed, so that output is the same on a terminal and in a file.
const lineWidth = 92

// Safe escapes the control characters and invalid bytes in text from a file or a command line,
// so that it stays on one line and cannot steer a terminal.
func Safe(text string) string {
	var safe strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			safe.WriteString(strings.Trim(strconv.QuoteToASCII(text[:size]), `"`))
		} else {
			safe.WriteString(text[:size])
		}
		text = text[size:]
	}
	return safe.String()
}

// Cell returns users' text as a cell for encoding/csv to write. Where a spreadsheet would run the
// text as a formula, an apostrophe goes before it. Numbers, such as -5, stay as they are.
func Cell(text string) string {
	start := strings.TrimLeftFunc(text, unicode.IsSpace)
	if start == "" || !strings.Contains("=+-@", start[:1]) {
		return text
	}
	if _, err := strconv.ParseFloat(text, 64); err == nil && strings.Trim(text, "+-.0123456789eE") == "" {
		return text
	}
	return "'" + text
}

// Facts are labelled lines, which print with their texts aligned, wrapped and made [Safe].
type Facts []Fact

// A Fact is one labelled line. An empty label continues the fact above.
type Fact struct{ Label, Text string }

// Add appends a fact, formatted as by fmt.Sprintf.
func (f *Facts) Add(label, format string, args ...any) {
	*f = append(*f, Fact{label, fmt.Sprintf(format, args...)})
}

// AddAll appends several lines, if there are any, under one label.
func (f *Facts) AddAll(label string, lines []string) {
	for _, line := range lines {
		*f = append(*f, Fact{label, line})
		label = ""
	}
}

// Print writes the facts.
func (f Facts) Print(w io.Writer) {
	margin := 0
	for _, fact := range f {
		margin = max(margin, width(Safe(fact.Label))+2)
	}
	for _, fact := range f {
		label := Safe(fact.Label)
		for _, line := range wrap(Safe(fact.Text), max(lineWidth-margin, lineWidth/2)) {
			fmt.Fprintln(w, strings.TrimRight(label+padding(label, margin)+line, " "))
			label = ""
		}
	}
}

// Paragraph writes text wrapped and made [Safe].
func Paragraph(w io.Writer, text string) {
	for _, line := range wrap(Safe(text), lineWidth) {
		fmt.Fprintln(w, line)
	}
}

// Table writes rows under a header, aligned and made [Safe]. Columns of numbers align to the right.
// The last cell of a row that is shorter than the header runs on across the remaining columns.
func Table(w io.Writer, header []string, rows [][]string) {
	rows = append([][]string{header}, rows...)
	runsOn := func(row []string, column int) bool { return len(row) < len(header) && column == len(row)-1 }
	widths, wordy := make([]int, len(header)), make([]bool, len(header))
	for r, row := range rows {
		for i, cell := range row {
			if !runsOn(row, i) {
				widths[i] = max(widths[i], width(Safe(cell)))
				wordy[i] = wordy[i] || r > 0 && !isNumber(cell)
			}
		}
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cell = Safe(cell)
			if wordy[i] || runsOn(row, i) {
				cells[i] = cell + padding(cell, widths[i])
			} else {
				cells[i] = padding(cell, widths[i]) + cell
			}
		}
		fmt.Fprintln(w, strings.TrimRight(strings.Join(cells, "  "), " "))
	}
}

func isNumber(cell string) bool {
	_, err := strconv.ParseFloat(strings.ReplaceAll(strings.Trim(cell, "<% "), ",", ""), 64)
	return err == nil || cell == "" || cell == "-"
}

// width takes Greek letters as narrow whatever the locale, so that output does not depend on it.
func width(text string) int { return new(runewidth.Condition).StringWidth(text) }

func padding(text string, to int) string { return strings.Repeat(" ", max(0, to-width(text))) }

func wrap(text string, limit int) []string {
	lines := []string{""}
	for i, word := range strings.Split(text, " ") {
		switch last := &lines[len(lines)-1]; {
		case i == 0:
			*last = word
		case width(*last)+1+width(word) > limit:
			lines = append(lines, word)
		default:
			*last += " " + word
		}
	}
	return lines
}

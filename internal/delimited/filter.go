package delimited

import (
	"bytes"
	"regexp"
	"slices"
	"sync"

	"github.com/netep/netep/internal/word"
)

// A Shape is what the rows of a table have in common. It tells rows from the lines between them.
type Shape struct {
	Dialect
	// MinWidth and MaxWidth bound the number of fields in a row. MaxWidth 0 is no bound.
	MinWidth, MaxWidth int
	// Header is the header's fields. A row that repeats them is skipped.
	Header []string
	// HeaderLine is the header as the file spells it.
	HeaderLine string
	// Tags says that a row may start with # or %, as a hashtag does.
	Tags bool
	// Numeric lists the columns, from 0, that hold numbers in a row that starts with a tag.
	Numeric []int
	// Framed says that the table is drawn with rules and ends with a count, as SQL shells print it.
	Framed bool
}

var byteOrderMark = []byte("\xef\xbb\xbf")

// frameLine matches the rules and the closing line that psql, mysql, sqlite3 and Spark print.
var frameLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(?:[-+|=:,;\s]*[-=]{3}[-+|=:,;\s]*|\(\d+ rows?(?: affected)?\)|\d+ rows? in set.*)\s*$`)
})

// IsFrame reports whether a line is part of the frame around a table that a SQL shell printed.
func IsFrame(line []byte) bool {
	line = bytes.Trim(line, " ")
	return len(line) > 2 && (bytes.ContainsAny(line[:1], "-+=(") || line[0] == '|' && bytes.Contains(line, []byte("---")) ||
		bytes.Contains(line, []byte(" in set"))) && frameLine().Match(line)
}

// marker reports whether a line starts with # or %, and if so whether a word follows at once.
func (d Dialect) marker(line []byte) (marked, tag bool) {
	for len(line) > 0 && d.isPad(line[0]) {
		line = line[1:]
	}
	if len(line) == 0 || line[0] != '#' && line[0] != '%' || isSpreadsheetError(line) {
		return false, false
	}
	if len(line) == 1 {
		return true, false
	}
	c := line[1]
	return true, c >= 0x80 || c == '_' || c-'0' < 10 || (c|0x20)-'a' < 26
}

// isSpreadsheetError reports whether a line starts with a failed formula, which is a cell and no comment.
func isSpreadsheetError(line []byte) bool {
	return len(line) > 3 && line[0] == '#' && line[1]-'A' < 26 && slices.ContainsFunc(SpreadsheetErrors, func(text string) bool {
		return bytes.HasPrefix(line, []byte(text))
	})
}

// SpreadsheetErrors are what a spreadsheet shows for a formula that failed.
var SpreadsheetErrors = []string{"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"}

// Next splits the line at p into row, and reports whether it is data: not blank, a comment, part of
// a frame or a repeat of the header. Either way, row.Next is set.
func (s *Shape) Next(text []byte, p uint32, row *Row) bool {
	if bytes.HasPrefix(text[p:], byteOrderMark) {
		p += uint32(len(byteOrderMark)) // files were joined
	}
	marked, tag := s.marker(text[p:])
	if marked || s.Framed {
		end := lineEnd(text, p)
		if marked && (!tag || !s.Tags) || s.Framed && IsFrame(text[p:end]) || string(text[p:end]) == s.HeaderLine {
			row.Next = afterLine(text, end)
			return false
		}
	}
	s.Split(text, p, row)
	if marked && (row.Err != nil || !s.fits(row.Width, len(row.Fields), func(i int) string { return string(row.Fields[i].In(text)) })) {
		row.Next = afterLine(text, lineEnd(text, p))
		return false
	}
	isHeader := slices.EqualFunc(row.Fields, s.Header, func(field word.Span, name string) bool { return string(field.In(text)) == name })
	return len(row.Fields) > 0 && !isHeader
}

// Admits is [Shape.Next]'s answer for a line of a head.
func (s *Shape) Admits(line *Line) bool {
	if line.Fields == nil || slices.Equal(line.Fields, s.Header) || line.Text == s.HeaderLine {
		return false
	}
	return !line.Marked || s.Tags && line.Err == nil && s.fits(line.Width, len(line.Fields), func(i int) string { return line.Fields[i] })
}

// fits reports whether a line that may be a comment reads as a row like the others.
func (s *Shape) fits(width, filled int, field func(i int) string) bool {
	if width < s.MinWidth || s.MaxWidth > 0 && filled > s.MaxWidth {
		return false
	}
	return !slices.ContainsFunc(s.Numeric, func(i int) bool { return i < filled && field(i) != "" && !IsNumber(field(i)) })
}

// IsNumber reports whether a field is a decimal number, with a point or a comma.
func IsNumber(field string) bool {
	digits, marks := 0, 0
	for i := range len(field) {
		switch c := field[i]; {
		case c-'0' < 10:
			digits++
		case c == '.' || c == ',':
			marks++
		case (c == '-' || c == '+') && (i == 0 || field[i-1]|0x20 == 'e'):
		case c|0x20 == 'e' && digits > 0:
			digits = 0
		default:
			return false
		}
	}
	return digits > 0 && marks <= 1
}

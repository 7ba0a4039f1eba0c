// Package delimited splits text into rows and fields, as CSV and its relatives spell them. It knows
// nothing of what the columns mean.
package delimited

import (
	"bytes"
	"errors"

	"github.com/netep/netep/internal/word"
)

// Delimiters with a meaning of their own.
const (
	// Blanks separates fields by any run of spaces and tabs.
	Blanks = ' '
	// Whole takes each line as one field.
	Whole = '\n'
)

// A Dialect is one way to spell rows. In all of them a row ends at LF, CRLF or CR, spaces around a
// field are not part of it, and a field may stand in double quotes, with "" for a quote inside.
type Dialect struct {
	Delimiter byte
	// Multiline lets a quoted field run across lines. Without it, a quote that is not closed on its
	// line is an ordinary character.
	Multiline bool
	// Rest, if above 0, is the column, from 1, that takes the rest of the line, delimiters and all.
	Rest int
}

// A Row is the result of [Dialect.Split].
type Row struct {
	Fields []word.Span // without empty fields at the end
	Width  int         // the number of fields with them
	Text   word.Span   // the whole row, without its line end
	Next   uint32      // where the next row starts
	Err    error
	// doubled lists the fields that hold "" for a quote.
	doubled []int
	// unfinished says that the text ends inside a quoted field.
	unfinished bool
}

// ErrOpenQuote reports a quoted field with no end.
var ErrOpenQuote = errors.New("a quote opens a field and is never closed")

func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// isPad reports whether c may surround a field without being part of it.
func (d Dialect) isPad(c byte) bool { return c == ' ' || c == '\t' && d.Delimiter != '\t' }

func (d Dialect) endsField(c byte) bool {
	return c == d.Delimiter || isLineEnd(c) || c == '\t' && d.Delimiter == Blanks
}

func (d Dialect) trim(text []byte, s word.Span) word.Span {
	for s.Start < s.End && d.isPad(text[s.Start]) {
		s.Start++
	}
	for s.Start < s.End && d.isPad(text[s.End-1]) {
		s.End--
	}
	return s
}

// lineEnd returns where the line that holds p ends.
func lineEnd(text []byte, p uint32) uint32 {
	for !isLineEnd(text[p]) {
		p++
	}
	return p
}

// afterLine returns where the next line starts, given where one ends.
func afterLine(text []byte, end uint32) uint32 {
	if text[end] == '\r' && int(end)+1 < len(text) && text[end+1] == '\n' {
		return end + 2
	}
	return end + 1
}

// Split reads the row that starts at p into row, whose slices it reuses. The text must end with a
// line end. Split defines the dialect; the [Scanner] only takes short cuts to the same result.
func (d Dialect) Split(text []byte, p uint32, row *Row) {
	*row = Row{Fields: row.Fields[:0], doubled: row.doubled[:0], Text: word.Span{Start: p}}
	for {
		for d.isPad(text[p]) {
			p++
		}
		if d.Delimiter == Blanks && isLineEnd(text[p]) {
			break
		}
		var field word.Span
		field, p = d.field(text, p, row)
		row.Fields = append(row.Fields, d.trim(text, field))
		if isLineEnd(text[p]) {
			break
		}
		p++
	}
	row.Width = len(row.Fields)
	for len(row.Fields) > 0 && row.Fields[len(row.Fields)-1].Len() == 0 {
		row.Fields = row.Fields[:len(row.Fields)-1]
	}
	row.Text.End, row.Next = p, afterLine(text, p)
}

// field reads the field that starts at p, and returns it with the position of the byte that ends it.
func (d Dialect) field(text []byte, p uint32, row *Row) (word.Span, uint32) {
	start := p
	if len(row.Fields)+1 == d.Rest {
		p = lineEnd(text, p)
		return word.Span{Start: start, End: p}, p
	}
	if text[p] == '"' {
		closing, doubled, closed := d.closingQuote(text, p)
		switch {
		case closed:
			p = closing + 1
			for d.Delimiter != Blanks && d.isPad(text[p]) {
				p++
			}
			if d.endsField(text[p]) {
				if doubled {
					row.doubled = append(row.doubled, len(row.Fields))
				}
				return word.Span{Start: start + 1, End: closing}, p
			}
			// As in "Weird Al" Yankovic, the quotes are part of the text, unless they swallowed rows.
			if bytes.ContainsAny(text[start:closing], "\r\n") {
				row.Err = ErrOpenQuote
				p = lineEnd(text, start)
			}
		case d.Multiline:
			row.Err, row.unfinished = ErrOpenQuote, true
		}
	}
	for !d.endsField(text[p]) {
		p++
	}
	return word.Span{Start: start, End: p}, p
}

func (d Dialect) closingQuote(text []byte, open uint32) (closing uint32, doubled, closed bool) {
	for p := open + 1; int(p) < len(text); p++ {
		switch {
		case isLineEnd(text[p]) && !d.Multiline:
			return 0, false, false
		case text[p] != '"':
		case int(p)+1 < len(text) && text[p+1] == '"':
			doubled = true
			p++
		default:
			return p, doubled, true
		}
	}
	return 0, false, false
}

// Unescape turns each "" in the row's quoted fields into one quote, in the text itself.
func (row *Row) Unescape(text []byte) {
	for _, i := range row.doubled {
		field := &row.Fields[i]
		end := field.Start
		for p := field.Start; p < field.End; p, end = p+1, end+1 {
			if text[end] = text[p]; text[p] == '"' {
				p++
			}
		}
		for p := end; p < field.End; p++ {
			text[p] = ' '
		}
		field.End = end
	}
	row.doubled = row.doubled[:0]
}

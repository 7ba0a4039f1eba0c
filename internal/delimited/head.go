package delimited

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/netep/netep/internal/word"
)

// maxHeadBytes bounds a head whose lines are long. A single row may still be longer.
const maxHeadBytes = 8 << 20

// A Head is the start of a stream, read in order to decide its layout.
type Head struct {
	text  []byte // whole lines
	read  []byte // all that was read
	rest  io.Reader
	ended bool
}

// NewHead returns the head of a stream, still empty.
func NewHead(r io.Reader) *Head { return &Head{rest: r} }

// Extend reads on until the head has that many lines that are not comments, or the stream ends.
func (h *Head) Extend(lines int) error {
	for !h.ended && h.dataLines(lines) < lines && (len(h.read) < maxHeadBytes || len(h.text) == 0) {
		if len(h.read) > MaxRowBytes {
			return &LineError{1, errLongRow}
		}
		var err error
		h.read, err = fill(h.rest, h.read, min(max(32<<10, 2*len(h.read)), MaxRowBytes+2))
		if h.ended = errors.Is(err, io.EOF); err != nil && !h.ended {
			return err
		}
		if isBinary(h.read[:min(len(h.read), 4<<10)]) {
			return errors.New("the file is binary, not text, and in no format that netep knows")
		}
		if h.text = h.read[:(Dialect{}).lastRowEnd(h.read)]; h.ended && len(h.read) > 0 {
			h.text = append(h.read, '\n')
		}
	}
	return nil
}

func (h *Head) dataLines(enough int) (count int) {
	for p := uint32(0); int(p) < len(h.text) && count < enough; {
		end := lineEnd(h.text, p)
		if marked, tag := (Dialect{}).marker(h.text[p:end]); end > p && (!marked || tag) {
			count++
		}
		p = afterLine(h.text, end)
	}
	return count
}

// isBinary reports whether text has a zero byte, or more control characters than text ever has.
func isBinary(text []byte) bool {
	controls := 0
	for _, c := range text {
		if c < ' ' && (c < '\t' || c > '\r') {
			controls++
		}
	}
	return bytes.IndexByte(text, 0) >= 0 || controls > max(1, len(text)/20)
}

// From returns the stream from a position in the head to its end.
func (h *Head) From(p int) io.Reader {
	head := bytes.NewReader(h.read[min(p, len(h.read)):])
	if h.ended {
		return head
	}
	return io.MultiReader(head, h.rest)
}

// A Line is one row of a head, or one comment.
type Line struct {
	Fields []string // nil in a plain comment; without empty fields at the end
	Width  int      // with them
	Text   string
	Number int64
	Start  int
	Next   int
	// Marked says that the line starts with # or %. It has fields only if a word follows at once.
	Marked bool
	// Frame says that the line is part of the frame around a table, and Ruled that such a line follows it.
	Frame, Ruled bool
	Err          error
}

// Lines splits the head, up to a number of rows. Blank rows are left out.
func (h *Head) Lines(d Dialect, limit int) []Line {
	var row Row
	var fields []string
	lines, text, number := make([]Line, 0, min(limit+8, len(h.text)/4)), string(h.text), int64(1)
	for p := uint32(0); int(p) < len(text) && limit > 0; p = row.Next {
		start := p
		if strings.HasPrefix(text[p:], string(byteOrderMark)) {
			p += uint32(len(byteOrderMark))
		}
		end := lineEnd(h.text, p)
		line := Line{Text: text[p:end], Number: number, Start: int(start), Frame: IsFrame(h.text[p:end])}
		var tag bool
		line.Marked, tag = d.marker(h.text[p:end])
		row.Fields, row.Next, row.Err = row.Fields[:0], afterLine(h.text, end), nil
		if single := (Dialect{Delimiter: d.Delimiter, Rest: d.Rest}); tag {
			single.Split(h.text, p, &row)
		} else if !line.Marked && !line.Frame {
			d.Split(h.text, p, &row)
		}
		if row.unfinished && !h.ended && len(h.text)-int(p) < 64<<10 {
			break // the head ends inside a quoted field
		}
		row.unfinished = false
		number += int64(max(strings.Count(text[end:row.Next], "\n"), strings.Count(text[end:row.Next], "\r")))
		if len(row.Fields) > 0 {
			first := len(fields)
			fields = row.appendStrings(fields, text)
			line.Fields, line.Width = slices.Clip(fields[first:]), row.Width
			limit--
		}
		if line.Frame && len(lines) > 0 && strings.Contains(line.Text, "---") {
			lines[len(lines)-1].Ruled = true
		}
		if line.Next, line.Err = int(row.Next), row.Err; line.Fields != nil || line.Marked || line.Frame {
			lines = append(lines, line)
		}
	}
	return lines
}

func (row *Row) appendStrings(fields []string, text string) []string {
	first := len(fields)
	for _, field := range row.Fields {
		fields = append(fields, text[field.Start:field.End])
	}
	for _, i := range row.doubled {
		fields[first+i] = strings.ReplaceAll(fields[first+i], `""`, `"`)
	}
	return fields
}

// Strings returns the row's fields.
func (row *Row) Strings(text []byte) []string {
	row.Unescape(text)
	fields := make([]string, len(row.Fields))
	for i, field := range row.Fields {
		fields[i] = string(field.In(text))
	}
	return fields
}

// SplitLine returns the fields of one line.
func (d Dialect) SplitLine(line string) []string {
	var row Row
	text := append(append(make([]byte, 0, len(line)+1+word.Padding), line...), '\n')
	d.Split(text, 0, &row)
	return row.Strings(text)
}

package scan

import (
	"bytes"
	"io"
)

// Lines splits text into lines that end in LF, CRLF or CR.
type Lines struct {
	buffer *Buffer
	text   []byte
	start  int // where the current line starts in the buffer
	number int64
}

// NewLines returns the lines of a buffer.
func NewLines(b *Buffer) *Lines { return &Lines{buffer: b} }

// Next moves to the next line that is not blank, and reports whether there is one.
func (l *Lines) Next() bool {
	b := l.buffer
	for {
		length := b.Span(&lineEnds)
		if length+1 == len(b.Unread()) { // a CR here may have its LF in the next window
			b.Fill()
		}
		unread := b.Unread()
		if len(unread) == 0 {
			return false
		}
		end := min(length+1, len(unread))
		if end < len(unread) && unread[length] == '\r' && unread[end] == '\n' {
			end++
		}
		l.start, l.text = b.pos, bytes.TrimSpace(unread[:length])
		l.number++
		b.Advance(end)
		if len(l.text) > 0 {
			return true
		}
	}
}

// Text returns the current line without the spaces around it.
func (l *Lines) Text() []byte { return l.text }

// Number returns the number of the current line, from 1.
func (l *Lines) Number() int64 { return l.number }

// Err returns the error that ended the lines early, if any.
func (l *Lines) Err() error { return l.buffer.err }

// Rest returns the input from the start of the current line. The lines must not be used again.
func (l *Lines) Rest() io.Reader {
	held := bytes.NewReader(l.buffer.data[l.start:])
	if l.buffer.reader == nil {
		return held
	}
	return io.MultiReader(held, l.buffer.reader)
}

// Field splits the first field from a line of fields that spaces separate. It is empty if none is left.
func Field(line []byte) (field, rest []byte) {
	start := 0
	for start < len(line) && IsSpace(line[start]) {
		start++
	}
	end := start
	for end < len(line) && !IsSpace(line[end]) {
		end++
	}
	return line[start:end], line[end:]
}

// Count parses a field of at most 18 decimal digits.
func Count(field []byte) (n int64, ok bool) {
	for _, c := range field {
		if c-'0' > 9 {
			return 0, false
		}
		n = 10*n + int64(c-'0')
	}
	return n, len(field) > 0 && len(field) <= 18
}

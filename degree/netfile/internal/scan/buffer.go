// Package scan splits structured text into lines and tokens, in bounded memory and without copying.
// What a method returns is valid until the next call that reads.
package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
)

// Limits bound what an input may make a scanner hold.
type Limits struct {
	TokenBytes int // the longest line or token
	Nesting    int // the deepest element
}

// TooLong is the error for a token over the limit.
func (l Limits) TooLong() error {
	return fmt.Errorf("a row or token is longer than the limit of %d MiB", l.TokenBytes>>20)
}

// TooDeep is the error for nesting over the limit.
func (l Limits) TooDeep() error {
	return fmt.Errorf("nesting is deeper than the limit of %d levels", l.Nesting)
}

// Truncated is the error for an input that ends inside something, such as "a string".
func Truncated(inside string) error {
	return fmt.Errorf("the file is truncated: it ends inside %s", inside)
}

// A Buffer is a window on a stream. A scanner looks for a token in Unread, and if the token runs
// past the end, calls Fill and looks again. The first error is kept, and ends the input.
type Buffer struct {
	limits  Limits
	reader  io.Reader // nil once it has ended
	data    []byte
	pos     int
	counted int   // line ends before this offset are in line
	line    int64 // from 1
	err     error
}

// NewBuffer returns a Buffer that reads r.
func NewBuffer(r io.Reader, limits Limits) *Buffer {
	return &Buffer{limits: limits, reader: r, data: make([]byte, 0, min(256<<10, limits.TokenBytes)), line: 1}
}

// BufferOf returns a Buffer over text that is all in memory.
func BufferOf(text []byte, limits Limits) *Buffer {
	return &Buffer{limits: limits, data: text, line: 1}
}

// Unread returns the bytes that are in the window and not yet consumed.
func (b *Buffer) Unread() []byte { return b.data[b.pos:] }

// Advance consumes n bytes of Unread.
func (b *Buffer) Advance(n int) { b.pos += n }

// Fill makes Unread longer, and reports whether it could. It may move Unread in either case. It
// fills the whole window, which doubles when one token takes it all, so looking again costs O(1) a byte.
func (b *Buffer) Fill() bool {
	if b.reader == nil {
		return false
	}
	b.Line()
	kept, window := b.Unread(), b.data[:cap(b.data)]
	if len(kept) == len(window) {
		if len(kept) >= b.limits.TokenBytes {
			b.Fail(b.limits.TooLong())
			return false
		}
		window = make([]byte, min(2*len(window), b.limits.TokenBytes))
	}
	copy(window, kept)
	n, err := io.ReadFull(b.reader, window[len(kept):])
	b.data, b.pos, b.counted = window[:len(kept)+n], 0, 0
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		b.reader = nil
	} else if err != nil {
		b.Fail(err)
		return false
	}
	return n > 0
}

// Line returns the number of the line on which Unread starts, or on which an error was met.
func (b *Buffer) Line() int64 {
	b.line += int64(bytes.Count(b.data[b.counted:b.pos], []byte{'\n'}))
	b.counted = b.pos
	return b.line
}

// Fail ends the input with an error, unless it has one already. A nil error does nothing.
func (b *Buffer) Fail(err error) {
	if err != nil && b.err == nil {
		b.err, b.reader, b.data = err, nil, b.data[:b.pos]
	}
}

// Err returns the first error.
func (b *Buffer) Err() error { return b.err }

// SkipSpace consumes white space, and reports whether anything follows it.
func (b *Buffer) SkipSpace() bool {
	for {
		for i, c := range b.Unread() {
			if !IsSpace(c) {
				b.pos += i
				return true
			}
		}
		if b.pos = len(b.data); !b.Fill() {
			return false
		}
	}
}

// Find returns the offset in Unread of the first sep that starts at or after from, filling as
// needed, or -1 if the input ends first.
func (b *Buffer) Find(from int, sep string) int {
	for {
		if unread := b.Unread(); from <= len(unread) {
			if i := bytes.Index(unread[from:], []byte(sep)); i >= 0 {
				return from + i
			}
		}
		if !b.Fill() {
			return -1
		}
	}
}

// HasPrefix reports whether the unread input starts with prefix, filling as needed.
func (b *Buffer) HasPrefix(prefix string) bool {
	for len(b.Unread()) < len(prefix) {
		if !b.Fill() {
			return false
		}
	}
	return string(b.Unread()[:len(prefix)]) == prefix
}

// Span returns the length of the run of bytes at the start of the unread input that holds none of
// those in stop.
func (b *Buffer) Span(stop *ByteSet) int {
	for {
		for i, c := range b.Unread() {
			if stop[c] {
				return i
			}
		}
		if !b.Fill() {
			return len(b.Unread())
		}
	}
}

// Take consumes and returns n bytes of Unread.
func (b *Buffer) Take(n int) []byte {
	b.pos += n
	return b.data[b.pos-n : b.pos]
}

// SkipLine consumes the rest of a line, up to its end.
func (b *Buffer) SkipLine() { b.Advance(b.Span(&lineEnds)) }

// A ByteSet says which bytes belong to it.
type ByteSet [256]bool

var lineEnds = ByteSet{'\n': true, '\r': true}

// IsSpace reports whether c is white space. Control characters count as such, NUL excepted.
func IsSpace(c byte) bool { return c-1 < ' ' }

// Package word reads text eight bytes at a time, for the loops that see every byte of an edge list.
package word

import (
	"encoding/binary"
	"unsafe"
)

// Padding is how many bytes must be readable after the last one that a [Text] is asked about.
const Padding = 64

// A Span is the bytes from Start up to End of some text.
type Span struct {
	Start, End uint32
}

// Len returns the span's length in bytes.
func (s Span) Len() uint32 { return s.End - s.Start }

// In returns the span's bytes.
func (s Span) In(text []byte) []byte { return text[s.Start:s.End] }

// Shared returns a span as a string that shares its bytes, and so must not outlive them.
func (s Span) Shared(text []byte) string {
	return unsafe.String(unsafe.SliceData(s.In(text)), s.Len())
}

// A Text gives access to bytes without bounds checks, which would cost a third of a scan.
type Text struct {
	first unsafe.Pointer
}

// View returns the Text of b. It panics unless b has [Padding] bytes of spare capacity.
func View(b []byte) Text {
	return Text{unsafe.Pointer(&b[:len(b)+Padding][0])}
}

func (t Text) from(i uint32) Text { return Text{unsafe.Add(t.first, i)} }

// Byte returns the byte at i.
func (t Text) Byte(i uint32) byte { return *(*byte)(unsafe.Add(t.first, i)) }

// Word returns the eight bytes from i, the first in the lowest bits.
func (t Text) Word(i uint32) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(t.first, i))[:])
}

const (
	ones  = 0x0101010101010101
	lows  = 0x7f7f7f7f7f7f7f7f
	highs = 0x8080808080808080
)

// Repeat returns the word whose every byte is b.
func Repeat(b byte) uint64 { return ones * uint64(b) }

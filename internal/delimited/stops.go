package delimited

import (
	"bytes"
	"math/bits"

	"github.com/netep/netep/internal/word"
)

// windowBytes keeps a window's text and stops in the first-level cache.
const windowBytes = 8 << 10

// A window lists the stops in some whole lines: the delimiters, the bytes that are no greater than a
// quote, and perhaps others. Only a stop can end a field. Finding them all first spares each field from waiting
// for the end of the one before it.
type window struct {
	stops [2 * windowBytes]uint32 // a power of two, with room to write past the last
	next  uint32                  // the index of the first stop not yet used
	end   uint32                  // the position after the last line
}

// seek makes the window hold the line that starts at p, and reports whether that is short enough.
func (w *window) seek(text []byte, p uint32, delimiter byte) bool {
	if p < w.end {
		for w.stops[w.next] < p {
			w.next++
		}
		return true
	}
	lines := text[p:min(int(p)+windowBytes, len(text))]
	if len(lines) == windowBytes {
		if bytes.IndexByte(lines, '\n') < 0 && bytes.IndexByte(lines, '\r') < 0 {
			return false
		}
		lines = lines[:(Dialect{}).lastRowEnd(lines)]
	}
	w.next, w.end = 0, p+uint32(len(lines))
	w.list(word.View(text), p, word.Repeat(delimiter))
	return len(lines) > 0
}

func (w *window) list(text word.Text, p uint32, delimiter uint64) {
	count, limit := 0, byte('"')
	if byte(delimiter) == ',' { // one comparison is faster than two, and the signs before the comma are rare
		limit = ','
	}
	for end := w.end; p < end; p += 64 {
		found := text.Stops(p, limit, delimiter)
		// Writing four at a time, wanted or not, leaves no branch that depends on a field's length.
		for i, last := count, count+bits.OnesCount64(found); ; i += 4 {
			four := (*[4]uint32)(w.stops[i : i+4])
			four[0] = p + first(found)
			found &= found - 1
			four[1] = p + first(found)
			found &= found - 1
			four[2] = p + first(found)
			found &= found - 1
			four[3] = p + first(found)
			if found &= found - 1; found == 0 {
				count = last
				break
			}
		}
	}
}

// first returns the index of the lowest bit that is set, or 63.
func first(found uint64) uint32 { return uint32(bits.TrailingZeros64(found | 1<<63)) }

package word

import (
	"math/bits"

	"github.com/zeebo/xxh3"
)

// Mix hashes two words into one, by folding their 128-bit product.
func Mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^0x2d358dccaa6c78a5, b^0x8bb84b93962eacc9)
	return high ^ low
}

// Hash returns a hash of a span's bytes.
func Hash(text []byte, s Span) uint64 {
	t, size := View(text), s.Len()
	switch {
	case size > 16:
		return xxh3.Hash(s.In(text))
	case size > 8:
		return Mix(t.Word(s.Start), t.Word(s.End-8)) + uint64(size)
	}
	return t.Word(s.Start) << (64 - 8*size)
}

package tally

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"github.com/netep/netep/internal/word"
)

const inlineBytes = 24

// A key is a vertex's label within a group, in one of three forms:
//
//	size 0      a number, in a
//	size ≤ 24   text, in a, b and c, padded with zeros; or a packed UUID
//	longer      a hash of the text in b, and in c where the text starts in a separate buffer
type key struct {
	a, b, c     uint64
	size, group uint32
}

// inlineMasks[size] keeps the first size bytes of three words.
var inlineMasks = func() (masks [inlineBytes + 1][3]uint64) {
	for size := range masks {
		for i := range size {
			masks[size][i/8] |= 0xff << (i % 8 * 8)
		}
	}
	return masks
}()

// setLong makes k the key of a long label, and returns its hash.
func (k *key) setLong(text []byte, span word.Span) uint64 {
	*k = key{b: xxh3.Hash(span.In(text)), c: uint64(span.Start), size: span.Len()}
	return k.b
}

// hash returns the hash of the label alone, so that a vertex has one partition in every group.
func (k *key) hash() uint64 {
	switch {
	case k.size == 0:
		return hashNumber(k.a)
	case k.size > inlineBytes:
		return k.b
	}
	return hashInline(k.a, k.b, k.c, k.size)
}

func hashNumber(number uint64) uint64 { return word.Mix(number, 0) }

func hashInline(a, b, c uint64, size uint32) uint64 { return word.Mix(word.Mix(a, b), c+uint64(size)) }

// tagOf returns what places a key in a dictionary: 31 bits of the label's hash, moved on by a step for each
// group. The top bit is set, to tell it from an empty slot.
func tagOf(hash uint64, group uint32) uint32 { return uint32(hash) + group*0x9e3779b1 | 1<<31 }

// differs is 0 if the keys are equal in all but the text of a long label.
func (k *key) differs(other *key) uint64 {
	return (k.a ^ other.a) | (k.b ^ other.b) | uint64((k.size^other.size)|(k.group^other.group))
}

func (k *key) longText(buffer []byte) []byte { return buffer[k.c : k.c+uint64(k.size)] }

func (k *key) label(numbers word.Range, buffer []byte) string {
	switch {
	case k.size == 0:
		return numbers.Spell(k.a)
	case k.isUUID():
		return k.uuid()
	case k.size > inlineBytes:
		return string(k.longText(buffer))
	}
	var text [inlineBytes]byte
	for i, w := range [...]uint64{k.a, k.b, k.c} {
		binary.LittleEndian.PutUint64(text[8*i:], w)
	}
	return string(text[:k.size])
}

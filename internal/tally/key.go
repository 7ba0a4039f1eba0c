package tally

import (
	"encoding/binary"

	"github.com/zeebo/xxh3"

	"github.com/netep/netep/internal/word"
)

const (
	inlineBytes = 24
	longSize    = 1 << 15
)

// A key is a vertex's label within a group, in one of four forms:
//
//	size 0      a number, in a
//	size ≤ 24   text, in a, b and c, padded with zeros
//	32 to 42    hexadecimal text, packed into a, b and c
//	longSize    longer text: its length in a, its hash in b, and in c its place in an arena
type key struct {
	a, b, c uint64
	size    uint16
	// few holds the last few of the vertex's sources and targets, in a partition. Adding to them costs
	// no cache miss beyond the key's own.
	few   [2]uint8
	group uint32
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
	*k = key{a: uint64(span.Len()), b: xxh3.Hash(span.In(text)), c: uint64(span.Start), size: longSize}
	return k.b
}

// hash returns the hash of the label alone, so that a vertex has one partition in every group.
func (k *key) hash() uint64 {
	switch k.size {
	case 0:
		return hashNumber(k.a)
	case longSize:
		return k.b
	}
	return hashInline(k.a, k.b, k.c, k.size)
}

func hashNumber(number uint64) uint64 { return word.Mix(number, 0) }

func hashInline(a, b, c uint64, size uint16) uint64 { return word.Mix(word.Mix(a, b), c+uint64(size)) }

// tagOf returns what places a key in a dictionary: 31 bits of the label's hash, moved on by a step for each
// group. The top bit is set, to tell it from an empty slot.
func tagOf(hash uint64, group uint32) uint32 { return uint32(hash) + group*0x9e3779b1 | 1<<31 }

// differs is 0 if the keys are equal in all but the text of a long label.
func (k *key) differs(other *key) uint64 {
	return (k.a ^ other.a) | (k.b ^ other.b) | uint64(uint32(k.size^other.size)|(k.group^other.group))
}

// record returns the counts that a key holds itself.
func (k *key) record() record {
	return record{ends: [2]int64{int64(k.few[source]), int64(k.few[target])}}
}

func (k *key) label(numbers word.Range, long arena) string {
	switch {
	case k.size == 0:
		return numbers.Spell(k.a)
	case k.size == longSize:
		return string(long.text(k))
	case k.size > inlineBytes:
		return k.hexLabel()
	}
	var text [inlineBytes]byte
	for i, w := range [...]uint64{k.a, k.b, k.c} {
		binary.LittleEndian.PutUint64(text[8*i:], w)
	}
	return string(text[:k.size])
}

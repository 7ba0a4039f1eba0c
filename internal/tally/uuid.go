package tally

import (
	"encoding/binary"
	"slices"

	"github.com/netep/netep/internal/word"
)

// A UUID in lower case is the commonest label that is too long for a key. Its 32 digits fit in a and b.
// It takes a size and a c that no text has, as the c of 17 bytes of text is below 256.
const (
	uuidBytes = 36
	uuidSize  = 17
	uuidMark  = 1 << 8
)

const lowNibbles = 0x0f0f0f0f0f0f0f0f

// setUUID makes k the key of the 36 bytes from start, and reports whether they are such a UUID.
func (k *key) setUUID(text word.Text, start uint32) bool {
	first, last := text.Word(start), text.Word(start+28)
	second := uint64(uint32(text.Word(start+9))) | text.Word(start+14)<<32
	third := uint64(uint32(text.Word(start+19))) | text.Word(start+24)<<32
	a, b, c, d := hexValues(first), hexValues(second), hexValues(third), hexValues(last)
	k.a, k.b, k.c, k.size, k.few, k.group = a|b<<4, c|d<<4, uuidMark, uuidSize, [2]uint8{}, 0
	hyphens := (text.Byte(start+8) ^ '-') | (text.Byte(start+13) ^ '-') | (text.Byte(start+18) ^ '-') | (text.Byte(start+23) ^ '-')
	return (hexDigits(a)^first)|(hexDigits(b)^second)|(hexDigits(c)^third)|(hexDigits(d)^last)|uint64(hyphens) == 0
}

// hexValues returns the value of each of eight hexadecimal digits. Other bytes give some value below 16.
func hexValues(digits uint64) uint64 {
	return (digits&lowNibbles + 9*(digits>>6&word.Repeat(1))) & lowNibbles
}

// hexDigits spells eight values below 16, in lower case.
func hexDigits(values uint64) uint64 {
	letters := (values + word.Repeat(6)) >> 4 & word.Repeat(1)
	return values + word.Repeat('0') + ('a'-'0'-10)*letters
}

func (k *key) isUUID() bool { return k.size == uuidSize && k.c == uuidMark }

func (k *key) uuid() string {
	text := make([]byte, 0, uuidBytes)
	for _, values := range [...]uint64{k.a, k.a >> 4, k.b, k.b >> 4} {
		text = binary.LittleEndian.AppendUint64(text, hexDigits(values&lowNibbles))
	}
	for _, at := range [...]int{8, 13, 18, 23} {
		text = slices.Insert(text, at, '-')
	}
	return string(text)
}

package tally

import (
	"encoding/binary"
	"slices"

	"github.com/netep/netep/internal/word"
)

// The commonest labels that are too long for a key are hexadecimal, in lower case: UUIDs, and digests or
// addresses of 32 or 40 digits with or without 0x. They fit at two digits a byte. Their size tells their form.
const (
	uuidBytes           = 36
	hasPrefix, hasFifth = 2, 8 // what 0x and a fifth word of digits add to a size of 32
)

const lowNibbles = 0x0f0f0f0f0f0f0f0f

// setHex makes k the key of a label of over 24 bytes, and reports whether it has one of those forms.
func (k *key) setHex(text word.Text, span word.Span) bool {
	start, size := span.Start, span.Len()
	if digit := text.Byte(start + 3); b2u(digit-'0' < 10)|b2u(digit-'a' < 6) == 0 { // spares other text the branches on its length
		return false
	}
	var second, third, fourth, fifth, wrong uint64
	switch {
	case size == uuidBytes:
		if text.Byte(start+8) != '-' || text.Byte(start+13) != '-' || text.Byte(start+18) != '-' || text.Byte(start+23) != '-' {
			return false
		}
		second = uint64(uint32(text.Word(start+9))) | text.Word(start+14)<<32
		third, fourth = uint64(uint32(text.Word(start+19)))|text.Word(start+24)<<32, text.Word(start+28)
	case size&^(hasPrefix|hasFifth) != 32 || size&hasPrefix != 0 && uint16(text.Word(start)) != '0'|'x'<<8:
		return false
	default:
		start += size & hasPrefix
		second, third, fourth = text.Word(start+8), text.Word(start+16), text.Word(start+24)
		if size&hasFifth != 0 {
			fifth, wrong = hexValues(text.Word(start+32), 0)
		}
	}
	first, wrong := hexValues(text.Word(start), wrong)
	second, wrong = hexValues(second, wrong)
	third, wrong = hexValues(third, wrong)
	fourth, wrong = hexValues(fourth, wrong)
	k.a, k.b, k.c, k.size, k.few, k.group = first|second<<4, third|fourth<<4, fifth, uint16(size), [2]uint8{}, 0
	return wrong&^lowNibbles == 0
}

// hexValues returns the values of eight hexadecimal digits. If a byte is not one, it sets a bit of the high half
// of some byte in wrong: a value must be below 16, and above 9 just for a letter.
func hexValues(digits, wrong uint64) (values, stillWrong uint64) {
	letters := digits >> 6 & word.Repeat(1)
	values = (digits - ('a'-'0'-10)*letters) ^ word.Repeat('0')
	return values, wrong | values | ((values + word.Repeat(6)) ^ letters<<4)
}

// hexDigits spells eight values below 16, in lower case.
func hexDigits(values uint64) uint64 {
	letters := (values + word.Repeat(6)) >> 4 & word.Repeat(1)
	return values + word.Repeat('0') + ('a'-'0'-10)*letters
}

func (k *key) hexLabel() string {
	text := make([]byte, 0, 48)
	if k.size&hasPrefix != 0 {
		text = append(text, "0x"...)
	}
	for _, values := range [...]uint64{k.a, k.a >> 4, k.b, k.b >> 4, k.c} {
		text = binary.LittleEndian.AppendUint64(text, hexDigits(values&lowNibbles))
	}
	if k.size == uuidBytes {
		for _, at := range [...]int{8, 13, 18, 23} {
			text = slices.Insert(text, at, '-')
		}
	}
	return string(text[:k.size])
}

package word

import "strconv"

// A Range says which whole numbers stand for their text. No range holds the ids of both kinds of 64-bit hash.
type Range bool

// The ranges. Numbers from 0 to 2⁶³ − 1 are the same in both.
const (
	Unsigned Range = false // from 0 to 2⁶⁴ − 2
	Signed   Range = true  // any int64 but −1, in two's complement
)

// Numbers is the function [Numbers] for the range. −1 stays text, as its bits are those of [NotNumber].
func (r Range) Numbers(text []byte, spans []Span, out []uint64) bool {
	if r == Unsigned {
		return Numbers(text, spans, out)
	}
	t, largest := View(text), uint64(0)
	var digits [256]Span
	for len(spans) > 0 {
		count := min(len(spans), len(digits))
		for i, span := range spans[:count] {
			isMinus := (uint32(t.Byte(span.Start)^'-') - 1) >> 31 // with no branch, as signs are often random
			digits[i] = Span{min(span.Start+isMinus, span.End), span.End}
		}
		Numbers(text, digits[:count], out)
		for i, magnitude := range out[:count] {
			minus := uint64(digits[i].Start - spans[i].Start)
			value := (magnitude ^ -minus) + minus
			if (magnitude-minus)>>63 != 0 { // −0 is caught here too
				value = NotNumber
			}
			out[i], largest = value, max(largest, value)
		}
		spans, out = spans[count:], out[count:]
	}
	return largest != NotNumber
}

// Spell returns the text that a number stands for.
func (r Range) Spell(number uint64) string {
	if r == Signed {
		return strconv.FormatInt(int64(number), 10)
	}
	return strconv.FormatUint(number, 10)
}

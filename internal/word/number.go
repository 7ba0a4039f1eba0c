package word

// NotNumber stands for text that [Numbers] does not take as a number.
const NotNumber = ^uint64(0)

const (
	zeros     = ones * '0'
	maxDigits = 19 // the most that always fit in a uint64
)

// Numbers sets out[i] to the number that spans[i] spells in plain decimal, with no sign, no leading
// zero and at most 19 digits, or else to NotNumber. A number thus has one spelling, and can stand
// for its text. Numbers reports whether all were numbers.
func Numbers(text []byte, spans []Span, out []uint64) bool {
	t, all := View(text), true
	out = out[:len(spans)]
	for i, span := range spans {
		size := span.Len()
		digits := t.Word(span.Start) ^ zeros
		// The first word takes 1 to 8 digits, so that whole words remain.
		lead := (size-1)&7 + 1
		first := digits << ((64 - 8*lead) & 63)
		invalid := nonDigits(first)
		if size-1 >= maxDigits || invalid != 0 || (byte(digits) == 0 && size > 1) {
			out[i], all = NotNumber, false
			continue
		}
		value := eightDigits(first)
		for p := span.Start + lead; p < span.End; p += 8 {
			digits = t.Word(p) ^ zeros
			invalid |= nonDigits(digits)
			value = value*1e8 + eightDigits(digits)
		}
		if invalid != 0 {
			value, all = NotNumber, false
		}
		out[i] = value
	}
	return all
}

// nonDigits is not 0 if some byte of digits is above 9.
func nonDigits(digits uint64) uint64 { return (digits + ones*(0x80-10) | digits) & highs }

// eightDigits joins digits into pairs, then fours, then all eight, with a multiplication each.
func eightDigits(digits uint64) uint64 {
	digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return digits * (10000<<32 + 1) >> 32
}

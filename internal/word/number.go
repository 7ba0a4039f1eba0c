package word

// NotNumber stands for text that [Numbers] does not take as a number.
const NotNumber = ^uint64(0)

const (
	zeros     = ones * '0'
	maxDigits = 20
)

// least[d] is the least number that has d digits.
var least = [32]uint64{0, 0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19}

// Numbers sets out[i] to the number that spans[i] spells in plain decimal, with no sign and no leading
// zero, if it is below NotNumber, or else to NotNumber. A number thus has one spelling, and can stand
// for its text. Numbers reports whether all were numbers.
//
// A column's labels tend to be alike, so each of four loops takes a run of one kind, and is small
// enough to stay in registers.
func Numbers(text []byte, spans []Span, out []uint64) bool {
	t := View(text)
	done := shortNumbers(t, spans, out)
	others := words(t, spans[done:], out[done:])
	all := others == 0
	// The general loop takes over from that for long numbers for a stretch, which is longer each time.
	for done, stretch := done+others, 4; done < len(spans); stretch *= 4 {
		done += longNumbers(t, spans[done:], out[done:])
		end := min(done+stretch, len(spans))
		all = anyNumbers(t, spans[done:end], out[done:end]) && all
		done = end
	}
	return all
}

// shortNumbers reads on while the labels are numbers of up to eight digits, and returns how many.
func shortNumbers(t Text, spans []Span, out []uint64) int {
	out = out[:len(spans)]
	for i, span := range spans {
		size := span.Len()
		digits := (t.Word(span.Start) ^ zeros) << (-size * 8 & 63)
		value := eightDigits(digits)
		if size-1 > 7 || nonDigits(digits) != 0 || value < least[size&31] {
			return i
		}
		out[i] = value
	}
	return len(spans)
}

// longNumbers reads on while the labels are numbers of 16 digits or more, as 64-bit ids are, and returns how many.
func longNumbers(t Text, spans []Span, out []uint64) int {
	out = out[:len(spans)]
	for i, span := range spans {
		extra := span.Len() - 16
		if extra > maxDigits-16 || t.Byte(span.Start) == '0' {
			return i
		}
		rest := t.from(span.End - 16)
		high, middle, low := uint64(uint32((t.Word(span.Start)^zeros)<<((32-8*extra)&63))), rest.Word(0)^zeros, rest.Word(8)^zeros
		if (overNine(high)|overNine(middle)|overNine(low))&highs != 0 {
			return i
		}
		four := uint32(high) * (10<<8 + 1) >> 8 & 0x00ff00ff * (100<<16 + 1) >> 16 // as in eightDigits
		if out[i] = withLast(uint64(four)*1e8+eightDigits(middle), eightDigits(low)); out[i] == NotNumber {
			return i
		}
	}
	return len(spans)
}

// words reads on while the labels are too long or do not start with a digit, and returns how many.
func words(t Text, spans []Span, out []uint64) int {
	out = out[:len(spans)]
	for i, span := range spans {
		if max(span.Len(), uint32(t.Byte(span.Start)-'0')+maxDigits-9) <= maxDigits {
			return i
		}
		out[i] = NotNumber
	}
	return len(spans)
}

func anyNumbers(t Text, spans []Span, out []uint64) bool {
	out = out[:len(spans)]
	largest := uint64(0)
	for i, span := range spans {
		// The first word takes 1 to 8 digits, so that whole words remain.
		size := span.Len()
		digits := (t.Word(span.Start) ^ zeros) << (-size * 8 & 63)
		value, invalid := eightDigits(digits), nonDigits(digits)
		if size > 16 {
			digits = t.Word(span.End-16) ^ zeros
			value, invalid = value*1e8+eightDigits(digits), invalid|nonDigits(digits)
		}
		if size > 8 {
			digits = t.Word(span.End-8) ^ zeros
			value, invalid = withLast(value, eightDigits(digits)), invalid|nonDigits(digits)
		}
		if invalid != 0 || size-1 >= maxDigits || value < least[size&31] {
			value = NotNumber
		}
		out[i], largest = value, max(largest, value)
	}
	return largest != NotNumber
}

// withLast returns the number that has eight more digits at its end, or NotNumber if that is too large.
func withLast(value, last uint64) uint64 {
	if most := NotNumber / 1e8; value >= most && (value > most || last > NotNumber%1e8) {
		return NotNumber
	}
	return value*1e8 + last
}

// nonDigits is not 0 if some byte of digits is above 9.
func nonDigits(digits uint64) uint64 { return overNine(digits) & highs }

func overNine(digits uint64) uint64 { return digits + ones*(0x80-10) | digits }

// eightDigits joins digits into pairs, then fours, then all eight, with a multiplication each.
func eightDigits(digits uint64) uint64 {
	digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return digits * (10000<<32 + 1) >> 32
}

package word

import "slices"

// NotNumber stands for text that [Numbers] does not take as a number.
const NotNumber = ^uint64(0)

const (
	zeros     = ones * '0'
	maxDigits = 20
)

// reach is how far before a label's end its words are loaded from. No loop takes a label that ends
// sooner than that in the text.
const reach = 24

// A reading says which bytes of the three words before its end belong to a label of some length, and
// what number is the least to have that length.
type reading struct{ high, middle, low, least uint64 }

var readings = func() (all [maxDigits + 2]reading) {
	last := func(bytes int) uint64 { return ^(NotNumber >> (8 * max(bytes, 0))) }
	for size, least := 1, uint64(1); size <= maxDigits; size, least = size+1, least*10 {
		all[size] = reading{last(size - 16), last(size - 8), last(size), least}
	}
	all[0].least, all[1].least, all[maxDigits+1].least = NotNumber, 0, NotNumber
	return all
}()

// Numbers sets out[i] to the number that spans[i] spells in plain decimal, with no sign and no leading
// zero, if it is below NotNumber, or else to NotNumber. A number thus has one spelling, and can stand
// for its text. Numbers reports whether all were numbers.
//
// A column's labels tend to be alike, so each of four loops takes a run of one kind, and is small
// enough to stay in registers.
func Numbers(text []byte, spans []Span, out []uint64) bool {
	t, all := View(text), true
	done := shortNumbers(t, spans, out)
	for first := done; done < len(spans); done += shortNumbers(t, spans[done:], out[done:]) {
		done += words(t, spans[done:], out[done:])
		done += mediumNumbers(t, spans[done:], out[done:])
		if done += longNumbers(t, spans[done:], out[done:]); done < len(spans) {
			// This label is too near the start of the text for those loops, so one is given a copy.
			padded := append(make([]byte, reach, 2*reach+Padding), spans[done].In(text)...)
			done += longNumbers(View(padded), []Span{{reach, uint32(len(padded))}}, out[done:])
		}
		all, first = all && !slices.Contains(out[first:done], NotNumber), done
	}
	return all
}

// shortNumbers reads on while the labels are numbers of up to eight digits, and returns how many.
func shortNumbers(t Text, spans []Span, out []uint64) int {
	out = out[:len(spans)]
	for i, span := range spans {
		if span.Len() > 8 || span.End < reach {
			return i
		}
		r := &readings[span.Len()]
		digits := (t.Word(span.End-8) ^ zeros) & r.low
		if out[i] = eightDigits(digits); overNine(digits)&highs != 0 || out[i] < r.least {
			return i
		}
	}
	return len(spans)
}

// words reads on while the labels are plainly not numbers, by their length or first byte, and returns how many.
func words(t Text, spans []Span, out []uint64) int {
	out = out[:len(spans)]
	for i, span := range spans {
		// In one comparison: the size is at most maxDigits, and the first byte is from 1 to 9.
		if size := span.Len(); max(size, uint32(t.Byte(span.Start)-'1')+maxDigits-8) <= maxDigits || size == 1 {
			return i
		}
		out[i] = NotNumber
	}
	return len(spans)
}

// mediumNumbers reads on while the labels have up to 16 bytes, and returns how many. No branch
// in these loops depends on a number's length, since ids of many lengths are often mixed.
func mediumNumbers(t Text, spans []Span, out []uint64) int {
	out = out[:len(spans)]
	for i, span := range spans {
		if span.Len() > 16 || span.End < reach {
			return i
		}
		r, words := &readings[span.Len()], t.from(span.End-16)
		middle, low := (words.Word(0)^zeros)&r.middle, (words.Word(8)^zeros)&r.low
		if out[i] = eightDigits(middle)*1e8 + eightDigits(low); (overNine(middle)|overNine(low))&highs != 0 || out[i] < r.least {
			out[i] = NotNumber
		}
	}
	return len(spans)
}

// longNumbers reads any labels, up to one that ends too near the start of the text, and returns how many.
func longNumbers(t Text, spans []Span, out []uint64) int {
	out = out[:len(spans)]
	for i, span := range spans {
		if span.End < reach {
			return i
		}
		r, words := &readings[min(span.Len(), maxDigits+1)], t.from(span.End-reach)
		high, middle, low := (words.Word(0)^zeros)&r.high>>32, (words.Word(8)^zeros)&r.middle, (words.Word(16)^zeros)&r.low
		if out[i] = NotNumber; (overNine(high)|overNine(middle)|overNine(low))&highs != 0 {
			continue
		}
		four := uint32(high) * (10<<8 + 1) >> 8 & 0x00ff00ff * (100<<16 + 1) >> 16 // as in eightDigits
		if value := withLast(uint64(four)*1e8+eightDigits(middle), eightDigits(low)); value >= r.least {
			out[i] = value
		}
	}
	return len(spans)
}

// withLast returns the number that has eight more digits at its end, or NotNumber if that is too large.
func withLast(value, last uint64) uint64 {
	if most := NotNumber / 1e8; value >= most && (value > most || last > NotNumber%1e8) {
		return NotNumber
	}
	return value*1e8 + last
}

// overNine sets the top bit of some byte if one of digits is above 9.
func overNine(digits uint64) uint64 { return digits + ones*(0x80-10) | digits }

// eightDigits joins digits into pairs, then fours, then all eight, with a multiplication each.
func eightDigits(digits uint64) uint64 {
	digits = digits * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	digits = digits * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return digits * (10000<<32 + 1) >> 32
}

// AllDigits reports whether every span is one or more decimal digits.
func AllDigits(text []byte, spans []Span) bool {
	t := View(text)
	for _, span := range spans {
		invalid := overNine((t.Word(span.Start) ^ zeros) << (-span.Len() * 8 & 63)) // of the first one to eight
		for end := span.End; end-span.Start > 8; end -= 8 {
			invalid |= overNine(t.Word(end-8) ^ zeros)
		}
		if invalid&highs != 0 || span.Len() == 0 {
			return false
		}
	}
	return true
}

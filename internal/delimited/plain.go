package delimited

import "github.com/netep/netep/internal/word"

// scanPlain adds ordinary rows to the batch, and stops before the first that is not: one with "" or
// a line end inside quotes, the wrong width, an empty first wanted column or an odd start.
//
// This loop sees every byte of an edge list. It calls nothing, so that its state stays in registers.
func (s *Scanner) scanPlain(b []byte, row int, p uint32) (int, uint32) {
	text, end, delimiter := word.View(b), uint32(len(b)), s.shape.Delimiter
	match := word.Repeat(delimiter)
	// Every byte that can end a field is the delimiter, or is no greater than a quote.
	afterQuote, afterCR := word.Repeat('"'+1), word.Repeat('\r'+1)

	for ; row < BatchRows && p < end; row++ {
		if first := text.Word(p); s.odd[byte(first)] || first&s.headerMask == s.headerWord {
			break
		}
		s.starts[row] = p
		var column, start, stop uint32
		var c byte
	field:
		start = p
	more:
		p = find(text, p, afterQuote, match)
		stop, c = p, text.Byte(p)
		if p == start || c != delimiter && c != '\n' && c != '\r' || column == s.restColumn {
			blanks := delimiter == Blanks
			switch {
			case p == start && s.shape.isPad(c):
				for p++; s.shape.isPad(text.Byte(p)); p++ {
				}
				if column == 0 && s.odd[text.Byte(p)] {
					return row, s.starts[row]
				}
				goto field
			case p == start && blanks && isLineEnd(c):
				p++
				goto rowEnd
			case column == s.restColumn:
				for p = find(text, p, afterCR, 0); !isLineEnd(text.Byte(p)); p = find(text, p+1, afterCR, 0) {
				}
				stop = p
			case p == start && c == '"':
				start++
				stop = find(text, start, afterCR, word.Repeat('"'))
				p = stop + 1
				if text.Byte(stop) != '"' || !s.shape.endsField(text.Byte(p)) {
					return row, s.starts[row]
				}
				for start < stop && text.Byte(start) == ' ' {
					start++
				}
			case s.shape.endsField(c):
			case blanks:
				p++
				goto more
			default:
				// A space or a quote inside the field: look on for its end alone.
				for p = find(text, p+1, afterCR, match); !s.shape.endsField(text.Byte(p)); p = find(text, p+1, afterCR, match) {
				}
				stop = p
			}
			for stop > start && s.shape.isPad(text.Byte(stop-1)) {
				stop--
			}
			c = text.Byte(p)
		}
		s.spans[s.slots[column%mapped]%(maxWanted+1)][row%BatchRows] = word.Span{Start: start, End: stop}
		column++
		p++
		if !isLineEnd(c) {
			goto field
		}
	rowEnd:
		if c == '\r' && p < end && text.Byte(p) == '\n' {
			p++
		}
		if first := s.spans[0][row%BatchRows]; column < s.minWidth || column > s.maxWidth || first.Start == first.End {
			return row, s.starts[row]
		}
	}
	return row, p
}

// find returns the position of the first byte from p on that is below limit's or equal to match's.
func find(text word.Text, p uint32, limit, match uint64) uint32 {
	for ; ; p += 8 {
		if marks := word.Find(text.Word(p), limit, match); marks != 0 {
			return p + word.First(marks)
		}
	}
}

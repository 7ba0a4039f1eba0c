package delimited

import "github.com/netep/netep/internal/word"

// scanPairs is scanPlain for the commonest rows: two bare fields, both wanted, and a line feed.
func (s *Scanner) scanPairs(text word.Text, row int, p uint32) (int, uint32) {
	stops, i := &s.window.stops, s.window.next
	const size = uint32(len(stops))
	for ; uint(row) < BatchRows && p < s.window.end; row++ {
		middle, end := stops[i%size], stops[(i+1)%size]
		if text.Byte(middle) != s.shape.Delimiter || text.Byte(end) != '\n' || middle == p || end == middle+1 || s.startsOddly(text.Word(p)) {
			break
		}
		s.starts[row], s.spans[0][row], s.spans[1][row] = p, word.Span{Start: p, End: middle}, word.Span{Start: middle + 1, End: end}
		p, i = end+1, i+2
	}
	s.window.next = i
	return row, p
}

func (s *Scanner) startsOddly(first uint64) bool {
	return s.odd[byte(first)] || first&s.headerMask == s.headerWord
}

// scanPlain adds the window's ordinary rows to the batch, and stops before the first that is not: one
// with "" or a line end in a wanted column, the wrong width, an empty first wanted column or an odd start.
// Both loops take and return the batch's next row and the position in the text.
//
// This loop sees every field of an edge list. It calls nothing, so that its state stays in registers.
func (s *Scanner) scanPlain(text word.Text, row int, p uint32) (int, uint32) {
	stops, i, delimiter := &s.window.stops, s.window.next, s.shape.Delimiter
	const size = uint32(len(stops))
	for ; uint(row) < BatchRows && p < s.window.end; row++ {
		s.starts[row], s.window.next = p, i
		if s.startsOddly(text.Word(p)) {
			return row, p
		}
		var column, start, stop uint32
		var c byte
	field:
		start, p, i = p, stops[i%size], i+1
		stop, c = p, text.Byte(p)
		if c != delimiter && c != '\n' || p == start || column == s.restColumn {
			switch {
			case p == start && s.pads[c]:
				if p++; column == 0 && s.odd[text.Byte(p)] {
					return row, s.starts[row]
				}
				goto field
			case p == start && delimiter == Blanks && isLineEnd(c):
				goto rowEnd
			case column == s.restColumn:
				for !isLineEnd(text.Byte(p)) {
					p, i = stops[i%size], i+1
				}
				stop = p
			case p == start && c == '"':
				for wanted := s.slots[column%mapped] != maxWanted; ; {
					stop, i = stops[i%size], i+1
					if c = text.Byte(stop); c == '"' && text.Byte(stop+1) != '"' {
						break
					} else if c == '"' && !wanted {
						i++ // past the second quote of two
					} else if c == '"' || c <= '\r' && (wanted || !s.shape.Multiline || stop+1 >= s.window.end) {
						return row, s.starts[row] // a field may pass a line end only if it is unwanted, and only within the window
					}
				}
				if start, p, i = start+1, stop+1, i+1; !s.ends[text.Byte(p)] || text.Byte(start) == ' ' {
					return row, s.starts[row]
				}
			default:
				for !s.ends[text.Byte(p)] {
					p, i = stops[i%size], i+1
				}
				stop = p
			}
			for stop > start && s.pads[text.Byte(stop-1)] {
				stop--
			}
			c = text.Byte(p)
		}
		s.spans[s.slots[column%mapped]%(maxWanted+1)][row] = word.Span{Start: start, End: stop}
		if column++; !isLineEnd(c) {
			p++
			goto field
		}
	rowEnd:
		if p++; c == '\r' && p < s.window.end && text.Byte(p) == '\n' {
			p, i = p+1, i+1
		}
		if first := s.spans[0][row]; column < s.minWidth || column > s.maxWidth || first.Start == first.End {
			return row, s.starts[row]
		}
	}
	s.window.next = i
	return row, p
}

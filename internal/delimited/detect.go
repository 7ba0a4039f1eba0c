package delimited

import (
	"bytes"
	"slices"
	"strings"
)

// detectRows is how many rows decide the dialect.
const detectRows = 1000

// A trial is the first rows of a head, split in one dialect.
type trial struct {
	Dialect
	rows [][]string
	// split counts the rows with two fields or more, and even those of the usual width.
	split, even int
}

func (h *Head) try(d Dialect) trial {
	t, widths := trial{Dialect: d}, map[int]int{}
	lines := h.Lines(d, detectRows)
	// Lines that start with # speak only where there is nothing else.
	tags := !slices.ContainsFunc(lines, func(l Line) bool { return l.Fields != nil && !l.Marked })
	for _, line := range lines {
		if line.Fields == nil || line.Marked && !tags {
			continue
		}
		t.rows = append(t.rows, line.Fields)
		if line.Width > 1 && line.Err == nil {
			t.split++
			widths[line.Width]++
			t.even = max(t.even, widths[line.Width])
		}
	}
	return t
}

// share returns the share of the rows with two fields or more that pass a test.
func (t *trial) share(test func(fields []string) bool) float64 {
	passed, all := 0, 0
	for _, fields := range t.rows {
		if len(fields) > 1 {
			all++
			if test(fields) {
				passed++
			}
		}
	}
	return float64(passed) / float64(max(all, 1))
}

// With returns the dialect that has the given delimiter and suits the head's quotes.
func (h *Head) With(delimiter byte) Dialect {
	// CSV writers quote line ends. Those of tabs and bars often do not quote at all, so that a field
	// may start with a stray quote.
	single, multi := Dialect{Delimiter: delimiter}, Dialect{Delimiter: delimiter, Multiline: true}
	switch {
	case delimiter == ',' || delimiter == ';':
		return multi
	case delimiter == Whole || !bytes.Contains(h.text, []byte{'"'}):
		return single
	}
	uneven := func(d Dialect) (count int) {
		widths, lines := map[int]int{}, h.Lines(d, len(h.text))
		for _, line := range lines {
			if line.Err == nil {
				widths[line.Width]++
			}
			count = max(count, widths[line.Width])
		}
		return len(lines) - count
	}
	if uneven(multi) < uneven(single) {
		return multi
	}
	return single
}

// Detect returns the dialect of the head. It is Whole if no delimiter splits most of the rows.
//
// The rarer a character is inside labels, the more likely it is the delimiter: tabs come first, and
// spaces last. A later candidate takes over only where the earlier one plainly lies inside fields.
func (h *Head) Detect() Dialect {
	best := trial{Dialect: Dialect{Delimiter: Whole}}
	for _, delimiter := range []byte{'\t', ';', '|', ',', Blanks} {
		if bytes.IndexByte(h.text, delimiter) < 0 && (delimiter != Blanks || best.Delimiter != '\t') {
			continue
		}
		t := h.try(Dialect{Delimiter: delimiter, Multiline: delimiter == ',' || delimiter == ';'})
		if 2*t.split >= len(t.rows) && t.split > 0 && (best.rows == nil || t.beats(&best)) {
			best = t
		}
	}
	return h.With(best.Delimiter)
}

func (t *trial) beats(earlier *trial) bool {
	const nearlyAll = 0.9
	mark := string(earlier.Delimiter)
	if t.Delimiter == Blanks && mark == "\t" {
		// Spaces and tabs are mixed, or tabs align the columns.
		mixed := earlier.share(func(f []string) bool { return isNumbers(strings.Fields(f[0])) || isNumbers(strings.Fields(f[1])) })
		return mixed > nearlyAll || t.even == len(t.rows) && earlier.even < len(earlier.rows) &&
			earlier.share(func(f []string) bool { return len(f) == len(t.rows[0]) && slices.Contains(f, "") }) == 0
	}
	if mark == "\t" && 10*earlier.split >= 9*len(earlier.rows) {
		return false
	}
	inside := t.share(func(f []string) bool { return strings.Contains(f[0], mark) || strings.Contains(f[1], mark) })
	if t.Delimiter != Blanks {
		// Commas that only come late in a row are decimal marks or prose. A header has none of those.
		return inside < 1-nearlyAll && t.split >= earlier.split || t.even > earlier.even && t.even == len(t.rows) ||
			t.split > earlier.split && 10*earlier.split < 9*len(earlier.rows)
	}
	return t.share(func(f []string) bool {
		if strings.Contains(f[0], mark) || strings.Contains(f[1], mark) {
			return false
		}
		rest := slices.DeleteFunc(slices.Clone(f[2:]), func(s string) bool { return !strings.Contains(s, mark) || IsNumber(s) })
		return isNumbers(f[:2]) || len(rest) == 0 || strings.HasPrefix(f[2], "{")
	}) > nearlyAll && t.split >= earlier.split
}

func isNumbers(fields []string) bool {
	return len(fields) > 1 && !slices.ContainsFunc(fields, func(f string) bool { return !IsNumber(f) })
}

package layout

import (
	"bytes"
	"slices"
	"strings"

	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/word"
)

// hasDictionaries reports whether the rows end in a Python dictionary, as networkx writes them.
func hasDictionaries(lines []delimited.Line) bool {
	found, rows := 0, 0
	for _, line := range lines {
		if line.Fields == nil || line.Marked {
			continue
		}
		rows++
		if len(line.Fields) > 2 && strings.HasPrefix(line.Fields[2], "{") && strings.HasSuffix(line.Fields[len(line.Fields)-1], "}") {
			found++
		}
	}
	return 2*found > rows
}

// expandDictionaries gives each key of the rows' dictionaries a column.
func (t *Table) expandDictionaries() {
	t.Names = []string{"", ""}
	for i, row := range t.Rows {
		if len(row) < 3 {
			continue
		}
		text := []byte(row[2])
		t.Rows[i] = row[:2:2]
		Entries(text, word.Span{End: uint32(len(text))}, func(key, value word.Span) {
			t.Rows[i] = t.Set(t.Rows[i], row[2][key.Start:key.End], row[2][value.Start:value.End])
		})
	}
}

// maxAttributes bounds the columns of a keyed table.
const maxAttributes = 256

// Set gives an attribute a value in a row of a keyed table, and returns the row.
func (t *Table) Set(row []string, name, value string) []string {
	column := slices.Index(t.Names[2:], name) + 2
	if column < 2 {
		if len(t.Names) == maxAttributes {
			return row
		}
		column, t.Names = len(t.Names), append(t.Names, name)
	}
	for len(row) <= column {
		row = append(row, "")
	}
	row[column] = value
	return row
}

// Entries visits the keys and values of a Python dictionary, without their quotes, and without the
// type around a value such as np.int64(3). It reports whether the text is a whole dictionary.
func Entries(text []byte, dictionary word.Span, visit func(key, value word.Span)) bool {
	if dictionary.Len() < 2 || text[dictionary.Start] != '{' || text[dictionary.End-1] != '}' {
		return false
	}
	for p, end := dictionary.Start+1, dictionary.End-1; p < end; {
		colon := skipTo(text, p, end, ':')
		if colon == end {
			return len(bytes.TrimSpace(text[p:end])) == 0
		}
		comma := skipTo(text, colon+1, end, ',')
		visit(bare(text, word.Span{Start: p, End: colon}), bare(text, word.Span{Start: colon + 1, End: comma}))
		p = comma + 1
	}
	return true
}

// skipTo returns the position of the first stop outside quotes and brackets, or end.
func skipTo(text []byte, p, end uint32, stop byte) uint32 {
	for depth := 0; p < end; p++ {
		switch c := text[p]; c {
		case '\'', '"':
			for p++; p < end && text[p] != c; p++ {
				if text[p] == '\\' {
					p++
				}
			}
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case stop:
			if depth == 0 {
				return p
			}
		}
	}
	return end
}

func bare(text []byte, s word.Span) word.Span {
	for s.Start < s.End && text[s.Start] == ' ' {
		s.Start++
	}
	if value := s.In(text); bytes.HasPrefix(value, []byte("np.")) || bytes.HasPrefix(value, []byte("Timestamp(")) {
		if open := bytes.IndexByte(value, '('); open > 0 && text[s.End-1] == ')' {
			s.Start, s.End = s.Start+uint32(open)+1, s.End-1
		}
	}
	if s.Len() >= 2 && (text[s.Start] == '\'' || text[s.Start] == '"') && text[s.End-1] == text[s.Start] {
		s.Start, s.End = s.Start+1, s.End-1
	}
	return s
}

package netfile

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/show"
)

// edgeListEncoding writes an edge a row, under a header of comments.
func edgeListEncoding(opts WriteOptions, tabs bool) encoding {
	comments := append([]string{"netep network 1", "kind: " + opts.Kind.String()}, opts.Comments...)
	separator := byte(' ')
	if tabs || opts.Label != nil { // labels may hold spaces
		separator, comments = '\t', append(comments, "delimiter: tab")
	}
	var head strings.Builder
	for _, comment := range comments {
		head.WriteString("# " + strings.Join(strings.Fields(comment), " ") + "\n")
	}
	enc := encoding{head: head.String()}
	if opts.Label == nil {
		enc.edges = func(text []byte, b *degree.Batch) []byte { return appendNumberRows(text, b, separator) }
	} else {
		enc.edges = rowEncoder(separator, "\n", func(text []byte, v int64) []byte { return appendField(text, opts.Label(v), separator) })
	}
	return enc
}

// gephiEncoding writes the edge table that Gephi imports. It has no comments, so the last column
// marks the file as ours, and says if it is bipartite.
func gephiEncoding(opts WriteOptions) encoding {
	head, rowEnd := "Source,Target,Type,Generator\n", ",Undirected,netep\n"
	switch opts.Kind {
	case degree.Directed:
		rowEnd = ",Directed,netep\n"
	case degree.Bipartite:
		rowEnd = ",Undirected,netep bipartite\n"
	}
	vertex := appendNumber
	if opts.Label != nil {
		vertex = func(text []byte, v int64) []byte { return appendField(text, inert(opts.Label(v)), ',') }
	}
	return encoding{head: head, edges: rowEncoder(',', rowEnd, vertex)}
}

func rowEncoder(separator byte, rowEnd string, vertex func([]byte, int64) []byte) func([]byte, *degree.Batch) []byte {
	return func(text []byte, b *degree.Batch) []byte {
		for ends := range b.All() {
			for i, v := range ends {
				if i > 0 {
					text = append(text, separator)
				}
				text = vertex(text, v)
			}
			text = append(text, rowEnd...)
		}
		return text
	}
}

// appendField quotes a label that would otherwise be split, trimmed or taken for a comment.
func appendField(text []byte, label string, separator byte) []byte {
	if label != "" && label[0] != '#' && label[0] != '%' && label == strings.TrimSpace(label) &&
		!strings.ContainsAny(label, "\"\r\n") && strings.IndexByte(label, separator) < 0 {
		return append(text, label...)
	}
	return append(append(append(text, '"'), strings.ReplaceAll(label, `"`, `""`)...), '"')
}

// inert puts an apostrophe before a label that a spreadsheet would run as a formula, and before one
// that starts with an apostrophe, so that no two become the same.
func inert(label string) string {
	if strings.HasPrefix(label, "'") {
		return "'" + label
	}
	return show.Cell(label)
}

func appendNumber(text []byte, v int64) []byte { return strconv.AppendInt(text, v, 10) }

// appendNumberRows is the fast path, for vertices that have no labels.
func appendNumberRows(text []byte, b *degree.Batch, separator byte) []byte {
	if len(b.Sizes) == 0 {
		return appendNumbers(text, b.Ends, separator, '\n')
	}
	for ends := range b.All() {
		text = appendNumbers(text, ends, separator, separator)
		text[len(text)-1] = '\n'
	}
	return text
}

// appendNumbers follows the numbers with the two separators in turn. It stores eight digits at
// once, with no branch on a number's length.
func appendNumbers(text []byte, numbers []int64, separator, other byte) []byte {
	const widest = len("-9223372036854775808 ")
	at, table := len(text), fourDigits()
	text = slices.Grow(text, widest*len(numbers))
	text = text[:cap(text)]
	for i := 0; i < len(numbers); i++ {
		// The inner loop makes no calls, so its variables stay in registers.
		for ; i < len(numbers) && uint64(numbers[i]) < 1e8; i++ {
			v := uint32(numbers[i])
			digits := uint64(table[v/1e4]) | uint64(table[v%1e4])<<32
			zeros := bits.TrailingZeros64(digits|1<<56) & 56 // leading zeros, in bits
			field := (*[9]byte)(text[at : at+9])
			binary.LittleEndian.PutUint64(field[:], (digits|0x3030303030303030)>>zeros)
			field[8-zeros>>3] = separator
			at += 9 - zeros>>3
			separator, other = other, separator
		}
		if i < len(numbers) {
			at = len(append(appendNumber(text[:at], numbers[i]), separator))
			separator, other = other, separator
		}
	}
	return text[:at]
}

// fourDigits holds the decimal digits of each index, one in each byte and the first in the lowest.
var fourDigits = sync.OnceValue(func() *[1e4]uint32 {
	table := new([1e4]uint32)
	for v := range uint32(len(table)) {
		table[v] = v/1000 | v/100%10<<8 | v/10%10<<16 | v%10<<24
	}
	return table
})

// Package columnar is what a format that stores typed columns offers to the reader of networks.
package columnar

import (
	"io"
	"slices"
	"strings"

	"github.com/netep/netep/internal/word"
)

// A Table is named columns, cut into parts that can be read side by side.
type Table struct {
	Names []string
	// Lists says of each column that its cells are lists or maps. Such a column cannot be opened.
	Lists []bool
	Parts []int64 // the number of rows in each
	// Open starts to read a column, from 0, in one part.
	Open func(part, column int, use Use) Cursor
}

// A Use says what a column's cells are wanted for, and so how to spell them.
type Use int8

// The uses.
const (
	// Values are spelled as in a CSV file.
	Values Use = iota
	// Labels are ids. A whole number is spelled in digits alone, and one that is rounded is an error.
	Labels
	// Identities are only compared with each other, so any spelling will do.
	Identities
)

// A Cursor reads one column of one part, in order.
type Cursor interface {
	// Ready returns how many cells, one or more, the other methods may now be asked for.
	Ready() (int, error)
	// Counts reads the next cells if all are whole numbers from 0 to limit, which is below 2⁶³.
	// Otherwise it reads none. It may also read none if one is above half the limit.
	Counts(out []uint64, limit uint64) bool
	// IDs is Counts for the numbers of a range.
	IDs(out []uint64, numbers word.Range) bool
	// Text reads the next cells, appends them to text and sets their spans. A null is empty.
	Text(text []byte, out []word.Span) ([]byte, error)
	Close()
}

// OpenParquet is nil unless the program imports the package that reads Parquet.
var OpenParquet func(stream io.Reader, stored *io.SectionReader) (*Table, error)

// IsParquet reports whether a file starts as Parquet does. The magic could also start a label, so the
// byte after it must be one that text does not have.
func IsParquet(head []byte) bool {
	return len(head) > 4 && string(head[:4]) == "PAR1" && head[4] < ' ' && !strings.ContainsRune("\t\r\n", rune(head[4]))
}

// Arrange returns the columns, from 0, in the order in which pandas shows them: those of its index
// first. A lone index with no name only numbers the rows, and is left out.
func Arrange(names, index []string) []int {
	var first, rest []int
	for column, name := range names {
		if slices.Contains(index, name) || isUnnamedIndex(name) {
			first = append(first, column)
		} else {
			rest = append(rest, column)
		}
	}
	if len(first) == 1 && len(rest) > 1 && isUnnamedIndex(names[first[0]]) {
		return rest
	}
	return append(first, rest...)
}

func isUnnamedIndex(name string) bool {
	return strings.HasPrefix(name, "__index_level_") || name == "__null_dask_index__"
}

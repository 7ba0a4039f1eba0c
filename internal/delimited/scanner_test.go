package delimited

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/internal/word"
)

// splitAll is the slow, obvious reader: one row at a time, with no short cuts.
func splitAll(shape Shape, text []byte, columns []int) (rows []string) {
	var row Row
	for p := uint32(0); int(p) < len(text); p = row.Next {
		if !shape.Next(text, p, &row) {
			continue
		}
		if shape.Check(&row) != nil {
			rows = append(rows, fmt.Sprint("fault at ", p))
			continue
		}
		fields, cells := row.Strings(text), make([]string, len(columns))
		for i, column := range columns {
			if column < len(fields) {
				cells[i] = fields[column]
			}
		}
		rows = append(rows, fmt.Sprintf("%d %q", p, cells))
	}
	return rows
}

func scanAll(shape Shape, text []byte, columns []int) (rows []string) {
	scanner := NewScanner(shape, columns)
	for p := uint32(0); int(p) < len(text); {
		count, next, fault := scanner.Scan(text, p)
		for row := range count {
			cells := make([]string, len(columns))
			for i := range columns {
				cells[i] = string(scanner.Column(i)[row].In(text))
			}
			rows = append(rows, fmt.Sprintf("%d %q", scanner.Starts()[row], cells))
		}
		if p = next; fault != nil {
			rows = append(rows, fmt.Sprint("fault at ", fault.Start))
		}
	}
	return rows
}

func compareWithSplit(t *testing.T, input []byte, choice uint16) {
	t.Helper()
	bit := func(i int) bool { return choice>>i&1 == 1 }
	shape := Shape{Dialect: Dialect{Delimiter: []byte{',', '\t', Blanks, Whole}[choice&3], Multiline: bit(2)}, Tags: bit(3), Framed: bit(4)}
	columns := [][]int{{0, 1}, {2, 0}, {1}, {0}}[choice>>5&3]
	if bit(7) {
		shape.MinWidth, shape.MaxWidth = 2, 3
	}
	if bit(8) {
		shape.Rest = 3
	}
	compareColumns(t, input, shape, columns)
}

func compareColumns(t *testing.T, input []byte, shape Shape, columns []int) {
	t.Helper()
	padded := func() []byte { return slices.Grow(append(slices.Clone(input), '\n'), word.Padding) }
	if got, want := scanAll(shape, padded(), columns), splitAll(shape, padded(), columns); !slices.Equal(got, want) {
		t.Fatalf("%q with %+v, columns %v:\nscanned %q\nsplit   %q", input, shape, columns, got, want)
	}
}

func TestScannerAgreesWithSplit(t *testing.T) {
	pieces := []string{"a", "12", "a-long-label-of-many-words", ",", ",", "\t", " ", " ", "\n", "\n", "\r\n", "\r", `"`, `"`, `""`, "#", "!", "é", "---", "\x01", "+", "a,b\n", "1 2\n", "1\t2\n"}
	r := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var text []byte
		for range r.IntN(16) {
			text = append(text, pieces[r.IntN(len(pieces))]...)
		}
		compareWithSplit(t, text, uint16(r.Uint32()))
	}
}

// Quoted prose and runs of bare pairs must come out the same wherever a window or a batch ends in them.
func TestScannerAgreesWithSplitAcrossWindows(t *testing.T) {
	rows := []string{
		"1,2\n", "a,b\r\n", "3,4,\"x, \"\"y\"\"\nz\"\n", "5,6,\"\r\n\r\n\",7\r\n", "\"p\nq\",r,\"\"\"\"\n", "8,9,\"a\tb\" \n",
		"c,d,\"" + strings.Repeat("line\n", 40) + "\"\n", "1 2\n", strings.Repeat("10,11\n", 90),
	}
	r := rand.New(rand.NewPCG(5, 6))
	for range 100 {
		var text []byte
		for len(text) < 3*windowBytes {
			text = append(text, rows[r.IntN(len(rows))]...)
		}
		compareWithSplit(t, text, uint16(r.Uint32()))
	}
}

func TestScannerAgreesWithSplitOnWideRows(t *testing.T) {
	var text []byte
	for _, width := range []int{2, mapped - 1, mapped, mapped + 1, mapped + 2, 3, 3 * mapped} {
		for column := range width {
			text = fmt.Append(text, column, ",")
		}
		text[len(text)-1] = '\n'
	}
	for _, columns := range [][]int{{0, 1}, {1, mapped - 1}, {0, mapped}, {mapped + 1, 1}} {
		compareColumns(t, text, Shape{Dialect: Dialect{Delimiter: ','}}, columns)
	}
}

func FuzzScanner(f *testing.F) {
	f.Add([]byte("a,b\n\"c,\"\"d\" , e\r\n# f\n"), uint16(4))
	f.Add([]byte(" 1  2\t3 \n\n4 5 {'a': 1}"), uint16(258))
	f.Fuzz(compareWithSplit)
}

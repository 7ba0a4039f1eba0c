package delimited

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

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

func FuzzScanner(f *testing.F) {
	f.Add([]byte("a,b\n\"c,\"\"d\" , e\r\n# f\n"), uint16(4))
	f.Add([]byte(" 1  2\t3 \n\n4 5 {'a': 1}"), uint16(258))
	f.Fuzz(compareWithSplit)
}

// Chunks must never be cut inside a quoted field. encoding/csv writes the text, so the records are known.
func TestChunksKeepQuotedLinesTogether(t *testing.T) {
	pieces := []string{"a", "bc", "\n", "\n", `"`, ",", "x y"}
	r := rand.New(rand.NewPCG(3, 4))
	var text bytes.Buffer
	var want []string
	writer := csv.NewWriter(&text)
	for text.Len() < 12*chunkBytes {
		record := []string{"k", "", "z"}
		for range 1 + r.IntN(40) {
			record[1] += pieces[r.IntN(len(pieces))]
		}
		want = append(want, record[1])
		if err := writer.Write(record); err != nil {
			t.Fatal(err)
		}
		writer.Flush()
	}
	d := Dialect{Delimiter: ',', Multiline: true}
	chunks := NewChunks(iotest.HalfReader(bytes.NewReader(text.Bytes())), d, 1)
	var got []string
	var chunk Chunk
	var row Row
	for err := chunks.Next(&chunk); !errors.Is(err, io.EOF); err = chunks.Next(&chunk) {
		if line := 1 + int64(bytes.Count(text.Bytes()[:chunk.Offset], []byte("\n"))); err != nil || chunk.Line(0) != line {
			t.Fatalf("a chunk starts at line %d, want %d: %v", chunk.Line(0), line, err)
		}
		for p := uint32(0); int(p) < len(chunk.Text); p = row.Next {
			if d.Split(chunk.Text, p, &row); len(row.Fields) > 0 {
				got = append(got, row.Strings(chunk.Text)[1])
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("read %d records, which differ from the %d written", len(got), len(want))
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	copy(p, bytes.Repeat([]byte{byte(e)}, len(p)))
	return len(p), nil
}

func TestEndlessRowIsRefused(t *testing.T) {
	chunks := NewChunks(io.MultiReader(strings.NewReader("a b\n"), endless('x')), Dialect{Delimiter: Blanks}, 1)
	var chunk Chunk
	if err := chunks.Next(&chunk); err != nil {
		t.Fatal(err)
	}
	if at, ok := errors.AsType[*LineError](chunks.Next(&chunk)); !ok || at.Line != 2 || !errors.Is(at, errLongRow) {
		t.Errorf("got %v, want the limit at line 2", at)
	}
}

package delimited

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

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

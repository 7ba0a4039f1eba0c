package netfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
)

// oneBatch returns a network of a single batch.
func oneBatch(sizes []int, ends ...int64) degree.Batches {
	return slices.Values([]func(*degree.Batch){func(b *degree.Batch) { *b = degree.Batch{Ends: ends, Sizes: sizes} }})
}

func writtenNetwork(t *testing.T, batches degree.Batches, opts WriteOptions) string {
	t.Helper()
	var file strings.Builder
	if err := WriteNetwork(t.Context(), &file, batches, opts); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestNumbersAreSpelledAsByFmt(t *testing.T) {
	numbers := []int64{math.MaxInt64, math.MinInt64, -1}
	for v := int64(0); v < 1e10; v += 1 + v/3000 {
		numbers = append(numbers, v)
	}
	for power := int64(1); power < 1e18; power *= 10 {
		numbers = append(numbers, power-1, power, power+1)
	}
	var want []byte
	for i, v := range numbers {
		want = fmt.Appendf(want, "%d%c", v, " \n"[i%2])
	}
	if !bytes.Equal(appendNumbers(nil, numbers, ' ', '\n'), want) {
		t.Error("the text differs")
	}
}

func TestWrittenText(t *testing.T) {
	labels := []string{"#tag", "two words", "say \"hi\"", "=1+1", "'=1+1", "<a&b>,"}
	label := func(v int64) string { return labels[v] }
	for _, c := range []struct {
		batches degree.Batches
		opts    WriteOptions
		want    string
	}{
		{
			oneBatch([]int{1, 3}, 0, 10, 0, 2), WriteOptions{Kind: degree.Hypergraph, Comments: []string{"like: a\nb"}},
			"# netep network 1\n# kind: hyperedges\n# like: a b\n0\n10 0 2\n",
		},
		{
			oneBatch(nil, 0, 1, 2, 3), WriteOptions{Label: label},
			"# delimiter: tab\n\"#tag\"\ttwo words\n\"say \"\"hi\"\"\"\t=1+1\n",
		},
		{
			oneBatch(nil, 3, 4, 5, 1), WriteOptions{Name: "A.CSV", Kind: degree.Directed, Label: label},
			"Source,Target,Type,Generator\n'=1+1,''=1+1,Directed,netep\n\"<a&b>,\",two words,Directed,netep\n",
		},
		{
			oneBatch(nil, 5, 5), WriteOptions{Name: "a.graphml", Label: label},
			"<node id=\"5\"><data key=\"label\">&lt;a&amp;b&gt;,</data></node>\n<edge source=\"5\" target=\"5\"/>\n</graph>\n</graphml>\n",
		},
	} {
		if got := writtenNetwork(t, c.batches, c.opts); !strings.HasSuffix(got, c.want) {
			t.Errorf("got\n%s\nwant it to end\n%s", got, c.want)
		}
	}
}

func TestWriteRefusesWhatItCannotWrite(t *testing.T) {
	for _, name := range []string{"a.txt.bz2", "a.zip", "a.tar.gz", "a.gml", "a.parquet", "a.csv", "a.graphml.gz"} {
		var file bytes.Buffer
		err := WriteNetwork(t.Context(), &file, oneBatch([]int{1}, 0), WriteOptions{Name: name, Kind: degree.Hypergraph})
		if err == nil || !strings.Contains(err.Error(), "cannot") || file.Len() > 0 {
			t.Errorf("%s: got %v after %d bytes", name, err, file.Len())
		}
	}
}

func TestWriteReportsCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := WriteNetwork(ctx, new(bytes.Buffer), oneBatch(nil, 0, 1), WriteOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

package bench

import (
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/netep/netep/degree/netfile"
	_ "github.com/netep/netep/degree/netfile/parquet"
)

// BenchmarkParquet reads 4 million edges on a million vertices, with DuckDB's row groups and codec.
func BenchmarkParquet(b *testing.B) {
	b.Run("integers", func(b *testing.B) { readParquet(b, func(v int) int64 { return int64(v) }) })
	b.Run("strings", func(b *testing.B) { readParquet(b, func(v int) string { return "user" + strconv.Itoa(v) }) })
}

func readParquet[ID int64 | string](b *testing.B, id func(vertex int) ID) {
	const vertices, edges, groupRows = 1_000_000, 4_000_000, 122_880
	type edge struct{ Source, Target ID }
	random, rows := rand.New(rand.NewPCG(1, 2)), make([]edge, edges)
	skewed := func() ID { return id(random.IntN(1 + random.IntN(vertices))) }
	for i := range rows {
		rows[i] = edge{skewed(), skewed()}
	}
	path := filepath.Join(b.TempDir(), "edges.parquet")
	if err := parquet.WriteFile(path, rows, parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(groupRows)); err != nil {
		b.Fatal(err)
	}
	b.ReportAllocs()
	for b.Loop() {
		if summary, err := netfile.Read(b.Context(), netfile.Options{}, path); err != nil || summary.Edges != edges {
			b.Fatal(summary.Edges, err)
		}
	}
}

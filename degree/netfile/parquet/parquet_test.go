package parquet_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress"
	"github.com/parquet-go/parquet-go/format"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	_ "github.com/netep/netep/degree/netfile/parquet"
)

func encode[Row any](t testing.TB, rows []Row, options ...parquet.WriterOption) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := parquet.Write(&file, rows, options...); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// counts reads a file, and leaves out what depends on its format.
func counts(t testing.TB, file []byte, opts netfile.Options) (degree.Summary, error) {
	summary, err := netfile.ReadFrom(t.Context(), bytes.NewReader(file), opts)
	summary.Notes, summary.Reading.Format = nil, ""
	for i := range summary.Groups {
		summary.Groups[i].Reading.Format = ""
	}
	return summary, err
}

func expectAsText(t *testing.T, file []byte, text string, opts netfile.Options) {
	t.Helper()
	got, err := counts(t, file, opts)
	want, wantErr := counts(t, []byte(text), opts)
	if err != nil || wantErr != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("with %+v:\ngot  %+v, %v\nwant %+v, %v", opts, got, err, want, wantErr)
	}
}

type edge[Source, Target any] struct {
	Source Source `parquet:"source"`
	Target Target `parquet:"target"`
}

type event struct {
	Time   time.Time `parquet:"time,timestamp(millisecond)"`
	Source *int64    `parquet:"source,optional,dict"`
	Target float64   `parquet:"target"`
	Weight int32     `parquet:"weight,decimal(2:9)"`
	Kind   string    `parquet:"kind,dict"`
	Tags   []string  `parquet:"tags,list"`
}

// events returns seeded rows, and the same as CSV. A few have no source.
func events(count int) ([]event, string) {
	random, rows, text := rand.New(rand.NewPCG(1, 2)), make([]event, count), []byte("time,source,target,weight,kind\n")
	for i := range rows {
		e, source := &rows[i], ""
		*e = event{time.Unix(1e9+random.Int64N(1e7), 0), nil, float64(random.IntN(300) - 1), 100 * random.Int32N(4), fmt.Sprint("k", i%3), []string{"a", "b"}}
		if i%1000 != 7 {
			e.Source = new(random.Int64N(200))
			source = fmt.Sprint(*e.Source)
		}
		text = fmt.Appendf(text, "%s,%s,%v,%d,%s\n", e.Time.UTC().Format(time.RFC3339), source, e.Target, e.Weight/100, e.Kind)
	}
	return rows, string(text)
}

func TestReadsAsText(t *testing.T) {
	rows, text := events(3000)
	options := []netfile.Options{{}, {By: "month"}, {By: "kind"}, {From: "2001-10-01"}, {DropLoops: true}, {Weight: netfile.None, Bipartite: true}}
	for i, codec := range []compress.Codec{&parquet.Uncompressed, &parquet.Snappy, &parquet.Gzip, &parquet.Brotli, &parquet.Zstd, &parquet.Lz4Raw} {
		file := encode(t, rows, parquet.Compression(codec), parquet.MaxRowsPerRowGroup(1100), parquet.PageBufferSize(2000), parquet.DataPageVersion(1+i%2))
		options[i].SkipBadRows = true
		expectAsText(t, file, text, options[i])
	}
}

func TestTypesOfIds(t *testing.T) {
	type indexed struct {
		A     string `parquet:"a"`
		B     string `parquet:"b"`
		Index int64  `parquet:"__index_level_0__"`
	}
	type ends struct {
		Weight int64 `parquet:"weight"`
		A      int64 `parquet:"p"`
		B      int64 `parquet:"q"`
	}
	for text, file := range map[string][]byte{
		"18446744073709551615 4294967295\n4294967295 1\n": encode(t, []edge[uint64, uint32]{{math.MaxUint64, math.MaxUint32}, {math.MaxUint32, 1}}),
		"7 7\n007 -1\n-1 7\n":                             encode(t, []edge[string, int32]{{"7", 7}, {"007", -1}, {"-1", 7}}),
		"1 2\n2 1\n":                                      encode(t, []edge[float32, int64]{{1, 2}, {2, 1}}),
		"x y\ny z\n":                                      encode(t, []indexed{{"x", "y", 4}, {"y", "z", 9}}),
	} {
		expectAsText(t, file, text, netfile.Options{})
	}
	file := encode(t, []ends{{3, 1, 2}, {1, 2, 5}}, parquet.KeyValueMetadata("pandas", `{"index_columns": ["p", "q"]}`))
	expectAsText(t, file, "p,q,weight\n1,2,3\n2,5,1\n", netfile.Options{Columns: []string{"1", "2"}})
}

// table writes one row group whose columns, in the order of their names, have the given types.
func table(t *testing.T, columns parquet.Group, rows ...[]any) []byte {
	t.Helper()
	var file bytes.Buffer
	writer := parquet.NewWriter(&file, parquet.NewSchema("edges", columns))
	for _, cells := range rows {
		row := make(parquet.Row, len(cells))
		for column, cell := range cells {
			row[column] = parquet.ValueOf(cell).Level(0, 0, column)
		}
		if _, err := writer.WriteRows([]parquet.Row{row}); err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// halfType is FLOAT16, for which the library has no constructor.
type halfType struct{ parquet.Type }

func (halfType) LogicalType() *format.LogicalType {
	return &format.LogicalType{Value: new(format.Float16Type)}
}

// In each file the two ends spell one id in different types.
func TestIdsMatchAcrossTypes(t *testing.T) {
	const uuid = "00010203-0405-0607-0809-0a0b0c0d0e0f"
	half := parquet.Leaf(halfType{parquet.FixedLenByteArrayType(2)})
	for _, c := range []struct {
		column parquet.Node
		value  any
		text   string
	}{
		{parquet.UUID(), [16]byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}, uuid},
		{parquet.Decimal(2, 18, parquet.Int64Type), int64(999_999_999_999_999_000), "9999999999999990"},
		{parquet.Decimal(2, 9, parquet.Int32Type), int32(-50), "-0.5"},
		{parquet.Decimal(2, 9, parquet.Int32Type), int32(0), "0"},
		{half, [2]byte{0x00, 0x47}, "7"},
		{half, [2]byte{0x00, 0xb8}, "-0.5"},
		{parquet.Time(parquet.Millisecond), int32(3_723_500), "01:02:03.5"},
		{parquet.String(), " ann\t ", "ann"},
	} {
		file := table(t, parquet.Group{"source": c.column, "target": parquet.String()}, []any{c.value, c.text})
		expectAsText(t, file, "source,target\n"+c.text+","+c.text+"\n", netfile.Options{Vertices: true})
	}
}

// Each id keeps its own label, whichever range of numbers the first rows choose.
func TestIdsWithTheTopBitSet(t *testing.T) {
	for _, first := range []int64{5, -5} {
		checkTopBit(t, first, []int64{math.MinInt64, -2, -1}, []uint64{1 << 63, math.MaxUint64 - 1, math.MaxUint64})
		checkTopBit(t, first, []int64{-2, 1 << 31, 7}, []uint32{math.MaxUint32 - 1, 1 << 31, 7})
		checkTopBit(t, first, []int64{-2, math.MinInt32, -1}, []int32{-2, math.MinInt32, -1})
	}
}

func checkTopBit[Target uint64 | uint32 | int32](t *testing.T, first int64, sources []int64, targets []Target) {
	t.Helper()
	const groupRows = 300
	rows := slices.Repeat([]edge[int64, Target]{{first, 1}}, groupRows)
	for i := range sources {
		rows = append(rows, slices.Repeat([]edge[int64, Target]{{sources[i], targets[i]}}, groupRows)...)
	}
	text := []byte("source,target\n")
	for _, row := range rows {
		text = fmt.Appendf(text, "%d,%d\n", row.Source, row.Target)
	}
	expectAsText(t, encode(t, rows, parquet.MaxRowsPerRowGroup(groupRows)), string(text), netfile.Options{Vertices: true})
}

func TestAColumnInAFolderNameIsNoted(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "weight=3")
	path := filepath.Join(folder, "part-0.parquet")
	if err := errors.Join(os.Mkdir(folder, 0o700), os.WriteFile(path, encode(t, []edge[int64, int64]{{1, 2}}), 0o600)); err != nil {
		t.Fatal(err)
	}
	summary, err := netfile.Read(t.Context(), netfile.Options{}, path)
	if err != nil || !strings.Contains(strings.Join(summary.Notes, " "), `"weight" is only in a folder's name`) {
		t.Errorf("got %q, %v", summary.Notes, err)
	}
}

func TestRefusals(t *testing.T) {
	type weighted struct {
		Source, Target int64
		Weight         float64
	}
	rows, _ := events(10)
	whole := encode(t, rows)
	for want, file := range map[string][]byte{
		"input:8: an endpoint is empty": whole,
		"input:2: an endpoint is empty": encode(t, []edge[float64, float64]{{1, 2}, {math.NaN(), 2}}),
		"floating-point type":           encode(t, []edge[float32, float32]{{1, 1 << 24}}),
		"input:12001: the weight 1.125": encode(t, append(slices.Repeat([]weighted{{1, 2, 3}}, 12_000), weighted{1, 2, 1.125})),
		"joined end to end":             slices.Concat(whole, whole),
		"encrypted":                     []byte("PARE\x00\x00\x00\x00PARE"),
		`column "target" holds lists`:   encode(t, []edge[int64, []int64]{{1, []int64{2, 3}}}),
		`column "B" holds lists`: encode(t, []struct {
			A int64
			B []int64 `parquet:",list"`
			C int64
		}{{1, []int64{2, 3}, 7}}),
		"no edge list":   encode(t, []struct{ Degree, Count int64 }{{1, 10}, {2, 3}}),
		"truncated":      whole[:len(whole)-1],
		"holds no edges": encode(t, []weighted{}),
	} {
		if _, err := counts(t, file, netfile.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAttributes(t *testing.T) {
	type vertex struct {
		Tags []string `parquet:"tags,list"`
		ID   string   `parquet:"id"`
		Year *int32   `parquet:"2020,optional"`
	}
	table, err := netfile.ReadTable(t.Context(), "-", netfile.Options{Stdin: bytes.NewReader(encode(t, []vertex{{[]string{"x"}, "#a,\"b\"", new(int32(3))}, {nil, "c", nil}}))})
	if want := (&degree.Table{Columns: []string{"id", "2020"}, Rows: [][]string{{"#a,\"b\"", "3"}, {"c", ""}}}); err != nil || !reflect.DeepEqual(table, want) {
		t.Errorf("got %+v, %v", table, err)
	}
}

// A damaged file gives an error, or else a summary that is true to itself.
func checkDamaged(t testing.TB, file []byte) {
	summary, err := counts(t, file, netfile.Options{Format: "parquet", SkipBadRows: true, Mirrored: netfile.No})
	if err == nil && summary.All.N() != 2*summary.Edges {
		t.Errorf("%d endpoints on %d edges", summary.All.N(), summary.Edges)
	}
}

func TestDamage(t *testing.T) {
	rows, _ := events(20)
	whole, random := encode(t, rows), rand.New(rand.NewPCG(3, 4))
	for range 500 {
		file := slices.Clone(whole)
		file[random.IntN(len(file))] = byte(random.Uint32())
		checkDamaged(t, file)
	}
}

func FuzzRead(f *testing.F) {
	rows, _ := events(20)
	f.Add(encode(f, rows))
	f.Add(encode(f, []edge[string, int32]{{"a", 1}, {"b", 2}}, parquet.Compression(&parquet.Snappy), parquet.DataPageVersion(1)))
	f.Fuzz(func(t *testing.T, file []byte) { checkDamaged(t, file) })
}

func TestBinaryIDsOppositeNumbersAreRefused(t *testing.T) {
	file := encode(t, []edge[[16]byte, int64]{{[16]byte{15: 1}, 2}, {[16]byte{15: 2}, 3}, {[16]byte{15: 1}, 3}})
	if _, err := counts(t, file, netfile.Options{}); err == nil || !strings.Contains(err.Error(), "raw bytes") {
		t.Errorf("got %v, want a refusal", err)
	}
	if got, err := counts(t, file, netfile.Options{Bipartite: true}); err != nil || got.Source.Vertices() != 2 {
		t.Errorf("as bipartite: %d sources, %v", got.Source.Vertices(), err)
	}
}

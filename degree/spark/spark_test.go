package spark_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/apache/spark-connect-go/spark/sql"
	"github.com/parquet-go/parquet-go"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	_ "github.com/netep/netep/degree/netfile/parquet"
	"github.com/netep/netep/degree/spark"
	"github.com/netep/netep/internal/fixture"
)

// server returns the address of a Spark that shares this machine's files. `.ci/run spark` starts one.
func server(t *testing.T) string {
	t.Helper()
	address := os.Getenv("NETEP_TEST_SPARK")
	if address == "" {
		t.Skip("NETEP_TEST_SPARK names no server")
	}
	return address
}

func write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func sameCounts(a, b degree.Summary) bool {
	a.Notes, b.Notes = nil, nil
	return reflect.DeepEqual(a, b)
}

// compare fails unless Spark and the local reader give one summary, or both an error with the given words.
func compare(t *testing.T, opts netfile.Options, path, refusal string) (local, counted degree.Summary) {
	t.Helper()
	counted, err := spark.Read(t.Context(), server(t), path, opts)
	local, localErr := netfile.Read(t.Context(), opts, path)
	for _, err := range []error{localErr, err} {
		if (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
			t.Fatalf("locally: %v\non Spark: %v\nwant an error with %q", localErr, err, refusal)
		}
	}
	if !sameCounts(local, counted) {
		t.Errorf("on Spark: %+v\nlocally:  %+v", counted, local)
	}
	return local, counted
}

// ring returns rows that join each of 12,000 vertices to the next, more than decide a layout.
func ring(format string) string {
	var text strings.Builder
	for i := range 12_000 {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestTextAsLocally(t *testing.T) {
	const mirrored = "1 2\n2 1\n2 3\n3 2\n3 3\n"
	for _, c := range []struct {
		name, text, refusal string
		opts                netfile.Options
	}{
		{name: "blanks", text: "# a comment\r\n1  2\r\n\r\n 2\t3\r\n3 3\r\n007 7\r\n"},
		{name: "quotes", text: "\ufeffsource,target,weight\n\"a, b\",c,2\n\"x\"\"y\", c ,3.0\nx\"y,\xe9,1e+02\n\xe8,c,0\n\xe8,c,1\n"},
		{name: "it's; DROP `x` --", text: "a'b;c`d\n1;2\n2;3\n", opts: netfile.Options{Columns: []string{"c`d", "a'b"}}},
		{name: "title", text: "Who wrote to whom\nfrom,to\n1,2\n2,3\nfrom,to\n1,3\n"},
		{name: "hashtags", text: "source\ttarget\nann\t#go\n#go\tbo b\n# no row\n"},
		{name: "floats", text: "source,target\n1.0,2\n2.0,1e+05\n100000,3\n"},
		{name: "mirrored", text: mirrored},
		{name: "loops twice", text: mirrored + "3 3\n"},
		{name: "loops dropped", text: mirrored, opts: netfile.Options{DropLoops: true}},
		{name: "declared mirrored", text: mirrored + "3 4\n", opts: netfile.Options{Mirrored: netfile.Yes}},
		{name: "replies", text: "from,to,time\n1,2,2020-01-01\n2,1,2020-01-02\n"},
		{name: "strengths", text: "from,to,weight\n1,2,0.5\n2,1,0.25\n"},
		{name: "numbered header", text: ",0,1\n0,5,6\n1,6,7\n2,5,7\n"},
		{name: "nearly mirrored", text: ring("%d %d\n%[2]d %[1]d\n") + "1 5\n", refusal: "over 99%"},
		{name: "bipartite", text: mirrored, opts: netfile.Options{Bipartite: true}},
		{name: "undirected", text: "% sym positive\n1 2 3\n2 3\n3 3 2\n"},
		{name: "late fraction", text: "from,to,weight\n" + ring("%d,%d,2\n") + "1,2,0.5\n", refusal: "--weight none", opts: netfile.Options{SkipBadRows: true}},
		{name: "short row", text: ring("%d %d\n") + "5\n", refusal: "field"},
		{name: "missing", text: ring("%d,%d\n") + "5,NA\n", refusal: "an endpoint is missing"},
		{name: "skipped", text: ring("%d,%d\n") + "5,NA\n,3\n1,2,3\n", opts: netfile.Options{SkipBadRows: true}},
		{name: "empty", refusal: "empty"},
	} {
		t.Run(c.name, func(t *testing.T) {
			local, counted := compare(t, c.opts, write(t, t.TempDir(), c.name+".txt", c.text), c.refusal)
			if notes := slices.DeleteFunc(counted.Notes, func(n string) bool { return strings.HasPrefix(n, "Spark") }); !slices.Equal(notes, local.Notes) {
				t.Errorf("notes on Spark: %q\nlocally: %q", notes, local.Notes)
			}
		})
	}
}

func TestPublicFilesAsLocally(t *testing.T) {
	server(t)
	const largest = 400 << 10
	seen := map[string]bool{}
	for _, row := range fixture.Table(t, "data/expected.tsv") {
		path, err := filepath.Abs(fixture.Path(t, "data/"+row["file"]))
		info, statErr := os.Stat(path)
		plain := slices.Contains([]string{".txt", ".csv", ".tsv", ".dat", ".edges", ".parquet"}, filepath.Ext(strings.TrimSuffix(path, ".gz")))
		plain = plain && !strings.Contains(path, "openflights_usa") // it has attribute dictionaries
		if errors.Join(err, statErr) != nil || seen[path] || !plain || row["flags"] != "" || info.Size() > largest {
			continue
		}
		if local, err := netfile.Read(t.Context(), netfile.Options{}, path); err == nil && local.All.N() == 2*local.Edges && local.Reading.Format != "simplices" {
			seen[path] = true
			t.Run(row["file"], func(t *testing.T) { compare(t, netfile.Options{}, path, "") })
		}
	}
}

func TestParquetAsLocally(t *testing.T) {
	type edge struct {
		From   float64   "parquet:\"a.b`c\""
		To     int32     `parquet:"to'"`
		Weight float32   `parquet:"weight"`
		Time   time.Time `parquet:"time"`
	}
	edges := []edge{{1e7, 2, 3, time.Unix(1e9, 0)}, {2, 1e7, 3, time.Unix(2e9, 0)}, {5, 5, 1, time.Unix(1e9, 0)}}
	for refusal, last := range map[string]float64{"": 2, "an endpoint is empty": math.NaN(), "floating-point": 1 << 54} {
		path := filepath.Join(t.TempDir(), "edges")
		if err := parquet.WriteFile(path, append(edges, edge{last, 5, 2, time.Unix(1e9, 0)})); err != nil {
			t.Fatal(err)
		}
		compare(t, netfile.Options{}, path, refusal)
	}
}

func TestFolder(t *testing.T) {
	dir := t.TempDir()
	want, err := netfile.Read(t.Context(), netfile.Options{}, write(t, dir, "a.csv", "from,to\nx,y\ny,z\n"), write(t, dir, "b.csv", "from,to\nx,z\n"))
	if got, sparkErr := spark.Read(t.Context(), server(t), dir, netfile.Options{}); errors.Join(err, sparkErr) != nil || !sameCounts(got, want) {
		t.Errorf("got %+v, %v; want %+v, %v", got, sparkErr, want, err)
	}
	for text, refusal := range map[string]string{"to,from\nx,z\n": "one order", "from,to\n\"x\ny\",z\n": "does not end on its line"} {
		write(t, dir, "b.csv", text)
		write(t, dir, "a.csv", "from,to\n\"x\",y\ny,z\ny,x\nx,y\n")
		if _, err := spark.Read(t.Context(), server(t), dir, netfile.Options{}); err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("%q: %v, want %q", text, err, refusal)
		}
	}
}

// view creates a view that other sessions can see, and returns its name.
func view(t *testing.T, name, query string) string {
	t.Helper()
	session, err := sql.NewSessionBuilder().Remote(server(t)).Build(t.Context())
	if err == nil {
		_, err = session.Sql(t.Context(), "CREATE OR REPLACE GLOBAL TEMPORARY VIEW "+name+" AS "+query)
	}
	if err != nil {
		t.Fatal(err)
	}
	return "global_temp." + name
}

func TestPaddedStringsAsLocally(t *testing.T) {
	path := filepath.Join(t.TempDir(), "edges")
	if err := parquet.WriteFile(path, []struct{ From, To string }{{"at  ", "bo"}, {"\tbo", "cy"}, {"at", "a"}}); err != nil {
		t.Fatal(err)
	}
	if _, counted := compare(t, netfile.Options{}, path, ""); counted.All.Count(2) != 2 {
		t.Errorf("got %+v", counted.All)
	}
}

func TestTable(t *testing.T) {
	star := view(t, "star", "SELECT id + 1 AS dst, 0 AS src FROM range(10)")
	got, err := spark.Read(t.Context(), server(t), star, netfile.Options{})
	if err != nil || got.Edges != 10 || got.Source.Count(10) != 1 || got.Target.Count(1) != 10 {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, name := range []string{"absent", star + " WHERE dst > 5"} {
		if _, err := spark.Read(t.Context(), server(t), name, netfile.Options{}); err == nil || !strings.Contains(err.Error(), "no file and no table") {
			t.Errorf("%q: %v", name, err)
		}
	}
}

// The server has one core, so the second job can run only if the endless first has been cancelled.
func TestCancelling(t *testing.T) {
	endless, small := view(t, "endless", "SELECT id AS src, id + 1 AS dst FROM range(1000000000000)"), write(t, t.TempDir(), "small", "1 2\n")
	ctx, cancel := context.WithTimeout(t.Context(), 8*time.Second)
	defer cancel()
	if _, err := spark.Read(ctx, server(t), endless, netfile.Options{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatal(err)
	}
	ctx, cancel = context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if _, err := spark.Read(ctx, server(t), small, netfile.Options{}); err != nil {
		t.Fatal(err)
	}
}

func TestUnreachable(t *testing.T) {
	for _, want := range []string{"the connection failed", "no answer"} {
		t.Run(want, func(t *testing.T) {
			listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			defer func() { _ = listener.Close() }()
			if want != "no answer" {
				_ = listener.Close()
			}
			_, err = spark.Read(t.Context(), "sc://"+listener.Addr().String()+"/;token=secret", "edges", netfile.Options{})
			if err == nil || !strings.Contains(err.Error(), "cannot reach Spark at "+listener.Addr().String()+": "+want) || strings.Contains(err.Error(), "secret") {
				t.Error(err)
			}
		})
	}
}

func TestRefusedOptions(t *testing.T) {
	for flag, opts := range map[string]netfile.Options{
		"--from": {From: "2020"}, "--until": {Until: "2020"}, "--by": {By: "day"}, "--member": {Member: "a"}, "--format gml": {Format: "gml"},
		"sampling": {Sample: 0.5}, "each vertex": {Vertices: true}, "sc://": {},
	} {
		if _, err := spark.Read(t.Context(), "no address", "edges", opts); err == nil || !strings.Contains(err.Error(), flag) {
			t.Errorf("%s: %v", flag, err)
		}
	}
}

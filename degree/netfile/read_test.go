package netfile_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
)

// pathRows spells the edges 1–2, 2–3, … in the given format.
func pathRows(edges int, format string) string {
	var text strings.Builder
	for i := range edges {
		fmt.Fprintf(&text, format, (i*7)%edges+1, (i*7)%edges+2)
	}
	return text.String()
}

func brief(s degree.Summary) string {
	spectrum, _ := s.Spectrum(s.Sides()[0])
	return fmt.Sprint(s.Edges, spectrum.Classes())
}

const ambiguousDates = "from,to,date\n1,2,01/02/2024\n2,3,01/03/2024\n"

func TestInputRules(t *testing.T) {
	type options = netfile.Options
	for name, c := range map[string]struct {
		text string
		opts options
		want string // edges, then degrees and their counts
	}{
		"7 and 007 differ":         {"7 007\n7 8\n", options{}, "2 [{1 2} {2 1}]"},
		"7.0 and 1e+05":            {"7,100000\n7.0,1e+05\n", options{}, "2 [{2 2}]"},
		"7.0 among text":           {"7,a\n7.0,a\n", options{}, "2 [{1 2} {2 1}]"},
		"NA among text":            {"NAN LAX\nNA LAX\n", options{}, "2 [{1 2} {2 1}]"},
		"a loop adds 2":            {"1 1\n1 2\n", options{}, "2 [{1 1} {3 1}]"},
		"loops dropped":            {"3 3\n1 2\n", options{DropLoops: true}, "1 [{1 2}]"},
		"no last line end":         {"1 2\r\n2 3", options{}, "2 [{1 2} {2 1}]"},
		"UTF-16":                   {"\xff\xfea\x00\t\x00b\x00\r\x00\n\x00", options{}, "1 [{1 2}]"},
		"blank rows":               {"a,b\n,\n\n \n\"\",\"\"\nb,c\n", options{}, "2 [{1 2} {2 1}]"},
		"hashtags":                 {"a b\n#tag b\n# a comment\n#not a row\n", options{}, "2 [{1 2} {2 1}]"},
		"joined shards":            {"\ufefffrom,to\n1,2\n\ufefffrom,to\n2,3\nfrom,to\n", options{}, "2 [{1 2} {2 1}]"},
		"weights":                  {"from to n\na b 3\nb c 0\n", options{}, "3 [{3 2}]"},
		"weights ignored":          {"from to n\na b 3\n", options{Weight: netfile.None}, "1 [{1 2}]"},
		"counts past 2^32":         {"from to n\na b 4294967295\na c 4294967297\n", options{}, "8589934592 [{4294967295 1} {4294967297 1} {8589934592 1}]"},
		"dictionaries":             {"a b {'weight': np.int64(3)}\nb c {}\n", options{}, "4 [{1 1} {3 1} {4 1}]"},
		"mirrored":                 {"1 2\n2 1\n1 3\n3 1\n3 3\n", options{}, "3 [{1 1} {2 1} {3 1}]"},
		"mirrored, loops too":      {"1 2\n2 1\n1 3\n3 1\n3 3\n3 3\n", options{}, "3 [{1 1} {2 1} {3 1}]"},
		"mirrored no":              {"1 2\n2 1\n", options{Mirrored: netfile.No}, "2 [{2 2}]"},
		"replies are not mirrored": {"from to time\n1 2 5\n2 1 6\n", options{}, "2 [{2 2}]"},
		"other weights":            {"from to n\n1 2 1\n2 1 2\n", options{}, "3 [{3 2}]"},
		"other fractions":          {"from to weight\n1 2 0.5\n2 1 0.7\n", options{}, "2 [{2 2}]"},
		"the same fractions":       {"from to weight\n1 2 0.5\n2 1 0.5\n", options{}, "1 [{1 2}]"},
		"a cycle":                  {"1 2\n2 3\n3 1\n", options{}, "3 [{2 3}]"},
		"generated":                {"# netep network 1\n# kind: undirected\n0 1\n1 0\n", options{}, "2 [{2 2}]"},
		"generated hyperedges":     {"# netep network 1\n# kind: hyperedges\n0\n0 1 1\n", options{}, "2 [{2 2}]"},
		"bipartite":                {"% bip unweighted\n1 1\n1 2\n2 1\n", options{}, "3 [{1 1} {2 1}]"},
		"bad rows skipped":         {"1,2\n3\n4,NA\n,5\n2,3\n", options{SkipBadRows: true}, "2 [{1 2} {2 1}]"},
		"labels":                   {"great tit\nwren\ngreat tit\n", options{Format: "labels"}, "0 [{1 1} {2 1}]"},
		"labels in a column":       {"site,species\nx,wren\ny,wren\n", options{Format: "labels", Columns: []string{"species"}}, "0 [{2 1}]"},
		"degrees":                  {"degree\n3\n1\n0\n3.0\n", options{Format: "degrees"}, "0 [{1 1} {3 2}]"},
		"hyperedges":               {"a,b,c\nc\n", options{Format: "hyperedges"}, "2 [{1 2} {2 1}]"},
		"an edge like the header":  {"0,1\n0,1\n1,2\n", options{Header: netfile.Yes}, "2 [{1 2} {2 1}]"},
		"a label like the header":  {"word\na\nword\na\n", options{Format: "labels", Header: netfile.Yes}, "0 [{1 1} {2 1}]"},
		"labels in brackets":       {"<http://a> <http://b>\n<http://b> [c]\n", options{}, "2 [{1 2} {2 1}]"},
		"day first":                {ambiguousDates, options{DateOrder: netfile.DayFirst, From: "01/03/2024"}, "1 [{1 2}]"},
		"month first":              {ambiguousDates, options{DateOrder: netfile.MonthFirst, Until: "01/04/2024"}, "2 [{1 2} {2 1}]"},
		"a bare spectrum":          {"Count;Degree\n5;1\n2;3\n", options{}, "0 [{1 5} {3 2}]"},
		"a spectrum, counts first": {"Freq,k\n5,1\n2,3\n", options{Format: "spectrum"}, "0 [{1 5} {3 2}]"},
		"R's print, with times":    {"  from to time\n1 7 8 2024-01-02 09:30:00\n2 8 9 2024-01-02 10:30:00\n", options{}, "2 [{1 2} {2 1}]"},
		"a time with a space":      {"from to time\n7 8 2024-01-02 09:30:00\n8 9 2024-01-02 10:30:00\n", options{}, "2 [{1 2} {2 1}]"},
		"a spectrum, no header":    {"1 5\n3 2\n", options{Format: "spectrum"}, "0 [{1 5} {3 2}]"},
	} {
		summary, err := netfile.ReadFrom(t.Context(), strings.NewReader(c.text), c.opts)
		if got := brief(summary); err != nil || got != c.want {
			t.Errorf("%s: got %s, %v; want %s", name, got, err, c.want)
		}
	}
}

func TestBadInputNamesItsCause(t *testing.T) {
	type options = netfile.Options
	plain, weighted := pathRows(60_000, "%d,%d\n"), "from,to,weight\n"+pathRows(60_000, "%d,%d,2\n")
	mirrored := pathRows(500, "%d %d\n%[2]d %[1]d\n")
	for name, c := range map[string]struct {
		text string
		opts options
		want string
	}{
		"empty":               {"", options{}, "empty"},
		"only a header":       {"# nothing\nsource,target\n", options{}, "empty"},
		"binary":              {"\x7fELF\x02\x01\x01\x00\x00", options{}, "binary"},
		"zeros later":         {plain + "\x00\x00\n", options{}, "input:60001: the data is binary"},
		"a short row":         {plain + "17\n" + plain + "18\n", options{}, `input:60001: the row has 1 field, where 2 are expected: "17"`},
		"a long row":          {plain + "1,2,3\n" + plain, options{}, "input:60001: the row has 3 fields"},
		"an empty end":        {plain + "5,\n", options{}, "input:60001: an endpoint is empty"},
		"a missing end":       {strings.ReplaceAll(plain+`\N,5`+"\n", "\n", "\r"), options{}, "input:60001: an endpoint is missing"},
		"an open quote":       {plain + "\"5,6\n" + plain, options{}, "input:60001: a quote opens"},
		"a late fraction":     {weighted + "1,2,0.5\n", options{SkipBadRows: true}, "--weight none"},
		"an empty weight":     {weighted + "1,2,\n", options{}, "input:60002: the weight is missing"},
		"thousands":           {"from;to;n\na;b;7\nb;c;1.200\n", options{}, "thousands separator"},
		"rounded ids":         {"1.23457E+17,5\n6,5\n", options{}, "rounded"},
		"7.0 and then x":      {"7.0,7\n" + plain + "x,7\n", options{}, "7.0 and 7"},
		"nearly mirrored":     {mirrored + "1 9\n", options{}, "--mirrored yes"},
		"too many edges":      {"from to n\na b 9007199254740992\n", options{}, "2^53"},
		"no such column":      {"from,to\n1,2\n", options{Weight: "size"}, `no column named "size"`},
		"no times":            {"1 2\n", options{By: "month"}, "--time"},
		"day or month":        {"from,to,date\n1,2,01/02/2024\n", options{By: "month"}, "--date-order"},
		"the wrong order":     {"from,to,date\n1,2,17/02/2024\n", options{By: "month", DateOrder: netfile.MonthFirst}, "17/02/2024"},
		"JSON":                {`{"pairs": [[1, 2], [2, 3]]}`, options{}, "JSON"},
		"a web page":          {"<!DOCTYPE html>\n<p>Not found</p>\n", options{}, "HTML"},
		"a dash for an end":   {"1,2\n2,-\n", options{}, "input:2: an endpoint is missing"},
		"a clock apart":       {"from,to,date,time\n1,2,2024-01-02,15:00\n", options{From: "2024-01-02 12:00"}, "whole days"},
		"day numbers":         {"from,to,date\n1,2,45292\n", options{By: "month"}, "spreadsheet"},
		"a date on steps":     {"from,to,date\n1,2,45292\n", options{Until: "2020-01-01"}, "spreadsheet"},
		"a dash for a member": {"1,2,3\n1,-,2\n", options{Format: "hyperedges"}, "input:2: a member is missing"},
		"nothing in range":    {"1 2 1082040961\n", options{From: "2020-01-01"}, "no edges"},
		"flag on spectrum":    {"degree\tcount\n1\t5\n", options{DropLoops: true}, "--loops drop needs edges"},
		"a degree twice":      {"degree\tcount\n1\t5\n1\t2\n", options{}, "input:3: degree 1 has a second row"},
		"a later format":      {"# netep spectrum 2\n", options{}, "newer netep"},
	} {
		summary, err := netfile.ReadFrom(t.Context(), strings.NewReader(c.text), c.opts)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %s, %v; want an error with %q", name, brief(summary), err, c.want)
		}
	}
	if got := brief(readText(t, mirrored+"1 9\n", options{Mirrored: netfile.Yes})); got != "501 [{1 1} {2 499} {3 1}]" {
		t.Errorf("nearly mirrored, declared: %s", got)
	}
}

func writeFiles(t *testing.T, contents ...string) (paths []string) {
	t.Helper()
	for i, content := range contents {
		paths = append(paths, filepath.Join(t.TempDir(), fmt.Sprint("part", i)))
		if err := os.WriteFile(paths[i], []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return paths
}

func TestShards(t *testing.T) {
	paths := writeFiles(t, "", "from,to,n\n1,2,2\n", "1,3,1\n", "from,to,n\n", "n\tto\tfrom\n4\t3\t1\n")
	summary, err := netfile.Read(t.Context(), netfile.Options{}, paths...)
	if got := brief(summary); err != nil || got != "7 [{2 1} {5 1} {7 1}]" || summary.Source.Vertices() != 1 {
		t.Errorf("got %s, %v", got, err)
	}
	summary, err = netfile.Read(t.Context(), netfile.Options{Header: netfile.Yes}, writeFiles(t, "P,Q\nA,B\n", "B,C\nC,A\n", "P,Q\nA,A\n")...)
	if got := brief(summary); err != nil || got != "4 [{2 2} {4 1}]" {
		t.Errorf("a header in some shards only: got %s, %v", got, err)
	}
	_, err = netfile.Read(t.Context(), netfile.Options{}, writeFiles(t, "1 2\n", "2 3\n4\n")...)
	if row, ok := errors.AsType[*netfile.RowError](err); !ok || filepath.Base(row.Name) != "part1" || row.Line != 2 {
		t.Errorf("got %v, want an error at part1:2", err)
	}
	if _, err = netfile.Read(t.Context(), netfile.Options{}, writeFiles(t, "degree,count\n1,2\n", "degree,count\n1,2\n")...); err == nil {
		t.Error("two spectra were joined")
	}
}

func TestSampleKeepsItsShare(t *testing.T) {
	for text, opts := range map[string]netfile.Options{
		pathRows(40_000, "%d %d\n"):                  {Sample: 0.25},
		"from to n\n" + pathRows(4000, "%d %d 10\n"): {Sample: 0.25},
		pathRows(40_000, "%d %d\n%[2]d %[1]d\n"):     {Sample: 0.25, Mirrored: netfile.Yes},
	} {
		if edges := readText(t, text, opts).Edges; math.Abs(float64(edges)-10_000) > 4*math.Sqrt(40_000*0.25*0.75) {
			t.Errorf("%+v kept %d of 40000 edges", opts, edges)
		}
	}
}

// Format 1 as first released. Stored files must open whole in every later release.
const spectrumFormat1 = `# netep spectrum 1
# format: edgelist
# weight: n
# note: An edge list separated by commas, with endpoints in columns "from" and "to".
# note: The weights in column "n" are counted as repeated edges (--weight none would count each row once).
# groups: 2
# edges: 4
# loops: 1
# side: all
# n: 8
degree	count
3	1
5	1

# group: "a\x2c=1\n"
# edges: 3
# side: all
# n: 6
degree	count
3	2

# group: b
# edges: 1
# loops: 1
# side: all
# n: 2
degree	count
2	1
`

func TestSpectrumFile(t *testing.T) {
	summary := readText(t, "from,to,n,kind\nx,y,3,\"a,=1\n\"\nx,x,1,b\n", netfile.Options{By: "kind"})
	var all, every bytes.Buffer
	if err := errors.Join(netfile.WriteSpectrum(&all, summary, degree.All), netfile.WriteSpectrum(&every, summary)); err != nil {
		t.Fatal(err)
	}
	if all.String() != spectrumFormat1 {
		t.Errorf("wrote\n%s", &all)
	}
	if got := readText(t, every.String(), netfile.Options{}); !reflect.DeepEqual(got, summary) {
		t.Errorf("read back %+v\nwant      %+v", got, summary)
	}
	saved := strings.NewReplacer("\t", ";", "\n", ";\r\n").Replace(spectrumFormat1)
	if got := readText(t, saved, netfile.Options{}); brief(got) != "4 [{3 1} {5 1}]" || got.Groups[0].Name != "a,=1\n" {
		t.Errorf("from a spreadsheet: %+v", got)
	}
	for _, cut := range []string{"5\t1\n", "# group: b"} {
		text := spectrumFormat1[:strings.Index(spectrumFormat1, cut)]
		if _, err := netfile.ReadFrom(t.Context(), strings.NewReader(text), netfile.Options{}); err == nil || !strings.Contains(err.Error(), "truncated") {
			t.Errorf("cut before %q: %v", cut, err)
		}
	}
}

func TestReadTable(t *testing.T) {
	want := &degree.Table{Columns: []string{"id", "team"}, Rows: [][]string{{"7", "a;b"}, {"8", ""}}}
	for _, path := range writeFiles(t, "id,team\n7,a;b\n8,\n", "Staff\r\n\r\nid;team\r\n7,0;\"a;b\"\r\n8\r\n", ",id,team\n0,7.0,a;b\n1,8.0,\n") {
		if got, err := netfile.ReadTable(t.Context(), path, netfile.Options{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %q, %v", filepath.Base(path), got, err)
		}
	}
	want = &degree.Table{Columns: []string{"person"}, Rows: [][]string{{"Ann Lee"}, {"Ann Wu"}}}
	if got, err := netfile.ReadTable(t.Context(), writeFiles(t, "person\nAnn Lee\nAnn Wu\n")[0], netfile.Options{}); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("one column of names: got %q, %v", got, err)
	}
}

// Whatever the text, reading it gives an error or counts that agree with each other.
func FuzzDelimited(f *testing.F) {
	for _, seed := range []string{
		"1 2\n", ",a,b\n0,x,y\n", "a b {'weight': 2}\n", "% bip positive\n1 1 2 3\n", "t;from;to;n\n1.5;\"a\nb\";c;2\n", spectrumFormat1,
		"1 2 2004-05-17 10:00\n", "Title\n\n#a #b\n", "degree,count\n1,2\n", "| a | b |\n|---|---|\n| 1 | 2 |\n",
	} {
		f.Add(seed, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		opts := netfile.Options{
			Format:   []string{"", "edgelist", "edgelist", "edgelist", "labels", "degrees", "hyperedges", "spectrum"}[choice&7],
			Timeline: choice&8 != 0, SkipBadRows: choice&16 != 0, By: []string{"", "", "month", "3"}[choice>>6],
		}
		s, err := netfile.ReadFrom(t.Context(), strings.NewReader(text), opts)
		if err == nil && opts.Format == "edgelist" && s.Source.N() > 0 && (s.Source.N() != s.Edges || s.Target.N() != s.Edges) {
			t.Errorf("%d edges, %d sources and %d targets", s.Edges, s.Source.N(), s.Target.N())
		}
	})
}

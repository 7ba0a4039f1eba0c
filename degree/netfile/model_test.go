package netfile_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/internal/fixture"
)

// A row is an edge as the tests know it. The functions here count rows in the slow, obvious way.
type row struct {
	source, target string
	weight, time   int64
}

func degreesOf(rows []row) map[string]degree.BySide {
	degrees := map[string]degree.BySide{}
	for _, r := range rows {
		if r.weight > 0 {
			d := degrees[r.source]
			degrees[r.source] = degree.BySide{All: d.All + r.weight, Source: d.Source + r.weight, Target: d.Target}
			d = degrees[r.target]
			degrees[r.target] = degree.BySide{All: d.All + r.weight, Source: d.Source, Target: d.Target + r.weight}
		}
	}
	return degrees
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func checkCounts(t failer, got degree.Summary, rows []row) {
	t.Helper()
	degrees := degreesOf(rows)
	for _, side := range []degree.Side{degree.All, degree.Source, degree.Target} {
		var list []int64
		for _, d := range degrees {
			if d.Of(side) > 0 {
				list = append(list, d.Of(side))
			}
		}
		want, _ := degree.FromDegrees(list)
		if spectrum, err := got.Spectrum(side); err != nil || !spectrum.Equal(want) {
			t.Fatalf("side %s: K = %d, n = %d, %v; want K = %d, n = %d", side, spectrum.Vertices(), spectrum.N(), err, want.Vertices(), want.N())
		}
	}
	var edges, loops int64
	for _, r := range rows {
		if edges += r.weight; r.source == r.target {
			loops += r.weight
		}
	}
	if got.Edges != edges || got.Loops != loops {
		t.Fatalf("%d edges and %d loops, want %d and %d", got.Edges, got.Loops, edges, loops)
	}
	for _, v := range got.Vertices {
		if v.Degree != degrees[v.Label] {
			t.Fatalf("vertex %q has degrees %v, want %v", v.Label, v.Degree, degrees[v.Label])
		}
	}
}

func spell(rows []row, delimiter, lineEnd string, quoteAll bool) string {
	var text strings.Builder
	quote := func(label string) string {
		if quoteAll || strings.ContainsAny(label, delimiter+"\"\n#") {
			return `"` + strings.ReplaceAll(label, `"`, `""`) + `"`
		}
		return label
	}
	text.WriteString(strings.Join([]string{"source", "target", "weight", "time"}, delimiter) + lineEnd)
	for _, r := range rows {
		text.WriteString(strings.Join([]string{quote(r.source), quote(r.target), fmt.Sprint(r.weight), fmt.Sprint(r.time)}, delimiter) + lineEnd)
	}
	return text.String()
}

func readText(t *testing.T, text string, opts netfile.Options) degree.Summary {
	t.Helper()
	summary, err := netfile.ReadFrom(t.Context(), strings.NewReader(text), opts)
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func TestAnySpellingGivesTheSameCounts(t *testing.T) {
	labels := rapid.SampledFrom([]string{
		"0", "7", "007", "-7", "12345678", "1000000000000000000", "18446744073709551616", "a", "NA b", "a,b", "a;b", `say "hi"`, "#tag", "Ærø",
		"\xe9t\xe9", "two\nlines", "exactly-twenty-four-long", "exactly-twenty-four-long!", "exactly-twenty-four-long?",
	})
	fixture.Check(t, func(rt *rapid.T) {
		rows := rapid.SliceOfN(rapid.Custom(func(rt *rapid.T) row {
			return row{labels.Draw(rt, "source"), labels.Draw(rt, "target"), rapid.Int64Range(0, 1<<34).Draw(rt, "weight"), 1e9}
		}), 0, 30).Draw(rt, "rows")
		rows = append(rows, row{"a", "7", 1, 1e9})
		delimiter := rapid.SampledFrom([]string{",", ";", "\t", " ", "|"}).Draw(rt, "delimiter")
		text := spell(rows, delimiter, rapid.SampledFrom([]string{"\n", "\r\n", "\r", "\n\n"}).Draw(rt, "line end"), rapid.Bool().Draw(rt, "quote all"))
		summary, err := netfile.ReadFrom(t.Context(), strings.NewReader(text), netfile.Options{Vertices: true, Mirrored: netfile.No})
		if err != nil {
			rt.Fatalf("%q: %v", text, err)
		}
		checkCounts(rt, summary, rows)
	})
}

// manyRows has enough vertices of each kind to fill the workers' dictionaries several times.
func manyRows(count int, label func(int) string) []row {
	r := rand.New(rand.NewPCG(5, 6))
	rows := make([]row, count)
	for i := range rows {
		vertex := func() string { return label(r.IntN(1 + r.IntN(1+r.IntN(2*count)))) }
		rows[i] = row{vertex(), vertex(), int64(r.IntN(4)), 1_080_000_000 + r.Int64N(20_000_000)}
	}
	return rows
}

func TestLargeInputsOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for name, label := range map[string]func(int) string{
		"numbers beyond the first array": func(i int) string { return fmt.Sprint(520_000 + 2*i) },
		"mixed": func(i int) string {
			return fmt.Sprintf([]string{"%d", "9%016d", "user-%d", "https://example.org/people/%d"}[i%4], i)
		},
	} {
		rows := manyRows(100_000, label)
		text := spell(rows, ",", "\n", false)
		var pairs []degree.PairSample
		for _, cores := range []int{1, 8} {
			runtime.GOMAXPROCS(cores)
			summary := readText(t, text, netfile.Options{Vertices: true, Pairs: true})
			checkCounts(t, summary, rows)
			pairs = append(pairs, *summary.Pairs)
		}
		if pairs[0] != pairs[1] || pairs[0].Rate >= 1 {
			t.Errorf("%s: the samples of pairs are %v", name, pairs)
		}
	}
}

func TestGroupsEqualTheirRowsAlone(t *testing.T) {
	rows := manyRows(30_000, func(i int) string { return fmt.Sprint(i / 8) })
	months := map[string][]row{}
	for _, r := range rows {
		month := time.Unix(r.time, 0).UTC().Format("2006-01")
		months[month] = append(months[month], r)
	}
	for _, cumulative := range []bool{false, true} {
		summary := readText(t, spell(rows, " ", "\n", false), netfile.Options{By: "month", Cumulative: cumulative})
		checkCounts(t, summary, rows)
		var want []row
		for i, month := range slices.Sorted(maps.Keys(months)) {
			if !cumulative {
				want = nil
			}
			if want = append(want, months[month]...); summary.Groups[i].Name != month {
				t.Fatalf("group %d is %s, want %s", i, summary.Groups[i].Name, month)
			}
			checkCounts(t, summary.Groups[i].Summary, want)
		}
	}
	checkCounts(t, readText(t, spell(rows, " ", "\n", false), netfile.Options{From: "2004-05-01", Until: "2004-06-01"}), months["2004-05"])
}

func TestTimelineIsExactAtItsCheckpoints(t *testing.T) {
	rows := manyRows(40_000, func(i int) string { return fmt.Sprint(i) })
	checkpoints := readText(t, spell(rows, "\t", "\n", false), netfile.Options{Timeline: true}).Timeline.Checkpoints
	if len(checkpoints) < 2000 || len(checkpoints) > 1<<13 {
		t.Fatalf("%d checkpoints", len(checkpoints))
	}
	slices.SortFunc(rows, func(a, b row) int { return cmp.Compare(a.time, b.time) })
	for _, c := range []degree.Checkpoint{checkpoints[0], checkpoints[len(checkpoints)/3], checkpoints[len(checkpoints)-1]} {
		before := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return float64(r.time) > c.Time })
		want := degree.Checkpoint{Time: c.Time}
		for _, r := range before {
			want.Rows += min(r.weight, 1)
		}
		for _, d := range degreesOf(before) {
			want.Edges += d.Source
			want.Vertices.All++
			want.Vertices.Source += min(d.Source, 1)
			want.Vertices.Target += min(d.Target, 1)
		}
		if c != want {
			t.Errorf("checkpoint %+v, want %+v", c, want)
		}
	}
}

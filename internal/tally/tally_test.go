package tally

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/word"
)

func TestOnlyLowerCaseHexadecimalIsPacked(t *testing.T) {
	const digits = "0123abcd456789eff0e1d2c3b4a59687fedc0189a1"
	packable := regexp.MustCompile(`^((0x)?[0-9a-f]{32}([0-9a-f]{8})?|[0-9a-f]{8}(-[0-9a-f]{4}){4}[0-9a-f]{8})$`)
	labels := []string{"0123abcd-4567-89ef-f0e1-d2c3b4a59687"}
	for size := inlineBytes + 1; size <= len(digits); size++ {
		labels = append(labels, digits[:size], "0x"+digits[:size])
	}
	for _, label := range labels {
		for at := range len(label) {
			for c := range 256 {
				text := slices.Grow([]byte(label), word.Padding)
				text[at] = byte(c)
				var k key
				packed := k.setHex(word.View(text), word.Span{End: uint32(len(text))})
				if packed != packable.Match(text) || packed && k.label(word.Unsigned, nil) != string(text) {
					t.Fatalf("%q: packed %v, as %q", text, packed, k.hexLabel())
				}
			}
		}
	}
}

func everyKind(i int) string {
	return fmt.Sprintf([]string{"%d", "%d000000000", "v%d", "%08x-0000-4000-8000-00000000abcd", "0x%040x", "a label too long for a key: %d"}[i%6], i)
}

// Ways to draw the vertex at one end of the i-th row.
var (
	rising   = func(r *rand.Rand, i, end int) int { return []int{2 * i, r.IntN(1 + r.IntN(2*i+1))}[end] }
	frequent = func(r *rand.Rand, _, _ int) int { return int(math.Mod(math.Pow(1-r.Float64(), -6), 1_000_003)) }
	inTurn   = func(_ *rand.Rand, i, end int) int { return (i + end*20_000) % 40_001 }
	even     = func(r *rand.Rand, _, _ int) int { return r.IntN(150_000) }
)

// Every way of counting a label gives what a map gives, as dictionaries fill, shrink and go blind, arrays
// widen and counts pass 2³².
func TestCountsEqualThoseOfAMap(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(maxWorkers)) // for small dictionaries
	scattered := func(i int) string { return fmt.Sprint(uint64(i+1) * 0x9e3779b97f4a7c15 >> 4) }
	blind := func(w *Worker) bool { return w.usage.blind }
	for name, c := range map[string]struct {
		label   func(i int) string
		draw    func(r *rand.Rand, i, end int) int
		weight  int64
		config  Config
		reached func(*Worker) bool // the state that the case is for
	}{
		"rising numbers":       {func(i int) string { return fmt.Sprint(400_000 + i) }, rising, 1, Config{}, func(w *Worker) bool { return w.direct > w.share }},
		"frequent numbers":     {scattered, frequent, 1, Config{}, func(w *Worker) bool { return w.shortcut != nil && w.usage.kept > 0 }},
		"frequent and mixed":   {func(i int) string { return []string{fmt.Sprint(i), everyKind(i), scattered(i)}[min(i%16, 2)] }, frequent, 1, Config{}, func(w *Worker) bool { return w.shortcut != nil }},
		"even numbers":         {scattered, even, 1, Config{}, blind},
		"heavy numbers":        {scattered, inTurn, 1<<31 - 1, Config{}, func(w *Worker) bool { return w.plain() && w.tally.partitions[0].count > 200 }},
		"heavy text":           {func(i int) string { return fmt.Sprint("v", i%50_000) }, rising, 1<<31 - 1, Config{}, func(w *Worker) bool { return !w.plain() }},
		"groups":               {func(i int) string { return fmt.Sprint(i % 40_000) }, rising, 1, Config{Grouped: true}, blind},
		"every kind":           {everyKind, even, 3, Config{}, blind},
		"every kind in groups": {everyKind, rising, 3, Config{Grouped: true}, blind},
		"every kind in time":   {everyKind, even, 2, Config{Timeline: true}, blind},
	} {
		const groups = 20
		r, tally, reached := rand.New(rand.NewPCG(7, 8)), New(c.config), false
		want, loops, shape := map[string]degree.BySide{}, int64(0), Shape{Vertices: true, Timeline: c.config.Timeline}
		var inGroup []map[string]bool
		for id := 0; id < groups && c.config.Grouped; id++ {
			shape.Groups, inGroup = append(shape.Groups, Group{ID: uint32(id)}), append(inGroup, map[string]bool{})
		}
		tally.stored.Add(1e6) // as if enough vertices were known to pay for wider arrays
		workers := []*Worker{tally.Acquire(), tally.Acquire()}
		for batch := range 300 {
			b := Batch{Listed: slices.Repeat([]int64{c.weight}, BatchRows)}
			for row := range BatchRows {
				i := batch*BatchRows + row
				labels := [2]string{c.label(c.draw(r, i, source)), c.label(c.draw(r, i, target))}
				if i%1499 == 0 {
					labels[target] = labels[source]
				}
				loops += c.weight * int64(b2u(labels[source] == labels[target]))
				if c.config.Timeline {
					b.Times = append(b.Times, float64(i))
				}
				if c.config.Grouped {
					b.Groups = append(b.Groups, uint32(r.IntN(groups)))
					inGroup[b.Groups[row]][labels[source]], inGroup[b.Groups[row]][labels[target]] = true, true
				}
				for side, end := range []*End{&b.Source, &b.Target} {
					label := labels[side]
					end.Spans = append(end.Spans, word.Span{Start: uint32(len(b.Text)), End: uint32(len(b.Text) + len(label))})
					b.Text = slices.Grow(append(b.Text, label...), word.Padding)
					want[label] = sum(want[label], degree.BySide{All: c.weight, Source: c.weight * int64(1-side), Target: c.weight * int64(side)})
				}
			}
			for _, end := range []*End{&b.Source, &b.Target} {
				end.Numbers = make([]uint64, BatchRows)
				word.Numbers(b.Text, end.Spans, end.Numbers)
			}
			if err := workers[min(batch%8, 1)].Add(&b); err != nil {
				t.Fatal(err)
			}
			reached = reached || c.reached(workers[1])
		}
		got, err := tally.Finish(t.Context(), shape)
		if err != nil || len(got.Vertices) != len(want) || got.Loops != loops {
			t.Fatalf("%s: %d vertices and %d loops, want %d and %d: %v", name, len(got.Vertices), got.Loops, len(want), loops, err)
		}
		if !reached {
			t.Errorf("%s: the worker never reached the state to be tested", name)
		}
		for _, v := range got.Vertices {
			if v.Degree != want[v.Label] {
				t.Fatalf("%s: %q has degrees %v, want %v", name, v.Label, v.Degree, want[v.Label])
			}
		}
		for id, group := range got.Groups {
			if group.All.Vertices() != int64(len(inGroup[id])) {
				t.Errorf("%s: group %d has %d vertices, want %d", name, id, group.All.Vertices(), len(inGroup[id]))
			}
		}
		if rows := 2*300*BatchRows - loops/c.weight; c.config.Timeline && got.Timeline.Incidence.N() != rows {
			t.Errorf("%s: the vertices are in %d rows, want %d", name, got.Timeline.Incidence.N(), rows)
		}
	}
}

func TestAnArrayKeepsItsCountsAsItGrows(t *testing.T) {
	for _, lengths := range [][]int{{2, 1000, pageSize, pageSize + 2, flatLimit - 6, flatLimit + 2, 2 * flatLimit, 2*flatLimit + 2}, {flatLimit + 2, 10}} {
		var a array
		for i, length := range lengths {
			a.grow(length)
			a.ends(uint32(length/2 - 1))[target] += uint32(i + 1)
			if a.flat != nil && (len(a.flat) != a.len() || a.flat[length-1] != uint32(i+1)) {
				t.Fatalf("at length %d, the flat counts are not those in the pages", length)
			}
		}
		for i, length := range lengths {
			if got := a.get(uint32(length - 1)); got != uint32(i+1) {
				t.Errorf("count %d is %d, want %d", length-1, got, i+1)
			}
		}
		if a.flat != nil || a.get(uint32(a.len())) != 0 {
			t.Errorf("lengths %v: the array is still flat, or has a count beyond its end", lengths)
		}
	}
}

// Scattered numbers stay in the dictionary, where they cost no page each. Dense ones leave it.
func TestOnlyDenseNumbersOpenTheArrays(t *testing.T) {
	const vertices = 400 * BatchRows
	for gap, dense := range map[int]bool{1: true, 100: false} {
		tally := New(Config{})
		w := tally.Acquire()
		for batch := range 2 * vertices / BatchRows {
			var b Batch
			b.Text = make([]byte, 0, word.Padding)
			for row := range BatchRows {
				number := uint64((batch*BatchRows + row) % vertices * gap)
				b.Source.Numbers, b.Target.Numbers = append(b.Source.Numbers, number), append(b.Target.Numbers, number)
			}
			if err := w.Add(&b); err != nil {
				t.Fatal(err)
			}
		}
		if opened := w.direct >= w.share; opened != dense {
			t.Errorf("gap %d: %d numbers are counted directly", gap, w.direct)
		}
		got, err := tally.Finish(t.Context(), Shape{})
		if want := []degree.Class{{Degree: 4, Count: vertices}}; err != nil || !slices.Equal(got.All.Classes(), want) || got.Loops != 2*vertices {
			t.Errorf("gap %d: %v with %d loops, want %v: %v", gap, got.All.Classes(), got.Loops, want, err)
		}
	}
}

package tally

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/word"
)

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

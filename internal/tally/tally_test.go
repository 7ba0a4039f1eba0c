package tally

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/word"
)

func TestOnlyLowerCaseUUIDsArePacked(t *testing.T) {
	const uuid = "0123abcd-4567-89ef-f0e1-d2c3b4a59687"
	for at := range len(uuid) {
		for c := range 256 {
			text := slices.Grow([]byte(uuid), word.Padding)
			text[at] = byte(c)
			want := c == '-'
			if uuid[at] != '-' {
				want = c >= '0' && c <= '9' || c >= 'a' && c <= 'f'
			}
			var k key
			if packed := k.setUUID(word.View(text), 0); packed != want || packed && k.label(nil) != string(text) {
				t.Fatalf("%q: packed %v, as %q", text, packed, k.label(nil))
			}
		}
	}
}

// Every way of counting a label gives what a map gives, as dictionaries fill, arrays widen and
// counts pass 2³².
func TestCountsEqualThoseOfAMap(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(maxWorkers)) // for small dictionaries
	for name, c := range map[string]struct {
		label  func(i int) string
		weight int64
		groups int
	}{
		"rising numbers": {func(i int) string { return fmt.Sprint(400_000 + i) }, 1, 0},
		"heavy":          {func(i int) string { return fmt.Sprint("v", i%50_000) }, 1<<31 - 1, 0},
		"groups":         {func(i int) string { return fmt.Sprint(i % 40_000) }, 1, 20},
		"every kind": {func(i int) string {
			return fmt.Sprintf([]string{"%d", "%d000000000", "v%d", "%08x-0000-4000-8000-00000000abcd", "a label too long for a key: %d"}[i%5], i)
		}, 3, 2},
	} {
		r, tally := rand.New(rand.NewPCG(7, 8)), New(Config{Grouped: c.groups > 0})
		want, shape := map[string]degree.BySide{}, Shape{Vertices: true}
		inGroup := make([]map[string]bool, c.groups)
		for id := range c.groups {
			shape.Groups, inGroup[id] = append(shape.Groups, Group{ID: uint32(id)}), map[string]bool{}
		}
		tally.stored.Add(1e6) // as if enough vertices were known to pay for wider arrays
		workers := []*Worker{tally.Acquire(), tally.Acquire()}
		for batch := range 300 {
			b := Batch{Listed: slices.Repeat([]int64{c.weight}, BatchRows)}
			for row := 0; row < BatchRows && c.groups > 0; row++ {
				b.Groups = append(b.Groups, uint32(r.IntN(c.groups)))
			}
			for side, end := range []*End{&b.Source, &b.Target} {
				for row := range BatchRows {
					i := 2 * (batch*BatchRows + row)
					label := c.label([]int{i, r.IntN(1 + r.IntN(i+1))}[side])
					end.Spans = append(end.Spans, word.Span{Start: uint32(len(b.Text)), End: uint32(len(b.Text) + len(label))})
					b.Text = slices.Grow(append(b.Text, label...), word.Padding)
					want[label] = sum(want[label], degree.BySide{All: c.weight, Source: c.weight * int64(1-side), Target: c.weight * int64(side)})
					if b.Groups != nil {
						inGroup[b.Groups[row]][label] = true
					}
				}
				end.Numbers = make([]uint64, BatchRows)
				word.Numbers(b.Text, end.Spans, end.Numbers)
			}
			if err := workers[min(batch%8, 1)].Add(&b); err != nil {
				t.Fatal(err)
			}
		}
		got, err := tally.Finish(t.Context(), shape)
		if err != nil || len(got.Vertices) != len(want) || workers[1].usage.flushes == 0 {
			t.Fatalf("%s: %d vertices after %d flushes, want %d: %v", name, len(got.Vertices), workers[1].usage.flushes, len(want), err)
		}
		if widened := workers[1].direct > directNumbers/maxWorkers; name == "rising numbers" && !widened {
			t.Errorf("%s: the arrays never widened", name)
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

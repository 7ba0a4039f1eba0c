package tally

import (
	"runtime"
	"slices"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/word"
)

// Scattered numbers stay in the dictionary, where they cost no page each. Dense ones leave it. With more
// workers, each with its own pages, they must be denser.
func TestOnlyDenseNumbersOpenTheArrays(t *testing.T) {
	const vertices = 400 * BatchRows
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, c := range []struct {
		workers, gap int
		dense        bool
	}{{2, 7, true}, {2, 100, false}, {8, 1, true}, {8, 7, false}} {
		runtime.GOMAXPROCS(c.workers)
		tally := New(Config{})
		w := tally.Acquire()
		for batch := range 2 * vertices / BatchRows {
			var b Batch
			b.Text = make([]byte, 0, word.Padding)
			for row := range BatchRows {
				number := uint64((batch*BatchRows + row) % vertices * c.gap)
				b.Source.Numbers, b.Target.Numbers = append(b.Source.Numbers, number), append(b.Target.Numbers, number)
			}
			if err := w.Add(&b); err != nil {
				t.Fatal(err)
			}
		}
		if opened := w.direct >= w.share; opened != c.dense {
			t.Errorf("%+v: %d numbers are counted directly", c, w.direct)
		}
		got, err := tally.Finish(t.Context(), Shape{})
		if want := []degree.Class{{Degree: 4, Count: vertices}}; err != nil || !slices.Equal(got.All.Classes(), want) || got.Loops != 2*vertices {
			t.Errorf("%+v: %v with %d loops, want %v: %v", c, got.All.Classes(), got.Loops, want, err)
		}
	}
}

package netfile_test

import (
	"bytes"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/internal/random"
)

func TestTimelineCountsRowsAndWhatTheyShare(t *testing.T) {
	const oneWay = "source target weight time\na 7 5 1\n7 a 2 2\na a 3 3\n7 c 1 4\n"
	const mirrored = oneWay + "7 a 5 1\na 7 2 2\nc 7 1 4\n"
	for _, text := range []string{oneWay, mirrored} {
		for _, by := range []string{"", "4"} {
			timeline := readText(t, text, netfile.Options{Timeline: true, By: by}).Timeline
			overlaps := []degree.Overlap{{Fewer: 1, More: 3, Shared: 1, Pairs: 1}, {Fewer: 3, More: 3, Shared: 2, Pairs: 1}}
			classes := []degree.Class{{Degree: 1, Count: 1}, {Degree: 3, Count: 2}}
			last := timeline.Checkpoints[len(timeline.Checkpoints)-1]
			if !slices.Equal(timeline.Overlaps, overlaps) || !slices.Equal(timeline.Incidence.Classes(), classes) || last.Rows != 4 || last.Edges != 11 {
				t.Errorf("%q by %q: got %+v", text, by, timeline)
			}
		}
	}
}

// The first hyperedge spans batches, and has too many pairs to keep. The second lists a member twice.
func TestTimelineOfHyperedges(t *testing.T) {
	const size = 1500
	var incidences []string
	for member := range size {
		incidences = append(incidences, fmt.Sprintf(`{"edge":1,"node":%d}`, member))
	}
	text := `{"network-type":"undirected","edges":[{"edge":1,"attrs":{"time":1}},{"edge":2,"attrs":{"time":2}}],"incidences":[` +
		strings.Join(incidences, ",") + `,{"edge":2,"node":"x"},{"edge":2,"node":"x"}]}`
	timeline := readText(t, text, netfile.Options{Timeline: true}).Timeline
	if timeline == nil || len(timeline.Overlaps) != 1 || math.Abs(timeline.Overlaps[0].Pairs/(size*(size-1)/2)-1) > 0.03 ||
		timeline.Incidence.N() != size+1 || timeline.Checkpoints[1].Rows != 2 {
		t.Errorf("got %+v", timeline)
	}
}

func TestSampledOverlapsAreCloseAndTheSameOnAnyCores(t *testing.T) {
	const rows, vertices = 200_000, 200_000
	r := random.Stream(3, 0)
	text := []byte("source target weight time\n")
	rowsAt, pairs := make([]int64, vertices), make([][2]int, rows)
	for i := range pairs {
		u := r.IntN(vertices)
		v := (u + 1 + r.IntN(vertices-1)) % vertices
		pairs[i], rowsAt[u], rowsAt[v] = [2]int{u, v}, rowsAt[u]+1, rowsAt[v]+1
		text = fmt.Appendf(text, "v%d v%d %d %d\n", u, v, 1+r.IntN(3), i)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var timelines []*degree.Timeline
	for _, cores := range []int{1, 8} {
		runtime.GOMAXPROCS(cores)
		summary, err := netfile.ReadFrom(t.Context(), bytes.NewReader(text), netfile.Options{Timeline: true})
		if err != nil {
			t.Fatal(err)
		}
		timelines = append(timelines, summary.Timeline)
	}
	if !reflect.DeepEqual(timelines[0], timelines[1]) {
		t.Error("the timeline depends on the number of cores")
	}
	if want, _ := degree.FromDegrees(slices.DeleteFunc(slices.Clone(rowsAt), func(d int64) bool { return d == 0 })); !slices.Equal(timelines[0].Incidence.Classes(), want.Classes()) {
		t.Errorf("got the incidence %v", timelines[0].Incidence.Classes())
	}
	var got, want float64 // pairs with a vertex that is in no other row
	for _, p := range pairs {
		if min(rowsAt[p[0]], rowsAt[p[1]]) == 1 {
			want++
		}
	}
	for _, o := range timelines[0].Overlaps {
		if o.Fewer == 1 {
			got += o.Pairs
		}
	}
	if math.Abs(got/want-1) > 0.03 {
		t.Errorf("got %.0f such pairs, want %.0f", got, want)
	}
}

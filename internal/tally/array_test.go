package tally

import "testing"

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

func TestASparseCounterHasOnlyThePagesInUse(t *testing.T) {
	var s sparse
	want := map[uint32]int64{}
	for i, id := range []uint32{3, 90 * pageSize, 700, 5*pageSize - 1, 3, 90*pageSize + 1, 700} {
		s.add(id, int64(i+1)<<30)
		want[id] += int64(i+1) << 30
	}
	for _, id := range []uint32{0, 3, 700, 701, pageSize, 5*pageSize - 1, 5 * pageSize, 90 * pageSize, 90*pageSize + 1, 91 * pageSize} {
		if got := s.get(id); got != want[id] {
			t.Errorf("count %d is %d, want %d", id, got, want[id])
		}
	}
	for _, half := range []array{s.low, s.high} {
		room := 0
		for _, page := range half.pages {
			room += cap(page)
		}
		if room > 3*pageSize {
			t.Errorf("there is room for %d counts, in place of three pages", room)
		}
	}
}

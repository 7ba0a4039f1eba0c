package degree

import (
	"iter"
	"math"
)

// sideDegrees counts the edges that a vertex starts and ends.
type sideDegrees struct{ source, target int64 }

// A degreeTable holds every vertex's degrees. Small whole numbers index a slice, which is never
// much longer than the number of vertices; other ids go through a map.
type degreeTable[V comparable] struct {
	dense    []sideDegrees
	sparse   []sideDegrees
	position map[V]int // in sparse
	vertices uint64
}

// of returns a vertex's degrees, to be added to before the next call.
func (t *degreeTable[V]) of(v V) *sideDegrees {
	i := denseIndex(v)
	if i >= uint64(len(t.dense)) {
		if i >= 4*t.vertices+1<<12 {
			return t.hashed(v)
		}
		t.grow(max(2*len(t.dense), int(i)+1))
	}
	d := &t.dense[i]
	if *d == (sideDegrees{}) {
		t.vertices++
	}
	return d
}

// denseIndex is huge for negative numbers and for ids that are not numbers. The switch is on a
// pointer so that an interface holding int(1) is not taken for one holding int64(1).
func denseIndex[V comparable](v V) uint64 {
	switch id := any(&v).(type) {
	case *int64:
		return uint64(*id)
	case *int:
		return uint64(*id)
	case *int32:
		return uint64(*id)
	case *uint32:
		return uint64(*id)
	case *uint64:
		return *id
	}
	return math.MaxUint64
}

func (t *degreeTable[V]) hashed(v V) *sideDegrees {
	i, known := t.position[v]
	if !known {
		if t.position == nil {
			t.position = make(map[V]int)
		}
		i = len(t.sparse)
		t.position[v] = i
		t.sparse = append(t.sparse, sideDegrees{})
		t.vertices++
	}
	return &t.sparse[i]
}

// grow lengthens the slice, and moves into it the hashed vertices that now fit.
func (t *degreeTable[V]) grow(length int) {
	t.dense = append(make([]sideDegrees, 0, length), t.dense...)[:length]
	for v, at := range t.position {
		if i := denseIndex(v); i < uint64(length) {
			t.dense[i], t.sparse[at] = t.sparse[at], sideDegrees{}
			delete(t.position, v)
		}
	}
}

// all yields the degrees of each vertex that has an edge.
func (t *degreeTable[V]) all() iter.Seq[sideDegrees] {
	return func(yield func(sideDegrees) bool) {
		for _, part := range [][]sideDegrees{t.dense, t.sparse} {
			for _, d := range part {
				if d != (sideDegrees{}) && !yield(d) {
					return
				}
			}
		}
	}
}

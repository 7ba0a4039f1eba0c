package degree

import (
	"hash/maphash"
	"iter"
	"math"
)

// sideDegrees counts the edges that a vertex starts and ends.
type sideDegrees struct{ source, target int64 }

// A degreeTable holds every vertex's degrees. Small whole numbers index a slice, which is never
// much longer than the number of vertices. Other ids are hashed, but not in a built-in map, whose
// values cannot be changed field by field without a second look-up.
type degreeTable[V comparable] struct {
	dense    []sideDegrees
	slots    []slot[V] // probed linearly; their number is a power of two
	used     int       // slots
	seed     maphash.Seed
	vertices uint64
}

// A slot is free if its hash is 0.
type slot[V comparable] struct {
	hash uint64
	id   V
	sideDegrees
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
	case *uint:
		return uint64(*id)
	case *uint64:
		return *id
	}
	return math.MaxUint64
}

func (t *degreeTable[V]) hashed(v V) *sideDegrees {
	if t.slots == nil {
		t.slots, t.seed = make([]slot[V], 16), maphash.MakeSeed()
	} else if 3*t.used > 2*len(t.slots) {
		t.rehash(2 * len(t.slots))
	}
	hash := maphash.Comparable(t.seed, v) | 1<<63
	s := t.find(hash, v)
	if s.hash == 0 {
		s.hash, s.id = hash, v
		t.used++
		t.vertices++
	}
	return &s.sideDegrees
}

// find returns a vertex's slot, or the free one that it would take.
func (t *degreeTable[V]) find(hash uint64, v V) *slot[V] {
	for i := hash; ; i++ {
		if s := &t.slots[i&uint64(len(t.slots)-1)]; s.hash == 0 || s.hash == hash && s.id == v {
			return s
		}
	}
}

// grow lengthens the slice.
func (t *degreeTable[V]) grow(length int) {
	t.dense = append(make([]sideDegrees, 0, length), t.dense...)[:length]
	if t.used > 0 {
		t.rehash(len(t.slots))
	}
}

// rehash moves each hashed vertex into the slice if it now fits, and else into one of so many new slots.
func (t *degreeTable[V]) rehash(slots int) {
	old := t.slots
	t.slots, t.used = make([]slot[V], slots), 0
	for _, s := range old {
		if s.hash == 0 {
			continue
		}
		if i := denseIndex(s.id); i < uint64(len(t.dense)) {
			t.dense[i] = s.sideDegrees
		} else {
			*t.find(s.hash, s.id) = s
			t.used++
		}
	}
}

// all yields the degrees of each vertex that has an edge.
func (t *degreeTable[V]) all() iter.Seq[sideDegrees] {
	return func(yield func(sideDegrees) bool) {
		for _, d := range t.dense {
			if d != (sideDegrees{}) && !yield(d) {
				return
			}
		}
		for i := range t.slots {
			if s := &t.slots[i]; s.hash != 0 && !yield(s.sideDegrees) {
				return
			}
		}
	}
}

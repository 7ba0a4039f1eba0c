package tally

import (
	"cmp"
	"slices"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/random"
)

// A name stands for a vertex in an overlapSample. It is a hash of the vertex's entry in End.Numbers.
type name uint64

func nameOf(number uint64) name { return name(random.Mix(number)) }

func (k *key) name() name {
	if k.size == 0 {
		return nameOf(k.a)
	}
	return nameOf(k.hash())
}

// An overlapSample counts the rows that hold both of two vertices, if their names start with the same
// bits. It asks for one more bit when there are too many such pairs. Sorting a hyperedge's names brings
// its sampled pairs together, so the others cost nothing.
type overlapSample struct {
	rows map[[2]name]int64 // the smaller name first
	bits uint

	members []name // of the hyperedge being read, which may span batches
	present map[name]bool
}

func (s *overlapSample) holds(u, v name) bool { return (u^v)>>(64-s.bits) == 0 }

func (s *overlapSample) add(u, v name, rows int64) {
	if u == v || !s.holds(u, v) {
		return
	}
	if s.rows == nil {
		s.rows = map[[2]name]int64{}
	}
	s.rows[[2]name{min(u, v), max(u, v)}] += rows
	for len(s.rows) > manyPairs {
		s.bits++
		for p := range s.rows {
			if !s.holds(p[0], p[1]) {
				delete(s.rows, p)
			}
		}
	}
}

// join adds a member to the hyperedge being read, and reports whether it is new to it.
func (s *overlapSample) join(member name) bool {
	if s.present[member] {
		return false
	}
	if s.present == nil {
		s.present = map[name]bool{}
	}
	s.members, s.present[member] = append(s.members, member), true
	return true
}

// endHyperedge adds the pairs of the hyperedge being read, if there is one.
func (s *overlapSample) endHyperedge() {
	slices.Sort(s.members)
	for i, u := range s.members {
		delete(s.present, u)
		for _, v := range s.members[i+1:] {
			if !s.holds(u, v) {
				break
			}
			s.add(u, v, 1)
		}
	}
	s.members = s.members[:0]
}

// overlaps merges the workers' samples. The result does not depend on how the rows were shared out.
func (t *Tally) overlaps() *overlapSample {
	var merged overlapSample
	for _, w := range t.workers {
		w.timeline.overlaps.endHyperedge()
		merged.bits = max(merged.bits, w.timeline.overlaps.bits)
	}
	for _, w := range t.workers {
		for p, rows := range w.timeline.overlaps.rows {
			merged.add(p[0], p[1], rows)
		}
	}
	return &merged
}

// vertices returns a place for the number of rows at each vertex of the sample.
func (s *overlapSample) vertices() map[name]*int64 {
	rowsAt := map[name]*int64{}
	for p := range s.rows {
		rowsAt[p[0]], rowsAt[p[1]] = new(int64), new(int64)
	}
	return rowsAt
}

// summary joins the pairs that are alike, and scales the sample up to the network. paired is the sum
// over all vertices of the share of their rows that are not loops.
func (s *overlapSample) summary(shape *Shape, rowsAt map[name]*int64, paired float64) []degree.Overlap {
	counts := map[degree.Overlap]float64{}
	for p, shared := range s.rows {
		if shape.Mirrored {
			shared = (shared + 1) / 2
		}
		u, v := *rowsAt[p[0]], *rowsAt[p[1]]
		counts[degree.Overlap{Fewer: min(u, v), More: max(u, v), Shared: min(shared, u, v)}]++
	}
	var overlaps []degree.Overlap
	for o, count := range counts {
		o.Pairs = count
		overlaps = append(overlaps, o)
	}
	slices.SortFunc(overlaps, func(a, b degree.Overlap) int {
		return cmp.Or(cmp.Compare(a.Fewer, b.Fewer), cmp.Compare(a.More, b.More), cmp.Compare(a.Shared, b.Shared))
	})
	scale := float64(uint64(1) << s.bits)
	if s.bits > 0 && !shape.Hyperedges {
		// Σ m (1/d_u + 1/d_v) over all pairs is known, and matching it removes most of the sampling error.
		sampled := 0.0
		for _, o := range overlaps {
			sampled += o.Pairs * float64(o.Shared) * (1/float64(o.Fewer) + 1/float64(o.More))
		}
		scale = paired / sampled
	}
	for i := range overlaps {
		overlaps[i].Pairs *= scale
	}
	return overlaps
}

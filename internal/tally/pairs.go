package tally

import "github.com/netep/netep/degree"

// The most pairs in a sample: enough to tell 99% from 98%, or to count repeats.
const (
	fewPairs  = 1 << 12
	manyPairs = 1 << 15
)

// A pair is all the rows between two vertices.
type pair struct {
	hash    uint64
	balance uint64   // as mirror.balance
	rows    int64    // 0 in a free slot
	edges   [2]int64 // kept in each direction
	loop    bool
}

// A pairSample holds the pairs whose hash is at most limit, which halves when there are too many.
type pairSample struct {
	slots []pair // by the hash's low bits, with linear probing
	count int
	limit uint64
	spare []pair // for halve
}

func (s *pairSample) start(large bool) {
	size := 2 * fewPairs
	if large {
		size = 2 * manyPairs
	}
	s.slots, s.limit = touched[pair](size), ^uint64(0)
}

// slot returns a pair's place, which the caller must give a row, or nil if it is not in the sample.
func (s *pairSample) slot(hash uint64) *pair {
	for hash <= s.limit {
		mask := uint64(len(s.slots) - 1)
		i := hash & mask
		for s.slots[i].hash != hash && s.slots[i].rows != 0 {
			i = (i + 1) & mask
		}
		if slot := &s.slots[i]; slot.rows != 0 {
			return slot
		} else if 2*s.count < len(s.slots) {
			s.count++
			slot.hash = hash
			return slot
		}
		s.halve()
	}
	return nil
}

func (s *pairSample) add(p *pair) {
	if slot := s.slot(p.hash); slot != nil {
		slot.loop = p.loop
		slot.balance += p.balance
		slot.rows += p.rows
		slot.edges[0] += p.edges[0]
		slot.edges[1] += p.edges[1]
	}
}

func (s *pairSample) halve() {
	s.limit >>= 1
	kept := s.spare[:0]
	for i := range s.slots {
		if p := &s.slots[i]; p.rows != 0 && p.hash <= s.limit {
			kept = append(kept, *p)
		}
	}
	clear(s.slots)
	s.count, s.spare = 0, kept
	for i := range kept {
		s.add(&kept[i])
	}
}

func (s *pairSample) summary(shape *Shape) *degree.PairSample {
	out := &degree.PairSample{Rate: float64(s.limit) / (1 << 64)}
	for _, p := range s.slots {
		forward, backward := p.edges[0], p.edges[1]
		switch {
		case shape.Mirrored && p.loop:
			forward = shape.loops(forward)
		case shape.Mirrored:
			forward, backward = max(forward, backward), 0
		}
		directions := min(forward, 1) + min(backward, 1)
		out.Edges += forward + backward
		out.Ordered += directions
		if shape.Bipartite {
			out.Unordered += directions
		} else {
			out.Unordered += min(directions, 1)
		}
	}
	return out
}

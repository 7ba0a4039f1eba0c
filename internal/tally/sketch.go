package tally

import (
	"cmp"
	"maps"
	"slices"
)

const maxBins = 1 << 13

// A bin holds the edges of a stretch of time.
type bin struct {
	last        float64 // the latest time in it
	edges, rows amount
}

func (b *bin) add(other *bin) {
	b.last = max(b.last, other.last)
	b.edges = amount{b.edges.all + other.edges.all, b.edges.loops + other.edges.loops}
	b.rows = amount{b.rows.all + other.rows.all, b.rows.loops + other.rows.loops}
}

// An amount is a number of edges or rows as listed, and how many of them are loops.
type amount struct{ all, loops int64 }

// counted returns the number that the network has.
func (a amount) counted(shape *Shape) int64 {
	if shape.Mirrored {
		return (a.all-a.loops+1)/2 + shape.loops(a.loops)
	}
	return a.all
}

// A sketch counts edges by time, in bins that double in width when there are too many. Bins nest,
// so sketches merge into the one that a single pass would give.
type sketch struct {
	bins  map[uint64]*bin // by earliness>>shift
	shift uint
	// In a sorted file the next row is likely to fall in the same bin.
	recent    *bin
	recentKey uint64
}

func (s *sketch) add(early uint64, entry bin) {
	key := early >> s.shift
	if s.recent == nil || key != s.recentKey {
		if s.bins == nil {
			s.bins = map[uint64]*bin{}
		}
		if s.recent, s.recentKey = s.bins[key], key; s.recent == nil {
			s.recent = &bin{last: entry.last}
			s.bins[key] = s.recent
		}
	}
	s.recent.add(&entry)
	if len(s.bins) > maxBins {
		wider := sketch{shift: s.shift + 1}
		wider.merge(s)
		*s = wider
	}
}

// merge adds a sketch whose bins are no wider.
func (s *sketch) merge(other *sketch) {
	for _, entry := range other.bins {
		s.add(earliness(entry.last), *entry)
	}
}

// bins returns the bins of all workers in order of time.
func (t *Tally) bins() []*bin {
	var merged sketch
	for _, w := range t.workers {
		merged.shift = max(merged.shift, w.timeline.shift)
	}
	for _, w := range t.workers {
		merged.merge(&w.timeline.sketch)
	}
	return slices.SortedFunc(maps.Values(merged.bins), func(a, b *bin) int { return cmp.Compare(a.last, b.last) })
}

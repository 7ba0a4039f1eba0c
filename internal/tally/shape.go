package tally

import (
	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/word"
)

// A Shape says how the counted rows make a network, and which parts of its summary are wanted.
type Shape struct {
	Bipartite, Undirected, Hyperedges bool
	// Mirrored counts an edge once for its two rows. LoopsTwice does the same for loops.
	Mirrored, LoopsTwice bool

	Vertices, Timeline bool
	Numbers            word.Range // in which the labels were read
	// Groups lists the groups in the order in which to report them.
	Groups     []Group
	Cumulative bool
	ranks      []uint32 // by ID
}

// A Group is the name of one of the numbers in Batch.Groups.
type Group struct {
	ID   uint32
	Name string
}

// degrees returns a vertex's degree on each side that the network has, and its number of loops.
func (s *Shape) degrees(r *record) (degrees degree.BySide, loops int64) {
	sources, targets := r.ends[source], r.ends[target]
	switch {
	case s.Bipartite:
		return degree.BySide{Source: sources, Target: targets}, 0
	case s.Mirrored:
		// The two ends are equal, unless a row lacks its reverse.
		loops = s.loops(r.loops)
		return degree.BySide{All: max(sources, targets) - r.loops + 2*loops}, loops
	case s.Undirected || s.Hyperedges:
		return degree.BySide{All: sources + targets}, r.loops
	}
	return degree.BySide{All: sources + targets, Source: sources, Target: targets}, r.loops
}

func (s *Shape) loops(listed int64) int64 {
	if s.LoopsTwice {
		return (listed + 1) / 2
	}
	return listed
}

// A sheet collects the degrees of a network, or the changes in them.
type sheet struct {
	all, source, target degree.Histogram
	loops               int64
}

// add records a vertex, or takes it away if sign is −1.
func (s *sheet) add(degrees degree.BySide, loops, sign int64) {
	s.all.Add(degrees.All, sign)
	s.source.Add(degrees.Source, sign)
	s.target.Add(degrees.Target, sign)
	s.loops += sign * loops
}

func (s *sheet) merge(other *sheet) {
	s.all.Merge(&other.all)
	s.source.Merge(&other.source)
	s.target.Merge(&other.target)
	s.loops += other.loops
}

// summary returns the sheet's spectra, for a network whose rows list that many edges.
func (s *sheet) summary(shape *Shape, listed int64) (degree.Summary, error) {
	out := degree.Summary{
		Edges: listed, Loops: s.loops,
		Bipartite: shape.Bipartite, Undirected: !shape.Bipartite && (shape.Undirected || shape.Mirrored),
	}
	var err error
	if out.All, err = seen(&s.all); err != nil {
		return out, err
	}
	if out.Source, err = seen(&s.source); err != nil {
		return out, err
	}
	out.Target, err = seen(&s.target)
	if shape.Mirrored {
		out.Edges = (out.All.N() + 1) / 2
	}
	return out, err
}

// seen returns the spectrum without degree 0, which only says that a vertex is not on that side.
func seen(h *degree.Histogram) (degree.Spectrum, error) {
	h.Add(0, -h.Count(0))
	return h.Spectrum()
}

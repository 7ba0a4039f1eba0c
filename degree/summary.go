// Package degree reduces a network to its degree spectrum S_{n,j}: the number of vertices of each
// degree. Repeated edges count each time, and a loop adds 2 to its vertex.
package degree

import (
	"errors"
	"fmt"
)

// A Side says which ends of the edges are counted.
type Side string

// The sides of a network. Source gives out-degrees and Target in-degrees.
const (
	All    Side = "all"
	Source Side = "source"
	Target Side = "target"
)

// A Summary is what one pass over a network's edges leaves.
type Summary struct {
	// All, Source and Target are the spectra of each side. One that the network lacks is empty:
	// All in a bipartite network, and the other two in an undirected one or a hypergraph.
	All, Source, Target Spectrum

	// Edges is the number of edges, repeats included, or 0 where the input does not give it.
	Edges int64
	// Loops is the number of those edges that join a vertex to itself.
	Loops int64
	// Bipartite says that sources and targets are different sets of vertices.
	Bipartite bool
	// Undirected says that the order of an edge's ends is known to mean nothing.
	Undirected bool

	// Reading records the choices made in reading a file, and Notes says them in words.
	Reading Reading
	Notes   []string

	// The rest is filled only on request.
	Vertices   []Vertex    // each vertex with an edge, ordered by label
	Attributes *Table      // the vertices that the file declares, if it does
	Timeline   *Timeline   // nil where the edges have no times
	Pairs      *PairSample // nil where the edges are not pairs
	Groups     []Group     // in order of time, or of name
}

// Reading records how a file's rows became edges.
type Reading struct {
	Format       string // the format's name, such as "edgelist" or "graphml"
	Weight       string // the column or attribute read as a number of repeated edges, if any
	Time         string // the column or attribute that holds times, if any
	Mirrored     bool   // the file listed each edge in both directions, and each was counted once
	LoopsDropped bool   // loops were left out
	SkippedRows  int64  // bad rows that were left out
}

// A Group is the part of a network that falls in one period or has one value in a column.
type Group struct {
	Name string
	Summary
}

// Sides returns the sides that describe the network when none is asked for: All where it has
// that spectrum, else whichever of Source and Target it has.
func (s Summary) Sides() []Side {
	var sides []Side
	if s.All.N() == 0 && s.Source.N() > 0 {
		sides = append(sides, Source)
	}
	if s.All.N() == 0 && s.Target.N() > 0 {
		sides = append(sides, Target)
	}
	if sides == nil {
		return []Side{All}
	}
	return sides
}

// Spectrum returns the spectrum of one side, or says why the network has none.
func (s Summary) Spectrum(side Side) (Spectrum, error) {
	var spectrum Spectrum
	switch side {
	case All:
		spectrum = s.All
	case Source:
		spectrum = s.Source
	case Target:
		spectrum = s.Target
	default:
		return Spectrum{}, fmt.Errorf("unknown side %q: the sides are all, source and target", side)
	}
	switch {
	case spectrum.N() > 0 || s.All.N()+s.Source.N()+s.Target.N() == 0:
		return spectrum, nil
	case side == All && s.Bipartite:
		return Spectrum{}, errors.New("a bipartite network has a spectrum for each side and none for both: choose the side source or target")
	case side != All && s.Undirected:
		return Spectrum{}, fmt.Errorf("the network is undirected, so it has no %s side", side)
	}
	return Spectrum{}, fmt.Errorf("the input holds no degrees for the side %q", side)
}

// MeanEdgeSize returns μ = n / edges, which is 2 for pairs. It is not defined, and ok is false,
// for one side of a network or where the number of edges is unknown.
func (s Summary) MeanEdgeSize(side Side) (mu float64, ok bool) {
	if side != All || s.Edges == 0 || s.All.N() == 0 {
		return 0, false
	}
	return float64(s.All.N()) / float64(s.Edges), true
}

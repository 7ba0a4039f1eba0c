package degree

// BySide holds one count for each side of a network.
type BySide struct {
	All, Source, Target int64
}

// Of returns the count for one side.
func (b BySide) Of(side Side) int64 {
	switch side {
	case Source:
		return b.Source
	case Target:
		return b.Target
	default:
		return b.All
	}
}

// A Vertex is a label with its degree on each side. In a bipartite network one label may name a
// source and an unrelated target.
type Vertex struct {
	Label  string
	Degree BySide
}

// A Table holds attributes of vertices as text, a row for each vertex.
type Table struct {
	Columns []string   // the columns' names, the ids' first; empty names where there is no header
	Rows    [][]string // each as long as Columns; the id is spelled as in Vertex.Label
}

// A Timeline is a bounded record of how a network grew, whatever the order of its rows. A row is
// what arrives at once: an edge, a hyperedge, or all the repeated edges that one weight stands for.
type Timeline struct {
	// Checkpoints are in order of time, and the last covers the whole network. Their counts are
	// exact; edges close in time share a checkpoint once there are thousands of distinct times.
	Checkpoints []Checkpoint
	// Incidence is the spectrum of the number of rows at each vertex: as Summary.All, but a loop or
	// a weighted row counts once. It is empty in a bipartite network.
	Incidence Spectrum
	// SourceIncidence and TargetIncidence are the same for Summary.Source and Summary.Target.
	SourceIncidence, TargetIncidence Spectrum
	// Overlaps describe the pairs of vertices in Incidence that share a row. They are exact up to
	// 32,768 such pairs, and beyond that are estimated from a sample.
	Overlaps []Overlap
}

// An Overlap is a class of pairs of distinct vertices.
type Overlap struct {
	Fewer, More int64   // the rows at each of the two
	Shared      int64   // the rows that hold both
	Pairs       float64 // how many such pairs the network has
}

// A Checkpoint counts the edges and rows at or before Time, and the vertices that they touch.
type Checkpoint struct {
	Time        float64 // seconds since 1970 UTC, or the file's own numbers where they are not dates
	Edges, Rows int64
	Vertices    BySide
}

// A PairSample describes all the edges between a bounded sample of vertex pairs. A hash of the
// unordered pair decides whether it is in the sample. Loops are pairs too.
type PairSample struct {
	Rate      float64 // the chance that a pair is in the sample
	Edges     int64   // edges between sampled pairs, repeats included
	Ordered   int64   // distinct sampled pairs, (u,v) and (v,u) apart
	Unordered int64   // distinct sampled pairs, (u,v) and (v,u) as one
}

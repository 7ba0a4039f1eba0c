package degree

import (
	"fmt"
	"iter"
)

// An Edge joins two vertices, which may be the same one.
type Edge[V comparable] struct {
	Source, Target V
}

// A Kind says what the ends of a network's edges mean.
type Kind int8

// The kinds of network.
const (
	Undirected Kind = iota // pairs whose order means nothing
	Directed               // pairs from a source to a target, in one set of vertices
	Bipartite              // pairs whose sources and targets are different sets of vertices
	Hypergraph             // edges with any number of ends, in no order
)

// String returns the kind's name in the header of a network file.
func (k Kind) String() string {
	switch k {
	case Undirected:
		return "undirected"
	case Directed:
		return "directed"
	case Bipartite:
		return "bipartite"
	case Hypergraph:
		return "hyperedges"
	}
	return fmt.Sprintf("Kind(%d)", k)
}

// A Batch is a run of edges between vertices numbered from 0.
type Batch struct {
	Ends  []int64 // the ends of each edge in turn
	Sizes []int   // the number of ends of each edge; empty where all are pairs
}

// Len returns the number of edges.
func (b *Batch) Len() int {
	if len(b.Sizes) == 0 {
		return len(b.Ends) / 2
	}
	return len(b.Sizes)
}

// All yields the ends of each edge, as a part of b.Ends.
func (b *Batch) All() iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		ends := b.Ends
		for i := range b.Len() {
			size := 2
			if len(b.Sizes) > 0 {
				size = b.Sizes[i]
			}
			if !yield(ends[:size:size]) {
				return
			}
			ends = ends[size:]
		}
	}
}

// Batches is a network in pieces that can be made on several cores. Each function overwrites a
// batch with the next run of edges, and may be called later, from any goroutine.
type Batches = iter.Seq[func(*Batch)]

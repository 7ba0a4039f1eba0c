package degree

import (
	"errors"
	"fmt"
	"iter"
)

// Count summarises a stream of edges in one pass, with memory for its vertices only.
func Count[V comparable](edges iter.Seq[Edge[V]], kind Kind) (Summary, error) {
	c := Counter[V]{Kind: kind}
	for e := range edges {
		c.Add(e.Source, e.Target)
	}
	return c.Summary()
}

// CountHyperedges is [Count] for edges with any number of ends.
func CountHyperedges[V comparable](edges iter.Seq[[]V]) (Summary, error) {
	c := Counter[V]{Kind: Hypergraph}
	for ends := range edges {
		c.AddHyperedge(ends)
	}
	return c.Summary()
}

// A Counter counts degrees as edges arrive. Its zero value is ready for an undirected network.
// Vertices of the built-in 32- and 64-bit integer types are counted without hashing where their ids are dense.
// A Counter is for one goroutine at a time.
type Counter[V comparable] struct {
	Kind Kind // set it before the first edge

	degrees      degreeTable[V]
	edges, loops int64
	err          error
}

// Add counts one edge.
func (c *Counter[V]) Add(source, target V) { c.AddRepeated(source, target, 1) }

// AddRepeated counts an edge the given number of times.
func (c *Counter[V]) AddRepeated(source, target V, times int64) {
	switch {
	case times == 0:
		return
	case times < 0:
		c.err = fmt.Errorf("an edge cannot be repeated %d times", times)
		return
	case times > MaxEndpoints-c.edges: // Summary applies the exact limit; this keeps the counts from wrapping
		c.err = ErrTooLarge
		return
	}
	c.degrees.of(source).source += times
	c.degrees.of(target).target += times
	c.edges += times
	if source == target && c.Kind != Bipartite && c.Kind != Hypergraph {
		c.loops += times
	}
}

// AddHyperedge counts one edge of a hypergraph. A vertex that is listed twice gains degree 2.
func (c *Counter[V]) AddHyperedge(ends []V) {
	switch {
	case c.Kind != Hypergraph:
		c.err = fmt.Errorf("a hyperedge was added to a network of kind %v: set the counter's Kind to Hypergraph", c.Kind)
	case len(ends) == 0:
		c.err = errors.New("a hyperedge has no ends")
	}
	for _, v := range ends {
		c.degrees.of(v).source++
	}
	c.edges++
}

// Edges returns the number of edges counted so far.
func (c *Counter[V]) Edges() int64 { return c.edges }

// Summary describes the edges so far, in O(K) time, or reports an edge that could not be counted.
// Counting may go on after it.
func (c *Counter[V]) Summary() (Summary, error) { return c.summary(0) }

// summary counts as isolated those of the declared vertices that have no edge.
func (c *Counter[V]) summary(declared int64) (Summary, error) {
	if c.err != nil {
		return Summary{}, c.err
	}
	s := Summary{Edges: c.edges, Loops: c.loops, Bipartite: c.Kind == Bipartite, Undirected: c.Kind == Undirected || c.Kind == Hypergraph}
	var all, source, target Histogram
	for d := range c.degrees.all() {
		if !s.Bipartite {
			all.Add(d.source+d.target, 1)
			declared--
		}
		if !s.Undirected && d.source > 0 {
			source.Add(d.source, 1)
		}
		if !s.Undirected && d.target > 0 {
			target.Add(d.target, 1)
		}
	}
	all.Add(0, max(declared, 0))
	var errs [3]error
	s.All, errs[0] = all.Spectrum()
	s.Source, errs[1] = source.Spectrum()
	s.Target, errs[2] = target.Spectrum()
	if err := errors.Join(errs[:]...); err != nil {
		return Summary{}, err
	}
	return s, nil
}

// Package graphgen generates edge-exchangeable networks from Ewens–Pitman urns: the Hollywood model
// of Crane and Dempsey (2018), in which every edge draws its ends from one urn.
//
// A [Model] names a network, seed included. [Edges], [Hyperedges] and [Batches] stream it, in memory
// that grows with its vertices and not its edges. [Multigraph], [WeightedGraph], [SimpleGraph] and
// [Dominikbraun] build it in a graph library, and [Summary] gives its degree spectrum at any size.
//
// Vertices are numbered from 0 in order of first appearance. In a bipartite network the sources are
// 0, 2, 4, … and the targets 1, 3, 5, …. A model gives the same edges on any number of cores, and
// with a larger Edges it gives a network that starts with the smaller one.
package graphgen

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
)

// maxSize is the largest number of ends of a hyperedge.
const maxSize = 1 << 20

// A Model describes a network to generate.
type Model struct {
	// Params are the urn's parameters; in a bipartite network, those of the sources' urn. A finite
	// population must be whole.
	Params ep.Params
	// Edges is the number of edges to draw.
	Edges int64
	// Kind is undirected by default.
	Kind degree.Kind
	// Target holds the parameters of the targets' urn in a bipartite network. The default is Params.
	Target ep.Params
	// Sizes gives the relative frequency of each size of edge in a hypergraph: {3: 1} for triples.
	// A vertex may appear more than once in an edge.
	Sizes map[int]float64
	// Simple drops the loops and the repeats among the edges drawn, so fewer than Edges remain.
	// It takes memory for each edge that it keeps.
	Simple bool
	// Observed are vertices that the urn has drawn already, with their degrees, so that the edges
	// extend their network. They take the first numbers; [Model.Labels] maps numbers to labels.
	Observed []degree.Vertex
	// Seed chooses the network.
	Seed uint64
}

// Validate returns an error that states the valid range if the model is impossible.
func (m Model) Validate() error {
	switch {
	case m.Kind < degree.Undirected || m.Kind > degree.Hypergraph:
		return fmt.Errorf("unknown kind of network %v", m.Kind)
	case m.Kind != degree.Bipartite && m.Target != ep.Params{}:
		return errors.New("only a bipartite network has an urn for its targets")
	case (m.Kind == degree.Hypergraph) != (len(m.Sizes) > 0):
		return errors.New("a hypergraph needs the sizes of its edges, and no other kind of network takes them")
	case m.Simple && m.Kind == degree.Hypergraph:
		return errors.New("only a network of pairs can be made simple")
	case m.Simple && len(m.Observed) > 0:
		return errors.New("an extension cannot be made simple: the observed pairs are not known")
	}
	largest := int64(2)
	for _, s := range m.sizes() {
		if s.size < 1 || s.size > maxSize {
			return fmt.Errorf("edges of size %d: a size must be from 1 to %d", s.size, maxSize)
		}
		if !(m.Sizes[s.size] > 0) || math.IsInf(m.Sizes[s.size], 0) {
			return fmt.Errorf("size %d has frequency %g: a frequency must be a finite number above 0", s.size, m.Sizes[s.size])
		}
		largest = max(largest, int64(s.size))
	}
	if most := degree.MaxEndpoints / largest; m.Edges < 0 || m.Edges > most {
		return fmt.Errorf("%d edges: the number must be from 0 to %d", m.Edges, most)
	}
	for _, side := range m.sides() {
		if err := m.validateUrn(side); err != nil && side != degree.All {
			return fmt.Errorf("%s side: %w", side, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (m Model) validateUrn(side degree.Side) error {
	p := m.urn(side)
	if _, err := ep.NewStick(p, nil); err != nil {
		return err
	}
	seen := 0.0
	for _, v := range m.Observed {
		if d := v.Degree.Of(side); d < 0 {
			return fmt.Errorf("vertex %q has degree %d: a degree cannot be negative", v.Label, d)
		} else if d > 0 {
			seen++
		}
	}
	if population := math.Round(p.Population()); population < seen {
		return fmt.Errorf("a population of %.0f: it must be at least the %.0f vertices observed", population, seen)
	}
	return nil
}

// sides lists the model's urns.
func (m Model) sides() []degree.Side {
	if m.Kind == degree.Bipartite {
		return []degree.Side{degree.Source, degree.Target}
	}
	return []degree.Side{degree.All}
}

func (m Model) urn(side degree.Side) ep.Params {
	if side == degree.Target {
		return cmp.Or(m.Target, m.Params)
	}
	return m.Params
}

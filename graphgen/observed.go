package graphgen

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
)

// Like returns the model with an observed network's kind and size, and its maximum-likelihood urns.
// A finite population is rounded to a whole number. A summary gives only the mean size of
// hyperedges, so their sizes are the two whole numbers next to it; where it gives no edges at all,
// its endpoints are paired.
//
// To draw more edges for the network itself, set Observed to s.Vertices, and Edges to their number.
func Like(s degree.Summary) (Model, error) {
	m := Model{Edges: s.Edges}
	mu, known := s.MeanEdgeSize(degree.All)
	switch {
	case s.All.N() == 0 && (s.Source.N() == 0) != (s.Target.N() == 0):
		return Model{}, errors.New("the input has the degrees of one side only, and a network needs both")
	case s.Bipartite:
		m.Kind, m.Edges = degree.Bipartite, s.Source.N()
	case !known:
		m.Edges = (s.All.N() + 1) / 2
	case mu != 2:
		m.Kind, m.Sizes = degree.Hypergraph, sizesWithMean(mu)
	case s.Source.N() > 0 && !s.Undirected:
		m.Kind = degree.Directed
	}
	for _, side := range m.sides() {
		spectrum, err := s.Spectrum(side)
		if err != nil {
			return Model{}, err
		}
		fitted, err := ep.MLE(spectrum)
		switch {
		case err != nil && side == degree.All:
			return Model{}, err
		case err != nil:
			return Model{}, fmt.Errorf("%s side: %w", side, err)
		case side == degree.Target:
			m.Target = fitted.WholePopulation()
		default:
			m.Params = fitted.WholePopulation()
		}
	}
	return m, nil
}

// observedOn returns the observed vertices that one urn has drawn, in the order of their numbers.
func (m Model) observedOn(side degree.Side) []degree.Vertex {
	return slices.DeleteFunc(slices.Clone(m.Observed), func(v degree.Vertex) bool { return v.Degree.Of(side) == 0 })
}

// Labels returns the function that names each vertex of an extension. Observed vertices keep their
// labels. New ones count on from the largest label if all are whole numbers, and are otherwise
// new1, new2, …, with underscores in front if an observed label starts that way.
func (m Model) Labels() func(vertex int64) string {
	var observed [][]degree.Vertex
	for _, side := range m.sides() {
		observed = append(observed, m.observedOn(side))
	}
	prefix, first := freshLabels(m.Observed)
	sides := int64(len(observed))
	return func(vertex int64) string {
		side, index := vertex%sides, vertex/sides
		known := int64(len(observed[side]))
		if index < known {
			return observed[side][index].Label
		}
		return prefix + strconv.FormatInt(first+(index-known)*sides+side, 10)
	}
}

// freshLabels returns a prefix and a first number from which labels match no observed one.
func freshLabels(observed []degree.Vertex) (prefix string, first int64) {
	for _, v := range observed {
		number, err := strconv.ParseInt(v.Label, 10, 63) // one bit is left to count on in
		if err != nil {
			prefix = "new"
			break
		}
		first = max(first, number+1)
	}
	if prefix == "" {
		return "", first
	}
	for slices.ContainsFunc(observed, func(v degree.Vertex) bool { return strings.HasPrefix(v.Label, prefix) }) {
		prefix = "_" + prefix
	}
	return prefix, 1
}

package graphgen

import (
	"context"
	"errors"
	"math/rand/v2"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/random"
)

// countedEndpoints is the expected size up to which Summary counts the model's own edges.
const countedEndpoints = 2e6

// Summary returns the degree spectra of a network from the model, in O(K) time for any number of
// edges.
//
// Up to 2·10⁶ expected endpoints it counts the very edges that [Edges] gives. Beyond, it draws the
// degrees alone: they have the same law, but are not those of the stream with the same seed, and
// Loops is left 0. A simple graph or an extension is always counted, in time that grows with its
// edges; an extension's spectrum is that of its new edges.
func Summary(ctx context.Context, m Model) (degree.Summary, error) {
	batches, err := Batches(m)
	if err != nil {
		return degree.Summary{}, err
	}
	if !m.Simple && len(m.Observed) == 0 && float64(m.Edges)*m.MeanEdgeSize() > countedEndpoints {
		return m.drawSummary(ctx, random.Stream(m.Seed, spectrumStream))
	}
	c := degree.Counter[int64]{Kind: m.Kind}
	for b := range filled(ctx, batches) {
		for ends := range b.All() {
			if m.Kind == degree.Hypergraph {
				c.AddHyperedge(ends)
			} else {
				c.Add(ends[0], ends[1])
			}
		}
	}
	if err := ctx.Err(); err != nil {
		return degree.Summary{}, err
	}
	return c.Summary()
}

func (m Model) drawSummary(ctx context.Context, r *rand.Rand) (s degree.Summary, err error) {
	s.Edges = m.Edges
	if m.Kind == degree.Bipartite {
		s.Bipartite = true
		if s.Source, err = ep.SampleSpectrum(ctx, m.urn(degree.Source), m.Edges, r); err == nil {
			s.Target, err = ep.SampleSpectrum(ctx, m.urn(degree.Target), m.Edges, r)
		}
		return s, err
	}
	s.Undirected = m.Kind != degree.Directed
	if s.All, err = ep.SampleSpectrum(ctx, m.Params, m.drawEndpoints(r), r); err == nil && !s.Undirected {
		s.Source, s.Target, err = orient(s.All, r)
	}
	return s, err
}

// orient splits degrees into out- and in-degrees. The endpoints are exchangeable, so the sources
// are a uniform half of them.
func orient(all degree.Spectrum, r *rand.Rand) (source, target degree.Spectrum, err error) {
	var out, in degree.Histogram
	endpoints, sources := all.N(), all.N()/2
	for _, c := range all.Classes() {
		for range c.Count {
			d := random.Hypergeometric(r, endpoints, c.Degree, sources)
			endpoints, sources = endpoints-c.Degree, sources-d
			if d > 0 {
				out.Add(d, 1)
			}
			if d < c.Degree {
				in.Add(c.Degree-d, 1)
			}
		}
	}
	source, sourceErr := out.Spectrum()
	target, targetErr := in.Spectrum()
	return source, target, errors.Join(sourceErr, targetErr)
}

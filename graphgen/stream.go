package graphgen

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/random"
)

// batchEnds is about the number of endpoints in a batch, which with its text fits a core's cache.
// Seeded output depends on it.
const batchEnds = 1 << 15

// Edges returns the edges of a network of pairs. Each pass over them gives the same network.
func Edges(m Model) (iter.Seq[degree.Edge[int64]], error) {
	if m.Kind == degree.Hypergraph {
		return nil, errors.New("a hypergraph's edges are not pairs: use Hyperedges")
	}
	batches, err := Batches(m)
	if err != nil {
		return nil, err
	}
	return func(yield func(degree.Edge[int64]) bool) {
		for b := range filled(context.Background(), batches) {
			for ends := b.Ends; len(ends) >= 2; ends = ends[2:] {
				if !yield(degree.Edge[int64]{Source: ends[0], Target: ends[1]}) {
					return
				}
			}
		}
	}, nil
}

// Hyperedges returns the ends of each edge, for any kind of network. A slice is valid only until
// the next is asked for: clone it to keep it.
func Hyperedges(m Model) (iter.Seq[[]int64], error) {
	batches, err := Batches(m)
	if err != nil {
		return nil, err
	}
	return func(yield func([]int64) bool) {
		for b := range filled(context.Background(), batches) {
			for ends := range b.All() {
				if !yield(ends) {
					return
				}
			}
		}
	}, nil
}

// Batches returns the network in pieces that can be drawn on several cores, as netfile.WriteNetwork
// takes it.
func Batches(m Model) (degree.Batches, error) {
	if err := m.Validate(); err != nil {
		return nil, err
	}
	if m.Simple {
		return simplified(m.drawBatches, m.Kind), nil
	}
	return m.drawBatches, nil
}

// filled draws batches in parallel, and yields them in order.
func filled(ctx context.Context, batches degree.Batches) iter.Seq[*degree.Batch] {
	return parallel.Ordered(ctx, batches, func(fill func(*degree.Batch), b *degree.Batch) { fill(b) })
}

// Each use of randomness has its own stream of the seed; a side adds its index to urnStream.
const (
	sizeStream = iota
	spectrumStream
	urnStream
)

// drawBatches yields the batches of a valid model.
func (m Model) drawBatches(yield func(func(*degree.Batch)) bool) {
	var urns []*endpointStream
	// An extension must not replay the random numbers of a network made with the same seed.
	salt := uint64(len(m.Observed)) << 8
	for i, side := range m.sides() {
		var observed []int64
		for _, v := range m.observedOn(side) {
			observed = append(observed, v.Degree.Of(side))
		}
		urns = append(urns, newEndpointStream(m.urn(side), observed, random.Stream(m.Seed, salt+urnStream+uint64(i))))
	}
	drawSizes := m.sizeSampler(random.Stream(m.Seed, salt+sizeStream))
	batchEdges := max(int64(batchEnds/m.MeanEdgeSize()), 1)
	for left := m.Edges; left > 0; left -= batchEdges {
		sizes, ends := drawSizes(int(min(left, batchEdges)))
		runs := make([]run, len(urns))
		for i, urn := range urns {
			runs[i] = urn.plan(ends / len(urns))
		}
		fill := func(b *degree.Batch) {
			b.Ends, b.Sizes = slices.Grow(b.Ends[:0], ends)[:ends], append(b.Sizes[:0], sizes...)
			for side, r := range runs {
				r.fill(b.Ends, side, len(runs))
			}
		}
		if !yield(fill) {
			return
		}
	}
}

// simplified keeps the first edge between each pair of distinct vertices.
func simplified(batches degree.Batches, kind degree.Kind) degree.Batches {
	return func(yield func(func(*degree.Batch)) bool) {
		seen := make(map[degree.Edge[int64]]struct{})
		var drawn degree.Batch
		for fill := range batches {
			fill(&drawn)
			var kept []int64
			for ends := range drawn.All() {
				before := len(seen)
				if ends[0] != ends[1] {
					seen[pairOf(ends[0], ends[1], kind)] = struct{}{}
				}
				if len(seen) > before {
					kept = append(kept, ends...)
				}
			}
			if !yield(func(b *degree.Batch) { b.Ends, b.Sizes = append(b.Ends[:0], kept...), b.Sizes[:0] }) {
				return
			}
		}
	}
}

// pairOf returns the same value for edges that repeat one another.
func pairOf(source, target int64, kind degree.Kind) degree.Edge[int64] {
	if kind == degree.Undirected && target < source {
		source, target = target, source
	}
	return degree.Edge[int64]{Source: source, Target: target}
}

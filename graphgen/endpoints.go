package graphgen

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/random"
)

const (
	// A search among the vertices outside the table costs about as much as this many of its cells.
	cellsPerSearch = 16
	// counterStep is SplitMix64's increment: random.Mix of its multiples is that generator's output.
	counterStep = 0x9e3779b97f4a7c15
)

// An endpointStream is an urn in O(K) memory. Given the vertices' weights its draws are independent,
// and a vertex takes its weight, by stick-breaking, when it first appears.
//
// An alias table holds the vertices known when it was last built. Only the draws that miss it are
// made in order; all the others can be made later, on any core.
type endpointStream struct {
	rand  *rand.Rand
	stick *ep.Stick // breaks the weight of the unobserved vertices; nil if there are none
	scale float64   // that weight

	tails    []float64 // tails[v] is the weight of v and all later vertices, seen or not
	table    aliasTable
	searches int    // since the table was built
	counter  uint64 // behind the draws from the table
}

// newEndpointStream starts an urn whose first vertices have the given degrees. Their weights and
// the rest are then Dirichlet(d_1 − α, …, d_K − α, θ + Kα), and the rest splits as PD(α, θ + Kα).
func newEndpointStream(p ep.Params, observed []int64, r *rand.Rand) *endpointStream {
	s := &endpointStream{rand: r, scale: 1, tails: []float64{1}, counter: r.Uint64()}
	k := float64(len(observed))
	unseen := ep.Params{Alpha: p.Alpha, Theta: p.Theta + k*p.Alpha}
	if p.Alpha < 0 {
		unseen.Theta = -p.Alpha * (math.Round(p.Population()) - k)
	}
	var later int64
	for _, d := range observed {
		later += d
	}
	for _, d := range observed {
		later -= d
		k--
		complement := 0.0
		if shape := float64(later) - k*p.Alpha + unseen.Theta; shape > 0 {
			_, complement = random.Split(r, float64(d)-p.Alpha, shape)
		}
		s.scale *= complement
		s.tails = append(s.tails, s.scale)
	}
	if len(observed) > 0 {
		s.table = newAliasTable(s.tails)
	}
	s.stick, _ = ep.NewStick(unseen, r) // for a valid model it fails only if no vertex is unseen
	return s
}

// A miss is a draw that fell outside the table.
type miss struct {
	position int
	vertex   int64
}

// A run is a stretch of an endpoint stream, with all that is needed to spell it out.
type run struct {
	table   aliasTable
	counter uint64
	misses  []miss
}

// plan advances the stream by count draws.
func (s *endpointStream) plan(count int) run {
	if s.searches*cellsPerSearch > len(s.tails) {
		s.table, s.searches = newAliasTable(s.tails), 0
	}
	tabled := len(s.table.cells)
	outside := s.tails[tabled]
	planned := run{s.table, s.counter, make([]miss, 0, min(count, int(1.2*outside*float64(count))+8))}
	s.counter += uint64(count) * counterStep

	meanGap := -1 / math.Log1p(-outside) // the gaps between misses are geometric
	for position := 0.0; outside > 0; position++ {
		if position += math.Floor(s.rand.ExpFloat64() * meanGap); !(position < float64(count)) {
			break
		}
		planned.misses = append(planned.misses, miss{int(position), s.vertexAt(outside*s.rand.Float64(), tabled)})
	}
	return planned
}

// vertexAt returns the vertex v ≥ first with tails[v+1] ≤ u < tails[v], or else a new one.
func (s *endpointStream) vertexAt(u float64, first int) int64 {
	known := len(s.tails) - 1
	if u < s.tails[known] || first == known {
		if len(s.tails) == cap(s.tails) {
			s.tails = slices.Grow(s.tails, known) // append would grow by a quarter, and copy more
		}
		s.stick.Break()
		s.tails = append(s.tails, s.scale*s.stick.Rest())
		return int64(known)
	}
	s.searches++
	after := s.tails[first+1:]
	return int64(first + sort.Search(len(after), func(i int) bool { return after[i] <= u }))
}

// fill writes the run as one of several interleaved sides: vertex v goes to every sides-th end,
// under the number v·sides + side.
func (r run) fill(ends []int64, side, sides int) {
	switch table, counter := r.table, r.counter; {
	case len(table.cells) == 0:
	case sides == 1:
		for i := range ends {
			ends[i] = table.pick(random.Mix(counter))
			counter += counterStep
		}
	default:
		for i := side; i < len(ends); i += sides {
			ends[i] = table.pick(random.Mix(counter))*int64(sides) + int64(side)
			counter += counterStep
		}
	}
	for _, m := range r.misses {
		ends[m.position*sides+side] = m.vertex*int64(sides) + int64(side)
	}
}

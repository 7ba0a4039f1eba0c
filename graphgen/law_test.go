package graphgen

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/lawtest"
	"github.com/netep/netep/internal/random"
)

// drawInRuns draws from a stream in runs of the given lengths, with a table built before each.
func drawInRuns(s *endpointStream, lengths ...int) []int64 {
	var drawn []int64
	for _, length := range lengths {
		ends := make([]int64, length)
		s.plan(length).fill(ends, 0, 1)
		drawn = append(drawn, ends...)
		s.searches = len(s.tails)
	}
	return drawn
}

func TestStreamGivesEveryPartitionItsProbability(t *testing.T) {
	for i, urn := range lawtest.Urns {
		p, r := ep.Params{Alpha: urn[0], Theta: urn[1]}, random.Stream(1, uint64(i))
		for _, lengths := range [][]int{{6}, {2, 1, 3}} {
			t.Run(fmt.Sprint(p, lengths), func(t *testing.T) {
				lawtest.Frequencies(t, lawtest.Partitions(p.Alpha, p.Theta, 6), 20_000, func() string {
					return lawtest.Partition(drawInRuns(newEndpointStream(p, nil, r), lengths...))
				})
			})
		}
	}
}

// sequence returns all of a model's endpoints.
func sequence(t *testing.T, m Model) []int64 {
	t.Helper()
	batches, err := Batches(m)
	if err != nil {
		t.Fatal(err)
	}
	var all []int64
	for fill := range batches {
		var b degree.Batch
		fill(&b)
		all = append(all, b.Ends...)
	}
	return all
}

func TestExtensionFollowsTheUrn(t *testing.T) {
	observed := []degree.Vertex{{Label: "a", Degree: degree.BySide{All: 2}}, {Label: "b", Degree: degree.BySide{All: 1}}}
	for _, p := range []ep.Params{{Alpha: 0.99, Theta: -0.98}, {Alpha: 0.5, Theta: 2}, {Theta: 1}, {Alpha: -0.7, Theta: 1.4}, {Alpha: -1, Theta: 4}} {
		t.Run(fmt.Sprint(p), func(t *testing.T) {
			law, start := make(map[string]float64), lawtest.Partitions(p.Alpha, p.Theta, 3)["001"]
			for partition, probability := range lawtest.Partitions(p.Alpha, p.Theta, 7) {
				if rest, ok := strings.CutPrefix(partition, "001"); ok {
					law[rest] = probability / start
				}
			}
			m := Model{Params: p, Edges: 2, Observed: observed}
			lawtest.Frequencies(t, law, 15_000, func() string {
				m.Seed++
				return lawtest.Partition(sequence(t, m))
			})
		})
	}
}

func TestBipartiteSidesAreIndependentUrns(t *testing.T) {
	law := make(map[[2]string]float64)
	for sources, p := range lawtest.Partitions(0.5, 1, 3) {
		for targets, q := range lawtest.Partitions(-1, 2, 3) {
			law[[2]string{sources, targets}] = p * q
		}
	}
	m := Model{Params: ep.Params{Alpha: 0.5, Theta: 1}, Target: ep.Params{Alpha: -1, Theta: 2}, Edges: 3, Kind: degree.Bipartite}
	lawtest.Frequencies(t, law, 15_000, func() [2]string {
		m.Seed++
		e := sequence(t, m)
		if e[0]%2+e[2]%2+e[4]%2 != 0 || e[1]%2+e[3]%2+e[5]%2 != 3 {
			t.Fatalf("the sides share numbers: %v", e)
		}
		return [2]string{lawtest.Partition([]int64{e[0] / 2, e[2] / 2, e[4] / 2}), lawtest.Partition([]int64{e[1] / 2, e[3] / 2, e[5] / 2})}
	})
}

func TestHyperedgeSizes(t *testing.T) {
	m := Model{Params: ep.Params{Theta: 5}, Edges: 100_000, Kind: degree.Hypergraph, Sizes: map[int]float64{1: 2, 3: 7, 4: 0.999, 40: 0.001}}
	edges, _ := Hyperedges(m)
	var sizes []int
	for ends := range edges {
		sizes = append(sizes, len(ends))
	}
	lawtest.Frequencies(t, map[int]float64{1: 0.2, 3: 0.7, 4: 0.0999, 40: 0.0001}, int(m.Edges), func() (size int) {
		size, sizes = sizes[0], sizes[1:]
		return size
	})

	m.Edges, m.Sizes = 2, map[int]float64{1: 1, 2: 1, 5: 2}
	r := random.Stream(2, 0)
	law := map[int64]float64{2: 1. / 16, 3: 2. / 16, 4: 1. / 16, 6: 4. / 16, 7: 4. / 16, 10: 4. / 16}
	lawtest.Frequencies(t, law, 10_000, func() int64 { return m.drawEndpoints(r) })
}

func TestAliasTableHoldsItsWeights(t *testing.T) {
	r := random.Stream(3, 0)
	for _, size := range []int{1, 2, 3, 7, 64, 5000} {
		for _, shape := range []float64{0.01, 1, 1e30} {
			tails := make([]float64, size+1)
			for i := size - 1; i >= 0; i-- {
				tails[i] = tails[i+1] + random.Gamma(r, shape) + 1e-30
			}
			table, held := newAliasTable(tails), make([]float64, size)
			for i, cell := range table.cells {
				own := float64(cell&^table.aliasBits) / (1 << 64)
				held[i] += own / float64(size)
				held[cell&table.aliasBits] += (1 - own) / float64(size)
			}
			for i := range held {
				if want := (tails[i] - tails[i+1]) / tails[0]; math.Abs(held[i]-want) > 1e-13 {
					t.Fatalf("size %d, shape %g: index %d has probability %g, want %g", size, shape, i, held[i], want)
				}
			}
		}
	}
}

// expectSpectra compares the means of K and S_j over some draws with E K_n and E S_{n,j}.
func expectSpectra(t *testing.T, p ep.Params, n int64, draws int, draw func(seed uint64) degree.Spectrum) {
	t.Helper()
	degrees := []int64{1, 2, 3, 10}
	vertices, counts := []float64(nil), make([][]float64, len(degrees))
	for seed := range draws {
		s := draw(uint64(seed))
		if s.N() != n {
			t.Fatalf("n = %d, want %d", s.N(), n)
		}
		vertices = append(vertices, float64(s.Vertices()))
		for i, j := range degrees {
			counts[i] = append(counts[i], float64(s.Count(j)))
		}
	}
	lawtest.Mean(t, "K", vertices, p.ExpectedVertices(n))
	for i, j := range degrees {
		lawtest.Mean(t, fmt.Sprint("S_", j), counts[i], p.ExpectedCount(n, j))
	}
}

func TestLargeNetworksMatchTheirExpectations(t *testing.T) {
	const n = 3 * batchEnds
	for _, p := range []ep.Params{
		{Alpha: 0.6, Theta: 1000}, {Alpha: 0.99, Theta: 1}, {Alpha: 0.5, Theta: -0.45}, {Alpha: 0.5, Theta: 1e6},
		{Theta: 300}, {Alpha: -1, Theta: 400}, {Alpha: -0.1, Theta: 1e4},
	} {
		draws := 24
		if p.Theta < 0 {
			draws = 400 // K is then very skewed
		}
		t.Run(fmt.Sprint("stream", p), func(t *testing.T) {
			expectSpectra(t, p, n, draws, func(seed uint64) degree.Spectrum {
				s, _ := Summary(t.Context(), Model{Params: p, Edges: n / 2, Seed: seed})
				return s.All
			})
		})
		t.Run(fmt.Sprint("spectrum", p), func(t *testing.T) {
			expectSpectra(t, p, n, draws, func(seed uint64) degree.Spectrum {
				s, _ := ep.SampleSpectrum(t.Context(), p, n, random.Stream(seed, 0))
				return s
			})
		})
		t.Run(fmt.Sprint("urn", p), func(t *testing.T) {
			expectSpectra(t, p, n/4, draws, func(seed uint64) degree.Spectrum {
				urn, _ := ep.NewUrn(p, random.Stream(seed, 0))
				for range n / 4 {
					urn.Draw()
				}
				return urn.Spectrum()
			})
		})
	}
}

func TestDrawnSummariesMatchTheirExpectations(t *testing.T) {
	p, q := ep.Params{Alpha: 0.2, Theta: 5}, ep.Params{Alpha: -0.05, Theta: 100}
	for _, c := range []struct {
		model Model
		side  degree.Side
		urn   ep.Params
		n     int64
	}{
		{Model{Params: p, Edges: 1e12}, degree.All, p, 2e12},
		{Model{Params: p, Edges: 1e9, Kind: degree.Directed}, degree.Source, p, 1e9},
		{Model{Params: p, Edges: 1e9, Kind: degree.Directed}, degree.Target, p, 1e9},
		{Model{Params: p, Target: q, Edges: 1e7, Kind: degree.Bipartite}, degree.Target, q, 1e7},
		{Model{Params: p, Edges: 1e9, Kind: degree.Hypergraph, Sizes: map[int]float64{5: 1}}, degree.All, p, 5e9},
	} {
		expectSpectra(t, c.urn, c.n, 60, func(seed uint64) degree.Spectrum {
			c.model.Seed = seed
			summary, _ := Summary(t.Context(), c.model)
			s, _ := summary.Spectrum(c.side)
			return s
		})
	}
}

func TestVerticesAreNumberedAsTheyAppear(t *testing.T) {
	ends := sequence(t, Model{Params: ep.Params{Alpha: -0.5, Theta: 2500}, Edges: 200_000})
	next := int64(0)
	for _, v := range ends {
		if v > next {
			t.Fatalf("vertex %d came before %d", v, next)
		}
		next = max(next, v+1)
	}
	if slices.Max(ends) >= 5000 {
		t.Errorf("vertex %d is beyond the population", slices.Max(ends))
	}
}

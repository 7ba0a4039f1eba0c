package ep_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/netep/netep/ep"
)

// expectedByRecursion steps E S_{n,j} through the urn, one endpoint at a time.
func expectedByRecursion(p ep.Params, n int) (counts []float64, vertices float64) {
	counts = make([]float64, n+2)
	counts[1], vertices = 1, 1
	for i := 1; i < n; i++ {
		total := p.Theta + float64(i)
		for j := i; j >= 1; j-- {
			moved := counts[j] * (float64(j) - p.Alpha) / total
			counts[j], counts[j+1] = counts[j]-moved, counts[j+1]+moved
		}
		fresh := (p.Theta + vertices*p.Alpha) / total
		counts[1], vertices = counts[1]+fresh, vertices+fresh
	}
	return counts, vertices
}

func TestExpectedSpectrumMatchesTheUrn(t *testing.T) {
	const n = 5000
	for _, p := range []ep.Params{{0.5, -0.4}, {0.3, 1}, {0, 0.2}, {1e-12, 30}, {-0.5, 2}, {-3, 3}, {-2000, 4000}, {0.9, 1e7}} {
		counts, vertices := expectedByRecursion(p, n)
		within(t, fmt.Sprint(p, " E K"), p.ExpectedVertices(n), vertices, 1e-11*vertices)
		for _, span := range [][2]int64{{1, 1}, {7, 7}, {n, n}, {1, n}, {3, 2500}, {2450, 2900}} {
			want := 0.0
			for _, count := range counts[span[0] : span[1]+1] {
				want += count
			}
			within(t, fmt.Sprint(p, span), p.ExpectedCountIn(n, span[0], span[1]), want, 1e-6*want+1e-15)
		}
		within(t, fmt.Sprint(p, " E S_2"), p.ExpectedCount(n, 2), counts[2], 1e-10*counts[2]+1e-15)
	}
}

func TestExpectedSpectrumSumsToVertices(t *testing.T) {
	for _, n := range []int64{1, 1e6, 1e12, 1 << 53} {
		for _, p := range []ep.Params{{0.99, 0}, {0.3, 500}, {0.05, 0.01}, {0, 1e12}, {-0.02, 116}, {-3.5, 847}, {-1e5, 1e7}} {
			want := p.ExpectedVertices(n)
			within(t, fmt.Sprint(p, n), p.ExpectedCountIn(n, 1, n), want, 1e-6*want)
		}
	}
}

func TestThetaForInvertsExpectedVertices(t *testing.T) {
	for _, p := range []ep.Params{{0.6, -0.5}, {0.6, 1000}, {0, 3}, {-2, 100}} {
		theta, err := ep.ThetaFor(p.Alpha, 1e6, p.ExpectedVertices(1e6))
		if err != nil {
			t.Fatal(err)
		}
		within(t, fmt.Sprint(p), theta, p.Theta, 1e-9*math.Abs(p.Theta))
	}
	for _, bad := range [][2]float64{{1, 10}, {0.5, 1}, {0.5, 100}, {math.NaN(), 10}} {
		if _, err := ep.ThetaFor(bad[0], 100, bad[1]); err == nil {
			t.Errorf("α = %v with %v vertices: no error", bad[0], bad[1])
		}
	}
}

func TestDistanceIsTheLargestGap(t *testing.T) {
	s, p := spectrumOfCounts(karateClub), ep.Params{Alpha: 0.1, Theta: 10}
	counts, vertices := expectedByRecursion(p, int(s.N()))
	gap, want := 0.0, 0.0
	for j := int64(1); j <= s.N(); j++ {
		gap += float64(s.Count(j))/float64(s.Vertices()) - counts[j]/vertices
		want = max(want, math.Abs(gap))
	}
	c := ep.CompareDegrees(s, p)
	within(t, "Distance", ep.Distance(s, p), want, 1e-12)
	within(t, "the gap at Worst", math.Abs(c.Worst.Observed-c.Worst.Expected), want, 1e-12)
	if bin := c.Bins[1]; len(c.Bins) != 5 || bin.Observed != 17 || math.Abs(bin.Expected-counts[2]-counts[3]) > 1e-10 {
		t.Errorf("bins: %v", c.Bins)
	}
}

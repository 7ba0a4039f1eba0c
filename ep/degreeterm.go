package ep

import (
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/special"
)

const (
	// smallDegree is the degree up to which a degreeTerm adds its factors one by one.
	smallDegree = 64
	// Beyond it they are a power series in α, which for |α| ≤ seriesRadius converges like 16^−r.
	seriesRadius = 4
	seriesTerms  = 13
)

// A degreeTerm is the only part of the likelihood that needs more than n and K:
//
//	Σ_j S_j log[(1 − α)_{j−1} / (j − 1)!] = Σ_i (vertices of degree above i) · log(1 − α/i)
//
// One pass over the spectrum sets it up. After that it costs O(1) for α ≥ −4, and O(distinct
// degrees) below.
type degreeTerm struct {
	above  []float64            // above[i−1] vertices have a degree above i, for i < smallDegree
	large  []degree.Class       // the degrees above smallDegree
	powers [seriesTerms]float64 // powers[r−1] = Σ_{i ≥ smallDegree} (vertices above i) / i^r
}

func newDegreeTerm(s degree.Spectrum) degreeTerm {
	t := degreeTerm{large: s.Classes(), above: make([]float64, 0, smallDegree-1)}
	remaining := s.Vertices()
	for i := int64(1); i <= smallDegree && len(t.large) > 0; i++ {
		if t.large[0].Degree == i {
			remaining -= t.large[0].Count
			t.large = t.large[1:]
		}
		if i < smallDegree {
			t.above = append(t.above, float64(remaining))
		}
	}
	// Σ_{i=a}^{j−1} i^−r = ζ(r, a) − ζ(r, j), and the Euler–Maclaurin series of ζ(r, j) is linear
	// in the powers of 1/j, so it can be applied to their sums: moments[k] = Σ S_j (a^−k − j^−k).
	var moments [seriesTerms + 6]float64
	for _, c := range t.large {
		j, count := float64(c.Degree), float64(c.Count)
		moments[0] += count * math.Log(j/smallDegree)
		inverse, first, last := 1/j, count, count
		for k := 1; k < len(moments); k++ {
			first, last = first/smallDegree, last*inverse
			moments[k] += first - last
		}
	}
	for k := range t.powers {
		r := float64(k + 1)
		t.powers[k] = moments[k]/max(r-1, 1) + moments[k+1]/2 +
			r/12*(moments[k+2]-(r+1)*(r+2)/60*(moments[k+4]-(r+3)*(r+4)/42*moments[k+6]))
	}
	return t
}

func (t *degreeTerm) value(alpha float64) float64 {
	sum := 0.0
	if alpha >= -seriesRadius {
		for r := seriesTerms; r > 0; r-- {
			sum = (sum - t.powers[r-1]/float64(r)) * alpha
		}
	} else {
		for _, c := range t.large {
			sum += float64(c.Count) * special.LogRisingRatio(smallDegree, -alpha, float64(c.Degree-smallDegree))
		}
	}
	for i, count := range t.above {
		sum += count * math.Log1p(-alpha/float64(i+1))
	}
	return sum
}

// slope returns the derivative in α, U = −Σ_j S_j [ψ(j − α) − ψ(1 − α)].
func (t *degreeTerm) slope(alpha float64) float64 {
	sum := 0.0
	if alpha >= -seriesRadius {
		for r := seriesTerms; r > 0; r-- {
			sum = sum*alpha + t.powers[r-1]
		}
	} else {
		for _, c := range t.large {
			sum += float64(c.Count) * special.DigammaDiff(smallDegree-alpha, float64(c.Degree-smallDegree))
		}
	}
	for i, count := range t.above {
		sum += count / (float64(i+1) - alpha)
	}
	return -sum
}

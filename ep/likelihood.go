package ep

import (
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/special"
)

// LogLikelihood returns the log of the probability that the urn puts the n endpoints, in a given
// order, on vertices with these degrees:
//
//	Σ_{0<i<K} log(θ + iα) − Σ_{0<i<n} log(θ + i) + Σ_j S_j log (1 − α)_{j−1}
//
// It is −Inf where p is not valid, or names a population below K. At large n it is too large a
// number to take differences of: use [Profile.LogRatio] for those.
func LogLikelihood(s degree.Spectrum, p Params) float64 {
	switch {
	case p.Validate() != nil || !p.holds(float64(s.Vertices())):
		return math.Inf(-1)
	case s.N() == 0:
		return 0
	}
	// The largest vertex goes first, as its factors may cancel nearly all of the second sum.
	largest := float64(s.MaxDegree())
	sum := vertexFactors(p, float64(s.Vertices())).SumLog() -
		special.LogRisingRatio(1-p.Alpha, p.Theta+p.Alpha, largest-1) - special.LogRising(p.Theta+largest, float64(s.N())-largest)
	for _, c := range s.Classes() {
		if c.Degree == s.MaxDegree() {
			c.Count--
		}
		sum += float64(c.Count) * special.LogRising(1-p.Alpha, float64(c.Degree-1))
	}
	return sum
}

// holds reports whether the population has room for k vertices, allowing for the rounding of θ = −αk.
func (p Params) holds(k float64) bool { return p.Population() >= k*(1-0x1p-50) }

// vertexFactors returns θ + iα for 0 < i < k.
func vertexFactors(p Params, k float64) special.Progression {
	return special.Progression{First: p.Theta + p.Alpha, Step: p.Alpha, Terms: k - 1}
}

// drawFactors returns x + i for 0 ≤ i < n.
func drawFactors(x, n float64) special.Progression {
	return special.Progression{First: x, Step: 1, Terms: n}
}

// A likelihood is that of one spectrum, set up to be evaluated many times. Its methods take valid
// parameters only.
type likelihood struct {
	spectrum degree.Spectrum
	n, k     float64
	degrees  degreeTerm
}

func newLikelihood(s degree.Spectrum) *likelihood {
	return &likelihood{spectrum: s, n: float64(s.N()), k: float64(s.Vertices()), degrees: newDegreeTerm(s)}
}

// kernel returns the log-likelihood less log[Π (j − 1)! / (n − 1)!], which is free of the
// parameters. What is left is of order K log n rather than n log n, so its differences are accurate.
func (l *likelihood) kernel(p Params) float64 {
	return l.sizeTerm(p) + l.degrees.value(p.Alpha)
}

// sizeTerm returns the part of the kernel that depends on θ.
func (l *likelihood) sizeTerm(p Params) float64 {
	return vertexFactors(p, l.k).SumLog() - special.LogRisingRatio(1, p.Theta, l.n-1)
}

// thetaScore returns ∂ log L / ∂θ.
func (l *likelihood) thetaScore(p Params) float64 {
	vertices := vertexFactors(p, l.k)
	if p.Theta < l.n {
		return vertices.SumInverse() - special.DigammaDiff(p.Theta+1, l.n-1)
	}
	// Both sums are close to (number of terms)/θ here, so take that part out of each.
	vertices.First, vertices.Terms = p.Theta, l.k
	return (drawFactors(p.Theta, l.n).SumIndexed() - p.Alpha*vertices.SumIndexed() - (l.n - l.k)) / p.Theta
}

// alphaScore returns ∂ log L / ∂α with θ held.
func (l *likelihood) alphaScore(p Params) float64 {
	vertices := vertexFactors(p, l.k)
	return vertices.SumIndexed() + vertices.SumInverse() + l.degrees.slope(p.Alpha)
}

// populationScore returns ∂ log L / ∂α with the population −θ/α held, for α < 0.
func (l *likelihood) populationScore(p Params) float64 {
	weight := -p.Alpha
	if weight < l.n/l.k {
		return p.Population()*special.DigammaDiff(p.Theta+1, l.n-1) - (l.k-1)/weight + l.degrees.slope(p.Alpha)
	}
	// As α → −∞ those terms cancel to first order, so take (number of terms)/weight out of each.
	sum := -drawFactors(p.Theta, l.n).SumIndexed()
	for _, c := range l.spectrum.Classes() {
		sum += float64(c.Count) * drawFactors(weight, float64(c.Degree)).SumIndexed()
	}
	return sum / weight
}

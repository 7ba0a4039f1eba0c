package ep

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// chainBudget is the most steps times states for which the urn's chain is run exactly.
const chainBudget = 5e6

// NewVertices is the law of K_{n+m} − K_n, the number of vertices first seen in m more endpoints.
// [Forecaster.NewVertices] makes one.
//
// For each (α, θ) its mean and variance are exact. So are its probabilities where the urn's chain
// in K is short enough to run; elsewhere they are those of the negative binomial or binomial law
// with the same two moments. A Bayesian forecast far beyond a small network has so heavy a tail
// that its variance is rough and its mean says little: use its quantiles.
type NewVertices struct {
	parts   []countLaw
	weights []float64
	most    int64
}

// newVerticesLaw mixes the laws that the urns give after m more endpoints.
func newVerticesLaw(urns []weightedParams, n, vertices, m int64) NewVertices {
	law := NewVertices{parts: make([]countLaw, len(urns)), weights: make([]float64, len(urns))}
	cost := 0.0
	for i, urn := range urns {
		g := urn.growth(n, vertices)
		mean, variance := g.moments(m)
		law.parts[i], law.weights[i] = matchedLaw(mean, variance, g.most(m)), urn.weight
		law.most = max(law.most, g.most(m))
		cost += float64(m) * min(float64(m), 20+14*math.Sqrt(max(mean, variance)))
	}
	if cost <= chainBudget {
		for i, urn := range urns {
			chain := urn.growth(n, vertices).chain()
			chain.advance(m)
			law.parts[i].tabulate(chain.first, chain.probs)
		}
	}
	return law
}

// Mean returns the expected number of new vertices.
func (d NewVertices) Mean() float64 {
	mean := 0.0
	for i := range d.parts {
		mean += d.weights[i] * d.parts[i].mean
	}
	return min(mean, float64(d.most))
}

// Variance returns the variance of the number of new vertices.
func (d NewVertices) Variance() float64 {
	mean, variance := d.Mean(), 0.0
	for i := range d.parts {
		gap := d.parts[i].mean - mean
		variance += d.weights[i] * (d.parts[i].variance + gap*gap)
	}
	return variance
}

// StdDev returns the standard deviation of the number of new vertices.
func (d NewVertices) StdDev() float64 { return math.Sqrt(d.Variance()) }

// Prob returns the chance of exactly x new vertices.
func (d NewVertices) Prob(x int64) float64 { return math.Exp(d.LogProb(x)) }

// LogProb returns the logarithm of [NewVertices.Prob], which stays finite far into the tails.
func (d NewVertices) LogProb(x int64) float64 {
	if len(d.parts) == 0 {
		return math.NaN()
	}
	terms := make([]float64, len(d.parts))
	for i := range d.parts {
		terms[i] = math.Log(d.weights[i]) + d.parts[i].logProb(x)
	}
	return floats.LogSumExp(terms)
}

// CDF returns the chance of x new vertices or fewer.
func (d NewVertices) CDF(x int64) float64 {
	if x >= d.most {
		return 1
	}
	sum := 0.0
	for i := range d.parts {
		sum += d.weights[i] * d.parts[i].cdf(x)
	}
	return min(sum, 1)
}

// Quantile returns the least x with CDF(x) ≥ p. It is never below 0, or above the number of
// endpoints or of vertices left in a finite population.
func (d NewVertices) Quantile(p float64) int64 {
	mean, reach := d.Mean(), 3*d.StdDev()
	below, above := int64(mean-reach)-1, min(int64(mean+reach)+1, d.most)
	if below < 0 || d.CDF(below) >= p {
		below = -1
	}
	for above < d.most && d.CDF(above) < p {
		below, above = above, min(2*above+1, d.most)
	}
	for above-below > 1 {
		if middle := below + (above-below)/2; d.CDF(middle) >= p {
			above = middle
		} else {
			below = middle
		}
	}
	return above
}

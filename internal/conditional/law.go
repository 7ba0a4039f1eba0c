// Package conditional computes with the law of an Ewens–Pitman partition given its n endpoints and
// K vertices, which is free of θ: the degrees are K independent draws from the weights
//
//	w(j) = (1 − α)_{j−1} x^j / j!
//
// conditioned to sum to n, whatever x > 0 is. It gives the tail probabilities of a [Statistic], by
// saddlepoint where that is accurate and by weighted simulation elsewhere, and the interval for α
// that inverts them, which sums the tails of a small law instead of drawing them.
package conditional

import (
	"math"

	"github.com/netep/netep/internal/solve"
	"github.com/netep/netep/internal/special"
)

// A Law is the law of a statistic given n and K, under one α.
type Law struct {
	n, k      float64
	alpha     float64
	statistic Statistic

	least, greatest float64 // the range of the statistic
	// A vertex's term is taken less the line level + slope·(j − n/K). As the degrees sum to n, that
	// only moves the statistic by K·level, and it keeps the covariance matrix well conditioned.
	level, slope float64

	nodes []node
	null  cumulants // at the tilt that makes the mean degree n/K and leaves the statistic alone
}

// A node is a degree j of the quadrature rule.
type node struct {
	logWeight float64 // of w(j) at x = 1, times the rule's weight
	degree    float64 // j − n/K
	term      float64 // the statistic's term, less its line
}

// A tilt multiplies the weight of a degree by exp(degree·(j − n/K) + term·(its term less the line)).
type tilt struct {
	degree, term float64
}

// cumulants describe one vertex's centred degree and term under a tilt.
type cumulants struct {
	tilt
	logMass                 float64
	meanDegree, meanTerm    float64
	varDegree, varTerm, cov float64
}

// New returns the law of a statistic under α < 1, given 1 < k < n.
func New(n, k int64, alpha float64, statistic Statistic) *Law {
	l := &Law{n: float64(n), k: float64(k), alpha: alpha, statistic: statistic}
	l.least, l.greatest = statistic.extremes(n, k)
	rule := degreeRule(l.maxDegree(), l.meanDegree())
	l.nodes = make([]node, len(rule))
	for i, at := range rule {
		l.nodes[i] = node{math.Log(at.Weight) + l.logWeight(at.X), l.centreDegree(at.X), statistic.term(at.X)}
	}
	scale := tilt{degree: l.solveScale()}
	raw := l.cumulants(scale)
	l.slope = raw.cov / raw.varDegree
	l.level = raw.meanTerm - l.slope*raw.meanDegree
	for i := range l.nodes {
		l.nodes[i].term -= l.level + l.slope*l.nodes[i].degree
	}
	l.null = l.cumulants(scale)
	return l
}

func (l *Law) meanDegree() float64 { return l.n / l.k }
func (l *Law) maxDegree() float64  { return l.n - l.k + 1 }

// centreDegree returns j − n/K without rounding n/K, whose error K vertices would add up.
func (l *Law) centreDegree(j float64) float64 { return math.FMA(j, l.k, -l.n) / l.k }

// logWeight is log[(1 − α)_{j−1} / j!].
func (l *Law) logWeight(j float64) float64 { return special.LogRisingRatio(2, -1-l.alpha, j-1) }

// tilted returns the logarithm of a degree's weight under a tilt, and its centred term.
func (l *Law) tilted(by tilt, j float64) (logWeight, term float64) {
	centred := l.centreDegree(j)
	term = l.statistic.term(j) - l.level - l.slope*centred
	return l.logWeight(j) + by.degree*centred + by.term*term, term
}

// centre turns a value of the statistic into the sum of the centred terms.
func (l *Law) centre(value float64) float64 { return value - l.k*l.level }

// solveScale returns the log x at which the mean degree is n/K. The search is in asinh(last·log x),
// as log x may be of order 1 or of order 1/n, with either sign.
func (l *Law) solveScale() float64 {
	last, excess := l.maxDegree(), (l.n-l.k)/l.k
	shortfall := func(z float64) float64 {
		c := l.cumulants(tilt{degree: math.Sinh(z) / last})
		return -math.Log1p(max(-1, c.meanDegree/excess))
	}
	guess := math.Asinh(-last * math.Log1p((1-l.alpha)/excess))
	limit := math.Asinh(100 * last)
	z, _ := solve.Falling(shortfall, guess, 0.5, -limit, limit, 1e-11)
	return math.Sinh(z) / last
}

func (l *Law) cumulants(by tilt) cumulants {
	peak, mode := math.Inf(-1), node{}
	for _, at := range l.nodes {
		if e := at.logWeight + by.degree*at.degree + by.term*at.term; e > peak {
			peak, mode = e, at
		}
	}
	// Moments are taken about the mode, so that they do not cancel when the law is narrow.
	var mass, d, t, dd, tt, dt float64
	for _, at := range l.nodes {
		e := at.logWeight + by.degree*at.degree + by.term*at.term - peak
		if e < negligible {
			continue
		}
		w, x, y := math.Exp(e), at.degree-mode.degree, at.term-mode.term
		mass += w
		d, t = d+w*x, t+w*y
		dd, tt, dt = dd+w*x*x, tt+w*y*y, dt+w*x*y
	}
	d, t = d/mass, t/mass
	return cumulants{
		tilt: by, logMass: peak + math.Log(mass),
		meanDegree: mode.degree + d, meanTerm: mode.term + t,
		varDegree: dd/mass - d*d, varTerm: tt/mass - t*t, cov: dt/mass - d*t,
	}
}

// negligible is a log weight too small to matter, even times the square of the largest degree.
const negligible = -120

func (c cumulants) determinant() float64 { return c.varDegree*c.varTerm - c.cov*c.cov }

// spread is the standard deviation of the statistic, to first order.
func (l *Law) spread() float64 { return math.Sqrt(l.k * max(0, l.null.varTerm)) }

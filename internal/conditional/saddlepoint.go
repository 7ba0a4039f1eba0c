package conditional

import "math"

// A saddle is the tilt under which the statistic's mean is an observed value.
type saddle struct {
	cumulants
	// root is the signed root w of twice the log likelihood ratio between the tilt and no tilt.
	root float64
	// interior is false at the ends of the statistic's range, where the true saddle is at infinity
	// and this is a point on the way there.
	interior bool
}

// saddle minimises the convex function κ(tilt) − tilt.term·value/K by damped Newton steps.
func (l *Law) saddle(value float64) saddle {
	target := l.centre(value) / l.k
	objective := func(c cumulants) float64 { return c.logMass - c.term*target }
	atEnd := value <= l.least+rounding(value) || value >= l.greatest-rounding(value)
	tolerance := 1e-9
	if atEnd {
		tolerance = 0.1 // close enough that the end itself is a likely draw
	}
	noise := 1e-15 * (1 + math.Abs(l.null.logMass))
	c, converged := l.null, false
	for range 500 {
		miss, det := c.meanTerm-target, c.determinant()
		step := tilt{(c.cov*miss - c.varTerm*c.meanDegree) / det, (c.cov*c.meanDegree - c.varDegree*miss) / det}
		decrement := -(step.degree*c.meanDegree + step.term*miss)
		if !(det > 0) {
			break
		}
		converged = l.k*decrement < tolerance || decrement < 100*noise
		if converged && atEnd {
			break
		}
		next, length := c, 1.0
		for ; length > 1e-30; length /= 2 {
			next = l.cumulants(tilt{c.degree + length*step.degree, c.term + length*step.term})
			if converged || objective(next) <= objective(c)-length*decrement/4+noise && next.determinant() > 0 {
				break
			}
		}
		if length <= 1e-30 {
			break
		}
		if c = next; converged {
			break
		}
	}
	root := math.Sqrt(2 * l.k * max(0, l.divergence(c, target)))
	return saddle{c, math.Copysign(root, target), converged && !atEnd}
}

// divergence returns κ(null) − κ(c) + c.term·target. Near the null tilt the two κ agree in most of
// their digits, so their difference is summed directly.
func (l *Law) divergence(c cumulants, target float64) float64 {
	if rough := l.null.logMass - c.logMass + c.term*target; rough > 1e-6 {
		return rough
	}
	sum := 0.0
	for _, at := range l.nodes {
		e := at.logWeight + l.null.degree*at.degree - l.null.logMass
		change := (c.degree-l.null.degree)*at.degree + c.term*(at.term-target)
		if change > 1 {
			sum += math.Exp(e+change) - math.Exp(e)
		} else {
			sum += math.Exp(e) * math.Expm1(change)
		}
	}
	return -math.Log1p(sum)
}

// deviate returns Skovgaard's (1987) double saddlepoint approximation in the form r* = w + log(u/w)/w:
// the statistic is at most value with probability about Φ(r*). Without an interior saddle it
// returns w and false.
func (l *Law) deviate(value float64) (z float64, ok bool) {
	// The formula is 0/0 at the mean, and nearly straight around it.
	const gap = 0.02
	if offset := l.centre(value) / l.spread(); math.Abs(offset) < gap {
		below, okBelow := l.adjustedRoot(value - (gap+offset)*l.spread())
		above, okAbove := l.adjustedRoot(value + (gap-offset)*l.spread())
		return below + (above-below)*(gap+offset)/(2*gap), okBelow && okAbove
	}
	return l.adjustedRoot(value)
}

func (l *Law) adjustedRoot(value float64) (z float64, ok bool) {
	s := l.saddle(value)
	u := s.term * math.Sqrt(l.k*s.determinant()/l.null.varDegree)
	if !s.interior || !(u/s.root > 0) || s.root == 0 {
		return s.root, false
	}
	return s.root + math.Log(u/s.root)/s.root, true
}

// logChernoff returns the logarithm of Chernoff's bound on the tail beyond a saddle, which holds
// at any tilt, given the log probability that K degrees drawn at the null tilt sum to n.
func (s saddle) logChernoff(logSumIsN float64) float64 { return min(0, -s.root*s.root/2-logSumIsN) }

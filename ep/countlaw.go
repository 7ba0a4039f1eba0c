package ep

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/internal/special"
)

// tabulatedVariance is the variance up to which a matched law is summed term by term.
const tabulatedVariance = 100

// A countLaw is a law on 0, …, most.
type countLaw struct {
	mean, variance float64
	most           int64

	// matched has the same two moments. If mirrored, it is the law of most − X: a count near its
	// ceiling is skewed away from that, and not from 0.
	matched  panjer
	mirrored bool

	// The table, where there is one, takes precedence: probs[i] is the chance of first + i.
	first        int64
	probs, below []float64
}

func matchedLaw(mean, variance float64, most int64) countLaw {
	law := countLaw{mean: mean, variance: variance, most: most, mirrored: mean > float64(most)/2}
	if law.mirrored {
		mean = float64(most) - mean
	}
	law.matched = newPanjer(mean, variance)
	if variance <= tabulatedVariance {
		first, probs := law.matched.table(most)
		if law.mirrored {
			slices.Reverse(probs)
			first = most - first - int64(len(probs)) + 1
		}
		law.tabulate(first, probs)
	}
	return law
}

// tabulate takes over probs, which need not sum to 1.
func (c *countLaw) tabulate(first int64, probs []float64) {
	floats.Scale(1/floats.Sum(probs), probs)
	c.first, c.probs, c.below = first, probs, floats.CumSum(make([]float64, len(probs)), probs)
}

func (c *countLaw) cdf(x int64) float64 {
	switch i := x - c.first; {
	case i < 0:
		return 0
	case x >= c.most || c.probs != nil && i >= int64(len(c.probs)):
		return 1
	case c.probs != nil:
		return c.below[i]
	case c.mirrored:
		return distuv.UnitNormal.CDF(-c.matched.normalScore(float64(c.most-x) - 0.5))
	}
	return distuv.UnitNormal.CDF(c.matched.normalScore(float64(x) + 0.5))
}

func (c *countLaw) logProb(x int64) float64 {
	switch i := x - c.first; {
	case x < 0 || x > c.most:
		return math.Inf(-1)
	case i >= 0 && i < int64(len(c.probs)):
		return math.Log(c.probs[i])
	case c.mirrored:
		return c.matched.logProb(float64(c.most - x))
	}
	return c.matched.logProb(float64(x))
}

// A panjer is the law with variance mean·(1 + excess) in Panjer's family: negative binomial,
// Poisson or binomial as the excess is above, at or below 0. Its probabilities obey
//
//	P(x+1)/P(x) = (mean + excess·x) / ((1 + excess)(x + 1)).
type panjer struct {
	mean, excess float64
}

func newPanjer(mean, variance float64) panjer {
	if mean <= 0 {
		return panjer{}
	}
	// No count has less variance than one that takes only the two values next to its mean.
	_, fraction := math.Modf(mean)
	return panjer{mean, max(variance, fraction*(1-fraction), 1e-12*mean)/mean - 1}
}

func (p panjer) ratio(x int64) float64 {
	return (p.mean + p.excess*float64(x)) / ((1 + p.excess) * float64(x+1))
}

// table returns the probabilities around the mean, up to a common factor.
func (p panjer) table(most int64) (first int64, probs []float64) {
	const floor = 1e-13
	centre := int64(p.mean)
	probs = make([]float64, 0, 16+16*int(math.Sqrt(p.mean*(1+p.excess))))
	first = centre
	for term := 1.0; first > 0 && term > floor; {
		first--
		term /= p.ratio(first)
		probs = append(probs, term)
	}
	slices.Reverse(probs)
	for x, term := centre, 1.0; x <= most && term > floor; x++ {
		probs = append(probs, term)
		term *= p.ratio(x)
	}
	return first, probs
}

func (p panjer) logProb(x float64) float64 {
	logZero := -p.mean
	if p.excess != 0 {
		logZero *= math.Log1p(p.excess) / p.excess
	}
	switch {
	case x == 0:
		return logZero
	case p.mean+p.excess*(x-1) <= 0:
		return math.Inf(-1)
	}
	product := special.Progression{First: p.mean, Step: p.excess, Terms: x}.SumLog()
	return logZero + product - x*math.Log1p(p.excess) - special.LogRising(1, x)
}

// normalScore returns the z with Φ(z) = P(X < y), for y halfway between two counts, by
// Barndorff-Nielsen's saddlepoint formula. Unlike the incomplete beta function's continued
// fraction, it costs the same and gains accuracy as the counts grow.
func (p panjer) normalScore(y float64) float64 {
	gap, spread := y-p.mean, p.mean+p.excess*y
	variance := p.mean * (1 + p.excess)
	switch {
	case spread <= 0:
		return math.Inf(1)
	case gap*gap < 1e-10*variance:
		return (gap + (1+2*p.excess)/6) / math.Sqrt(variance)
	}
	q := gap / spread // the saddlepoint is log(1 + q)
	deviance := q*gap + y*special.Log1pmx(q)
	if p.excess != 0 {
		deviance += p.mean / p.excess * special.Log1pmx(-p.excess*q)
	}
	w := math.Copysign(math.Sqrt(2*deviance), gap)
	u := q * math.Sqrt(y*spread/(p.mean*(1+q)))
	return w + math.Log(u/w)/w
}

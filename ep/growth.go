package ep

import (
	"math"

	"github.com/netep/netep/internal/special"
)

// A growth is the Markov chain that the number of vertices follows: after i more endpoints, x of
// them new, the next is new with probability (fresh + αx)/(total + i).
type growth struct {
	alpha  float64
	fresh  float64 // θ + Kα
	total  float64 // θ + n
	unseen float64 // vertices left in a whole population, or +Inf
}

// growth starts the chain at n endpoints and K vertices. A population must be whole, and at least K.
func (p Params) growth(n, vertices int64) growth {
	g := growth{p.Alpha, p.Theta + p.Alpha*float64(vertices), p.Theta + float64(n), math.Inf(1)}
	if p.Alpha < 0 {
		g.unseen = math.Round(p.Population()) - float64(vertices)
		g.fresh = -p.Alpha * g.unseen
	}
	return g
}

// most returns the largest number of new vertices that m endpoints can bring.
func (g growth) most(m int64) int64 { return int64(min(float64(m), g.unseen)) }

// moments returns the mean and variance of the number X of new vertices in m endpoints.
//
// With c = fresh/α, E (c + X)_r = (c)_r R_r, where R_r = (total + rα)_m / (total)_m. So the mean is
// c(R₁ − 1) and the variance c²(R₂ − R₁²) + c(R₂ − R₁), here written to be smooth through α = 0.
func (g growth) moments(endpoints int64) (mean, variance float64) {
	if g.fresh == 0 || endpoints == 0 {
		return 0, 0
	}
	alpha, m := g.alpha, float64(endpoints)
	var slope, bend float64 // log R₁ / α, and log(R₂/R₁²) / α²
	if math.Abs(alpha) < 1e-6*g.total {
		slope = special.DigammaDiff(g.total+alpha/2, m)
		bend = -special.TrigammaDiff(g.total+alpha, m)
	} else {
		slope = special.LogRisingRatio(g.total, alpha, m) / alpha
		bend = (special.LogRisingRatio(g.total+alpha, alpha, m)/alpha - slope) / alpha
	}
	scaled := g.fresh * math.Exp(alpha*slope)
	next := slope + alpha*bend
	mean = g.fresh * slope * expm1Ratio(alpha*slope)
	variance = scaled*scaled*bend*expm1Ratio(alpha*alpha*bend) + scaled*next*expm1Ratio(alpha*next)
	return min(mean, float64(g.most(endpoints))), max(variance, 0)
}

// expm1Ratio returns (eˣ − 1)/x, which is 1 at 0.
func expm1Ratio(x float64) float64 {
	if x == 0 {
		return 1
	}
	return math.Expm1(x) / x
}

// negligibleProb is the probability below which a state at either end of a table is dropped.
const negligibleProb = 1e-18

// A growthChain holds the exact law of the number of new vertices after some steps.
type growthChain struct {
	growth
	steps int64
	first int64     // probs[i] is the chance of first + i new vertices
	probs []float64 // without the negligible ends
}

func (g growth) chain() *growthChain { return &growthChain{growth: g, probs: []float64{1}} }

// advance adds m endpoints, at a cost of m times the number of likely states.
func (c *growthChain) advance(m int64) {
	for range m {
		scale := 1 / (c.total + float64(c.steps))
		chance, rise := (c.fresh+c.alpha*float64(c.first))*scale, c.alpha*scale
		carried := 0.0
		for i, p := range c.probs {
			moved := p * (chance + rise*float64(i))
			c.probs[i], carried = p-moved+carried, moved
		}
		if carried > negligibleProb && float64(c.first)+float64(len(c.probs)) <= c.unseen {
			c.probs = append(c.probs, carried)
		}
		for c.probs[0] < negligibleProb {
			c.first, c.probs = c.first+1, c.probs[1:]
		}
		c.steps++
	}
}

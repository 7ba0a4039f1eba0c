package structural

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/internal/random"
	"github.com/netep/netep/internal/special"
)

// rising returns (x)_k for a small k.
func rising(x float64, k int) float64 {
	product := 1.0
	for i := range k {
		product *= x + float64(i)
	}
	return product
}

// gammaLaw has mean shape·scale.
type gammaLaw struct {
	shape, scale float64
}

func (g gammaLaw) moment(k int, x float64) float64 {
	return rising(g.shape, k) * math.Pow(g.scale, float64(k)) * gammaCDF(g.shape+float64(k), x/g.scale)
}

func (g gammaLaw) draw(rng *rand.Rand) float64 { return random.Gamma(rng, g.shape) * g.scale }

// seen returns the chance that a Poisson count with such a mean is not 0: 1 − (1 + scale)^−shape.
func (g gammaLaw) seen() float64 { return -math.Expm1(-g.shape * math.Log1p(g.scale)) }

// given returns the law of the mean once the count is known.
func (g gammaLaw) given(count float64) gammaLaw {
	return gammaLaw{g.shape + count, g.scale / (1 + g.scale)}
}

// gammaCDF returns the regularised incomplete gamma function P(shape, x).
func gammaCDF(shape, x float64) float64 {
	switch {
	case x > shape+10*math.Sqrt(shape)+40: // the tail is below 10⁻¹⁷
		return 1
	case x <= max(0, shape-10*math.Sqrt(shape)):
		return 0
	case shape > 1e6: // Wilson and Hilferty's cube root, whose error is about 0.005/shape
		return distuv.UnitNormal.CDF(3 * math.Sqrt(shape) * (math.Cbrt(x/shape) - 1 + 1/(9*shape)))
	}
	return mathext.GammaIncReg(shape, x)
}

// seenGammaLaw is a gamma law given that the count is not 0: its density is tilted by 1 − e^−λ.
type seenGammaLaw struct {
	all gammaLaw
}

func (g seenGammaLaw) moment(k int, x float64) float64 {
	seen := g.all.seen()
	return (g.all.moment(k, x) - (1-seen)*g.all.given(0).moment(k, x)) / seen
}

// draw takes the time t in (0, 1) of the vertex's first edge, and then λ given t.
func (g seenGammaLaw) draw(rng *rand.Rand) float64 {
	growth := math.Exp(-math.Log1p(-rng.Float64()*g.all.seen()) / g.all.shape) // 1 + scale·t
	return gammaLaw{g.all.shape + 1, g.all.scale / growth}.draw(rng)
}

// betaLaw is the law of scale·Beta(a, b).
type betaLaw struct {
	a, b, scale float64
}

func (l betaLaw) moment(k int, x float64) float64 {
	whole := rising(l.a, k) / rising(l.a+l.b, k) * math.Pow(l.scale, float64(k))
	return whole * betaCDF(l.a+float64(k), l.b, x/l.scale)
}

func (l betaLaw) draw(rng *rand.Rand) float64 { return random.Beta(rng, l.a, l.b) * l.scale }

// betaCDF returns the regularised incomplete beta function I_x(a, b). A continued fraction loses
// its digits when a + b is in the billions, so there it uses limits that are good to 10⁻⁷.
func betaCDF(a, b, x float64) float64 {
	mean := a / (a + b)
	reach := (10*math.Sqrt(min(a, b)) + 40) / (a + b) // the tails beyond are below 10⁻¹⁷
	switch {
	case x <= max(0, mean-reach):
		return 0
	case x >= min(1, mean+reach):
		return 1
	case min(a, b) > 1000:
		// Peizer and Pratt's normal approximation.
		s, t, n, y := b-0.5, a-0.5, a+b-1, 1-x
		d := (n+1.0/3)*x - (a - 1.0/3) + 0.02*(x/b-y/a+(x-0.5)/(a+b))
		ratio := (1 + x*peizerPratt(s/(n*y)) + y*peizerPratt(t/(n*x))) / ((n + 1.0/6) * x * y)
		return distuv.UnitNormal.CDF(d * math.Sqrt(ratio))
	case b > 1e7:
		return gammaCDF(a, -(b+(a-1)/2)*math.Log1p(-x))
	case a > 1e7:
		return 1 - gammaCDF(b, -(a+(b-1)/2)*math.Log(x))
	}
	return mathext.RegIncBeta(a, b, x)
}

// peizerPratt returns (1 − r² + 2r log r)/(1 − r)², which falls from 1 to −1.
func peizerPratt(r float64) float64 {
	e := r - 1
	if e == 0 {
		return 0
	}
	return 1 + 2*r*special.Log1pmx(e)/(e*e)
}

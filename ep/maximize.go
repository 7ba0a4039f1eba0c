package ep

import (
	"math"

	"github.com/netep/netep/internal/solve"
)

// Searches run on log scales, between these bounds and to this tolerance.
const (
	logTiny      = -36 // the log of the smallest 1 − α, or θ + α, that is tried
	logHuge      = 150 // the log of the largest θ
	logTolerance = 1e-13
)

// A path is a curve through the parameters, on which the likelihood has one peak. Each way of
// holding a parameter fixed, or of maximising over it, is a path for the other.
type path struct {
	at       func(x float64) Params
	lo, hi   float64 // the range of x
	peak     float64 // the x at which the likelihood is greatest
	toLimit  bool    // lo stands for the limit α → −∞
	infinite bool    // hi stands for the limit θ → ∞
}

func (c path) best() Params { return c.at(c.peak) }

// tooEven reports whether the likelihood rises all the way to α = −∞.
func (c path) tooEven() bool { return c.toLimit && c.peak == c.lo }

// climb sets the peak to the root of a score that is positive below it, or to an end of the path.
func (c path) climb(score func(Params) float64, guess float64) path {
	c.peak, _ = solve.Falling(func(x float64) float64 { return score(c.at(x)) }, guess, 0.25, c.lo, c.hi, logTolerance)
	return c
}

// alphaAt and alphaScale map α < 1 to the whole line, keeping its precision near 0 and near 1.
func alphaAt(x float64) float64        { return 0 - math.Expm1(-x) }
func alphaScale(alpha float64) float64 { return -math.Log1p(-alpha) }

// lowestAlpha stands for −∞. There the variance of the degrees exceeds that of equal-weight
// sampling by one part in 10⁸.
func (l *likelihood) lowestAlpha() float64 { return -1e8 * l.n / l.k }

// fixedAlpha returns the path along θ, with x = log(θ + α).
func (l *likelihood) fixedAlpha(alpha float64) path {
	lowest := math.Nextafter(-alpha, 1)
	c := path{lo: logTiny, hi: logHuge, infinite: true}
	if alpha < 0 {
		lowest = -alpha * l.k
		c.lo = math.Log(lowest + alpha)
	}
	lo := c.lo
	c.at = func(x float64) Params {
		if x == lo {
			return Params{alpha, max(lowest, math.Exp(logTiny)-alpha)}
		}
		return Params{alpha, max(lowest, math.Exp(x)-alpha)}
	}
	// The guess solves K = (θ/α)[(n/θ)^α − 1] roughly, by one step from θ = K/2.
	growth := math.Log1p(2 * l.n / l.k)
	if alpha != 0 {
		growth = math.Expm1(alpha*growth) / alpha
	}
	return c.climb(l.thetaScore, math.Log(l.k/growth))
}

// free returns the path along α on which θ is at its best.
func (l *likelihood) free() path {
	c := path{lo: alphaScale(l.lowestAlpha()), hi: -logTiny, toLimit: true}
	c.at = func(x float64) Params { return l.fixedAlpha(alphaAt(x)).best() }
	return c.climb(func(p Params) float64 {
		// Where θ is at a peak the two scores agree. On the bound m = K only the second is right.
		if p.Alpha > -1 && p.Theta > -p.Alpha*l.k {
			return l.alphaScore(p)
		}
		return l.populationScore(p)
	}, 0)
}

// fixedTheta returns the path along α for a θ > −1.
func (l *likelihood) fixedTheta(theta float64) path {
	lowest := -theta / l.k
	if theta <= 0 {
		lowest = max(math.Nextafter(-theta, 1), math.Exp(logTiny))
	}
	c := path{lo: alphaScale(lowest), hi: -logTiny}
	c.at = func(x float64) Params { return Params{max(alphaAt(x), lowest), theta} }
	return c.climb(l.alphaScore, c.lo+0.25)
}

// fixedPopulation returns the path along α < 0 for a population m ≥ K, with x = −log(−α).
func (l *likelihood) fixedPopulation(m float64) path {
	c := path{lo: -math.Log(-l.lowestAlpha()), hi: logHuge, toLimit: true}
	c.at = func(x float64) Params {
		weight := math.Exp(-x)
		return Params{-weight, weight * m}
	}
	return c.climb(l.populationScore, math.Log(m/l.k))
}

// thetaProfile returns the path along θ on which α is at its best, given the joint maximum.
func (l *likelihood) thetaProfile(best Params) path {
	return path{
		at: func(x float64) Params { return l.fixedTheta(math.Expm1(x)).best() },
		lo: logTiny / 2, hi: math.Log1p(l.fixedAlpha(l.lowestAlpha()).best().Theta),
		peak: math.Log1p(best.Theta), infinite: true,
	}
}

// populationProfile returns the path along m on which α is at its best, with x = log(m/K), given
// a joint maximum with α < 0.
func (l *likelihood) populationProfile(best Params) path {
	return path{
		at: func(x float64) Params { return l.fixedPopulation(l.k * math.Exp(x)).best() },
		lo: 0, hi: -2 * logTiny, peak: max(math.Log(best.Population()/l.k), 0), infinite: true,
	}
}

// span returns the least and the greatest value of a parameter, which is monotone along the path,
// between the points where twice the log-likelihood has fallen by the χ²₁ quantile of this level.
func (l *likelihood) span(c path, level float64, parameter func(Params) float64) Interval {
	z := normalQuantile(level)
	top := l.kernel(c.best())
	// The root of the deviance is nearly linear in x, which the root finder needs few steps for.
	excess := func(x float64) float64 { return math.Sqrt(2*max(top-l.kernel(c.at(x)), 0)) - z }
	end := func(limit float64, open bool, beyond Params) float64 {
		x, found := solve.RootFrom(excess, c.peak, 2*z/math.Sqrt(l.k), limit, 1e-10)
		if !found && open {
			return parameter(beyond)
		}
		return parameter(c.at(x))
	}
	a := end(c.lo, c.toLimit, Params{math.Inf(-1), math.Inf(1)})
	b := end(c.hi, c.infinite, Params{0, math.Inf(1)})
	return Interval{Method: IntervalProfile, Level: level, Lower: min(a, b), Upper: max(a, b)}
}

func alphaOf(p Params) float64 { return p.Alpha }
func thetaOf(p Params) float64 { return p.Theta }

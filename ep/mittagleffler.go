package ep

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/solve"
	"github.com/netep/netep/internal/special"
)

// Diversity returns K/n^α. For 0 < α < 1 it tends to the urn's α-diversity, a random number with
// the [MittagLeffler] distribution.
func Diversity(s degree.Spectrum, alpha float64) float64 {
	return float64(s.Vertices()) / math.Pow(float64(s.N()), alpha)
}

// MittagLeffler is the generalised Mittag-Leffler distribution, for 0 < α < 1 and θ > −α: the law
// of M = lim K_n/n^α. Its density is proportional to x^(θ/α) g_α(x), where g_α is the density of
// S^−α and S is positive stable, with E exp(−λS) = exp(−λ^α).
//
// The methods follow gonum's distuv, but give NaN for an argument or parameters out of range.
// Densities and probabilities are integrals, good to about nine digits in the tails too. Beyond
// θ/α = 10⁵ they lose a digit for each further factor of ten.
type MittagLeffler struct {
	Alpha, Theta float64
	// Src is what Rand draws from. Without one, Rand returns NaN.
	Src rand.Source
}

// Everything below rests on Zolotarev's function
//
//	B(u) = sin(αu)^α sin((1−α)u)^(1−α) / sin u,    0 < u < π.
//
// M is G^(1−α)/B(U), where G is gamma with shape 1 + (1−α)θ/α, and U is independent of it with
// density proportional to B^(−θ/α). That is singular at π, so the variable is t = −log(1 − u/π).

// tailDrop is how far below its top a log integrand is followed.
const tailDrop = 36

func (m MittagLeffler) valid() bool { return inSparseRange(m.Alpha, m.Theta) }

func (m MittagLeffler) shape() float64 { return 1 + (1-m.Alpha)*m.Theta/m.Alpha }

func (m MittagLeffler) logZolotarev(t float64) float64 {
	t = max(t, 1e-100)
	u := -math.Pi * math.Expm1(-t)
	var logSine float64
	switch {
	case t < 1:
		logSine = math.Log(math.Sin(u))
	case t < 20:
		logSine = math.Log(math.Sin(math.Pi * math.Exp(-t)))
	default:
		logSine = math.Log(math.Pi) - t
	}
	return m.Alpha*math.Log(math.Sin(m.Alpha*u)) + (1-m.Alpha)*math.Log(math.Sin((1-m.Alpha)*u)) - logSine
}

// A zolotarevSlice is M's representation at one value x of M.
type zolotarevSlice struct {
	MittagLeffler
	logX, logScale float64
}

func (m MittagLeffler) at(logX float64) zolotarevSlice {
	logScale := special.LogRising(1, m.shape()-1) + special.LogRising(1, m.Theta) - special.LogRising(1, m.Theta/m.Alpha)
	return zolotarevSlice{m, logX, logScale}
}

// terms returns the log density of t, and the logarithm of the G that makes M equal x there.
func (z zolotarevSlice) terms(t float64) (logDensity, logG float64) {
	logB := z.logZolotarev(t)
	return z.logScale - t - z.Theta/z.Alpha*logB, min((z.logX+logB)/(1-z.Alpha), 600)
}

// logJoint returns the log density of (t, log M), less a constant.
func (z zolotarevSlice) logJoint(t float64) float64 {
	logDensity, logG := z.terms(t)
	return logDensity + z.shape()*logG - math.Exp(logG)
}

func (z zolotarevSlice) bulk() solve.Bulk {
	// B grows like eᵗ, and G passes its own bulk well before this.
	last := max(0, -z.logX) + math.Log(z.shape()+tailDrop) - math.Log(math.Sin(math.Pi*z.Alpha)) + 4
	return solve.FindBulk(z.logJoint, 0, last, tailDrop, 1e-7)
}

// logProbOfLog returns the log density of log M.
func (m MittagLeffler) logProbOfLog(logX float64) float64 {
	z := m.at(logX)
	bulk := z.bulk()
	if bulk.Top < -1e10 { // rounding hides the peak's width, which no longer matters
		return bulk.Top
	}
	area := special.Integrate(func(t float64) float64 { return math.Exp(z.logJoint(t) - bulk.Top) }, bulk.Left, bulk.Peak, bulk.Right)
	return bulk.Top + math.Log(area/(1-m.Alpha)) - special.LogRising(1, m.shape()-1)
}

// LogProb returns the logarithm of the density at x.
func (m MittagLeffler) LogProb(x float64) float64 {
	switch {
	case !m.valid() || math.IsNaN(x):
		return math.NaN()
	case x < 0 || math.IsInf(x, 1):
		return math.Inf(-1)
	case x == 0: // g_α(0) = 1/Γ(1 − α)
		return math.Log(math.Pow(0, m.Theta/m.Alpha) / math.Gamma(1-m.Alpha))
	}
	return m.logProbOfLog(math.Log(x)) - math.Log(x)
}

// Prob returns the density at x.
func (m MittagLeffler) Prob(x float64) float64 { return math.Exp(m.LogProb(x)) }

// tails returns P(log M ≤ logX) and P(log M > logX), the one beyond the mean by integration.
func (m MittagLeffler) tails(logX float64) (below, above float64) {
	switch {
	case !m.valid() || math.IsNaN(logX):
		return math.NaN(), math.NaN()
	case math.IsInf(logX, -1):
		return 0, 1
	case math.IsInf(logX, 1):
		return 1, 0
	}
	z := m.at(logX)
	bulk := z.bulk()
	integrand := func(gammaTail func(shape, g float64) float64) func(float64) float64 {
		return func(t float64) float64 {
			logDensity, logG := z.terms(t)
			return math.Exp(logDensity) * gammaTail(m.shape(), math.Exp(logG))
		}
	}
	if logX > math.Log(m.Mean()) {
		above = special.Integrate(integrand(mathext.GammaIncRegComp), 0, bulk.Left, bulk.Peak, bulk.Right)
		return 1 - above, above
	}
	atRight, _ := z.terms(bulk.Right)
	last, _ := solve.RootFrom(func(t float64) float64 {
		logDensity, _ := z.terms(t)
		return logDensity - atRight + tailDrop
	}, bulk.Right, 1, 1e300, 1e-6)
	below = special.Integrate(integrand(mathext.GammaIncReg), bulk.Left, bulk.Peak, bulk.Right, min(last, bulk.Right+tailDrop), last)
	return below, 1 - below
}

// CDF returns P(M ≤ x).
func (m MittagLeffler) CDF(x float64) float64 {
	below, _ := m.tails(math.Log(max(x, 0)))
	return below
}

// Survival returns P(M > x).
func (m MittagLeffler) Survival(x float64) float64 {
	_, above := m.tails(math.Log(max(x, 0)))
	return above
}

// Quantile returns the x with CDF(x) = p.
func (m MittagLeffler) Quantile(p float64) float64 { return math.Exp(m.quantileOfLog(p)) }

func (m MittagLeffler) quantileOfLog(p float64) float64 {
	switch {
	case !m.valid() || !(p >= 0 && p <= 1):
		return math.NaN()
	case p == 0 || p == 1:
		return math.Copysign(math.Inf(1), p-0.5)
	}
	centre, spread := m.logMoments()
	logX, _ := solve.Falling(func(logX float64) float64 {
		below, above := m.tails(logX)
		if p > 0.5 {
			return above - (1 - p)
		}
		return p - below
	}, centre, spread, centre-1e3*spread, centre+1e3*spread, 1e-11*spread)
	return logX
}

// logMoments returns the mean and standard deviation of log M.
func (m MittagLeffler) logMoments() (mean, stdDev float64) {
	link := DiversityLink{m.Alpha}
	return link.At(m.Theta / m.Alpha), math.Sqrt(link.Derivative(m.Theta / m.Alpha))
}

// Median returns the quantile at 1/2.
func (m MittagLeffler) Median() float64 { return m.Quantile(0.5) }

// Moment returns E M^r = (1 + θ/α)_r / (1 + θ)_{rα}, which is +Inf for r ≤ −1 − θ/α.
func (m MittagLeffler) Moment(r float64) float64 {
	switch {
	case !m.valid() || math.IsNaN(r):
		return math.NaN()
	case r <= -1-m.Theta/m.Alpha || math.IsInf(r, 1):
		return math.Inf(1)
	}
	return math.Exp(special.LogRising(1+m.Theta/m.Alpha, r) - special.LogRising(1+m.Theta, r*m.Alpha))
}

// Mean returns E M.
func (m MittagLeffler) Mean() float64 { return m.Moment(1) }

// Variance returns the variance of M.
func (m MittagLeffler) Variance() float64 {
	mean := m.Mean()
	if math.IsNaN(mean) {
		return mean
	}
	return mean * mean * math.Expm1(math.Log1p(1/(1+m.Theta/m.Alpha))-special.LogRisingRatio(1+m.Theta, m.Alpha, m.Alpha))
}

// StdDev returns the standard deviation of M.
func (m MittagLeffler) StdDev() float64 { return math.Sqrt(m.Variance()) }

// Rand returns an exact draw.
func (m MittagLeffler) Rand() float64 { return math.Exp(m.randLog()) }

func (m MittagLeffler) randLog() float64 {
	if !m.valid() || m.Src == nil {
		return math.NaN()
	}
	g := distuv.Gamma{Alpha: m.shape(), Beta: 1, Src: m.Src}.Rand()
	return (1-m.Alpha)*math.Log(g) - m.randLogZolotarev(rand.New(m.Src))
}

// randLogZolotarev draws log B(U) by rejection, from the bounds
//
//	α(1−α)u²/2  ≤  log B(u) − log B(0)  ≤  −log(1 − u/π).
func (m MittagLeffler) randLogZolotarev(rng *rand.Rand) float64 {
	tilt, least := m.Theta/m.Alpha, m.logZolotarev(0)
	precision := m.Theta * (1 - m.Alpha)
	for {
		var u, t, logEnvelope float64
		switch {
		case tilt < 0:
			t = rng.ExpFloat64() / (1 + tilt)
			logEnvelope = -tilt * t
		case precision < 0.16: // a half-normal would mostly fall beyond π
			t = rng.ExpFloat64()
		default:
			if u = math.Abs(rng.NormFloat64()) / math.Sqrt(precision); u >= math.Pi {
				continue
			}
			t, logEnvelope = -math.Log1p(-u/math.Pi), -precision*u*u/2
		}
		if logB := m.logZolotarev(t); rng.ExpFloat64() >= logEnvelope+tilt*(logB-least) {
			return logB
		}
	}
}

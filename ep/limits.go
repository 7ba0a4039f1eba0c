package ep

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/internal/solve"
	"github.com/netep/netep/internal/special"
)

// DiversityLink is Koriyama's function
//
//	f_α(z) = ψ(1 + z) − αψ(1 + αz),    z > −1, 0 < α < 1.
//
// It rises from −∞ to +∞ and is concave. At z = θ/α, it and its derivative are the mean and
// variance of log M, where M is [MittagLeffler]. Out of range, its methods give NaN.
type DiversityLink struct {
	Alpha float64
}

// At returns f_α(z).
func (f DiversityLink) At(z float64) float64 {
	const eulerGamma = 0.5772156649015329 // −ψ(1)
	if !inSparseRange(f.Alpha, f.Alpha*z) {
		return math.NaN()
	}
	return special.DigammaDiff(1, z) - f.Alpha*special.DigammaDiff(1, f.Alpha*z) - (1-f.Alpha)*eulerGamma
}

// Derivative returns f′_α(z) = ψ′(1 + z) − α²ψ′(1 + αz).
func (f DiversityLink) Derivative(z float64) float64 {
	if !inSparseRange(f.Alpha, f.Alpha*z) {
		return math.NaN()
	}
	return mathext.Zeta(2, 1+z) - f.Alpha*f.Alpha*mathext.Zeta(2, 1+f.Alpha*z)
}

// Inverse returns the z with f_α(z) = y.
func (f DiversityLink) Inverse(y float64) float64 {
	if !inSparseRange(f.Alpha, 0) || math.IsNaN(y) {
		return math.NaN()
	}
	logGap, found := solve.Falling(func(logGap float64) float64 { return y - f.At(math.Expm1(logGap)) }, 0, 1, -35, 700, 1e-14)
	switch {
	case found:
		return math.Expm1(logGap)
	case logGap < 0:
		return -1
	}
	return math.Inf(1)
}

// ThetaLimit is the law of α f_α⁻¹(log M), to which the maximum-likelihood θ̂ tends for 0 < α < 1
// (Koriyama 2024). It is skewed to the right, and does not narrow as n grows. See [DiversityLink]
// for f_α, and [MittagLeffler] for M and for the conventions.
type ThetaLimit struct {
	Alpha, Theta float64
	Src          rand.Source
}

// logDiversity returns the log M at which the limit is x.
func (l ThetaLimit) logDiversity(x float64) float64 {
	switch {
	case x <= -l.Alpha:
		return math.Inf(-1)
	case math.IsInf(x, 1):
		return x
	}
	return DiversityLink{l.Alpha}.At(x / l.Alpha)
}

func (l ThetaLimit) fromLogDiversity(logM float64) float64 {
	return l.Alpha * DiversityLink{l.Alpha}.Inverse(logM)
}

// LogProb returns the logarithm of the density at x.
func (l ThetaLimit) LogProb(x float64) float64 {
	logM := l.logDiversity(x)
	switch {
	case !MittagLeffler(l).valid() || math.IsNaN(logM):
		return math.NaN()
	case math.IsInf(logM, 0):
		return math.Inf(-1)
	}
	return MittagLeffler(l).logProbOfLog(logM) + math.Log(DiversityLink{l.Alpha}.Derivative(x/l.Alpha)/l.Alpha)
}

// Prob returns the density at x.
func (l ThetaLimit) Prob(x float64) float64 { return math.Exp(l.LogProb(x)) }

// CDF returns the chance that the limit is x or less.
func (l ThetaLimit) CDF(x float64) float64 {
	below, _ := MittagLeffler(l).tails(l.logDiversity(x))
	return below
}

// Quantile returns the x with CDF(x) = p.
func (l ThetaLimit) Quantile(p float64) float64 {
	return l.fromLogDiversity(MittagLeffler(l).quantileOfLog(p))
}

// Rand returns an exact draw.
func (l ThetaLimit) Rand() float64 { return l.fromLogDiversity(MittagLeffler(l).randLog()) }

// Normal returns N(θ, α²/f′_α(θ/α)), the law that the Fisher information alone would suggest. The
// limit comes close to it only for large θ.
func (l ThetaLimit) Normal() distuv.Normal {
	return distuv.Normal{Mu: l.Theta, Sigma: l.Alpha / math.Sqrt(DiversityLink{l.Alpha}.Derivative(l.Theta/l.Alpha)), Src: l.Src}
}

// AlphaLimit is the law of Z/√M, to which √(n^α I_α)(α̂ − α) tends stably for 0 < α < 1 (Koriyama
// 2024): a mixture of normals, with Z standard normal and M an independent [MittagLeffler], whose
// conventions it shares. With K in place of n^α, M cancels and the limit is Z.
type AlphaLimit struct {
	Alpha, Theta float64
	Src          rand.Source
}

// A scaleMixture averages over M, and remembers the densities that it has needed.
type scaleMixture struct {
	MittagLeffler
	bulk      solve.Bulk // of log M
	densities map[float64]float64
}

func (l AlphaLimit) mixture() scaleMixture {
	m := scaleMixture{MittagLeffler: MittagLeffler(l), densities: map[float64]float64{}}
	if m.valid() {
		// log M has an exponential tail on the left and a much lighter one on the right.
		centre, spread := m.logMoments()
		m.bulk = solve.FindBulk(m.logProbOfLog, centre-2*tailDrop*spread, centre+12*spread, tailDrop, 1e-3*min(spread, 1-l.Alpha))
	}
	return m
}

// average returns E f(√M), for a bounded or slowly growing f.
func (m scaleMixture) average(f func(rootM float64) float64) float64 {
	if !m.valid() {
		return math.NaN()
	}
	return special.Integrate(func(logM float64) float64 {
		density, known := m.densities[logM]
		if !known {
			density = math.Exp(m.logProbOfLog(logM))
			m.densities[logM] = density
		}
		return density * f(math.Exp(logM/2))
	}, m.bulk.Left, m.bulk.Peak, m.bulk.Right)
}

// tail returns the chance that Z/√M is above size.
func (m scaleMixture) tail(size float64) float64 {
	return m.average(func(rootM float64) float64 { return distuv.UnitNormal.CDF(-size * rootM) })
}

// Prob returns the density at x.
func (l AlphaLimit) Prob(x float64) float64 {
	return l.mixture().average(func(rootM float64) float64 { return rootM * distuv.UnitNormal.Prob(x*rootM) })
}

// CDF returns the chance that the limit is x or less.
func (l AlphaLimit) CDF(x float64) float64 {
	if x > 0 {
		return 1 - l.mixture().tail(x)
	}
	return l.mixture().tail(-x)
}

// Quantile returns the x with CDF(x) = p.
func (l AlphaLimit) Quantile(p float64) float64 {
	switch {
	case !MittagLeffler(l).valid() || !(p >= 0 && p <= 1):
		return math.NaN()
	case p > 0.5:
		return -l.Quantile(1 - p)
	case p == 0.5:
		return 0
	case p == 0:
		return math.Inf(-1)
	}
	m := l.mixture()
	guess := math.Log(-distuv.UnitNormal.Quantile(p) / math.Sqrt(m.Mean()))
	logSize, found := solve.Falling(func(logSize float64) float64 { return m.tail(math.Exp(logSize)) - p }, guess, 0.25, -700, 700, 1e-9)
	if !found && logSize > 0 { // beyond a float64, as where θ is very near −α
		return math.Inf(-1)
	}
	return -math.Exp(logSize)
}

// Variance returns E 1/M, which is +Inf for θ ≤ 0.
func (l AlphaLimit) Variance() float64 { return MittagLeffler(l).Moment(-1) }

// Rand returns an exact draw.
func (l AlphaLimit) Rand() float64 {
	logM := MittagLeffler(l).randLog()
	if math.IsNaN(logM) {
		return logM
	}
	return rand.New(l.Src).NormFloat64() * math.Exp(-logM/2)
}

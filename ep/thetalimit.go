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

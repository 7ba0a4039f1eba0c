package ep

import (
	"math"
	"math/rand/v2"

	"github.com/netep/netep/internal/special"
)

// Sibuya is the distribution on j = 1, 2, … with probabilities
//
//	p_α(j) = α (1 − α)_{j−1} / j!,    0 < α < 1.
//
// It is the limit of the degree distribution S_{n,j}/K_n, and its tail falls like j^−(1+α).
// The methods follow gonum's distuv, but give NaN for an argument or an α out of range.
type Sibuya struct {
	Alpha float64
	// Src is what Rand draws from. Without one, Rand returns NaN.
	Src rand.Source
}

// inSparseRange reports whether 0 < α < 1 and θ > −α, where the limit laws hold.
func inSparseRange(alpha, theta float64) bool {
	return alpha > 0 && Params{alpha, theta}.Validate() == nil
}

// logSurvival returns log[(1 − α)_j / j!], for any real j ≥ 0.
func (s Sibuya) logSurvival(j float64) float64 {
	switch {
	case !inSparseRange(s.Alpha, 0) || math.IsNaN(j):
		return math.NaN()
	case j > 1e16: // the first term of Stirling's series is exact to rounding
		return -s.Alpha*math.Log(j) - special.LogRising(1, -s.Alpha)
	}
	return special.LogRisingRatio(1, -s.Alpha, j)
}

// LogProb returns log p_α(x), which is −Inf unless x is a whole number from 1 up.
func (s Sibuya) LogProb(x float64) float64 {
	if inSparseRange(s.Alpha, 0) && (x < 1 || x > math.Floor(x)) {
		return math.Inf(-1)
	}
	return s.logSurvival(x-1) + math.Log(s.Alpha/x)
}

// Prob returns p_α(x).
func (s Sibuya) Prob(x float64) float64 { return math.Exp(s.LogProb(x)) }

// CDF returns P(X ≤ x).
func (s Sibuya) CDF(x float64) float64 { return 0 - math.Expm1(s.logSurvival(max(math.Floor(x), 0))) }

// Survival returns P(X > x), which is (1 − α)_j / j! at a whole j.
func (s Sibuya) Survival(x float64) float64 { return math.Exp(s.logSurvival(max(math.Floor(x), 0))) }

// Quantile returns the least j ≥ 1 with CDF(j) ≥ p.
func (s Sibuya) Quantile(p float64) float64 {
	if !inSparseRange(s.Alpha, 0) || !(p >= 0 && p <= 1) {
		return math.NaN()
	}
	// By Gautschi's inequality the survival function crosses 1 − p less than 1 below this bound.
	bound := math.Exp(-(math.Log1p(-p) + special.LogRising(1, -s.Alpha)) / s.Alpha)
	j := max(math.Floor(bound), 1)
	if s.CDF(j) < p*(1-1e-15) {
		j++
	}
	return j
}

// Median returns the quantile at 1/2.
func (s Sibuya) Median() float64 { return s.Quantile(0.5) }

// RisingMoment returns E Γ(X + r)/Γ(X), which is Γ(1 + r) Γ(α − r)/(Γ(α) Γ(1 − r)) for −1 < r < α,
// and +Inf from α on.
func (s Sibuya) RisingMoment(r float64) float64 {
	switch {
	case !inSparseRange(s.Alpha, 0) || !(r > -1):
		return math.NaN()
	case r >= s.Alpha:
		return math.Inf(1)
	}
	return math.Gamma(1+r) * math.Gamma(s.Alpha-r) / (math.Gamma(s.Alpha) * math.Gamma(1-r))
}

// Mean returns +Inf: only moments of order below α exist.
func (s Sibuya) Mean() float64 { return s.RisingMoment(1) }

// Variance returns +Inf.
func (s Sibuya) Variance() float64 { return s.RisingMoment(2) }

// Rand returns a draw, by inversion.
func (s Sibuya) Rand() float64 {
	if s.Src == nil {
		return math.NaN()
	}
	return s.Quantile(rand.New(s.Src).Float64())
}

package ep

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/internal/solve"
	"github.com/netep/netep/internal/special"
)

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

package ep

import (
	"fmt"
	"strings"
)

// A Regime says how the number of vertices grows, as far as the interval for α can tell.
type Regime string

// The regimes.
const (
	// Sparse: the interval lies above 0, so the vertices grow like n^α.
	Sparse Regime = "sparse"
	// Finite: the interval lies below 0, so the vertices come from a finite population.
	Finite Regime = "finite"
	// Undecided: α = 0, a dense network, is not ruled out, or there is no interval.
	Undecided Regime = "undecided"
)

// An Estimate is the result of [Fit].
type Estimate struct {
	Params
	Estimator Estimator
	// N and Vertices are the spectrum's n and K.
	N, Vertices   int64
	LogLikelihood float64

	// CI is the interval for α.
	CI Interval
	// ThetaCI is the profile interval for θ, unless θ is fixed. Where α > 0, more data will not close it.
	ThetaCI Interval
	// PopulationCI is the profile interval for the population −θ/α, where that is estimated and α < 0.
	PopulationCI Interval

	Regime Regime
	// Distance is the largest gap between the observed and the expected degree CDF; see [Distance].
	Distance float64
	// Notes are sentences on what to keep in mind when reading the estimate.
	Notes []string
}

// EdgeSparse says whether the network is sparse in Crane and Dempsey's stricter sense, α > 1/μ, where
// μ is the mean number of endpoints in an edge: 2 for pairs. It is not decided where the interval
// for α holds 1/μ, or where there is no interval.
func (e Estimate) EdgeSparse(mu float64) (sparse, decided bool) {
	if !e.CI.Exists() {
		return false, false
	}
	sparse = e.CI.Lower > 1/mu
	return sparse, sparse || e.CI.Upper <= 1/mu
}

// String returns a one-line summary, such as
//
//	α = 0.1489 (95% profile interval [0.1414, 0.1562]), θ = 2575.1, regime: sparse
func (e Estimate) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "α = %.4g (%v), θ = %.5g", e.Alpha, e.CI, e.Theta)
	if e.Alpha < 0 {
		fmt.Fprintf(&text, ", population %.0f", e.Population())
	}
	fmt.Fprintf(&text, ", regime: %s", e.Regime)
	return text.String()
}

func (e *Estimate) note(sentence string) { e.Notes = append(e.Notes, sentence) }

func regimeOf(ci Interval) Regime {
	switch {
	case ci.Lower > 0:
		return Sparse
	case ci.Upper < 0:
		return Finite
	}
	return Undecided
}

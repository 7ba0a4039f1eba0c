package ep

import (
	"context"
	"fmt"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/conditional"
	"github.com/netep/netep/internal/show"
)

// A Statistic measures the evidence for α = Alpha1 against a smaller α = Alpha0:
//
//	T = Σ_j S_j log[(1 − α₁)_{j−1} / (1 − α₀)_{j−1}]
//
// Given n and K, the law of the degrees is free of θ, and T is their log likelihood ratio up to a
// constant. Where Alpha1 equals Alpha0 the statistic is the limit of T/(α₁ − α₀), the score
//
//	U = −Σ_j S_j [ψ(j − α₀) − ψ(1 − α₀)]
type Statistic struct {
	Alpha0, Alpha1 float64
}

// The range of α in which the conditional law is computed.
const minConditionalAlpha, maxConditionalAlpha = -1e9, 1 - 1e-6

// Validate returns an error unless α₀ ≤ α₁, and both lie from −10⁹ to 0.999999.
func (t Statistic) Validate() error {
	for _, alpha := range []float64{t.Alpha0, t.Alpha1} {
		if !(alpha >= minConditionalAlpha && alpha <= maxConditionalAlpha) {
			return fmt.Errorf("α = %g: a tested α must be below 1, from %g to %g", alpha, minConditionalAlpha, maxConditionalAlpha)
		}
	}
	if t.Alpha1 < t.Alpha0 {
		return fmt.Errorf("α₁ = %g is below α₀ = %g: the alternative must be the larger", t.Alpha1, t.Alpha0)
	}
	return nil
}

// Of returns the statistic's value on a spectrum.
func (t Statistic) Of(s degree.Spectrum) float64 { return conditional.Statistic(t).Of(s) }

// Given returns the statistic's law under α, given n endpoints and so many vertices.
func (t Statistic) Given(n, vertices int64, alpha float64) (Conditional, error) {
	for _, each := range []Statistic{t, {alpha, alpha}} {
		if err := each.Validate(); err != nil {
			return Conditional{}, err
		}
	}
	if vertices < 2 || vertices >= n || n > degree.MaxEndpoints {
		return Conditional{}, fmt.Errorf("n = %d and K = %d: the degrees can vary only if 1 < K < n ≤ 2^53", n, vertices)
	}
	return Conditional{conditional.New(n, vertices, alpha, conditional.Statistic(t))}, nil
}

// A Conditional is the law of a statistic given n and K. It comes from [Statistic.Given].
type Conditional struct {
	law *conditional.Law
}

// AtLeast returns the probability that the statistic is at least value. The seed matters only
// where it is simulated.
func (c Conditional) AtLeast(ctx context.Context, value float64, seed uint64) (Probability, error) {
	return c.tail(ctx, conditional.Upper, value, seed)
}

// AtMost returns the probability that the statistic is at most value.
func (c Conditional) AtMost(ctx context.Context, value float64, seed uint64) (Probability, error) {
	return c.tail(ctx, conditional.Lower, value, seed)
}

func (c Conditional) tail(ctx context.Context, side conditional.Side, value float64, seed uint64) (Probability, error) {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return Probability{}, fmt.Errorf("the statistic's value must be a finite number, not %g", value)
	}
	tail, err := c.law.Tail(ctx, side, value, seed)
	if err != nil {
		return Probability{}, err
	}
	p := Probability{LogP: tail.LogP, RelativeErr: tail.RelativeErr, Bound: tail.Bound, Method: TailSaddlepoint}
	if tail.Simulated {
		p.Method = TailSimulation
	} else if tail.Certain {
		p.Method = TailCertain
	}
	return p, nil
}

// Density returns the law as a histogram of area nearly 1, with a bar of heights[i] from breaks[i]
// to breaks[i+1].
func (c Conditional) Density(ctx context.Context, seed uint64) (breaks, heights []float64, err error) {
	return c.law.Density(ctx, seed)
}

// A TailMethod is how a tail probability was found.
type TailMethod string

// The methods.
const (
	TailSaddlepoint TailMethod = "saddlepoint" // Skovgaard's approximation
	TailSimulation  TailMethod = "simulation"  // to a standard error of at most 0.002
	TailNormal      TailMethod = "normal"      // a normal approximation
	TailCertain     TailMethod = "certain"     // the tail holds every possible value
)

// A Probability is a tail probability. It is kept as a logarithm, and so is never 0.
type Probability struct {
	LogP float64
	// RelativeErr is the Monte Carlo standard error as a share of the probability, or 0.
	RelativeErr float64
	// Bound says that LogP is only an upper bound, as it may be at the very end of a tail.
	Bound  bool
	Method TailMethod
}

// P returns the probability, or the upper bound 10⁻³⁰⁰ if it is smaller than that.
func (p Probability) P() float64 { return max(math.Exp(p.LogP), show.SmallestP) }

// StdErr returns the Monte Carlo standard error of [Probability.P], which is 0 if nothing was simulated.
func (p Probability) StdErr() float64 { return p.P() * p.RelativeErr }

// String returns text such as "p = 0.3141 ± 0.0020", "p < 3.1e-12" or "log p = -1,234".
func (p Probability) String() string {
	relation := "="
	if p.Bound {
		relation = "<"
	}
	switch {
	case p.P() == show.SmallestP:
		return fmt.Sprintf("log p %s %s", relation, show.Significant(p.LogP, 3))
	case p.RelativeErr > 0 && p.P() >= 0.01:
		return fmt.Sprintf("p = %.4f ± %.4f", p.P(), p.StdErr())
	case p.RelativeErr > 0:
		return fmt.Sprintf("p = %s ± %s", show.Significant(p.P(), 3), show.Significant(p.StdErr(), 2))
	}
	return fmt.Sprintf("p %s %s", relation, show.PValue(p.P()))
}

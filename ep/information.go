package ep

import (
	"context"
	"fmt"
	"math"

	"github.com/netep/netep/internal/special"
)

// Information is the Fisher information about (α, θ) in n endpoints: E[−∂² log L].
type Information struct {
	AlphaAlpha, AlphaTheta, ThetaTheta float64
}

// FisherInformation returns the exact information in n endpoints, for α ≥ 0. It runs the chain of
// K_n, which costs n times the standard deviation of K_n: for large n, see [LeadingInformation].
func FisherInformation(ctx context.Context, p Params, n int64) (Information, error) {
	if err := p.Validate(); err != nil {
		return Information{}, err
	}
	if p.Alpha < 0 || n < 1 {
		return Information{}, fmt.Errorf("α = %g, n = %d: the Fisher information needs α ≥ 0, as a population is whole, and n ≥ 1", p.Alpha, n)
	}
	info := Information{ThetaTheta: -special.TrigammaDiff(p.Theta+1, float64(n-1))}
	chain, spectrum := p.growth(1, 1).chain(), newExpectedSpectrum(p, n)
	curvature := 0.0 // Σ_{i<j} 1/(i − α)²
	for j := int64(2); j <= n; j++ {
		if err := ctx.Err(); err != nil {
			return Information{}, err
		}
		chain.advance(1)
		gap := float64(j-1) - p.Alpha
		curvature += 1 / (gap * gap)
		info.AlphaAlpha += spectrum.sum(j, j) * curvature
	}
	// The factor θ + iα is in the likelihood if at least i vertices follow the first.
	chance := 0.0
	for i := chain.first + int64(len(chain.probs)) - 1; i >= 1; i-- {
		if i >= chain.first {
			chance += chain.probs[i-chain.first]
		}
		x := float64(i)
		term := chance / ((p.Theta + x*p.Alpha) * (p.Theta + x*p.Alpha))
		info.ThetaTheta += term
		info.AlphaTheta += term * x
		info.AlphaAlpha += term * x * x
	}
	return info, nil
}

// LeadingInformation returns the leading terms of the information as n grows, for 0 < α < 1
// (Koriyama 2024): n^α I_α E M, log n / α and f′_α(θ/α)/α². The last is bounded, which is why θ̂ is
// not consistent. The middle one leaves out a constant that is large where θ is.
func LeadingInformation(p Params, n int64) (Information, error) {
	if !inSparseRange(p.Alpha, p.Theta) || n < 1 {
		return Information{}, fmt.Errorf("α = %g, θ = %g, n = %d: the leading terms need 0 < α < 1, θ > −α and n ≥ 1", p.Alpha, p.Theta, n)
	}
	return Information{
		AlphaAlpha: math.Pow(float64(n), p.Alpha) * SibuyaInformation(p.Alpha) * MittagLeffler{Alpha: p.Alpha, Theta: p.Theta}.Mean(),
		AlphaTheta: math.Log(float64(n)) / p.Alpha,
		ThetaTheta: DiversityLink{p.Alpha}.Derivative(p.Theta/p.Alpha) / (p.Alpha * p.Alpha),
	}, nil
}

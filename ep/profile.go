package ep

import (
	"math"

	"github.com/netep/netep/degree"
)

// MLE returns the maximum-likelihood estimate over all three ranges of [Params], and nothing else:
// it is the cheap form of [Fit]. A population is real, and at least K. Where there is no estimate,
// the error wraps [ErrNoEstimate].
func MLE(s degree.Spectrum) (Params, error) {
	profile, err := NewProfile(s)
	if err != nil {
		return Params{}, err
	}
	return profile.MLE(), nil
}

// A Profile is the likelihood of a spectrum as a function of α alone, with θ at its best for each α.
// It is safe for concurrent use.
type Profile struct {
	likelihood *likelihood
	path       path
	best       Params
	top        float64 // the kernel at best
}

// NewProfile finds the maximum of the likelihood, or returns an error that wraps [ErrNoEstimate].
func NewProfile(s degree.Spectrum) (*Profile, error) {
	if err := checkEstimable(s); err != nil {
		return nil, err
	}
	l := newLikelihood(s)
	free := l.free()
	if free.tooEven() {
		return nil, ErrTooEven
	}
	best := free.best()
	return &Profile{likelihood: l, path: free, best: best, top: l.kernel(best)}, nil
}

// MLE returns the parameters at which the likelihood is greatest.
func (p *Profile) MLE() Params { return p.best }

// At returns the given α < 1 with the θ that is best for it.
func (p *Profile) At(alpha float64) Params { return p.likelihood.fixedAlpha(alpha).best() }

// LogRatio returns the profile log-likelihood at α less its maximum: 0 at α̂, negative elsewhere,
// and −Inf for α ≥ 1. At α = −Inf it returns the limit. Its error does not grow with n, as that of a
// difference of two values of [LogLikelihood] does.
func (p *Profile) LogRatio(alpha float64) float64 {
	if !(alpha < 1) {
		return math.Inf(-1)
	}
	return min(p.likelihood.kernel(p.At(max(alpha, p.likelihood.lowestAlpha())))-p.top, 0)
}

// Interval returns the profile-likelihood interval for α at a level between 0 and 1.
func (p *Profile) Interval(level float64) Interval { return p.likelihood.span(p.path, level, alphaOf) }

package hypotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/confidence"
	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/random"
	"github.com/netep/netep/internal/solve"
)

// A CommonAlphaResult is the likelihood-ratio test that several networks share one α, each with
// its own θ.
type CommonAlphaResult struct {
	Alpha     float64 // the best common α
	Statistic float64 // twice the log-likelihood that is lost by sharing it
	DF        int     // the statistic's degrees of freedom: one less than the number of networks
	PValue    float64 // from the χ² law
}

// CommonAlpha tests whether independent networks share one α. It is the cheap core of [Compare].
func CommonAlpha(spectra ...degree.Spectrum) (CommonAlphaResult, error) {
	profiles, err := profilesOf(spectra)
	if err != nil {
		return CommonAlphaResult{}, err
	}
	return testCommonAlpha(profiles), nil
}

// CompareOptions are the options of [Compare]. The zero value is the default.
type CompareOptions struct {
	// Level is that of the intervals, 0.95 by default. The test rejects below 1 − Level.
	Level float64
	// Size is the common number of endpoints. By default it is that of the smallest network.
	Size int64
	// Seed decides which endpoints are kept at the common size.
	Seed uint64
}

// A Comparison sets networks side by side twice. Where the model fits poorly α̂ drifts with the
// number of endpoints, so a difference at full size may be one of size alone.
type Comparison struct {
	// Full compares the networks as they are.
	Full Contrast
	// Common compares them after thinning each to Size endpoints. It is nil where that leaves a
	// network with no estimate.
	Common *Contrast
	Size   int64
	Notes  []string
}

// A Contrast compares networks at one set of sizes.
type Contrast struct {
	Networks []ComparedNetwork
	// Difference is α of the first network less α of the last, and CI its profile interval.
	Difference float64
	CI         ep.Interval
	Test       CommonAlphaResult
}

// A ComparedNetwork is one network's own estimate, with the profile interval for α.
type ComparedNetwork struct {
	ep.Params
	CI          ep.Interval
	N, Vertices int64
}

// Differs reports whether the test rejects a common α.
func (c Contrast) Differs() bool { return c.Test.PValue < 1-c.CI.Level }

// Reversal returns two networks such that α is clearly lower in the first at full size, and
// clearly higher in it at the common size. Among more than two, clearly means disjoint intervals.
func (c Comparison) Reversal() (lower, higher int, found bool) {
	if c.Common == nil {
		return 0, 0, false
	}
	for i := range c.Full.Networks {
		for j := range c.Full.Networks {
			if c.Full.below(i, j) && c.Common.below(j, i) {
				return i, j, true
			}
		}
	}
	return 0, 0, false
}

func (c Contrast) below(i, j int) bool {
	a, b := c.Networks[i], c.Networks[j]
	return c.Differs() && a.Alpha < b.Alpha && (len(c.Networks) == 2 || a.CI.Upper < b.CI.Lower)
}

// Disagrees reports whether the two sizes lead to different conclusions.
func (c Comparison) Disagrees() bool {
	_, _, reversed := c.Reversal()
	return reversed || c.Common != nil && c.Common.Differs() != c.Full.Differs()
}

// fewVertices is where the χ² law of the likelihood ratio stops being reliable.
const fewVertices = 100

// Compare estimates the difference in α between networks, and tests whether they share one, both
// at full size and at a common size. It assumes that they are independent, which networks that
// share vertices are not.
func Compare(ctx context.Context, spectra []degree.Spectrum, opts CompareOptions) (Comparison, error) {
	level, err := confidence.Level(opts.Level)
	if err != nil {
		return Comparison{}, err
	}
	full, err := contrast(ctx, spectra, level)
	if err != nil {
		return Comparison{}, err
	}
	smallest := slices.MinFunc(spectra, func(a, b degree.Spectrum) int { return cmp.Compare(a.N(), b.N()) })
	c := Comparison{Full: full, Size: cmp.Or(opts.Size, smallest.N())}
	thinned, err := parallel.Map(ctx, len(spectra), func(i int) (degree.Spectrum, error) {
		return ep.Thin(spectra[i], c.Size, random.Stream(opts.Seed, uint64(i)))
	})
	if err != nil {
		return Comparison{}, err
	}
	judged := spectra
	switch common, err := contrast(ctx, thinned, level); {
	case errors.Is(err, ep.ErrNoEstimate):
		c.Notes = append(c.Notes, fmt.Sprintf("The networks cannot be compared at %d endpoints (%v).", c.Size, err))
	case err != nil:
		return Comparison{}, err
	default:
		c.Common, judged = &common, thinned
	}
	if slices.ContainsFunc(judged, func(s degree.Spectrum) bool { return s.Vertices() < fewVertices }) {
		c.Notes = append(c.Notes, fmt.Sprintf("With fewer than %d vertices in a network, the p-values and intervals are rough.", fewVertices))
	}
	return c, nil
}

func contrast(ctx context.Context, spectra []degree.Spectrum, level float64) (Contrast, error) {
	profiles, err := profilesOf(spectra)
	if err != nil {
		return Contrast{}, err
	}
	networks, err := parallel.Map(ctx, len(spectra), func(i int) (ComparedNetwork, error) {
		return ComparedNetwork{profiles[i].MLE(), profiles[i].Interval(level), spectra[i].N(), spectra[i].Vertices()}, nil
	})
	if err != nil {
		return Contrast{}, err
	}
	last := len(spectra) - 1
	c := Contrast{Networks: networks, Difference: networks[0].Alpha - networks[last].Alpha, Test: testCommonAlpha(profiles)}
	step := 1 / math.Sqrt(float64(min(spectra[0].Vertices(), spectra[last].Vertices())))
	c.CI = differenceInterval(profiles[0], profiles[last], level, step)
	return c, nil
}

func profilesOf(spectra []degree.Spectrum) ([]*ep.Profile, error) {
	if len(spectra) < 2 {
		return nil, fmt.Errorf("a comparison needs two networks or more, not %d", len(spectra))
	}
	profiles := make([]*ep.Profile, len(spectra))
	for i, s := range spectra {
		var err error
		if profiles[i], err = ep.NewProfile(s); err != nil {
			return nil, fmt.Errorf("network %d: %w", i+1, err)
		}
	}
	return profiles, nil
}

func testCommonAlpha(profiles []*ep.Profile) CommonAlphaResult {
	alpha, deviance := bestShared(profiles, make([]float64, len(profiles)))
	freedom := len(profiles) - 1
	return CommonAlphaResult{alpha, deviance, freedom, distuv.ChiSquared{K: float64(freedom)}.Survival(deviance)}
}

// bestShared maximises Σ ℓ_i(α + shift_i) over α, where ℓ_i is a profile log-likelihood that is 0
// at its peak, and returns α and −2 times the maximum. It lies between the separate peaks.
func bestShared(profiles []*ep.Profile, shifts []float64) (alpha, deviance float64) {
	lo, hi := math.Inf(1), math.Inf(-1)
	for i, p := range profiles {
		peak := p.MLE().Alpha - shifts[i]
		lo, hi = min(lo, peak), max(hi, peak)
	}
	if lo == hi {
		return lo, 0
	}
	hi = min(hi, 1-slices.Max(shifts))
	alpha, top := solve.Maximum(func(alpha float64) (sum float64) {
		for i, p := range profiles {
			sum += p.LogRatio(alpha + shifts[i])
		}
		return sum
	}, lo, hi, 1e-7*min(hi-lo, 1))
	return alpha, 0 - 2*top
}

// differenceInterval holds each δ for which the test of α_a = α_b + δ does not reject, so it
// leaves out 0 just when the test of a common α rejects. The search starts with the given step.
func differenceInterval(a, b *ep.Profile, level, step float64) ep.Interval {
	const unbounded = 1e6
	z := distuv.UnitNormal.Quantile((1 + level) / 2)
	best := a.MLE().Alpha - b.MLE().Alpha
	excess := func(delta float64) float64 {
		_, deviance := bestShared([]*ep.Profile{a, b}, []float64{delta, 0})
		return math.Sqrt(deviance) - z
	}
	end := func(sign int) float64 {
		if delta, found := solve.RootFrom(excess, best, z*step, best+float64(sign)*unbounded, 1e-9); found {
			return delta
		}
		return math.Inf(sign)
	}
	return ep.Interval{Method: ep.IntervalProfile, Level: level, Lower: end(-1), Upper: end(1)}
}

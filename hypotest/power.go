package hypotest

import (
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/conditional"
	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/random"
)

const (
	// powerStdErr is the Monte Carlo error that a power is taken down to.
	powerStdErr = 0.01
	// firstPowerDraws reach it where the power is near 0 or 1.
	firstPowerDraws = 160
	// maxPowerVertices is the largest expected K at which networks are drawn.
	maxPowerVertices = 2e6
)

// A PowerEstimate says how often a test rejects α₀ on networks of N endpoints from an urn.
type PowerEstimate struct {
	Hypotheses
	Params ep.Params // of the urn that they are drawn from
	N      int64     // twice the edges, where edges are pairs
	// Vertices is the expected K.
	Vertices float64

	Power, StdErr float64
	Draws         int // networks drawn
}

// Power estimates the chance that a test rejects α₀ on n endpoints from an urn, to a standard error
// of 0.01, by testing up to about 2,500 networks drawn from it. One that cannot be tested counts
// as no rejection.
func Power(ctx context.Context, urn ep.Params, n int64, opts Options) (PowerEstimate, error) {
	if err := errors.Join(urn.Validate(), opts.Validate()); err != nil {
		return PowerEstimate{}, err
	}
	if n < 1 || n > degree.MaxEndpoints {
		return PowerEstimate{}, fmt.Errorf("n = %d: the number of endpoints must be from 1 to 2^53", n)
	}
	return estimatePower(ctx, urn, n, opts, math.NaN())
}

// estimatePower stops early once the power is clearly on one side of wanted, which may be NaN.
func estimatePower(ctx context.Context, urn ep.Params, n int64, opts Options, wanted float64) (PowerEstimate, error) {
	h, err := opts.hypotheses(n)
	if err != nil {
		return PowerEstimate{}, err
	}
	e := PowerEstimate{Hypotheses: h, Params: urn, N: n, Vertices: urn.ExpectedVertices(n)}
	if e.Vertices > maxPowerVertices {
		return PowerEstimate{}, fmt.Errorf("%d endpoints from this urn have about %.3g vertices, and power is simulated only up to %.3g", n, e.Vertices, maxPowerVertices)
	}
	rejections := 0
	for more := firstPowerDraws; ; {
		count, err := e.countRejections(ctx, more, opts)
		if err != nil {
			return PowerEstimate{}, err
		}
		rejections, e.Draws = rejections+count, e.Draws+more
		// Agresti and Coull's share, whose error is not 0 where every draw agrees.
		share := float64(rejections+2) / float64(e.Draws+4)
		e.Power, e.StdErr = float64(rejections)/float64(e.Draws), math.Sqrt(share*(1-share)/float64(e.Draws+4))
		if e.StdErr <= powerStdErr || math.Abs(e.Power-wanted) > 3*e.StdErr {
			return e, nil
		}
		needed := int(share * (1 - share) / (powerStdErr * powerStdErr))
		more = min(max(needed-e.Draws, 0)+firstPowerDraws/4, 3*e.Draws)
	}
}

// countRejections tests so many more networks.
func (e PowerEstimate) countRejections(ctx context.Context, draws int, opts Options) (int, error) {
	statistic := conditional.Statistic(e.statistic())
	observed := make([]conditional.Observation, draws)
	rejected := make([]bool, draws)
	err := parallel.Each(ctx, draws, func(i int) error {
		s, err := ep.SampleSpectrum(ctx, e.Params, e.N, random.Stream(opts.Seed, uint64(e.Draws+i)))
		if e.Method == Exact {
			observed[i] = statistic.Observe(s)
		} else if r, err := Test(ctx, s, opts); err == nil {
			rejected[i] = r.Verdict == NullRejected || r.Verdict == BothRejected
		}
		return err
	})
	if err == nil && e.Method == Exact {
		rejected, err = statistic.Rejections(ctx, e.N, observed, conditional.Upper, e.Level, opts.Seed)
	}
	count := 0
	for _, r := range rejected {
		if r {
			count++
		}
	}
	return count, err
}

// SizeForPower returns the power at about the least even n, from 16 up, that gives a wanted power.
// The search ends at any power up to two standard errors above that. Where α is near 0 the power
// grows only with log n, so read n as an order of magnitude.
func SizeForPower(ctx context.Context, urn ep.Params, wanted float64, opts Options) (PowerEstimate, error) {
	if err := errors.Join(urn.Validate(), opts.Validate()); err != nil {
		return PowerEstimate{}, err
	}
	if !(wanted > 0 && wanted < 1) {
		return PowerEstimate{}, fmt.Errorf("power %g: the wanted power must lie between 0 and 1, such as 0.8", wanted)
	}
	if urn.Alpha <= opts.alpha0() {
		return PowerEstimate{}, fmt.Errorf("α = %g is not above α₀ = %g, so at no size does the test reject more often than its level", urn.Alpha, opts.alpha0())
	}
	// The power falls short at tooFew, and not at enough.
	var tooFew, enough PowerEstimate
	for n := int64(minEndpoints); ; {
		e, err := estimatePower(ctx, urn, n, opts, wanted)
		if err != nil {
			return PowerEstimate{}, err
		}
		if e.Power >= wanted {
			enough = e
			break
		}
		next := min(10*max(n, 20), degree.MaxEndpoints)
		if next == n || urn.ExpectedVertices(next) > maxPowerVertices {
			return PowerEstimate{}, fmt.Errorf("a power of %g is out of reach: it is %.2f at %.3g endpoints and %.3g vertices, and larger networks are not simulated",
				wanted, e.Power, float64(n), e.Vertices)
		}
		tooFew, n = e, next
	}
	for n := nextSize(tooFew, enough, wanted); n > tooFew.N && n < enough.N; n = nextSize(tooFew, enough, wanted) {
		e, err := estimatePower(ctx, urn, n, opts, wanted)
		switch {
		case err != nil || e.StdErr <= powerStdErr && e.Power >= wanted && e.Power-wanted <= 2*e.StdErr:
			return e, err
		case e.Power < wanted:
			tooFew = e
		default:
			enough = e
		}
	}
	if enough.StdErr <= powerStdErr {
		return enough, nil
	}
	return estimatePower(ctx, urn, enough.N, opts, math.NaN())
}

// nextSize returns the size to try between two others: where the wanted power would be if its normal
// deviate were linear in log n, or else halfway. It returns one of the two if there is none between.
func nextSize(tooFew, enough PowerEstimate, wanted float64) int64 {
	if tooFew.N == 0 {
		return 0
	}
	deviate := func(power float64) float64 { return distuv.UnitNormal.Quantile(min(max(power, 0.001), 0.999)) }
	low, high := deviate(tooFew.Power), deviate(enough.Power)
	// The search ends within two standard errors above the wanted power, so it aims at the middle of that.
	if share := (deviate(wanted+powerStdErr) - low) / (high - low); share > 0 && share < 1 {
		if n := between(tooFew.N, enough.N, share); n > tooFew.N && n < enough.N {
			return n
		}
	}
	return between(tooFew.N, enough.N, 0.5)
}

// between returns the size about a share of the way from small to large on a log scale, as twice a
// number of edges that has two significant digits. More digits would be noise.
func between(small, large int64, share float64) int64 {
	edges := float64(small) * math.Pow(float64(large)/float64(small), share) / 2
	unit := math.Pow(10, max(0, math.Floor(math.Log10(edges))-1))
	return 2 * int64(math.Round(edges/unit)*unit)
}

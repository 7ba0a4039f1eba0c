package hypotest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/random"
	"github.com/netep/netep/internal/show"
	"github.com/netep/netep/internal/solve"
)

// A distance up to CloseDistance is a good fit for most purposes, and one above PoorDistance a poor one.
const (
	CloseDistance = 0.03
	PoorDistance  = 0.07
)

const (
	// bootstrapVertices bounds the vertices in all the draws of a bootstrap, by default.
	bootstrapVertices = 10_000_000
	// largestDraw bounds the vertices in one draw.
	largestDraw = 100_000
)

// A DegreeCheck is the result of [CheckDegrees].
type DegreeCheck struct {
	Significance
	// DegreeComparison holds the distance, and where the misfit lies.
	ep.DegreeComparison
	// Params is the maximum-likelihood fit that the degrees are compared with.
	Params ep.Params
}

// CheckDegrees measures how far the degrees are from those of the fitted urn, and tests whether
// chance explains it. Large networks nearly always reject, so read the distance first.
//
// The p-value is from a parametric bootstrap of √K times the distance, which refits each draw. The
// default is 999 draws, falling to 99 as K grows. Beyond 100,000 vertices the draws are of a smaller
// urn of the same shape, where the statistic has the same law, so the time taken is bounded.
func CheckDegrees(ctx context.Context, s degree.Spectrum, opts CheckOptions) (DegreeCheck, error) {
	return checkDegrees(ctx, s, opts, largestDraw)
}

func checkDegrees(ctx context.Context, s degree.Spectrum, opts CheckOptions, largest int64) (DegreeCheck, error) {
	fitted, err := ep.MLE(s)
	if err = cmp.Or(opts.Validate(), err); err != nil {
		return DegreeCheck{}, err
	}
	check := DegreeCheck{Params: fitted, DegreeComparison: ep.CompareDegrees(s, fitted)}
	observed := math.Sqrt(float64(s.Vertices())) * check.Distance

	// With θ near −α, K varies so widely that the fitted urn may expect far more vertices than were seen.
	urn, n := fitted, s.N()
	vertices := max(s.Vertices(), int64(fitted.ExpectedVertices(n)))
	if vertices > largest {
		urn, n = scaleDown(fitted, s, largest)
	}
	urn = urn.WholePopulation()
	draws := cmp.Or(opts.Draws, defaultDraws(min(vertices, largest)))
	simulated, err := parallel.Map(ctx, draws, func(i int) (float64, error) { return bootstrapDistance(ctx, urn, n, opts.Seed, i) })
	if err != nil {
		return DegreeCheck{}, err
	}
	check.Significance = significanceOf(observed, simulated)
	return check, nil
}

// bootstrapDistance returns the statistic of one draw. A draw that has no estimate is made again,
// as the observed network has one.
func bootstrapDistance(ctx context.Context, urn ep.Params, n int64, seed uint64, index int) (float64, error) {
	r := random.Stream(seed, uint64(index))
	for range 1000 {
		draw, err := ep.SampleSpectrum(ctx, urn, n, r)
		if err != nil {
			return 0, err
		}
		refitted, err := ep.MLE(draw)
		if !errors.Is(err, ep.ErrNoEstimate) {
			return math.Sqrt(float64(draw.Vertices())) * ep.Distance(draw, refitted), err
		}
	}
	return 0, errors.New("the degrees cannot be checked: hardly any network drawn from the fitted urn has an estimate")
}

// defaultDraws returns a number B for which 5% of B + 1 is whole, so that the level is exact.
func defaultDraws(vertices int64) int {
	for _, draws := range []int{999, 499, 199} {
		if int64(draws)*vertices <= bootstrapVertices {
			return draws
		}
	}
	return 99
}

// scaleDown returns an urn and a size with about so many vertices, and the same distribution of
// degrees as s. That depends on α and on n/θ alone, once θ or n is large.
func scaleDown(p ep.Params, s degree.Spectrum, vertices int64) (ep.Params, int64) {
	scale := min(float64(vertices)/float64(s.Vertices()), 1)
	p.Theta = min(p.Theta, scale*p.Theta)
	most := scale * float64(s.N())
	if p.Alpha <= 0 {
		return p, int64(most)
	}
	logN, _ := solve.Falling(func(logN float64) float64 {
		return float64(vertices) - p.ExpectedVertices(int64(math.Exp(logN)))
	}, math.Log(most), 1, math.Log(float64(vertices)), math.Log(most), 1e-6)
	return p, int64(math.Exp(logN))
}

// Misfit says where the observed degrees are furthest from the model's.
func (c DegreeCheck) Misfit() string {
	degrees := "degree 1"
	if c.Worst.Degree > 1 {
		degrees = fmt.Sprintf("degree %s or less", show.Count(c.Worst.Degree))
	}
	return fmt.Sprintf("%s of vertices have %s, where the model expects %s",
		show.Percent(c.Worst.Observed, 1), degrees, show.Percent(c.Worst.Expected, 1))
}

// Sentence says what may still be concluded.
func (c DegreeCheck) Sentence() string {
	switch {
	case !c.Rejected && c.Distance > PoorDistance:
		return "Chance explains the gap, but so few vertices could hide a poor fit. Nothing in the degrees speaks against α and its interval."
	case !c.Rejected:
		return "The degrees agree with the model. Nothing in them speaks against α and its interval."
	case c.Distance <= CloseDistance:
		return "The gap is more than chance, but small. α is a good summary of the degrees, though its interval may be somewhat narrow."
	case c.Distance <= PoorDistance:
		return "The model fits the degrees only roughly. α is a fair summary of them, but its interval and tests claim too much."
	}
	return "The model does not describe these degrees. Use α only as a summary, and do not rely on its interval, tests or forecasts."
}

package hypotest

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/random"
)

// The networks whose time order cannot be checked.
var (
	ErrNoTimes = errors.New("the edges have no times")
	ErrOneTime = errors.New("all the edges have the same time")
)

// A GrowthPoint sets the vertices seen by some time beside the mean over all orders of the edges.
type GrowthPoint struct {
	Time     float64 // as in [degree.Checkpoint]
	Edges    int64   // at or before Time
	Vertices int64   // that those edges touch
	Expected float64 // that as many rows would touch, were they drawn at random
	StdDev   float64 // of that number
}

func (g GrowthPoint) gap() float64 { return math.Abs(float64(g.Vertices) - g.Expected) }

// A TimeOrderCheck is the result of [CheckTimeOrder].
type TimeOrderCheck struct {
	Significance
	// Gap is the largest difference between the vertices seen and expected, as a share of all
	// vertices, and Worst is the point at which it is reached.
	Gap   float64
	Worst GrowthPoint
	// Curve has up to about 100 points in order of time. The last is the whole network.
	Curve []GrowthPoint
}

// CheckTimeOrder tests whether the edges are exchangeable, as the model has them: whether vertices
// arrive as they would with the edges in random order. It needs the summary's Timeline, and fits
// no urn.
//
// The statistic is the largest gap between the two growth curves. Its p-value comes from 1,999
// draws, by default, of the Gaussian process that has the gap's covariance under a random order.
// The edges of a weighted row stay together in that order.
func CheckTimeOrder(summary degree.Summary, side degree.Side, opts CheckOptions) (TimeOrderCheck, error) {
	_, err := summary.Spectrum(side)
	switch err = cmp.Or(opts.Validate(), err); {
	case err != nil:
		return TimeOrderCheck{}, err
	case summary.Timeline == nil || len(summary.Timeline.Checkpoints) == 0:
		return TimeOrderCheck{}, ErrNoTimes
	}
	order := randomOrderOf(summary.Timeline, side)
	chosen := order.choose(summary.Timeline.Checkpoints)
	if len(chosen) == 1 {
		return TimeOrderCheck{}, ErrOneTime
	}
	var check TimeOrderCheck
	for _, c := range chosen {
		point := GrowthPoint{Time: c.Time, Edges: c.Edges, Vertices: c.Vertices.Of(side), Expected: order.expected(c.Rows)}
		check.Curve = append(check.Curve, point)
	}
	inner := check.Curve[:len(chosen)-1]
	covariance := order.covariance(chosen[:len(inner)])
	for i := range inner {
		inner[i].StdDev = math.Sqrt(max(covariance.At(i, i), 0))
	}
	check.Worst = slices.MaxFunc(inner, func(a, b GrowthPoint) int { return cmp.Compare(a.gap(), b.gap()) })
	check.Gap = check.Worst.gap() / float64(order.incidence.Vertices())

	gaps, err := largestGaps(covariance, cmp.Or(opts.Draws, 1999), opts.Seed)
	if err != nil {
		return TimeOrderCheck{}, err
	}
	check.Significance = significanceOf(check.Worst.gap(), gaps)
	return check, nil
}

// largestGaps draws the largest absolute value of a centred Gaussian process. A covariance that comes
// from a sample may have eigenvalues a little below 0, which are taken as 0.
func largestGaps(covariance *mat.SymDense, draws int, seed uint64) ([]float64, error) {
	var eigen mat.EigenSym
	if !eigen.Factorize(covariance, true) {
		return nil, errors.New("the timeline does not agree with the network's degrees")
	}
	var root mat.Dense // the symmetric square root, which the eigenvectors' signs do not affect
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	scales := eigen.Values(nil)
	for i, value := range scales {
		scales[i] = math.Sqrt(max(value, 0))
	}
	root.Product(&vectors, mat.NewDiagDense(len(scales), scales), vectors.T())

	rng := random.Stream(seed, 0)
	normals, values := mat.NewVecDense(len(scales), nil), mat.NewVecDense(len(scales), nil)
	gaps := make([]float64, draws)
	for i := range gaps {
		for j := range scales {
			normals.SetVec(j, rng.NormFloat64())
		}
		values.MulVec(&root, normals)
		gaps[i] = max(mat.Max(values), -mat.Min(values), roundingGap)
	}
	return gaps, nil
}

// roundingGap is a gap too small to be anything but rounding error in the expected vertices.
const roundingGap = 0.01

// Sentence says what may still be concluded.
func (c TimeOrderCheck) Sentence() string {
	const consequence = " α describes the network as it stands, but not how it grew, and forecasts of new vertices will tend to be too "
	switch {
	case !c.Rejected:
		return "Vertices arrive as they would with the edges in random order, so nothing here speaks against forecasts."
	case float64(c.Worst.Vertices) < c.Worst.Expected:
		return "Vertices arrive later than they would with the edges in random order." + consequence + "low."
	}
	return "Vertices arrive sooner than they would with the edges in random order." + consequence + "high."
}

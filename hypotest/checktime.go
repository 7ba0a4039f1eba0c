package hypotest

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distmv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/random"
	"github.com/netep/netep/internal/special"
)

// The networks whose time order cannot be checked.
var (
	ErrNoTimes = errors.New("the edges have no times")
	ErrOneTime = errors.New("all the edges have the same time")
)

// The growth curve is read at even steps in the expected vertices, and at even steps in the edges.
const (
	vertexSteps = 64
	edgeSteps   = 32
)

// A GrowthPoint sets the vertices seen by some time beside the mean over all orders of the edges.
type GrowthPoint struct {
	Time     float64 // as in [degree.Checkpoint]
	Edges    int64   // at or before Time
	Vertices int64   // that those edges touch
	Expected float64 // that as many edges would touch, were they drawn at random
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
// That covariance takes vertices to meet at random. Where quiet vertices mostly meet each other, the
// true level is above 5%: up to 9% on shuffled contact networks.
func CheckTimeOrder(summary degree.Summary, side degree.Side, opts CheckOptions) (TimeOrderCheck, error) {
	incidence, err := summary.Spectrum(side)
	switch err = cmp.Or(opts.Validate(), err); {
	case err != nil:
		return TimeOrderCheck{}, err
	case summary.Timeline == nil || len(summary.Timeline.Checkpoints) == 0:
		return TimeOrderCheck{}, ErrNoTimes
	case side == degree.All:
		incidence = summary.Timeline.Incidence
	}
	checkpoints := summary.Timeline.Checkpoints
	order := randomOrder{incidence, checkpoints[len(checkpoints)-1].Edges}
	var check TimeOrderCheck
	for _, c := range order.choose(checkpoints) {
		point := GrowthPoint{Time: c.Time, Edges: c.Edges, Vertices: c.Vertices.Of(side), Expected: order.expected(c.Edges)}
		check.Curve = append(check.Curve, point)
	}
	inner := check.Curve[:len(check.Curve)-1]
	if len(inner) == 0 {
		return TimeOrderCheck{}, ErrOneTime
	}
	covariance := order.covariance(inner)
	for i := range inner {
		inner[i].StdDev = math.Sqrt(covariance.At(i, i))
	}
	check.Worst = slices.MaxFunc(inner, func(a, b GrowthPoint) int { return cmp.Compare(a.gap(), b.gap()) })
	check.Gap = check.Worst.gap() / float64(incidence.Vertices())

	gaps, err := largestGaps(covariance, cmp.Or(opts.Draws, 1999), opts.Seed)
	if err != nil {
		return TimeOrderCheck{}, err
	}
	check.Significance = significanceOf(check.Worst.gap(), gaps)
	return check, nil
}

// largestGaps draws the largest absolute value of a centred Gaussian process.
func largestGaps(covariance *mat.SymDense, draws int, seed uint64) ([]float64, error) {
	values := make([]float64, covariance.SymmetricDim())
	process, ok := distmv.NewNormal(values, covariance, random.Stream(seed, 0))
	if !ok {
		return nil, errors.New("the timeline does not agree with the network's degrees")
	}
	gaps := make([]float64, draws)
	for i := range gaps {
		process.Rand(values)
		gaps[i] = max(slices.Max(values), -slices.Min(values))
	}
	return gaps, nil
}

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

// A randomOrder is the growth of a network whose edges are shuffled.
type randomOrder struct {
	incidence degree.Spectrum // of the number of edges at each vertex
	edges     int64
}

// negligible is the log of a probability that adds nothing to a count of vertices.
const negligible = -60

// expected returns the mean number of vertices that so many edges touch. A vertex in j edges is
// missed with the hypergeometric probability (E − e − j + 1)_j / (E − j + 1)_j.
func (o randomOrder) expected(edges int64) float64 {
	missed := 0.0
	for _, c := range o.incidence.Classes() {
		if c.Degree > o.edges-edges {
			break
		}
		logMissed := special.LogRisingRatio(float64(o.edges-c.Degree+1), -float64(edges), float64(c.Degree))
		if logMissed < negligible {
			break
		}
		missed += float64(c.Count) * math.Exp(logMissed)
	}
	return float64(o.incidence.Vertices()) - missed
}

// choose returns the checkpoints at which the curve is read. It does not look at their vertices.
func (o randomOrder) choose(all []degree.Checkpoint) []degree.Checkpoint {
	last := len(all) - 1
	chosen := []degree.Checkpoint{all[last]}
	for i := 1.0; i < vertexSteps; i++ {
		vertices := i / vertexSteps * float64(o.incidence.Vertices())
		chosen = append(chosen, all[sort.Search(last, func(at int) bool { return o.expected(all[at].Edges) >= vertices })])
	}
	for i := range int64(edgeSteps) {
		// The last checkpoint up to each step, so that a short stretch before a long one is not lost.
		edges := (i + 1) * o.edges / edgeSteps
		chosen = append(chosen, all[max(sort.Search(last, func(at int) bool { return all[at].Edges > edges })-1, 0)])
	}
	slices.SortFunc(chosen, func(a, b degree.Checkpoint) int { return cmp.Compare(a.Edges, b.Edges) })
	return slices.CompactFunc(chosen, func(a, b degree.Checkpoint) bool { return a.Edges == b.Edges })
}

// covariance returns that of the vertices seen at shares s ≤ t of the edges:
//
//	Σ_j S_j (1 − t)^j [1 − (1 − s)^j] − κ s (1 − t) a(s) a(t),    a(s) = Σ_j S_j j (1 − s)^(j−1)
//
// The sum treats vertices as independent. Fixing the number of edges takes κ = 1/E from it, and
// vertices that share an edge give back Σ k(k − 1)/n² over edges of k vertices, if they meet at
// random. Edges are taken to have the two sizes nearest their mean: pairs and loops.
func (o randomOrder) covariance(points []GrowthPoint) *mat.SymDense {
	n, edges := float64(o.incidence.N()), float64(o.edges)
	_, uneven := math.Modf(n / edges)
	kappa := 1/n - edges*uneven*(1-uneven)/(n*n)

	share, slope := make([]float64, len(points)), make([]float64, len(points))
	missed := make([][]float64, len(points)) // (1 − s)^j, by class, while it is not negligible
	classes := o.incidence.Classes()
	covariance := mat.NewSymDense(len(points), nil)
	for t, point := range points {
		share[t] = float64(point.Edges) / edges
		logRest := math.Log1p(-share[t])
		for _, c := range classes {
			j := float64(c.Degree)
			if (j-1)*logRest < negligible {
				break
			}
			missed[t] = append(missed[t], math.Exp(j*logRest))
			slope[t] += float64(c.Count) * j * math.Exp((j-1)*logRest)
		}
		for s := range t + 1 {
			sum := -kappa * share[s] * (1 - share[t]) * slope[s] * slope[t]
			for i, atT := range missed[t] {
				sum += float64(classes[i].Count) * atT * (1 - missed[s][i])
			}
			covariance.SetSym(s, t, sum)
		}
		// A little independent noise, above the rounding error, keeps the matrix positive definite.
		covariance.SetSym(t, t, covariance.At(t, t)+1e-4+1e-13*float64(o.incidence.Vertices()))
	}
	return covariance
}

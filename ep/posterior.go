package ep

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/solve"
	"github.com/netep/netep/internal/special"
)

// The posterior's grid.
const (
	posteriorRows    = 128  // values of α: fine enough for a forecast that hangs on α alone
	posteriorColumns = 24   // values of θ for each
	posteriorDrop    = 15   // the grid ends where the log density is this far below its top
	leastWeight      = 1e-9 // lighter points are dropped
)

// weightedParams are one point of a distribution over urns.
type weightedParams struct {
	Params
	weight float64
}

// A Posterior is the distribution of (α, θ) given a spectrum, held as a quadrature grid.
//
// The prior takes 1/(2 − α) and (1 − α)/(1 + θ) as independent uniforms on (0, 1), so its density is
// (1 − α)/((2 − α)²(1 + θ)²). It gives α < 0 half its weight, on whole populations with dθ = |α|.
// It is proper, as a flat prior's posterior would not be.
type Posterior struct {
	points []weightedParams

	// The rows are equal cells in log(1 − α), from α's top down. above[i] is the weight of those
	// before row i.
	firstEdge, rowWidth float64
	above               []float64
}

// NewPosterior computes the posterior, in a few milliseconds. It exists for any spectrum that is
// not empty, but where [Fit] finds no estimate it mostly repeats the prior.
func NewPosterior(s degree.Spectrum) (*Posterior, error) {
	if s.N() == 0 {
		return nil, ErrEmpty
	}
	return newLikelihood(s).posterior(), nil
}

func (l *likelihood) posterior() *Posterior {
	bulk := solve.FindBulk(func(logGap float64) float64 {
		row := l.posteriorRow(logGap)
		lo, hi := row.span()
		_, top := solve.Maximum(row.logDensity, lo, hi, row.tolerance())
		return top
	}, -34, 40, posteriorDrop, 1e-3/math.Sqrt(l.k))

	p := &Posterior{firstEdge: bulk.Left, rowWidth: (bulk.Right - bulk.Left) / posteriorRows, above: make([]float64, posteriorRows+1)}
	unit := special.Legendre(0, 1, 1, posteriorColumns)
	total := 0.0
	for i := range posteriorRows {
		row := l.posteriorRow(p.firstEdge + (float64(i)+0.5)*p.rowWidth)
		for _, node := range row.rule(unit) {
			weight := node.Weight * math.Exp(row.logDensity(node.X)-bulk.Top)
			p.points = append(p.points, weightedParams{row.params(node.X).WholePopulation(), weight})
			total += weight
		}
		p.above[i+1] = total
	}
	floats.Scale(1/total, p.above)
	p.points = slices.DeleteFunc(p.points, func(point weightedParams) bool { return point.weight < leastWeight*total })
	total = p.Mean(func(Params) float64 { return 1 })
	for i := range p.points {
		p.points[i].weight /= total
	}
	return p
}

// Mean returns the posterior mean of f, which should be smooth and not ruled by the far tails.
func (p *Posterior) Mean(f func(Params) float64) float64 {
	sum := 0.0
	for _, point := range p.points {
		sum += point.weight * f(point.Params)
	}
	return sum
}

// underRivalPrior returns the grid's weights under the prior times √((2 − α)(1 + θ)/(1 − α)). That is
// Jeffreys's prior for a small chance of a repeat, (1 − α)/(1 + θ), with a heavier tail in α < 0.
func (p *Posterior) underRivalPrior() []weightedParams {
	tilt := func(q Params) float64 { return math.Sqrt((2 - q.Alpha) * (1 + q.Theta) / (1 - q.Alpha)) }
	points, total := slices.Clone(p.points), p.Mean(tilt)
	for i := range points {
		points[i].weight *= tilt(points[i].Params) / total
	}
	return points
}

// AlphaCDF returns the posterior probability that α is x or less.
func (p *Posterior) AlphaCDF(x float64) float64 {
	position := (math.Log1p(-min(x, 1)) - p.firstEdge) / p.rowWidth
	switch {
	case math.IsNaN(position):
		return position
	case position <= 0:
		return 1
	case position >= posteriorRows:
		return 0
	}
	row, within := math.Modf(position)
	return 1 - (1-within)*p.above[int(row)] - within*p.above[int(row)+1]
}

// AlphaQuantile returns the α below which lies a share q of the posterior, or NaN unless 0 < q < 1.
func (p *Posterior) AlphaQuantile(q float64) float64 {
	if !(q > 0 && q < 1) {
		return math.NaN()
	}
	end, _ := slices.BinarySearch(p.above[:posteriorRows], 1-q)
	within := (1 - q - p.above[end-1]) / (p.above[end] - p.above[end-1])
	return alphaAt(-p.firstEdge - (float64(end-1)+within)*p.rowWidth)
}

// interval returns the central credible interval for α.
func (p *Posterior) interval(level float64) Interval {
	return Interval{Method: IntervalBayes, Level: level, Lower: p.AlphaQuantile((1 - level) / 2), Upper: p.AlphaQuantile((1 + level) / 2)}
}

// A posteriorRow is the posterior at one α, as a function of x = log(θ − floor). The likelihood
// vanishes at the floor, which is θ = −α, or for α < 0 a population of K − 1.
type posteriorRow struct {
	*likelihood
	alpha, floor float64
	constant     float64 // the terms free of θ
}

// posteriorRow returns the row where log(1 − α) is logGap.
func (l *likelihood) posteriorRow(logGap float64) posteriorRow {
	alpha := alphaAt(-logGap)
	row := posteriorRow{likelihood: l, alpha: alpha, floor: -alpha}
	if alpha < 0 {
		row.floor *= l.k - 1
	}
	row.constant = l.degrees.value(alpha) + 2*logGap - 2*math.Log(2-alpha)
	return row
}

func (r posteriorRow) params(x float64) Params { return Params{r.alpha, r.floor + math.Exp(x)} }

// logDensity is the log posterior density of (log(1 − α), x), less a constant.
func (r posteriorRow) logDensity(x float64) float64 {
	p := r.params(x)
	return r.constant + r.sizeTerm(p) - 2*math.Log1p(p.Theta) + x
}

// span returns a range of x that holds all the row's weight.
func (r posteriorRow) span() (lo, hi float64) {
	hi = 2*math.Log(r.n) + math.Log(2-r.alpha) + 2*posteriorDrop
	if r.alpha < 0 {
		return math.Log(-r.alpha), hi
	}
	return -34, hi
}

func (r posteriorRow) tolerance() float64 { return 0.01 / math.Sqrt(r.k) }

// rule spreads a quadrature rule on (0, 1) over the row's bulk. For α < 0, where x = log(|α|j) at
// a population of K − 1 + j, the smallest populations are summed one by one instead.
func (r posteriorRow) rule(unit special.Rule) special.Rule {
	lo, hi := r.span()
	bulk := solve.FindBulk(r.logDensity, lo, hi, posteriorDrop, r.tolerance())
	var rule special.Rule
	if r.alpha < 0 {
		first, last := max(math.Floor(math.Exp(bulk.Left-lo)), 1), math.Ceil(math.Exp(bulk.Right-lo))
		whole := last-first < 2*posteriorColumns
		if !whole {
			last = posteriorColumns / 2
		}
		for i := range int(max(last-first+1, 0)) {
			j := first + float64(i)
			rule = append(rule, special.Node{X: lo + math.Log(j), Weight: 1 / j})
		}
		if whole {
			return rule
		}
		bulk.Left = max(bulk.Left, lo+math.Log(last+0.5))
	}
	width := bulk.Right - bulk.Left
	for _, node := range unit {
		rule = append(rule, special.Node{X: bulk.Left + width*node.X, Weight: width * node.Weight})
	}
	return rule
}

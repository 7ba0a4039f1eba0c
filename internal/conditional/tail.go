package conditional

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/internal/solve"
	"github.com/netep/netep/internal/special"
)

// A Side names a tail. Both include the value itself.
type Side int

// The tails of a statistic.
const (
	Lower Side = -1 // at most the value
	Upper Side = +1 // at least the value
)

// A Probability is a tail probability, kept as a logarithm so that it is never 0.
type Probability struct {
	LogP        float64
	RelativeErr float64 // the Monte Carlo standard error, as a share of the probability
	Simulated   bool
	Certain     bool // the tail holds every possible value
	Bound       bool // LogP is only an upper bound
}

// Tail returns the probability that the statistic is at a value or beyond it on one side.
func (l *Law) Tail(ctx context.Context, side Side, value float64, seed uint64) (Probability, error) {
	if p, ok := l.tailWithoutDraws(side, value, l.accuracy()); ok {
		return p, nil
	}
	return l.simulateTail(ctx, side, value, seed)
}

func (l *Law) simulateTail(ctx context.Context, side Side, value float64, seed uint64) (Probability, error) {
	s := simulation{sampler: newSampler(l, l.null), seed: seed}
	t := l.newTally(side, value)
	for !s.precise(&t) {
		draws, err := s.round(ctx)
		if err != nil {
			return Probability{}, err
		}
		t.count(draws)
	}
	return s.finish(ctx, &t, value)
}

// Rejects reports for each value whether [Law.Tail] is at most level. It is much the quicker way:
// the values share one sample, which is cut short once each is clearly on one side of the level.
func (l *Law) Rejects(ctx context.Context, side Side, values []float64, level float64, seed uint64) ([]bool, error) {
	type question struct {
		index int
		tally
	}
	var open []*question
	rejects := make([]bool, len(values))
	accuracy := l.accuracy()
	for i, value := range values {
		if p, ok := l.tailWithoutDraws(side, value, accuracy); ok {
			rejects[i] = p.LogP <= math.Log(level)
		} else {
			open = append(open, &question{i, l.newTally(side, value)})
		}
	}
	if len(open) == 0 {
		return rejects, nil
	}
	s := simulation{sampler: newSampler(l, l.null), seed: seed}
	for len(open) > 0 {
		draws, err := s.round(ctx)
		if err != nil {
			return nil, err
		}
		for i, q := range open {
			q.count(draws)
			switch share, _ := q.share(s.all); {
			case s.precise(&q.tally):
				p, err := s.finish(ctx, &q.tally, values[q.index])
				if err != nil {
					return nil, err
				}
				rejects[q.index], open[i] = p.LogP <= math.Log(level), nil
			case s.settled(&q.tally, level):
				rejects[q.index], open[i] = share <= level, nil
			}
		}
		open = slices.DeleteFunc(open, func(q *question) bool { return q == nil })
	}
	return rejects, nil
}

// An accuracy says what the saddlepoint approximation is good for under a law.
type accuracy int

const (
	nowhere    accuracy = iota
	farTails            // log p beyond farOut, to several per cent
	everywhere          // about as good as simulation
)

// farOut is the normal deviate of a tail of 10⁻⁹.
const farOut = 6

// The saddlepoint's cut-offs, which [Law.SaddlepointLevel] measures.
const (
	// Given n and K, the statistic is a function of the degrees from 3 up. Its law is lumpy where
	// few of those are expected.
	informativeForFarTails = 30
	informativeEverywhere  = 200
	// Where x > 1 − 1/n one hub tends to hold most endpoints, and the error falls only like 1/√K.
	verticesWithHub = 10_000
)

func (l *Law) accuracy() accuracy {
	informative := 0.0
	for _, at := range l.nodes[min(2, len(l.nodes)):] {
		informative += l.k * math.Exp(at.logWeight+l.null.degree*at.degree-l.null.logMass)
	}
	switch {
	case informative < informativeForFarTails:
		return nowhere
	case informative < informativeEverywhere || l.k < verticesWithHub && l.n*l.null.degree > -1:
		return farTails
	}
	return everywhere
}

// Simulates reports whether tails above 10⁻⁹ are simulated, and not taken from the saddlepoint.
func (l *Law) Simulates() bool { return l.accuracy() != everywhere }

// SaddlepointLevel simulates the true probability of the tail to which the saddlepoint gives a
// probability of level.
func (l *Law) SaddlepointLevel(ctx context.Context, side Side, level float64, draws int, seed uint64) (float64, error) {
	z := -float64(side) * distuv.UnitNormal.Quantile(level)
	value, _ := solve.Falling(func(value float64) float64 {
		deviate, _ := l.deviate(value)
		return z - deviate
	}, min(max(l.k*l.level+z*l.spread(), l.least), l.greatest), l.spread()/4, l.least, l.greatest, 1e-6*l.spread())
	s := simulation{sampler: newSampler(l, l.null), seed: seed}
	t := l.newTally(side, value)
	for s.all.effective() < float64(draws) && s.blocks < maxBlocks {
		round, err := s.round(ctx)
		if err != nil {
			return 0, err
		}
		t.count(round)
	}
	p, _ := t.share(s.all)
	return p, nil
}

// tailWithoutDraws returns a tail if it is certain, or if the saddlepoint is good enough for it.
func (l *Law) tailWithoutDraws(side Side, value float64, accuracy accuracy) (Probability, bool) {
	if side == Upper && value <= l.least+rounding(value) || side == Lower && value >= l.greatest-rounding(value) {
		return Probability{Certain: true}, true
	}
	if accuracy == nowhere {
		return Probability{}, false
	}
	z, ok := l.deviate(value)
	z *= float64(side)
	switch {
	case math.Abs(z) < farOut && (!ok || accuracy == farTails):
		return Probability{}, false
	case !ok && z > 0:
		// The degrees sum to n with a probability near the normal density, or above a tenth of it.
		logSumIsN := -math.Log(10 * math.Sqrt(2*math.Pi*l.k*l.null.varDegree))
		return Probability{LogP: saddle{root: z}.logChernoff(logSumIsN), Bound: true}, true
	}
	return Probability{LogP: special.LogNormalCDF(-z)}, true
}

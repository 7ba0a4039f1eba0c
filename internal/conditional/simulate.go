package conditional

import (
	"context"
	"math"

	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/random"
)

const (
	// maxStdErr is the Monte Carlo error that a tail probability is taken down to, and
	// maxRelativeErr the same as a share of it.
	maxStdErr      = 0.002
	maxRelativeErr = 0.04
	// rare is the probability below which a tail is drawn under a tilt that makes it common.
	rare = 0.01
	// minEffective is the least effective sample size behind a reported probability.
	minEffective = 2500

	blockDraws = 128
	// maxBlocks and maxTiltedBlocks end a simulation whose weights are too uneven to get there.
	maxBlocks       = 1 << 16
	maxTiltedBlocks = 1 << 10
)

// A simulation is a growing sample. Each block of draws has its own stream, and the size of each
// round is fixed, so that the sample is the same on any number of cores.
type simulation struct {
	*sampler
	seed   uint64
	blocks int
	all    moments
}

// round returns the next draws: a quarter as many as have been made so far.
func (s *simulation) round(ctx context.Context) ([]draw, error) {
	first, count := s.blocks, 1+s.blocks/4
	s.blocks += count
	blocks, err := parallel.Map(ctx, count, func(i int) ([]draw, error) {
		return s.appendDraws(make([]draw, 0, blockDraws), random.Stream(s.seed, uint64(first+i)), blockDraws), nil
	})
	draws := make([]draw, 0, count*blockDraws)
	for _, block := range blocks {
		draws = append(draws, block...)
	}
	for _, d := range draws {
		s.all.add(d.weight)
	}
	return draws, err
}

// logTotal turns a sum of weights into an estimate of log Σ Π w(d_i), with its relative variance.
func (s *simulation) logTotal(m moments) (logTotal, variance float64) {
	attempts := float64(s.blocks * blockDraws)
	return s.law.k*s.logMass + math.Log(m.sum/attempts), max(0, 1/m.effective()-1/attempts)
}

// moments are the sums of some weights and of their squares.
type moments struct {
	sum, squares float64
}

func (m *moments) add(weight float64) {
	m.sum += weight
	m.squares += weight * weight
}

// effective is Kish's effective sample size.
func (m moments) effective() float64 {
	if m.squares == 0 {
		return 0
	}
	return m.sum / m.squares * m.sum
}

// A tally holds the weights in one tail.
type tally struct {
	moments
	side Side
	edge float64 // of the tail, as side times the centred statistic, with room for ties
}

func (l *Law) newTally(side Side, value float64) tally {
	return tally{side: side, edge: float64(side)*l.centre(value) - rounding(value)}
}

func (t *tally) count(draws []draw) {
	for _, d := range draws {
		if float64(t.side)*d.value >= t.edge {
			t.add(d.weight)
		}
	}
}

// share returns the tail's share of all the weight, with its standard error by the delta method.
func (t *tally) share(all moments) (p, stdErr float64) {
	p = min(1, t.sum/all.sum)
	stdErr = math.Sqrt(t.squares*(1-p)*(1-p)+max(0, all.squares-t.squares)*p*p) / all.sum
	return p, max(stdErr, 1/all.effective()) // a tail with all of the draws, or none, is not certain
}

// precise reports whether a simulation has gone far enough for this tail.
func (s *simulation) precise(t *tally) bool {
	p, stdErr := t.share(s.all)
	goal := min(maxStdErr, maxRelativeErr*max(p, rare))
	return s.all.effective() >= minEffective && stdErr <= goal || s.blocks >= maxBlocks
}

// settled reports whether a tail is so far from a level that more draws would not bring it across.
func (s *simulation) settled(t *tally, level float64) bool {
	p, stdErr := t.share(s.all)
	effective := s.all.effective()
	return effective >= 20 && math.Abs(p-level) > 3.5*max(stdErr, math.Sqrt(level*(1-level)/effective))
}

// finish turns a precise tally into a probability, and draws again under a tilt if it is rare.
func (s *simulation) finish(ctx context.Context, t *tally, value float64) (Probability, error) {
	p, stdErr := t.share(s.all)
	plain := Probability{LogP: math.Log(p), RelativeErr: stdErr / p, Simulated: true}
	if p >= rare {
		return plain, nil
	}
	l := s.law
	at := l.saddle(value)
	tilted := simulation{sampler: newSampler(l, at.cumulants), seed: random.Mix(s.seed)}
	var tail moments
	for tail.effective() < 2/(maxRelativeErr*maxRelativeErr) && tilted.blocks < maxTiltedBlocks {
		draws, err := tilted.round(ctx)
		if err != nil {
			return Probability{}, err
		}
		for _, d := range draws {
			if float64(t.side)*d.value >= t.edge {
				tail.add(d.weight * math.Exp(-at.term*(d.value-l.centre(value))))
			}
		}
	}
	logAll, varianceAll := s.logTotal(s.all)
	const fewest = 25 // effective draws from which a standard error means something
	switch {
	case tail.effective() >= max(fewest, t.effective()):
		logTail, variance := tilted.logTotal(tail)
		logP := logTail - at.term*l.centre(value) - logAll
		return Probability{LogP: logP, RelativeErr: math.Sqrt(variance + varianceAll), Simulated: true}, nil
	case t.effective() >= fewest:
		return plain, nil
	}
	counted := math.Log(p + 5*stdErr)
	return Probability{LogP: min(counted, at.logChernoff(logAll-l.k*l.null.logMass)), Bound: true, Simulated: true}, nil
}

package conditional

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/solve"
)

// Interval returns the hull of the α that the test by U rejects in neither tail, each at half of
// 1 − level. An open end is −Inf or 1. The spectrum must have 1 < K < n; guess is an α near the middle.
func Interval(ctx context.Context, s degree.Spectrum, level, guess float64, seed uint64) (lower, upper float64, err error) {
	// Beyond these limits the law no longer changes with α by anything that a test could see.
	nearOne, farBelow := math.Log(1e-6), math.Log(min(1e4*float64(s.N())/float64(s.Vertices()), 1e9))
	start := min(max(math.Log1p(-guess), nearOne), farBelow)
	tail := (1 - level) / 2

	v, open, err := endSearch{s, Upper, tail, nearOne, farBelow, seed}.find(ctx, start)
	if lower = -math.Expm1(v); open {
		lower = math.Inf(-1)
	}
	if err != nil {
		return 0, 0, err
	}
	v, open, err = endSearch{s, Lower, tail, nearOne, farBelow, seed}.find(ctx, start)
	if upper = -math.Expm1(v); open {
		upper = 1
	}
	return min(lower, upper), max(lower, upper), err // at a level near 0 their errors can swap them
}

// An endSearch looks for one end of the interval, in v = log(1 − α) from lo to hi. The upper tail
// rejects a large v and the lower tail a small one, so side is also the direction outwards.
type endSearch struct {
	spectrum degree.Spectrum
	side     Side
	tail     float64
	lo, hi   float64
	seed     uint64
}

func (e endSearch) at(v float64) (law *Law, observed float64) {
	score := Score(-math.Expm1(v))
	return New(e.spectrum.N(), e.spectrum.Vertices(), score.Alpha0, score), score.Of(e.spectrum)
}

// bySaddlepoint returns the v at which the observed U lies z normal deviates into the tail.
func (e endSearch) bySaddlepoint(z, start float64) (v float64, ok bool) {
	scale := 1 / math.Sqrt(float64(e.spectrum.Vertices()))
	return solve.Falling(func(v float64) float64 {
		law, observed := e.at(v)
		if law.least == law.greatest {
			return float64(e.side) // one partition is possible, and no α is rejected
		}
		deviate, _ := law.deviate(observed)
		return float64(e.side)*z - deviate
	}, start, scale, e.lo, e.hi, 1e-5*scale)
}

func (e endSearch) rejects(ctx context.Context, v, level float64) (bool, error) {
	law, observed := e.at(v)
	if p, ok := law.summedTail(e.side, e.spectrum, level); ok {
		return p <= level, ctx.Err()
	}
	rejects, err := law.Rejects(ctx, e.side, []float64{observed}, level, e.seed)
	return err == nil && rejects[0], err
}

// maxStep is the longest first step in v. The saddlepoint asks for more where p hardly changes with α.
const maxStep = 0.25

// correct moves the saddlepoint's end v to where the true tail is z deviates out, given the
// change in v for one deviate. That is mostly one tail, where bisection takes five, but it
// needs a p that is smooth in α, and so a law of very many values.
func (e endSearch) correct(ctx context.Context, v, z, perDeviate float64) (end float64, ok bool, err error) {
	for range 3 {
		law, observed := e.at(v)
		if manyValues := law.k >= 10 && law.n >= 2*law.k+60; !manyValues && law.accuracy() == nowhere {
			break
		}
		p, ok := law.summedTail(e.side, e.spectrum, e.tail)
		if !ok {
			drawn, err := law.Tail(ctx, e.side, observed, e.seed)
			if err != nil {
				return 0, false, err
			}
			p = min(math.Exp(drawn.LogP), 1)
		}
		short := z + distuv.UnitNormal.Quantile(p)
		if math.Abs(short) > 1 {
			break
		}
		if v = min(max(v+float64(e.side)*short*perDeviate, e.lo), e.hi); math.Abs(short) < 0.1 {
			return v, true, nil
		}
	}
	return 0, false, nil
}

func (e endSearch) find(ctx context.Context, start float64) (v float64, open bool, err error) {
	outermost := e.hi
	if e.side == Lower {
		outermost = e.lo
	}
	z := -distuv.UnitNormal.Quantile(e.tail)
	v, found := e.bySaddlepoint(z, start)
	if law, observed := e.at(v); !law.Simulates() && law.saddle(observed).interior {
		return v, v == outermost, nil
	}
	// A step is about a quarter of a standard error, and the simulation's own error a 16th of that.
	step := maxStep
	if further, ok := e.bySaddlepoint(z+0.25, v); found && ok {
		step = min(step, max(math.Abs(further-v), 1e-6))
	}
	if step < maxStep {
		if end, ok, err := e.correct(ctx, v, z, 4*step); ok || err != nil {
			return end, false, err
		}
	}
	in, out, err := e.bracket(ctx, v, step)
	for err == nil && math.Abs(out-in) > step/12 {
		var rejected bool
		if rejected, err = e.rejects(ctx, (in+out)/2, e.tail); rejected {
			out = (in + out) / 2
		} else {
			in = (in + out) / 2
		}
	}
	return (in + out) / 2, in == outermost, err
}

// bracket returns the outermost v that it finds accepted, and the rejected one next to it. They
// are equal at a limit. As p is not monotone in α for a tiny n, it looks outwards until p has
// fallen well below the level, and only then walks back in.
func (e endSearch) bracket(ctx context.Context, v, step float64) (in, out float64, err error) {
	move := func(v, by float64) float64 { return min(max(v+float64(e.side)*by, e.lo), e.hi) }
	for stride := 2 * step; move(v, stride) != v; stride *= 1.5 {
		v = move(v, stride)
		farOut, err := e.rejects(ctx, v, e.tail/2)
		if err != nil {
			return 0, 0, err
		}
		if farOut {
			break
		}
	}
	out = v
	for steps := 0; ; steps++ {
		rejected, err := e.rejects(ctx, v, e.tail)
		if err != nil || !rejected {
			return v, out, err
		}
		if steps > 16 {
			step *= 1.5
		}
		if out, v = v, move(v, -step); v == out {
			return v, v, nil
		}
	}
}

package special

import "math"

// A Progression is the Terms numbers First + i·Step, i = 0, 1, …, all positive. With First = θ + α,
// Step = α and Terms = K − 1 they are the factors of the Ewens–Pitman likelihood. Its sums are
// smooth through Step = 0.
type Progression struct {
	First, Step, Terms float64
}

// SumLog returns Σ log(First + i·Step).
func (p Progression) SumLog() float64 {
	if p.Terms == 0 {
		return 0
	}
	return p.Terms*math.Log(p.First) + p.sumLogRelative()
}

// sumLogRelative returns Σ log(1 + i·Step/First): [Progression.SumLog] without its largest part.
func (p Progression) sumLogRelative() float64 {
	m := p.Terms
	switch {
	case m <= 1:
		return 0
	case p.isFlat():
		return p.Step / p.First * m * (m - 1) / 2
	case p.Step < 0:
		reversed := p.reversed()
		return reversed.sumLogRelative() - m*math.Log1p((m-1)*reversed.Step/reversed.First)
	}
	x := p.First / p.Step
	if x < asymptotic {
		return LogRising(x, m) - m*math.Log(x)
	}
	return x*Log1pmx(m/x) + (m-0.5)*math.Log1p(m/x) + lgammaTailDiff(x, m)
}

// SumInverse returns Σ 1/(First + i·Step), the derivative of [Progression.SumLog] in First.
func (p Progression) SumInverse() float64 {
	switch {
	case p.Terms == 0:
		return 0
	case p.isFlat():
		return p.Terms / p.First
	case p.Step < 0:
		p = p.reversed()
	}
	return DigammaDiff(p.First/p.Step, p.Terms) / p.Step
}

// SumIndexed returns Σ i/(First + i·Step), the derivative of [Progression.SumLog] in Step.
func (p Progression) SumIndexed() float64 {
	m := p.Terms
	switch {
	case m <= 1:
		return 0
	case p.isFlat():
		return m * (m - 1) / 2 / p.First
	case p.Step < 0:
		return (m-1)*p.SumInverse() - p.reversed().SumIndexed()
	}
	x := p.First / p.Step
	if x < asymptotic {
		return (m - 1 - x*DigammaDiff(x+1, m-1)) / p.Step
	}
	return -x * (Log1pmx(m/x) + digammaTailDiff(x, m)) / p.Step
}

// isFlat reports whether the terms are equal to within rounding.
func (p Progression) isFlat() bool { return math.Abs(p.Step)*p.Terms < 1e-17*p.First }

func (p Progression) reversed() Progression {
	return Progression{math.FMA(p.Terms-1, p.Step, p.First), -p.Step, p.Terms}
}

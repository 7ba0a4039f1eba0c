package special

import (
	"math"
	"testing"
)

func near(t *testing.T, what string, got, want, tolerance float64, at ...float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s%v = %.17g, want %.17g", what, at, got, want)
	}
}

// sum adds f(0), …, f(m−1) by Kahan's method.
func sum(m float64, f func(i float64) float64) float64 {
	total, lost := 0.0, 0.0
	for i := 0.0; i < m; i++ {
		term := f(i) - lost
		next := total + term
		total, lost = next, (next-total)-term
	}
	return total
}

func TestAgainstPlainSums(t *testing.T) {
	for _, x := range []float64{1e-9, 0.3, 2.5, 11.9, 12, 500, 1e9, 1e15} {
		for _, m := range []float64{0, 1, 2, 9, 100, 5000} {
			near(t, "LogRising", LogRising(x, m), sum(m, func(i float64) float64 { return math.Log(x + i) }), 1e-13, x, m)
			near(t, "DigammaDiff", DigammaDiff(x, m), sum(m, func(i float64) float64 { return 1 / (x + i) }), 1e-14, x, m)
			near(t, "TrigammaDiff", TrigammaDiff(x, m), sum(m, func(i float64) float64 { return 1 / (x + i) / (x + i) }), 1e-14, x, m)
			for _, d := range []float64{-x / 2, 1e-14, 0.6, 1e7} {
				want := sum(m, func(i float64) float64 { return math.Log1p(d / (x + i)) })
				near(t, "LogRisingRatio", LogRisingRatio(x, d, m), want, 1e-13, x, d, m)
			}
			for _, step := range []float64{-x / (m + 1), -1e-12 * x, 0, 1e-300, 1e-12, 0.4} {
				p := Progression{x, step, m}
				term := func(i float64) float64 { return math.FMA(i, step, x) }
				near(t, "SumLog", p.SumLog(), sum(m, func(i float64) float64 { return math.Log(term(i)) }), 1e-12, x, step, m)
				near(t, "SumInverse", p.SumInverse(), sum(m, func(i float64) float64 { return 1 / term(i) }), 1e-13, x, step, m)
				near(t, "SumIndexed", p.SumIndexed(), sum(m, func(i float64) float64 { return i / term(i) }), 1e-13, x, step, m)
			}
		}
	}
}

// The values are from mpmath at 60 digits.
func TestAgainstMpmath(t *testing.T) {
	for _, c := range []struct{ x, m, logRising, digamma, trigamma float64 }{
		{0.7, 9007199254740992.0, 3.2188848345802305e+17, 37.956824123375036, 2.8340491566946108},
		{1000000000000.0, 0.3, 8.2893063347784592, 3.0000000000010499e-13, 3.0000000000020999e-25},
		{3.5, 1e-12, 1.1031566406454083e-12, 3.3035775610018076e-13, 1.0820405164169225e-13},
		{500.25, 1000000000000.0, 26631021127131.401, 21.416912976214447, 0.0020009998315833932},
		{4.5, -3.25, -2.5520084072642554, -1.6163244597357943, -0.94860405146810036},
		{1000000000000000.0, -0.5, -17.269388197455342, -5.0000000000000038e-16, -5.0000000000000075e-31},
	} {
		near(t, "LogRising", LogRising(c.x, c.m), c.logRising, 1e-13, c.x, c.m)
		near(t, "DigammaDiff", DigammaDiff(c.x, c.m), c.digamma, 1e-14, c.x, c.m)
		near(t, "TrigammaDiff", TrigammaDiff(c.x, c.m), c.trigamma, 1e-14, c.x, c.m)
	}
}

func TestLegendre(t *testing.T) {
	near(t, "∫ x⁵", Legendre(1, 4, 2, 3).Apply(func(x float64) float64 { return math.Pow(x, 5) }), (4096-1)/6.0, 1e-14)
}

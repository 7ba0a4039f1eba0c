package ep_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/lawtest"
	"github.com/netep/netep/internal/random"
	"github.com/netep/netep/internal/special"
)

// checkRelative fails the test unless got is within a relative tolerance of want.
func checkRelative(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= tolerance*math.Abs(want)) {
		t.Errorf("%s = %.13g, want %.13g", name, got, want)
	}
}

// checkSampler compares draws with a law, in cells cut at its quantiles.
func checkSampler(t *testing.T, quantile func(float64) float64, draw func() float64) {
	t.Helper()
	law, cuts, last := map[int]float64{}, []float64{}, 0.0
	for i, p := range []float64{0.002, 0.05, 0.3, 0.6, 0.95, 0.998, 1} {
		law[i], cuts, last = p-last, append(cuts, quantile(p)), p
	}
	lawtest.Frequencies(t, law, 10000, func() (cell int) {
		for x := draw(); x > cuts[cell]; {
			cell++
		}
		return cell
	})
}

func TestSibuya(t *testing.T) {
	for _, alpha := range []float64{0.05, 0.5, 0.95} {
		s := ep.Sibuya{Alpha: alpha, Src: random.Stream(1, 0)}
		prob, below, moment, curvature, information := alpha, 0.0, 0.0, 1/(alpha*alpha), 0.0
		law := map[float64]float64{}
		for j := 1.0; j <= 20000; j++ {
			below += prob
			if j <= 30 {
				checkRelative(t, "Prob", s.Prob(j), prob, 1e-12)
				checkRelative(t, "CDF", s.CDF(j+0.5), below, 1e-12)
				checkRelative(t, "Quantile", s.Quantile(below-1e-9), j, 0)
				checkRelative(t, "Quantile", s.Quantile(below+1e-9), j+1, 0)
				law[j], law[31] = prob, 1-below
			}
			moment += prob * math.Exp(special.LogRising(j, -0.9))
			information += prob * curvature
			prob *= (j - alpha) / (j + 1)
			curvature += 1 / ((j - alpha) * (j - alpha))
		}
		checkRelative(t, "RisingMoment", s.RisingMoment(-0.9), moment, 1e-5)
		checkRelative(t, "Information", ep.SibuyaInformation(alpha), information+(1-below)*curvature, 1e-6)
		checkRelative(t, "far Survival", s.Survival(1e15)/s.Survival(1e17), math.Pow(100, alpha), 1e-12)
		checkRelative(t, "Mean", s.Mean(), math.Inf(1), 0)
		checkRelative(t, "Variance", s.Variance(), math.Inf(1), 0)
		if median := s.Median(); s.CDF(median) < 0.5 || s.CDF(median-1) >= 0.5 {
			t.Errorf("α = %g: the median is not %g", alpha, median)
		}
		checkRelative(t, "Prob(1.5)", s.Prob(1.5), 0, 0)
		lawtest.Frequencies(t, law, 20000, func() float64 { return min(s.Rand(), 31) })
	}
}

// At α = 1/2, M²/4 is gamma with shape θ + 1/2; at θ = 0, M is half-normal with variance parameter 2.
func TestMittagLefflerAtOneHalf(t *testing.T) {
	m, normal := ep.MittagLeffler{Alpha: 0.5}, distuv.Normal{Sigma: math.Sqrt2}
	for _, x := range []float64{0, 1e-8, 0.01, 0.5, 1, 2, 5, 10, 30} {
		checkRelative(t, fmt.Sprint("density at ", x), m.Prob(x), 2*normal.Prob(x), 1e-10)
		checkRelative(t, fmt.Sprint("CDF at ", x), m.CDF(x), math.Erf(x/2), 1e-10)
		checkRelative(t, fmt.Sprint("survival at ", x), m.Survival(x), math.Erfc(x/2), 1e-10)
	}
	for _, theta := range []float64{-0.45, 3, 20000} {
		m, gamma := ep.MittagLeffler{Alpha: 0.5, Theta: theta}, distuv.Gamma{Alpha: theta + 0.5, Beta: 1}
		for _, p := range []float64{1e-6, 0.1, 0.5, 0.9, 1 - 1e-6} {
			x := m.Quantile(p)
			checkRelative(t, fmt.Sprint("gamma CDF at the quantile, θ = ", theta), gamma.CDF(x*x/4), p, 1e-8)
			checkRelative(t, fmt.Sprint("density, θ = ", theta), m.Prob(x), gamma.Prob(x*x/4)*x/2, 1e-8)
		}
	}
}

// The values are the power series of g_α, summed by mpmath in 120 digits.
func TestMittagLefflerAgainstItsSeries(t *testing.T) {
	for _, c := range []struct{ alpha, theta, x, density, cdf float64 }{
		{0.8, 0, 1.3, 0.7464622071003, 0.6431222076887},
		{0.8, 0, 2.4, 0.003505799857515, 0.9997585611736},
		{0.2, 3, 20, 0.005881764510774, 0.9921041767437},
		{0.3, -0.25, 0.01, 7.82606519027, 0.4719300798626},
		{0.95, 1, 0.9, 0.7599552870224, 0.1274981483534},
		{0.1, 0, 1e-6, 0.9357778619762, 9.357782914445e-7},
		{0.6, 10, 2, 0.0006424219671199, 8.228612899378e-5},
	} {
		m := ep.MittagLeffler{Alpha: c.alpha, Theta: c.theta}
		checkRelative(t, fmt.Sprint("density ", c), m.Prob(c.x), c.density, 1e-9)
		checkRelative(t, fmt.Sprint("CDF ", c), m.CDF(c.x), c.cdf, 1e-9)
	}
}

var limitUrns = []ep.Params{{Alpha: 0.8}, {Alpha: 0.3, Theta: -0.2}, {Alpha: 0.05, Theta: 0.1}, {Alpha: 0.97, Theta: 2.7}, {Alpha: 0.2, Theta: 12}}

func TestMittagLefflerMoments(t *testing.T) {
	for _, p := range limitUrns {
		m := ep.MittagLeffler{Alpha: p.Alpha, Theta: p.Theta, Src: random.Stream(2, 0)}
		draws := make([]float64, 20000)
		for i := range draws {
			draws[i] = m.Rand()
		}
		lawtest.Mean(t, "mean of the draws", draws, m.Mean())
		cuts := []float64{math.Log(m.Quantile(1e-12)), math.Log(m.Median()), math.Log(m.Quantile(1 - 1e-15))}
		for _, r := range []float64{0, 0.5, 1, 2, 3} {
			c := p.Theta / p.Alpha
			want := math.Gamma(1+p.Theta) * math.Gamma(1+c+r) / (math.Gamma(1+c) * math.Gamma(1+p.Theta+r*p.Alpha))
			checkRelative(t, fmt.Sprint("Moment ", p, r), m.Moment(r), want, 1e-12)
			integral := special.Integrate(func(y float64) float64 { return math.Exp((r+1)*y + m.LogProb(math.Exp(y))) }, cuts...)
			checkRelative(t, fmt.Sprint("integrated moment ", p, r), integral, want, 1e-9)
		}
		checkRelative(t, "Variance", m.Variance(), m.Moment(2)-m.Mean()*m.Mean(), 1e-10)
		checkRelative(t, "StdDev", m.StdDev()*m.StdDev(), m.Variance(), 1e-12)
		checkRelative(t, "lim E K/n^α", p.ExpectedVertices(1<<53)+p.Theta/p.Alpha, m.Mean()*math.Pow(1<<53, p.Alpha), 1e-9)
		checkSampler(t, m.Quantile, m.Rand)
	}
}

// The values are mpmath's.
func TestDiversityLink(t *testing.T) {
	for _, c := range []struct{ alpha, z, value, slope float64 }{
		{0.3, -0.9, -10.082419124092, 101.19461674637},
		{0.8, 0, -0.11544313298031, 0.59217626406536},
		{0.5, 200, 2.9957343568509, 0.0024999791673958},
	} {
		f := ep.DiversityLink{Alpha: c.alpha}
		checkRelative(t, "At", f.At(c.z), c.value, 1e-12)
		checkRelative(t, "Derivative", f.Derivative(c.z), c.slope, 1e-12)
		checkRelative(t, "1 + Inverse", 1+f.Inverse(c.value), 1+c.z, 1e-11)
		if f.Derivative(c.z+0.01) >= c.slope {
			t.Errorf("f is not concave at %v", c)
		}
	}
}

func TestLimitsOfTheEstimators(t *testing.T) {
	for _, p := range limitUrns[:3] {
		theta := ep.ThetaLimit{Alpha: p.Alpha, Theta: p.Theta, Src: random.Stream(3, 0)}
		checkSampler(t, theta.Quantile, theta.Rand)
		checkRelative(t, "θ's density between deciles", special.Integrate(theta.Prob, theta.Quantile(0.1), theta.Quantile(0.9)), 0.8, 1e-8)
		checkRelative(t, "θ's CDF", theta.CDF(theta.Quantile(0.3)), 0.3, 1e-8)
	}
	large := ep.ThetaLimit{Alpha: 0.5, Theta: 1e4}
	checkRelative(t, "spread at large θ", large.Quantile(0.9)-large.Quantile(0.1), large.Normal().Quantile(0.9)-large.Normal().Quantile(0.1), 1e-3)

	// At α = 1/2 the density at 0 is E √M / √(2π), and the draws check the rest.
	alpha := ep.AlphaLimit{Alpha: 0.5, Theta: 1, Src: random.Stream(4, 0)}
	checkRelative(t, "α's density at 0", alpha.Prob(0), ep.MittagLeffler(alpha).Moment(0.5)/math.Sqrt(2*math.Pi), 1e-8)
	checkRelative(t, "α's variance", alpha.Variance(), 1/math.Sqrt(math.Pi), 1e-12)
	checkSampler(t, alpha.Quantile, alpha.Rand)
}

func TestLimitLawsGiveNaNOutOfRange(t *testing.T) {
	for _, p := range []ep.Params{{}, {Alpha: 1}, {Alpha: -1, Theta: 5}, {Alpha: math.NaN()}} {
		m := ep.MittagLeffler{Alpha: p.Alpha, Theta: p.Theta, Src: random.Stream(0, 0)}
		s, theta, alpha, f := ep.Sibuya{Alpha: p.Alpha, Src: m.Src}, ep.ThetaLimit(m), ep.AlphaLimit(m), ep.DiversityLink{Alpha: p.Alpha}
		for i, x := range []float64{
			m.Prob(1), m.CDF(1), m.Quantile(0.5), m.Mean(), m.Variance(), m.Rand(),
			s.Prob(1), s.Prob(0), s.CDF(1), s.Quantile(0.5), s.Mean(), s.Rand(), f.At(1), f.Derivative(1), f.Inverse(1),
			theta.Prob(1), theta.CDF(1), theta.Quantile(0.5), theta.Rand(), alpha.Prob(1), alpha.CDF(1), alpha.Quantile(0.5), alpha.Rand(),
			ep.MittagLeffler{Alpha: 0.5}.Rand(), ep.Sibuya{Alpha: 0.5}.Quantile(2),
		} {
			if !math.IsNaN(x) {
				t.Errorf("%v: value %d is %g, want NaN", p, i, x)
			}
		}
	}
}

// The information is the score's covariance, here over every partition of 7 endpoints.
func TestFisherInformation(t *testing.T) {
	const n, h = 7, 1e-5
	for _, p := range []ep.Params{{Alpha: 0.5, Theta: 1}, {Alpha: 0.9, Theta: -0.8}, {Theta: 3}} {
		at := func(dAlpha, dTheta float64) map[string]float64 {
			return lawtest.Partitions(p.Alpha+dAlpha, p.Theta+dTheta, n)
		}
		moreAlpha, lessAlpha, moreTheta, lessTheta := at(h, 0), at(-h, 0), at(0, h), at(0, -h)
		var want ep.Information
		for key, prob := range at(0, 0) {
			a, b := (moreAlpha[key]-lessAlpha[key])/(2*h), (moreTheta[key]-lessTheta[key])/(2*h)
			want.AlphaAlpha, want.AlphaTheta, want.ThetaTheta = want.AlphaAlpha+a*a/prob, want.AlphaTheta+a*b/prob, want.ThetaTheta+b*b/prob
		}
		got, err := ep.FisherInformation(t.Context(), p, n)
		if err != nil {
			t.Fatal(err)
		}
		checkRelative(t, "αα", got.AlphaAlpha, want.AlphaAlpha, 1e-6)
		checkRelative(t, "αθ", got.AlphaTheta, want.AlphaTheta, 1e-6)
		checkRelative(t, "θθ", got.ThetaTheta, want.ThetaTheta, 1e-6)
	}

	p := ep.Params{Alpha: 0.5, Theta: 0.5}
	exact, _ := ep.FisherInformation(t.Context(), p, 20000)
	leading, _ := ep.LeadingInformation(p, 20000)
	// The leading terms leave out constants, which cancel from their growth.
	exactBefore, _ := ep.FisherInformation(t.Context(), p, 10000)
	leadingBefore, _ := ep.LeadingInformation(p, 10000)
	checkRelative(t, "growth of αα", leading.AlphaAlpha-leadingBefore.AlphaAlpha, exact.AlphaAlpha-exactBefore.AlphaAlpha, 0.02)
	checkRelative(t, "growth of αθ", leading.AlphaTheta-leadingBefore.AlphaTheta, exact.AlphaTheta-exactBefore.AlphaTheta, 0.02)
	checkRelative(t, "leading θθ", leading.ThetaTheta, exact.ThetaTheta, 0.02)

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := ep.FisherInformation(cancelled, p, 1e9); err == nil {
		t.Error("a cancelled context gave no error")
	}
}

// With two vertices in three endpoints, E K = 1 + θ/(θ+1) + θ/(θ+2) = 2 gives θ = √2.
func TestFitEwens(t *testing.T) {
	s, _ := degree.FromDegrees([]int64{1, 2})
	e, err := ep.FitEwens(s, 0)
	if err != nil {
		t.Fatal(err)
	}
	checkRelative(t, "MLE", e.MLE, math.Sqrt2, 1e-10)
	checkRelative(t, "Naive", e.Naive, 2/math.Log(3), 1e-15)
	checkRelative(t, "upper limit", e.MLECI.Upper, math.Sqrt2+1.959964*math.Sqrt(math.Sqrt2/math.Log(3)), 1e-7)
	checkRelative(t, "lower limit", e.MLECI.Lower, 0, 0)
	checkRelative(t, "Diversity", ep.Diversity(s, 0.5), 2/math.Sqrt(3), 1e-15)
}

func TestAlphaLimitQuantileBeyondAFloatIsInfinite(t *testing.T) {
	if x := (ep.AlphaLimit{Alpha: 0.7, Theta: -0.6999}).Quantile(0.99); !math.IsInf(x, 1) { // log M is about −7000
		t.Errorf("the quantile is %g", x)
	}
}

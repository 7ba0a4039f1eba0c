package ep

import (
	"fmt"
	"math"
	"sync"

	"github.com/netep/netep/internal/solve"
	"github.com/netep/netep/internal/special"
)

// ExpectedVertices returns E K_n, the mean number of vertices after n endpoints:
//
//	1 + (θ + α)/α · [(θ + 1 + α)_{n−1} / (θ + 1)_{n−1} − 1]
//
// or its limit, θ[ψ(θ + n) − ψ(θ)], at α = 0. p must be valid.
func (p Params) ExpectedVertices(n int64) float64 {
	if n <= 0 {
		return 0
	}
	if math.Abs(p.Alpha) < 1e-100 {
		return 1 + p.Theta*special.DigammaDiff(p.Theta+1, float64(n-1))
	}
	return 1 + (p.Theta+p.Alpha)*math.Expm1(special.LogRisingRatio(p.Theta+1, p.Alpha, float64(n-1)))/p.Alpha
}

// ThetaFor returns the θ at which an urn with this α has, on average, that many vertices after n
// endpoints. For α < 0 the population −θ/α need not come out whole.
func ThetaFor(alpha float64, n int64, vertices float64) (float64, error) {
	if err := (Params{alpha, 1 + math.Abs(alpha)}).Validate(); err != nil {
		return 0, err
	}
	if !(vertices > 1 && vertices < float64(n)) {
		return 0, fmt.Errorf("%g vertices on %d endpoints: the mean number of vertices must be above 1 and below the number of endpoints", vertices, n)
	}
	at := func(x float64) Params {
		return Params{alpha, max(math.Exp(x)-alpha, math.Nextafter(-alpha, math.Inf(1)))}
	}
	x, _ := solve.Falling(func(x float64) float64 { return math.Log(vertices / at(x).ExpectedVertices(n)) },
		math.Log(vertices), 1, 2*logTiny, logHuge, logTolerance)
	return at(x).Theta, nil
}

// ExpectedCount returns E S_{n,j}, the mean number of vertices of degree j after n endpoints:
//
//	C(n, j) (1 − α)_{j−1} (θ + α)_{n−j} / (θ + 1)_{n−1}
//
// p must be valid.
func (p Params) ExpectedCount(n, j int64) float64 { return p.ExpectedCountIn(n, j, j) }

// ExpectedCountIn returns the mean number of vertices whose degree is from lo to hi, both included.
// Long ranges are summed by quadrature, to about six digits.
func (p Params) ExpectedCountIn(n, lo, hi int64) float64 {
	if n <= 0 {
		return 0
	}
	return newExpectedSpectrum(p, n).sum(lo, hi)
}

// Degrees this near to 1 or to n, and ranges this short, are summed term by term.
const (
	exactDegrees = 2048
	shortRange   = 64
)

// The rules for one panel. Most gaps between observed degrees are narrow.
var (
	widePanel   = sync.OnceValue(func() special.Rule { return special.Legendre(0, 1, 1, 8) })
	narrowPanel = sync.OnceValue(func() special.Rule { return special.Legendre(0, 1, 1, 2) })
)

// An expectedSpectrum sums E S_{n,j} over ranges of j. It is quickest on ranges in rising order.
type expectedSpectrum struct {
	Params
	n        int64
	lo, hi   int64   // degrees outside this range have no weight to speak of
	logScale float64 // the part of log E S_{n,j} that is free of j
	width    float64 // of a quadrature panel, in log[j/(n − j)]

	next   int64 // the degree after the last one summed term by term
	atNext float64
}

func newExpectedSpectrum(p Params, n int64) *expectedSpectrum {
	e := &expectedSpectrum{Params: p, n: n, lo: 1, hi: n, width: 0.4}
	if p.Theta+p.Alpha == 0 { // a population of one
		e.lo, e.next, e.atNext = n, n, 1
		return e
	}
	logGamma, _ := math.Lgamma(1 - p.Alpha)
	e.logScale = math.Log(float64(n)) - logGamma - special.LogRisingRatio(p.Theta+p.Alpha, 1-p.Alpha, float64(n-1))
	if p.Alpha < 0 {
		// Degrees are roughly gamma distributed, with this mean and coefficient of variation.
		mean := float64(n) / p.Population()
		spread := math.Sqrt(1/mean - 1/p.Alpha)
		e.width = min(e.width, spread)
		if spread < 0.05 {
			e.lo, e.hi = max(1, int64(mean*(1-20*spread))), min(n, int64(mean*(1+30*spread))+1)
		}
	}
	return e
}

// at returns E S_{n,j} for a real j.
func (e *expectedSpectrum) at(j float64) float64 {
	rest := float64(e.n) - j
	return math.Exp(e.logScale+special.LogRising(j, -e.Alpha)+
		special.LogRisingRatio(rest+(e.Theta+e.Alpha), 1-(e.Theta+e.Alpha), j-1)) / j
}

// step returns E S_{n,j+1} / E S_{n,j}.
func (e *expectedSpectrum) step(j float64) float64 {
	rest := float64(e.n) - j
	return rest * (j - e.Alpha) / ((j + 1) * (rest - 1 + (e.Theta + e.Alpha)))
}

func (e *expectedSpectrum) sum(lo, hi int64) float64 {
	lo, hi = max(lo, e.lo), min(hi, e.hi)
	from, to := max(lo, exactDegrees), min(hi, e.n-exactDegrees)
	if to-from < shortRange {
		return e.terms(lo, hi)
	}
	return e.terms(lo, from-1) + e.integral(float64(from)-0.5, float64(to)+0.5) + e.terms(to+1, hi)
}

// terms adds the terms one by one, each from the one before.
func (e *expectedSpectrum) terms(lo, hi int64) float64 {
	sum := 0.0
	for j := lo; j <= hi; j++ {
		if j != e.next || e.atNext < 1e-290 {
			e.atNext = e.at(float64(j))
		}
		sum += e.atNext
		e.next, e.atNext = j+1, e.atNext*e.step(float64(j))
	}
	return sum
}

// integral integrates over j in log[j/(n − j)], on which scale the terms are smooth at both ends.
func (e *expectedSpectrum) integral(lo, hi float64) float64 {
	n := float64(e.n)
	odds := lo / (n - lo)
	length := math.Log1p((hi - lo) / lo * (n / (n - hi)))
	panels := math.Ceil(length / e.width)
	rule := widePanel()
	if length < e.width/20 {
		rule = narrowPanel()
	}
	sum := 0.0
	for i := range int(panels) {
		for _, node := range rule {
			ratio := odds * math.Exp(length*(float64(i)+node.X)/panels)
			j := n * (ratio / (1 + ratio))
			// A sum is the integral of its terms less 1/24 of their second difference (Euler–Maclaurin).
			correction := max(1-(e.step(j)+1/e.step(j-1)-2)/24, 0)
			sum += node.Weight * e.at(j) * correction * j / (1 + ratio)
		}
	}
	return sum * length / panels
}

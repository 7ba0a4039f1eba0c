package random

import (
	"math"
	"math/rand/v2"

	"github.com/netep/netep/internal/special"
)

// searchBelow is the mean under which a count is found by adding up probabilities from 0.
const searchBelow = 16

// Binomial draws the number of successes in n ≤ 2⁵³ trials of probability p, in O(1) time.
func Binomial(r *rand.Rand, n int64, p float64) int64 {
	switch {
	case n == 0 || p <= 0:
		return 0
	case p > 0.5:
		return n - Binomial(r, n, 1-p)
	case float64(n)*p < searchBelow:
		return binomialBySearch(r, float64(n), p)
	}
	return binomialByRejection(r, float64(n), p)
}

func binomialBySearch(r *rand.Rand, n, p float64) int64 {
	for {
		u := r.Float64()
		if u < 1-n*p { // a lower bound on P(0)
			return 0
		}
		mass, odds := math.Exp(n*math.Log1p(-p)), p/(1-p)
		for k := 0.0; mass > 0; k++ {
			if u -= mass; u < 0 {
				return int64(k)
			}
			mass *= odds * (n - k) / (k + 1)
		}
	}
}

// binomialByRejection is Hörmann's (1993) transformed rejection with squeeze, for p ≤ ½ and np ≥ 10.
// It works in offsets from the mode, which keep their precision at any n.
func binomialByRejection(r *rand.Rand, n, p float64) int64 {
	sd := math.Sqrt(n * p * (1 - p))
	b := 1.15 + 2.53*sd
	a := -0.0873 + 0.0248*b + 0.01*p
	mode := math.Floor((n + 1) * p)
	centre := math.FMA(n, p, -mode) + 0.5
	for {
		u, v := r.Float64()-0.5, r.Float64()
		margin := 0.5 - math.Abs(u)
		offset := math.Floor((2*a/margin+b)*u + centre)
		if offset < -mode || offset > n-mode {
			continue
		}
		if margin >= 0.07 && v <= 0.92-4.2/b {
			return int64(mode + offset)
		}
		v *= (2.83 + 5.1/b) * sd / (a/(margin*margin) + b)
		if math.Log(v) <= offset*math.Log(p/(1-p))-logFactorialRatio(mode, offset)-logFactorialRatio(n-mode, -offset) {
			return int64(mode + offset)
		}
	}
}

// Poisson draws from the Poisson law with a mean from 0 to 2⁵², in O(1) time.
func Poisson(r *rand.Rand, mean float64) int64 {
	if mean >= searchBelow {
		mode, logMean := math.Floor(mean), math.Log(mean)
		return ratioOfUniforms(r, mean, mean, mode, math.Inf(1), func(offset float64) float64 {
			return offset*logMean - logFactorialRatio(mode, offset)
		})
	}
	var k int64
	for arrival := r.ExpFloat64(); arrival < mean; arrival += r.ExpFloat64() {
		k++
	}
	return k
}

// Hypergeometric draws the number of marked items in a sample taken without replacement from
// total ≤ 2⁵³ items, in O(1) time.
func Hypergeometric(r *rand.Rand, total, marked, sample int64) int64 {
	switch {
	case marked > total/2:
		return sample - Hypergeometric(r, total, total-marked, sample)
	case sample > total/2:
		return marked - Hypergeometric(r, total, marked, total-sample)
	}
	few, many := min(marked, sample), max(marked, sample) // the law is symmetric in the two
	if few <= 32 {
		var k int64
		for i := range few {
			if r.Int64N(total-i) < many-k {
				k++
			}
		}
		return k
	}
	n, a, b := float64(total), float64(few), float64(many)
	mean := a * b / n
	mode := math.Floor((a + 1) * (b + 1) / (n + 2))
	return ratioOfUniforms(r, mean, mean*(1-b/n)*(n-a)/(n-1), mode, a, func(offset float64) float64 {
		return -logFactorialRatio(mode, offset) - logFactorialRatio(a-mode, -offset) -
			logFactorialRatio(b-mode, -offset) - logFactorialRatio(n-a-b+mode, offset)
	})
}

// ratioOfUniforms is Stadlober's (1990) sampler for the Poisson and hypergeometric laws on
// 0, …, largest. logRatio gives log P(mode + offset) − log P(mode).
func ratioOfUniforms(r *rand.Rand, mean, variance, mode, largest float64, logRatio func(offset float64) float64) int64 {
	width := math.Sqrt(8/math.E*(variance+0.5)) + 3 - math.Sqrt(12/math.E)
	for {
		u := 1 - r.Float64()
		offset := math.Floor(mean - mode + 0.5 + width*(r.Float64()-0.5)/u)
		if offset >= -mode && offset <= largest-mode && 2*math.Log(u) <= logRatio(offset) {
			return int64(mode + offset)
		}
	}
}

// logFactorialRatio returns log[(k + offset)! / k!].
func logFactorialRatio(k, offset float64) float64 {
	if offset < 0 {
		return -special.LogRising(k+offset+1, -offset)
	}
	return special.LogRising(k+1, offset)
}

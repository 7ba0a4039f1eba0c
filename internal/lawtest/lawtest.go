// Package lawtest checks samplers against exact probabilities. It is for tests, and shares no
// formula with the code that it checks.
package lawtest

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

// level is the chance that a check fails a right sampler.
const level = 1e-5

// Frequencies fails the test unless the outcomes of draw follow the law. Each cell, however rare,
// must pass an exact binomial test, and all of them together a χ² test.
func Frequencies[T comparable](t *testing.T, law map[T]float64, draws int, draw func() T) {
	t.Helper()
	counts := make(map[T]float64)
	for range draws {
		outcome := draw()
		if law[outcome] == 0 {
			t.Fatalf("drew %v, which has probability 0", outcome)
		}
		counts[outcome]++
	}
	var total, chi2, cells float64
	for outcome, p := range law {
		total += p
		count, exact := counts[outcome], distuv.Binomial{N: float64(draws), P: min(p, 1)}
		if tail := min(exact.CDF(count), 1-exact.CDF(count-1)); tail < level/float64(2*len(law)) {
			t.Errorf("drew %v %g times, expected %.4g", outcome, count, exact.Mean())
		}
		if exact.Mean() >= 10 {
			chi2 += (count - exact.Mean()) * (count - exact.Mean()) / exact.Mean()
			cells++
		}
	}
	if math.Abs(total-1) > 1e-6 {
		t.Fatalf("the law sums to %g", total)
	}
	if p := (distuv.ChiSquared{K: cells}).Survival(chi2); p < level {
		t.Errorf("χ² = %.1f over %g cells, p = %.2g", chi2, cells, p)
	}
}

// Mean fails the test unless the mean of the values is within 4.5 standard errors of want. Values
// that are rare counts are given at least the variance of a Poisson count.
func Mean(t *testing.T, name string, values []float64, want float64) {
	t.Helper()
	var sum, squares float64
	for _, v := range values {
		sum += v - want
		squares += (v - want) * (v - want)
	}
	n := float64(len(values))
	variance := max((squares-sum*sum/n)/(n-1), min(want, 1))
	if z := sum / math.Sqrt(n*variance); !(math.Abs(z) < 4.5) {
		t.Errorf("%s: mean %.8g, want %.8g (z = %.1f)", name, want+sum/n, want, z)
	}
}

// Partitions returns the Ewens–Pitman probability of every partition of n ≤ 10 endpoints, keyed as
// by [Partition]: Π_{i<K} (θ + iα) Π_v (1 − α)_{d_v − 1} / (θ + 1)_{n−1}.
func Partitions(alpha, theta float64, n int) map[string]float64 {
	law := make(map[string]float64)
	var extend func(sequence, degrees []int)
	extend = func(sequence, degrees []int) {
		if len(sequence) == n {
			law[Partition(sequence)] = probability(alpha, theta, n, degrees)
			return
		}
		for v := range len(degrees) + 1 {
			grown := slices.Clone(degrees)
			if v == len(degrees) {
				grown = append(grown, 0)
			}
			grown[v]++
			extend(append(sequence, v), grown)
		}
	}
	extend(nil, nil)
	return law
}

func probability(alpha, theta float64, n int, degrees []int) float64 {
	p := 1.0
	for i, d := range degrees {
		if i > 0 {
			p *= max(theta+float64(float64(i)*alpha), 0)
		}
		for j := 1; j < d; j++ {
			p *= float64(j) - alpha
		}
	}
	for i := 1; i < n; i++ {
		p /= theta + float64(i)
	}
	return p
}

// Partition spells a sequence of vertices, numbered from 0 in order of first appearance.
func Partition[V int | int64](sequence []V) string {
	digits := make([]byte, len(sequence))
	for i, v := range sequence {
		digits[i] = '0' + byte(v)
	}
	return string(digits)
}

// Shapes adds up a law of partitions by their sorted degrees, keyed as by [Shape].
func Shapes(partitions map[string]float64) map[string]float64 {
	law := make(map[string]float64)
	for partition, p := range partitions {
		degrees := make([]int64, slices.Max([]byte(partition))-'0'+1)
		for _, digit := range partition {
			degrees[digit-'0']++
		}
		law[Shape(degrees)] += p
	}
	return law
}

// Shape spells a set of degrees, whatever their order.
func Shape(degrees []int64) string {
	return fmt.Sprint(slices.Sorted(slices.Values(degrees)))
}

// Urns are (α, θ) in all three ranges and at their edges.
var Urns = [][2]float64{
	{0.5, 1}, {0.3, -0.29}, {0.99, 0}, {0.99, -0.98}, {0.5, 1e6}, {0.2, 12},
	{0, 2}, {0, 0.01}, {-1, 3}, {-0.01, 0.04}, {-0.3, 0.3}, {-20, 200},
}

package layout

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"github.com/netep/netep/internal/special"
)

// Among few labels, small numbers overlap by chance: ids with weights, layers and steps. So the readings
// "source target attribute" and "attribute source target" are weighed by how likely each makes the rows.
// The shares below are rough beliefs about files, not measurements. All odds are natural logarithms.

// A reading says which two of three columns hold the endpoints.
type reading int8

const (
	either reading = iota
	firstTwo
	lastTwo
)

// weigh chooses among three columns, of which the last two hold whole numbers, and notes a fairly close call.
func (t *Table) weigh(first, second, third *profile, numbersRows bool) reading {
	edges := oddsOfEdges(second, third)
	odds := priorOfFirstTwo(first, third) + oddsOfEdges(first, second) - edges
	leading, following := first.overlap(second), second.overlap(third)
	// The odds take a column that counts, or a clock that ticks between contacts, for one of sources too readily.
	ticks := first.isRising() && leading < someOverlap && following >= someOverlap
	switch {
	case odds < -math.Log(20), numbersRows && edges > math.Log(20):
		return lastTwo
	case ticks && second.shares(third) && !third.isRising() && len(second.labels) >= manyLabels && !listsNeighbours(first, second):
		return lastTwo
	case odds < math.Log(3), numbersRows, ticks && (leading == 0 || second.shares(third)),
		odds < math.Log(100) && first.isRising() && len(t.Rows) > 5 && edges > 0,
		odds < math.Log(1000) && first.numbers == nil && following >= someOverlap:
		return either
	case odds < math.Log(1000):
		t.Notes = append(t.Notes, fmt.Sprintf("If column %v is a row number, a time or a layer, give --columns %d,%d.", first.Column, second.Number, third.Number))
	}
	return firstTwo
}

// priorOfFirstTwo returns the odds, from the outer columns' order alone, that the endpoints are in the first two
// columns and not in the last two.
func priorOfFirstTwo(first, third *profile) float64 {
	prior := 50.0
	if first.isRising() { // as row numbers and times do, and the sources of a sorted list
		prior = 8
	}
	if third.isRising() { // as times do, and targets seldom
		prior *= 3
	}
	return math.Log(prior)
}

// oddsOfEdges returns how much likelier two columns are as the ends of edges than as unrelated values.
func oddsOfEdges(a, b *profile) float64 {
	const bipartite, mixedKinds, oriented, loopless, simple = 0.1, 0.02, 0.4, 0.9, 0.6 // shares of networks
	rows := float64(len(a.values))
	if len(a.values) != len(b.values) {
		return math.Log(mixedKinds)
	}
	inA, inB, pairs := tallied(a.values), tallied(b.values), map[[2]string]bool{}
	for i := range a.values {
		pairs[[2]string{a.values[i], b.values[i]}] = true
	}
	// Unrelated columns would repeat a pair, or make a loop, a Poisson number of times.
	odds := favour(len(pairs) == len(a.values), simple, matches(inA, inA, rows)*matches(inB, inB, rows)/max(2*rows*(rows-1), 1))
	if a.numbers == nil || b.numbers == nil {
		return odds + math.Log(mixedKinds)
	}
	below, above := 0, 0
	for i, x := range a.numbers {
		if x < b.numbers[i] {
			below++
		} else if x > b.numbers[i] {
			above++
		}
	}
	oneUrn := logLikelihood(slices.Concat(a.numbers, b.numbers)) - logLikelihood(a.numbers) - logLikelihood(b.numbers) +
		favour(below+above == len(a.values), loopless, matches(inA, inB, 0)/rows) +
		favour(below == 0 || above == 0, oriented, float64(below+above-1)*math.Ln2)
	return odds + floats.LogSumExp([]float64{math.Log(bipartite), math.Log(1-bipartite) + oneUrn})
}

// favour returns the odds that a trait gives, which a share of networks have by design, and anything
// has by a chance of exp(-surprise).
func favour(present bool, share, surprise float64) float64 {
	if !present {
		return math.Log(1 - share)
	}
	return floats.LogSumExp([]float64{math.Log(1 - share), math.Log(share) + surprise})
}

func tallied[T comparable](values []T) map[T]int {
	counts := map[T]int{}
	for _, value := range values {
		counts[value]++
	}
	return counts
}

// matches counts the ordered pairs of equal values, less those of a row with itself.
func matches(a, b map[string]int, own float64) float64 {
	sum := 0
	for label, count := range a {
		sum += count * b[label]
	}
	return float64(sum) - own
}

// logLikelihood is that of whole numbers drawn from a Pólya urn over their range, with the range's ends
// paid for, and averaged over urns from the very uneven to the even.
func logLikelihood(numbers []float64) float64 {
	low, high := slices.Min(numbers), slices.Max(numbers)
	size := math.Log(max(-low, high) + 2)
	cost := size
	if low != 0 && low != 1 {
		cost += size
	}
	var counts []int
	for _, count := range tallied(numbers) {
		counts = append(counts, count)
	}
	slices.Sort(counts) // so that the sums do not depend on a map's order
	var urns []float64
	for theta := 1.0; theta < 2000; theta *= 4 {
		sum := -special.LogRising(theta, float64(len(numbers)))
		for _, count := range counts {
			sum += special.LogRising(theta/(high-low+1), float64(count))
		}
		urns = append(urns, sum)
	}
	return floats.LogSumExp(urns) - math.Log(float64(len(urns))) - cost
}

// wholeNumbers returns the values as numbers, or nil unless all are whole.
func wholeNumbers(values []string) (numbers []float64) {
	for _, value := range values {
		plain, _ := WholeNumber(value)
		x, err := strconv.ParseFloat(plain, 64)
		if err != nil {
			return nil
		}
		numbers = append(numbers, x)
	}
	return numbers
}

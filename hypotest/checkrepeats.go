package hypotest

import (
	"errors"
	"math"

	"github.com/netep/netep/degree"
)

// ErrNoPairs reports a summary without a sample of pairs, such as that of a bare spectrum or of a hypergraph.
var ErrNoPairs = errors.New("the input does not list its edges as pairs")

const (
	// Repeats count as removed if at least fewestRepeats are expected, and under a tenth of them appear.
	fewestRepeats = 20
	removedBelow  = 0.1
)

// A RepeatCheck is the result of [CheckRepeats].
type RepeatCheck struct {
	// Observed is the share of edges that repeat an earlier one, estimated from a sample. Expected is
	// the share if endpoints were paired at random, as the model has them.
	Observed, Expected float64
	// Ordered says that (u,v) and (v,u) were counted as different pairs.
	Ordered bool
	// Decided says that enough repeats were expected to tell whether they are missing.
	Decided bool
	// Removed says that they are missing: the network seems to list each pair once.
	Removed bool
}

// CheckRepeats looks for signs that repeated edges were removed from a network, as they are from
// many public files. The model counts every repeat, and their loss biases α. It needs the summary's
// Pairs, and fits no urn.
func CheckRepeats(summary degree.Summary) (RepeatCheck, error) {
	sample := summary.Pairs
	if sample == nil || summary.Edges == 0 {
		return RepeatCheck{}, ErrNoPairs
	}
	// A pair of vertices of degrees j and k has Poisson(rate·jk) edges, and each pair is met `times`
	// times in a sum over rows and columns.
	edges := float64(summary.Edges)
	rows, columns, rate, times, distinct := summary.All, summary.All, 1/(4*edges), 1.0, sample.Ordered
	switch {
	case summary.Bipartite:
		rows, columns, rate = summary.Source, summary.Target, 1/edges
	case summary.Undirected:
		rate, times, distinct = 1/(2*edges), 2, sample.Unordered
	}
	var repeats, repeatedPairs float64
	columnBins := binDegrees(columns)
	for _, row := range binDegrees(rows) {
		for _, column := range columnBins {
			pairs, mean := row.count*column.count/times, rate*row.degree*column.degree
			present := -math.Expm1(-mean)
			repeats += pairs * (mean - present)
			repeatedPairs += pairs * (present - mean*(1-present))
		}
	}
	// Most repeats may lie on a few pairs of hubs, which a sample can miss. It cannot miss all of many
	// repeated pairs, so the verdict expects only one repeat of each.
	surely := sample.Rate * repeatedPairs
	check := RepeatCheck{
		Observed: repeatedShare(sample, distinct, edges),
		Expected: repeats / edges,
		Ordered:  !summary.Undirected,
		Decided:  surely >= fewestRepeats,
	}
	check.Removed = check.Decided && float64(sample.Edges-distinct) < removedBelow*surely
	return check, nil
}

// repeatedShare estimates the share of edges that repeat an earlier one. The share within the sample
// is the more precise, unless the sample has missed or caught a few very heavy pairs. Scaling up its
// distinct pairs is immune to those, and is used where the two differ by more than its own error.
func repeatedShare(sample *degree.PairSample, distinct int64, edges float64) float64 {
	within := float64(sample.Edges-distinct) / float64(max(sample.Edges, 1))
	scaled := 1 - float64(distinct)/(sample.Rate*edges)
	if math.Abs(within-scaled) > 4*(1-scaled)/math.Sqrt(float64(distinct)) {
		return max(scaled, 0)
	}
	return within
}

// Sentence says what may still be concluded.
func (c RepeatCheck) Sentence() string {
	switch {
	case c.Removed:
		return "Each pair seems to be listed once. The model counts repeats, and their loss tends to lower α. " +
			"α describes the simple graph; for the interactions behind it, fit a file that keeps repeats or has weights."
	case !c.Decided:
		return "Too few repeats are expected to tell whether they were removed, or for that to move α much."
	}
	return "Repeated edges are present, as the model needs, so α is not biased by their removal."
}

// A degreeBin is a number of vertices, with their mean degree.
type degreeBin struct{ degree, count float64 }

// binDegrees merges degrees within 2% of each other, which makes sums over pairs of degrees short.
func binDegrees(s degree.Spectrum) []degreeBin {
	var bins []degreeBin
	limit := 0.0
	for _, c := range s.Classes() {
		j, count := float64(c.Degree), float64(c.Count)
		if j > limit {
			bins, limit = append(bins, degreeBin{}), 1.02*j
		}
		bin := &bins[len(bins)-1]
		bin.count += count
		bin.degree += (j - bin.degree) * count / bin.count
	}
	return bins
}

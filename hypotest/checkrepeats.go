package hypotest

import (
	"errors"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/special"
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
	// Ordered says that (u,v) and (v,u) were counted as different pairs, in a network where both can occur.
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
	// Vertices of degrees j and k have jk/slots edges between them on average, and each pair is met
	// `times` times in a sum over rows and columns.
	edges := float64(summary.Edges)
	rows, columns, slots, times, distinct := summary.All, summary.All, 4*edges, 1.0, sample.Ordered
	switch {
	case summary.Bipartite:
		rows, columns, slots = summary.Source, summary.Target, edges
	case summary.Undirected:
		slots, times, distinct = 2*edges, 2, sample.Unordered
	}
	var repeats, repeatedPairs float64
	columnBins := binDegrees(columns)
	for _, row := range binDegrees(rows) {
		for _, column := range columnBins {
			pairs := row.count * column.count / times
			mean, repeated := pairRepeats(row.degree, column.degree, slots)
			repeats, repeatedPairs = repeats+pairs*mean, repeatedPairs+pairs*repeated
		}
	}
	// Most repeats may lie on a few pairs of hubs, which a sample can miss. It cannot miss all of many
	// repeated pairs, so the verdict expects only one repeat of each.
	surely := sample.Rate * repeatedPairs
	check := RepeatCheck{
		Observed: repeatedShare(sample, distinct, edges),
		Expected: repeats / edges,
		Ordered:  !summary.Undirected && !summary.Bipartite,
		Decided:  surely >= fewestRepeats,
	}
	check.Removed = check.Decided && float64(sample.Edges-distinct) < removedBelow*surely
	return check, nil
}

// pairRepeats returns the mean number of edges after the first between vertices of degrees j and k,
// and the chance that there are any. The number of edges is hypergeometric, as when j and k of the
// slots are chosen at random: a Poisson number would let a vertex of degree 1 repeat an edge.
func pairRepeats(j, k, slots float64) (mean, repeated float64) {
	rest := slots - j - k + 1
	switch {
	case min(j, k) == 1:
		return 0, 0
	case rest <= 0:
		return j*k/slots - 1, 1
	}
	present := -math.Expm1(-special.LogRisingRatio(rest, j, k))
	return j*k/slots - present, present - (1-present)*j*k/rest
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

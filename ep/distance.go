package ep

import (
	"math"

	"github.com/netep/netep/degree"
)

// Distance returns the largest gap between the CDF of the observed degrees and that of the expected
// spectrum, E S_{n,j} / E K_n: the Kolmogorov distance. At 0.02, the share of vertices up to any
// degree is right to within 2 percentage points. p must be valid.
func Distance(s degree.Spectrum, p Params) float64 {
	distance := 0.0
	walkCDF(s, p, func(point CDFPoint) { distance = max(distance, point.gap()) })
	return distance
}

// A CDFPoint holds the shares of vertices whose degree is at most Degree.
type CDFPoint struct {
	Degree             int64
	Observed, Expected float64
}

func (c CDFPoint) gap() float64 { return math.Abs(c.Observed - c.Expected) }

// A DegreeBin counts the vertices whose degree is from Lo to Hi, both included.
type DegreeBin struct {
	Lo, Hi   int64
	Observed int64
	Expected float64
}

// A DegreeComparison sets a spectrum beside the one that an urn expects.
type DegreeComparison struct {
	// Distance is as in [Distance], and Worst is the point at which it is reached.
	Distance float64
	Worst    CDFPoint
	// CDF has a point at each degree that occurs and just below it, in rising order.
	CDF []CDFPoint
	// Bins are the degrees 1, 2–3, 4–7, and so on, up to the bin of the largest degree.
	Bins []DegreeBin
}

// CompareDegrees shows where a spectrum departs from the one that p expects. p must be valid.
func CompareDegrees(s degree.Spectrum, p Params) DegreeComparison {
	var c DegreeComparison
	walkCDF(s, p, func(point CDFPoint) {
		c.CDF = append(c.CDF, point)
		if len(c.CDF) == 1 || point.gap() > c.Distance {
			c.Distance, c.Worst = point.gap(), point
		}
	})
	classes := s.Classes()
	for lo := int64(1); len(classes) > 0; lo *= 2 {
		bin := DegreeBin{Lo: lo, Hi: 2*lo - 1, Expected: p.ExpectedCountIn(s.N(), lo, 2*lo-1)}
		for ; len(classes) > 0 && classes[0].Degree <= bin.Hi; classes = classes[1:] {
			bin.Observed += classes[0].Count
		}
		c.Bins = append(c.Bins, bin)
	}
	return c
}

// walkCDF visits the two ends of each flat stretch of the observed CDF, where alone the gap can
// be greatest.
func walkCDF(s degree.Spectrum, p Params, visit func(CDFPoint)) {
	if s.N() == 0 {
		return
	}
	spectrum, total := newExpectedSpectrum(p, s.N()), p.ExpectedVertices(s.N())
	var last, observed int64
	var expected float64
	advance := func(j, count int64) {
		expected += spectrum.sum(last+1, j)
		last, observed = j, observed+count
		visit(CDFPoint{j, float64(observed) / float64(s.Vertices()), min(expected/total, 1)})
	}
	for _, c := range s.Classes() {
		if c.Degree-1 > last {
			advance(c.Degree-1, 0)
		}
		advance(c.Degree, c.Count)
	}
}

package structural

import (
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/solve"
	"github.com/netep/netep/internal/special"
)

// A Group is a set of vertices with the law fitted to it: a share Zeros of them have expected
// degree 0, and the rest a gamma law of that Mean and Shape. In a zero-truncated fit the law is that
// of all such vertices, seen or not.
type Group struct {
	Name     string // the group's label, or its range of the ordering covariate
	Vertices int64
	Mean     float64
	Shape    float64 // +Inf where the expected degrees are all equal to Mean
	Zeros    float64
}

const (
	// minShape stands for the log-series limit, where zero-truncated likelihoods often peak.
	minShape = 1e-6
	// minScale is the least excess of variance over Poisson's, as a share of it, that is told from none.
	minScale = 1e-5
)

// fit returns the family's maximum-likelihood law for the degrees of one group.
func (f Family) fit(s degree.Spectrum, scope Scope) Group {
	vertices := vertexCount(s, scope)
	mean := float64(s.N()) / float64(vertices)
	switch {
	case f == Point:
		return Group{Vertices: vertices, Mean: scope.rate(mean), Shape: math.Inf(1)}
	case f == ZeroInflatedGamma && scope == AllVertices && s.Isolated() > 0 && s.Vertices() > 0:
		// The likelihood splits into that of the number of zeros and that of the other counts.
		// If the two maxima call for a negative share of zeros, the maximum has none.
		g := fitGamma(s, SeenVertices)
		if zeros := 1 - float64(s.Vertices())/float64(vertices)/g.seen(); zeros > 0 {
			g.Vertices, g.Zeros = vertices, zeros
			return g
		}
	}
	return fitGamma(s, scope)
}

// fitGamma fits a negative binomial law, with the scale profiled out. Counts that vary no more
// than Poisson's have their maximum at infinite shape, which is a point.
func fitGamma(s degree.Spectrum, scope Scope) Group {
	g := Point.fit(s, scope)
	if g.Mean == 0 {
		return g
	}
	vertices := float64(g.Vertices)
	mean := float64(s.N()) / vertices
	// lawFor returns the law of that shape whose counts have the observed mean.
	lawFor := func(shape float64) gammaLaw {
		if scope == AllVertices {
			return gammaLaw{shape, mean / shape}
		}
		logScale, _ := solve.Falling(func(logScale float64) float64 {
			l := gammaLaw{shape, math.Exp(logScale)}
			return math.Log(mean * l.seen() / (shape * l.scale))
		}, math.Log(g.Mean/(1+shape)), 1, -100, 100, 1e-15)
		return gammaLaw{shape, math.Exp(logScale)}
	}
	// score is the derivative of the profile log-likelihood in log shape.
	score := func(logShape float64) float64 {
		l := lawFor(math.Exp(logShape))
		sum := -vertices * math.Log1p(l.scale)
		if scope == SeenVertices {
			sum /= l.seen()
		}
		for _, c := range s.Classes() {
			sum += float64(c.Count) * special.DigammaDiff(l.shape, float64(c.Degree))
		}
		return sum * l.shape
	}
	lo, hi := math.Log(minShape), math.Log(max(g.Mean, 1)/minScale)
	if scope == AllVertices {
		lo -= math.Log(vertices) // one vertex alone may have edges
	}
	if logShape, _ := solve.Falling(score, 0, 1, lo, hi, 1e-10); logShape < hi {
		l := lawFor(math.Exp(logShape))
		g.Mean, g.Shape = l.shape*l.scale, l.shape
	}
	return g
}

func (g Group) isPoint() bool { return math.IsInf(g.Shape, 1) }

func (g Group) law() gammaLaw { return gammaLaw{g.Shape, g.Mean / g.Shape} }

// seen returns the chance that a vertex that is not a structural zero has an edge.
func (g Group) seen() float64 {
	if g.isPoint() {
		return -math.Expm1(-g.Mean)
	}
	return g.law().seen()
}

// posterior returns the mean expected degree of the group's vertices of degree j.
func (g Group) posterior(j int64) float64 {
	mean := g.Mean
	if !g.isPoint() {
		l := g.law().given(float64(j))
		mean = l.shape * l.scale
	}
	if j == 0 && g.Zeros > 0 {
		active := (1 - g.Zeros) * (1 - g.seen())
		mean *= active / (active + g.Zeros)
	}
	return mean
}

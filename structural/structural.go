// Package structural estimates the structural distribution of a network: the distribution G of
// its vertices' expected degrees, where each observed degree is a Poisson count.
//
// In a sparse network the histogram of degrees is not a consistent estimate of G, however many
// vertices there are. [FromSpectrum] removes the Poisson noise with the degrees alone, and
// [FromVertices] with the help of a covariate, as Radavičius proposed.
package structural

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
)

// ErrNoEdges reports data in which no vertex has an edge.
var ErrNoEdges = errors.New("no vertex has an edge, so there is no distribution to estimate")

// A Result is an estimate of the structural distribution, on the scale of expected degrees.
type Result struct {
	Distribution

	Method   Method
	Family   Family // empty unless the method is Grouped
	Scope    Scope
	Vertices int64        // the number within the scope
	Observed Distribution // their degrees

	// D1 = S₁/n and D2 = S₁/K are Khmaladze's ratios. Data have a large number of rare events,
	// in zone d1 or d2, if that ratio stays above 0 as they grow.
	D1, D2 float64

	// LogLikelihood is the NPMLE's, and no mixture's is higher by more than Gap.
	LogLikelihood, Gap float64
	Groups             []Group   // for Grouped
	Bandwidth          float64   // for Kernel
	Params             ep.Params // for EwensPitman

	Notes []string

	cells     []degree.Spectrum // the data: one spectrum, or one for each group or run of the ordering
	posterior func(cell int, degree int64) float64
	degrees   []int64
	cellOf    []int32
}

// FromSpectrum estimates the structural distribution from the degrees alone.
func FromSpectrum(ctx context.Context, s degree.Spectrum, opts Options) (Result, error) {
	if err := opts.Validate(false, false); err != nil {
		return Result{}, err
	}
	return estimate(ctx, s, Vertices{}, opts.withDefaults(false, s.Isolated() > 0))
}

// FromVertices estimates the structural distribution from each vertex's degree and covariate. The
// result refers to v.Degrees for its [Result.Posterior].
func FromVertices(ctx context.Context, v Vertices, opts Options) (Result, error) {
	if err := errors.Join(v.validate(), opts.Validate(v.Group != nil, v.Order != nil)); err != nil {
		return Result{}, err
	}
	s, err := degree.FromDegrees(v.Degrees)
	if err != nil {
		return Result{}, err
	}
	return estimate(ctx, s, v, opts.withDefaults(v.Group != nil || v.Order != nil, s.Isolated() > 0))
}

func estimate(ctx context.Context, s degree.Spectrum, v Vertices, opts Options) (Result, error) {
	if s.N() == 0 {
		return Result{}, ErrNoEdges
	}
	vertices := vertexCount(s, opts.Scope)
	cells := []degree.Spectrum{s}
	var p partition
	switch {
	case opts.Method == Kernel:
		p = v.byOrder(kernelCells, opts.Scope)
	case opts.Method == Grouped && v.Group != nil:
		p = v.byGroup(opts.Scope)
	case opts.Method == Grouped:
		p = v.byOrder(cmp.Or(opts.Groups, groupCount(opts.Family, s.N(), vertices)), opts.Scope)
	}
	if p.cellOf != nil {
		var err error
		if cells, err = p.spectra(v.Degrees, opts.Scope); err != nil {
			return Result{}, err
		}
	}
	r, err := fit(ctx, cells, opts)
	if err != nil {
		return Result{}, err
	}
	for i := range r.Groups {
		r.Groups[i].Name = p.names[i]
	}
	r.Method, r.Family, r.Scope = opts.Method, opts.Family, opts.Scope
	r.Vertices, r.Observed = vertices, observed(s, opts.Scope)
	r.D1, r.D2 = float64(s.Count(1))/float64(s.N()), float64(s.Count(1))/float64(s.Vertices())
	r.cells, r.degrees, r.cellOf = cells, v.Degrees, p.cellOf
	r.Notes = r.notes(s)
	return r, nil
}

// fit runs one method on data that are already in cells.
func fit(ctx context.Context, cells []degree.Spectrum, opts Options) (Result, error) {
	switch opts.Method {
	case Grouped:
		return fitGrouped(ctx, cells, opts.Family, opts.Scope)
	case Kernel:
		return fitKernel(cells, opts.Bandwidth, opts.Scope), nil
	case NPMLE:
		return fitNPMLE(ctx, cells[0], opts.Scope)
	case EwensPitman:
		return fitUrn(cells[0], opts.Scope)
	}
	return Result{Distribution: observed(cells[0], opts.Scope), posterior: func(_ int, j int64) float64 { return float64(j) }}, nil
}

func vertexCount(s degree.Spectrum, scope Scope) int64 {
	if scope == SeenVertices {
		return s.Vertices()
	}
	return s.Vertices() + s.Isolated()
}

func observed(s degree.Spectrum, scope Scope) Distribution {
	var atoms []Atom
	for _, c := range classesOf(s, scope) {
		atoms = append(atoms, Atom{float64(c.Degree), float64(c.Count)})
	}
	return mixture(atoms, nil)
}

func (r Result) notes(s degree.Spectrum) []string {
	var notes []string
	if r.Scope == SeenVertices {
		notes = append(notes, "The result describes seen vertices, those with an edge: the share of unseen ones cannot be identified.")
		if s.Isolated() > 0 {
			notes = append(notes, fmt.Sprintf("%d vertices without edges are left out.", s.Isolated()))
		}
	}
	switch r.Method {
	case Plugin:
		notes = append(notes, "The plug-in estimate is the observed degrees, noise included: it is not consistent in a sparse network.")
	case Grouped:
		notes = slices.Concat(notes, groupNotes(r.Groups, r.Family), dispersionNotes(r.cells, r.Family, r.Scope))
	case Kernel:
		notes = append(notes, dispersionNotes(r.cells, Point, r.Scope)...)
	case EwensPitman:
		if r.Scope == AllVertices {
			notes = append(notes, fmt.Sprintf("The urn's population is fixed at the %d known vertices.", r.Vertices))
		}
	}
	return notes
}

// Posterior returns each vertex's posterior mean expected degree, given its degree and covariate,
// with the fitted laws as priors. The order is that of the [Vertices], and a vertex outside the
// scope has NaN. A result of [FromSpectrum] has no vertices, and gives nil.
func (r Result) Posterior() []float64 {
	if r.degrees == nil {
		return nil
	}
	means := make([]float64, len(r.degrees))
	for i, j := range r.degrees {
		switch {
		case !r.Scope.includes(j):
			means[i] = math.NaN()
		case r.cellOf == nil:
			means[i] = r.posterior(0, j)
		default:
			means[i] = r.posterior(int(r.cellOf[i]), j)
		}
	}
	return means
}

// PosteriorAt returns the posterior mean expected degree of a vertex of degree j, for the methods
// that use no covariate. It is NaN for the others, and where no vertex in the scope has that degree.
func (r Result) PosteriorAt(j int64) float64 {
	if r.cells == nil || r.cellOf != nil || !r.Scope.includes(j) || r.cells[0].Count(j) == 0 {
		return math.NaN()
	}
	return r.posterior(0, j)
}

package ep

import (
	"cmp"
	"fmt"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/confidence"
)

// Fit estimates α and θ from a degree spectrum, over all three ranges of [Params], and puts
// intervals on them. Isolated vertices play no part.
//
// No estimate exists for an empty network, one vertex, degrees that are all 1, or degrees as even
// as a lattice's. The error then says which, and wraps [ErrNoEstimate].
func Fit(s degree.Spectrum, opts FitOptions) (Estimate, error) {
	if err := opts.Validate(); err != nil {
		return Estimate{}, err
	}
	if err := checkEstimable(s); err != nil {
		return Estimate{}, err
	}
	opts.Estimator = cmp.Or(opts.Estimator, EstimatorMLE)
	opts.Level, _ = confidence.Level(opts.Level) // Validate has checked it
	opts.Interval = cmp.Or(opts.Interval, defaultInterval(s, opts))
	if opts.Estimator == EstimatorQuasi && opts.Theta == nil {
		opts.Theta = new(0.0)
	}

	l := newLikelihood(s)
	along, err := l.pathFor(opts)
	if err != nil {
		return Estimate{}, err
	}
	e := Estimate{Params: along.best(), Estimator: opts.Estimator, N: s.N(), Vertices: s.Vertices()}
	e.LogLikelihood = LogLikelihood(s, e.Params)
	e.Distance = Distance(s, e.Params)
	if err := e.setInterval(l, along, opts); err != nil {
		return Estimate{}, err
	}
	e.Regime = regimeOf(e.CI)
	e.setThetaIntervals(l, along, opts)
	e.noteAssumptions(opts)
	return e, nil
}

// pathFor returns the path that the options leave free, with its peak found.
func (l *likelihood) pathFor(opts FitOptions) (path, error) {
	fixed, bothFixed := opts.fixedParams()
	population := opts.Population
	if bothFixed {
		population = fixed.Population()
	}
	var along path
	switch {
	case bothFixed && fixed.holds(l.k):
		along = path{at: func(float64) Params { return fixed }}
	case population != 0 && population < l.k:
		return path{}, fmt.Errorf("a population of %.10g is too small: the network has %.0f vertices", population, l.k)
	case opts.Estimator == EstimatorNaive:
		along = l.fixedAlpha(min(math.Log(l.k)/math.Log(l.n), alphaAt(-logTiny)))
	case opts.Estimator == EstimatorSingleton:
		along = l.fixedAlpha(float64(l.spectrum.Count(1)) / l.k)
	case opts.Alpha != nil:
		along = l.fixedAlpha(*opts.Alpha)
	case opts.Theta != nil:
		along = l.fixedTheta(*opts.Theta)
	case population != 0:
		along = l.fixedPopulation(population)
	default:
		along = l.free()
	}
	if along.tooEven() {
		return path{}, ErrTooEven
	}
	return along, nil
}

// setThetaIntervals gives e its intervals for θ and for the population.
func (e *Estimate) setThetaIntervals(l *likelihood, along path, opts FitOptions) {
	e.ThetaCI = noInterval(IntervalNone, opts.Level)
	e.PopulationCI = e.ThetaCI
	_, bothFixed := opts.fixedParams()
	switch {
	case opts.isJoint():
		e.ThetaCI = l.span(l.thetaProfile(e.Params), opts.Level, thetaOf)
		if e.Alpha < 0 {
			e.PopulationCI = l.span(l.populationProfile(e.Params), opts.Level, Params.Population)
		}
	case !bothFixed && (opts.Alpha != nil || opts.Population != 0):
		e.ThetaCI = l.span(along, opts.Level, thetaOf)
		if opts.Alpha != nil && e.Alpha < 0 {
			e.PopulationCI = l.span(along, opts.Level, Params.Population)
		}
	}
}

func (e *Estimate) noteAssumptions(opts FitOptions) {
	switch {
	case opts.Estimator == EstimatorNaive || opts.Estimator == EstimatorSingleton:
		e.note(fmt.Sprintf("The %s estimator has no interval, and is far too high where θ is large; it is there for comparison.", opts.Estimator))
	case !opts.maximizesAlpha():
		e.note("α was fixed, so it has no interval and the regime was not estimated.")
	case opts.Population != 0:
		e.note("The population was fixed, which makes α negative whatever the data.")
	case opts.Theta != nil:
		e.note(fmt.Sprintf("θ was fixed at %g. The estimate of α, its interval and the regime hold only if that is right.", e.Theta))
	}
	if math.IsInf(e.CI.Lower, -1) {
		e.note("The interval has no lower end: the data do not rule out that all vertices are equally likely.")
	}
}

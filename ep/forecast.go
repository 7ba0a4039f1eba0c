package ep

import (
	"cmp"
	"fmt"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/confidence"
)

// A ForecastMethod says how a forecast treats the unknown α and θ.
type ForecastMethod string

// The ways to forecast.
const (
	// ForecastBayes averages over the [Posterior]. It is the default.
	ForecastBayes ForecastMethod = "bayes"
	// ForecastPlugin takes the maximum-likelihood estimate as the truth. Its intervals are too
	// narrow unless the new endpoints are far fewer than those seen.
	ForecastPlugin ForecastMethod = "plugin"
)

// ForecastOptions say how to forecast. The zero value gives Bayesian 95% intervals.
type ForecastOptions struct {
	Method ForecastMethod
	// Level is the probability that an interval should hold, 0.95 by default.
	Level float64
	// Params, if set, replace the estimate in a plug-in forecast, which is then the default.
	Params *Params
}

// A Forecast says how many vertices will be first seen in more endpoints from the same urn.
type Forecast struct {
	Endpoints    int64 // how many more
	Mean, StdDev float64
	Lower, Upper int64 // the central interval, both limits included
	Level        float64
	Method       ForecastMethod
}

// String gives the mean and its interval.
func (f Forecast) String() string {
	return fmt.Sprintf("%.1f new vertices in %d more endpoints (%.10g%% interval %d to %d, %s)", f.Mean, f.Endpoints, 100*f.Level, f.Lower, f.Upper, f.Method)
}

// Predict forecasts the new vertices in so many more endpoints: two for each edge between a pair.
// A [Forecaster] answers several questions from one fit.
func Predict(s degree.Spectrum, endpoints int64, opts ForecastOptions) (Forecast, error) {
	f, err := NewForecaster(s, opts)
	if err != nil {
		return Forecast{}, err
	}
	return f.Forecast(endpoints)
}

// A Forecaster answers questions about more endpoints from the urn that gave a spectrum. It is safe
// for concurrent use.
type Forecaster struct {
	spectrum degree.Spectrum
	urns     []weightedParams
	rival    []weightedParams // the posterior under a second prior, where the prior matters
	method   ForecastMethod
	level    float64
}

// NewForecaster fits the spectrum. A plug-in forecast rounds a finite population to a whole number,
// and fails with [ErrNoEstimate] where the estimate does not exist.
func NewForecaster(s degree.Spectrum, opts ForecastOptions) (*Forecaster, error) {
	if opts.Params != nil {
		opts.Method = cmp.Or(opts.Method, ForecastPlugin)
	}
	level, err := confidence.Level(opts.Level)
	f := &Forecaster{spectrum: s, method: cmp.Or(opts.Method, ForecastBayes), level: level}
	switch {
	case err != nil:
		return nil, err
	case s.N() == 0:
		return nil, ErrEmpty
	case f.method == ForecastPlugin:
		p, err := pluginParams(s, opts.Params)
		if err != nil {
			return nil, err
		}
		f.urns = []weightedParams{{p, 1}}
	case f.method != ForecastBayes:
		return nil, fmt.Errorf("unknown forecast method %q: the methods are %s and %s", f.method, ForecastBayes, ForecastPlugin)
	case opts.Params != nil:
		return nil, fmt.Errorf("a %s forecast averages over α and θ, so it cannot be given them", ForecastBayes)
	default:
		posterior, err := NewPosterior(s)
		if err != nil {
			return nil, err
		}
		f.urns = posterior.points
		if s.N()-s.Vertices() < confidence.FewRepeats {
			f.rival = posterior.underRivalPrior()
		}
	}
	return f, nil
}

func pluginParams(s degree.Spectrum, given *Params) (Params, error) {
	if given == nil {
		p, err := MLE(s)
		return p.WholePopulation(), err
	}
	if err := given.Validate(); err != nil {
		return Params{}, err
	}
	if math.Round(given.Population()) < float64(s.Vertices()) {
		return Params{}, fmt.Errorf("a population of %g is less than the %d vertices already seen", given.Population(), s.Vertices())
	}
	return given.WholePopulation(), nil
}

// NextIsNew returns the chance that the next endpoint is a new vertex: (θ + Kα)/(θ + n), or its
// posterior mean.
func (f *Forecaster) NextIsNew() float64 {
	chance := 0.0
	for _, urn := range f.urns {
		g := urn.growth(f.spectrum.N(), f.spectrum.Vertices())
		chance += urn.weight * g.fresh / g.total
	}
	return chance
}

// NewVertices returns the law of the number of new vertices in so many more endpoints.
func (f *Forecaster) NewVertices(endpoints int64) (NewVertices, error) {
	if err := f.checkEndpoints(endpoints); err != nil {
		return NewVertices{}, err
	}
	return f.law(endpoints), nil
}

func (f *Forecaster) checkEndpoints(endpoints int64) error {
	if endpoints < 0 || endpoints > f.horizon() {
		return fmt.Errorf("cannot forecast %d more endpoints: the number must be from 0 to %d, which makes 2^53 in all", endpoints, f.horizon())
	}
	return nil
}

// horizon returns the most endpoints that can be added.
func (f *Forecaster) horizon() int64 { return degree.MaxEndpoints - f.spectrum.N() }

func (f *Forecaster) law(endpoints int64) NewVertices {
	return newVerticesLaw(f.urns, f.spectrum.N(), f.spectrum.Vertices(), endpoints)
}

// Forecast returns the mean and interval of the number of new vertices in so many more endpoints.
func (f *Forecaster) Forecast(endpoints int64) (Forecast, error) {
	law, err := f.NewVertices(endpoints)
	if err != nil {
		return Forecast{}, err
	}
	forecast := Forecast{
		Endpoints: endpoints,
		Mean:      law.Mean(),
		StdDev:    law.StdDev(),
		Lower:     law.Quantile((1 - f.level) / 2),
		Upper:     law.Quantile((1 + f.level) / 2),
		Level:     f.level,
		Method:    f.method,
	}
	if f.rival != nil {
		law = newVerticesLaw(f.rival, f.spectrum.N(), f.spectrum.Vertices(), endpoints)
		forecast.Lower, forecast.Upper = min(forecast.Lower, law.Quantile((1-f.level)/2)), max(forecast.Upper, law.Quantile((1+f.level)/2))
	}
	return forecast, nil
}

// A Wait says how many more endpoints it takes until the network has so many vertices. A count is
// +Inf where they are not reached within 2⁵³ endpoints, as beyond the end of a finite population.
type Wait struct {
	Vertices             int64 // in all, those seen included
	Median, Lower, Upper float64
	Level                float64
	Chance               float64 // that they are reached within 2⁵³ endpoints
}

// Wait returns the endpoints needed to reach so many vertices in all, to five digits. They are 0
// for a number already reached.
func (f *Forecaster) Wait(vertices int64) Wait {
	wait := Wait{Vertices: vertices, Level: f.level, Chance: 1}
	if vertices <= f.spectrum.Vertices() {
		return wait
	}
	needed := vertices - f.spectrum.Vertices()
	reached := func(endpoints float64) float64 { return 1 - f.law(int64(endpoints)).CDF(needed-1) }
	horizon := float64(f.horizon())
	wait.Chance = reached(horizon)
	quantile := func(p, tooFew float64) float64 {
		if wait.Chance < p {
			return math.Inf(1)
		}
		enough := horizon
		for enough-tooFew > max(1, 1e-6*tooFew) {
			if middle := max(math.Floor(math.Sqrt(tooFew*enough)), tooFew+1); reached(middle) >= p {
				enough = middle
			} else {
				tooFew = middle
			}
		}
		return enough
	}
	tooFew := float64(needed - 1)
	wait.Lower, wait.Median, wait.Upper = quantile((1-f.level)/2, tooFew), quantile(0.5, tooFew), quantile((1+f.level)/2, tooFew)
	if f.rival != nil {
		rival := (&Forecaster{spectrum: f.spectrum, urns: f.rival, level: f.level}).Wait(vertices)
		wait.Lower, wait.Upper = min(wait.Lower, rival.Lower), max(wait.Upper, rival.Upper)
	}
	return wait
}

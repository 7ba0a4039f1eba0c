package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/show"
)

// PredictOptions say what to forecast.
type PredictOptions struct {
	ep.ForecastOptions
	// Edges or Endpoints say how many more there will be. By default, as many again as were seen.
	Edges, Endpoints int64
	// Vertices, if above 0, asks how long it takes to reach so many in all.
	Vertices int64
	// Curve asks for the growth curve.
	Curve bool
	// Backtest asks for forecasts from a share Train of the edges, by default half, to be compared
	// with the rest.
	Backtest bool
	Train    float64
}

// A Prediction is a network with its forecast, or with the reason in Err why it has none.
type Prediction struct {
	Fitted
	TimeOrder Attempt[hypotest.TimeOrderCheck]
	Forecast  ep.Forecast
	NextIsNew float64

	// The rest is filled on request.
	Wait      *ep.Wait
	Curve     []ep.CurvePoint
	Backtests []Backtest
}

// Predict reads the input and makes a forecast for each side.
func Predict(ctx context.Context, in Input, opts PredictOptions) ([]Prediction, error) {
	in.Options.Timeline = true
	source := spooled{paths: in.Paths}
	if opts.Backtest {
		var err error
		if source, err = spool(ctx, in); err != nil {
			return nil, err
		}
		defer source.remove()
	}
	summary, err := source.read(ctx, in)
	if err != nil {
		return nil, err
	}
	networks, err := in.Split(summary)
	if err != nil {
		return nil, err
	}
	fits := make([]Fitted, len(networks))
	for i, network := range networks {
		fits[i].Network = network
		fits[i].Estimate, fits[i].Err = fitForForecast(network.Spectrum, opts.Method)
	}
	if fits, err = someFitted(fits); err != nil {
		return nil, err
	}
	var parts []trainingPart
	if opts.Backtest {
		if parts, err = readTrainingParts(ctx, in, source, summary, cmp.Or(opts.Train, 0.5)); err != nil {
			return nil, err
		}
	}
	predictions := make([]Prediction, len(fits))
	for i, fit := range fits {
		if predictions[i], err = PredictFitted(ctx, fit, opts, in.Options.Seed); err != nil {
			return nil, fmt.Errorf("%s: %w", fit.Network.Title(), err)
		}
		for _, part := range parts {
			predictions[i].Backtests = append(predictions[i].Backtests, part.backtest(fit.Network, opts.ForecastOptions))
		}
	}
	return predictions, nil
}

// fitForForecast returns the estimate that stands beside a forecast, or why there is to be none.
// Draws from nearly equal vertices are too even for an estimate about half of the time. A Bayesian
// forecast needs none, so it is refused only if the degrees are also far from the limit α = −∞.
func fitForForecast(s degree.Spectrum, method ep.ForecastMethod) (ep.Estimate, error) {
	estimate, err := ep.Fit(s, ep.FitOptions{Interval: ep.IntervalNone})
	if !errors.Is(err, ep.ErrTooEven) || method == ep.ForecastPlugin {
		return estimate, err
	}
	limit, limitErr := ep.Fit(s, ep.FitOptions{Alpha: new(-1e6), Interval: ep.IntervalNone})
	if limitErr != nil || limit.Distance > hypotest.PoorDistance {
		return estimate, err
	}
	limit.Params = ep.Params{Alpha: math.Inf(-1), Theta: math.Inf(1)}
	return limit, nil
}

// PredictFitted makes the forecast for a network that has been read, without backtests.
func PredictFitted(ctx context.Context, fit Fitted, opts PredictOptions, seed uint64) (Prediction, error) {
	p, network := Prediction{Fitted: fit}, fit.Network
	p.TimeOrder = attempt(hypotest.CheckTimeOrder(*network.Summary, network.Side, hypotest.CheckOptions{Seed: seed}))
	if fit.Err != nil {
		return p, nil //nolint:nilerr // p carries the reason, so that the other side still gets its forecast
	}
	endpoints, err := network.moreEndpoints(opts)
	if err != nil {
		return p, err
	}
	forecaster, err := ep.NewForecaster(network.Spectrum, opts.ForecastOptions)
	if err != nil {
		return p, err
	}
	p.NextIsNew = forecaster.NextIsNew()
	if opts.Vertices > 0 {
		p.Wait = new(forecaster.Wait(opts.Vertices))
	}
	if p.Forecast, err = forecaster.Forecast(endpoints); err == nil && opts.Curve {
		p.Curve, err = forecaster.Curve(ctx, endpoints)
	}
	return p, err
}

// endpointsPerEdge returns the mean number of the network's endpoints in an edge, or NaN.
func (n Network) endpointsPerEdge() float64 {
	if n.Side != degree.All {
		return 1
	}
	if mu, known := n.Summary.MeanEdgeSize(n.Side); known {
		return mu
	}
	return math.NaN()
}

// EdgesFor returns the edges that hold so many endpoints, rounded up. It is NaN where
// the input does not give its edges.
func (n Network) EdgesFor(endpoints float64) float64 {
	return math.Ceil((endpoints - 0.5) / n.endpointsPerEdge()) // less the rounding of endpoints to a whole number
}

func (n Network) moreEndpoints(opts PredictOptions) (int64, error) {
	switch endpoints := math.Round(float64(opts.Edges) * n.endpointsPerEdge()); {
	case opts.Edges == 0:
		return cmp.Or(opts.Endpoints, n.Spectrum.N()), nil
	case math.IsNaN(endpoints):
		return 0, errors.New("the input gives degrees but not the size of an edge: use --endpoints, which is twice --edges where edges are pairs")
	case endpoints > degree.MaxEndpoints:
		return 0, fmt.Errorf("%s edges have more than 2^53 endpoints", show.Count(opts.Edges))
	default:
		return int64(endpoints), nil
	}
}

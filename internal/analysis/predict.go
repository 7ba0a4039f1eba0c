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

// Warning returns the lines that lead a forecast: the time-order check, where there are times.
func (p Prediction) Warning() show.Facts {
	var facts show.Facts
	if !errors.Is(p.TimeOrder.Skipped, hypotest.ErrNoTimes) {
		addCheck(&facts, "time order", p.TimeOrder, timeOrderFindings)
	}
	return facts
}

// Notes returns what the forecast assumes and could not check.
func (p Prediction) Notes() (notes []string) {
	const sameProcess = "The forecast is for more edges from the same process. Real networks drift"
	switch {
	case p.Err != nil:
		return []string{p.Err.Error()}
	case p.TimeOrder.Skipped == nil:
	case IsDataset(p.Network.Name) && p.Network.Summary.Reading.Time != "":
		notes = append(notes, sameProcess+"; after 'netep datasets fetch', this one's time order is checked.")
	default:
		notes = append(notes, sameProcess+", which only edges with times can show.")
	}
	if repeats := p.Network.Spectrum.N() - p.Network.Spectrum.Vertices(); repeats < ep.FewRepeats {
		notes = append(notes, fmt.Sprintf("With only %s of a vertex already seen, the data say little about α, and a forecast that reaches far rests mostly on the prior.",
			show.Counted(repeats, "repeat", "repeats")))
	}
	if p.Forecast.Mean > float64(p.Forecast.Upper)+1 {
		notes = append(notes, "The mean lies above the interval, as it is ruled by a small chance of very many new vertices. Go by the interval.")
	}
	if p.Forecast.Method == ep.ForecastPlugin {
		notes = append(notes, "The plug-in interval ignores the error in α and θ, and is too narrow for a forecast that reaches far.")
	}
	return notes
}

// Facts gives the forecast in words.
func (p Prediction) Facts() show.Facts {
	var facts show.Facts
	if p.Err != nil {
		facts.Add("new vertices", "%v", p.Err)
		return facts
	}
	f, seen := p.Forecast, p.Network.Spectrum.Vertices()
	if math.IsInf(p.Estimate.Alpha, -1) {
		facts.Add("model", "equally likely vertices (α = −∞) fit best")
	} else {
		facts.Add("model", "α = %s, θ = %s", show.Alpha(p.Estimate.Alpha), Theta(p.Estimate.Theta))
	}
	facts.Add("model fit", "%s", p.distanceWords())
	facts.Add("after", "%s", p.Network.moreWords(f.Endpoints))
	facts.Add("new vertices", "%s  (%s %s interval %s)", meanCount(f.Mean), show.Level(f.Level), f.Method, countSpan(f.Lower, f.Upper))
	facts.Add("in all", "%s vertices  (%s)", meanCount(float64(seen)+f.Mean), countSpan(seen+f.Lower, seen+f.Upper))
	facts.Add("next endpoint", "a new vertex with probability %s", show.Significant(p.NextIsNew, 3))
	if p.Wait != nil {
		facts.Add("to reach", "%s: %s", show.Counted(p.Wait.Vertices, "vertex", "vertices"), p.waitWords())
	}
	for _, b := range p.Backtests {
		facts.AddAll("backtest", b.lines())
	}
	facts.AddAll("note", p.Notes())
	return facts
}

// meanCount spells the mean of a count: "0.0123", "45.4", "1,259".
func meanCount(mean float64) string {
	if mean >= 100 {
		return show.Count(int64(math.Round(mean)))
	}
	return show.Significant(mean, 3)
}

func countSpan(lower, upper int64) string { return show.Count(lower) + " to " + show.Count(upper) }

func (n Network) moreWords(endpoints int64) string {
	edges := n.EdgesFor(float64(endpoints))
	if math.IsNaN(edges) {
		return show.Counted(endpoints, "more endpoint", "more endpoints")
	}
	return fmt.Sprintf("%s  (%s)", show.Counted(int64(edges), "more edge", "more edges"), show.Counted(endpoints, "endpoint", "endpoints"))
}

func (p Prediction) waitWords() string {
	w, unit, inUnits := p.Wait, "edges", p.Network.EdgesFor
	if math.IsNaN(p.Network.endpointsPerEdge()) {
		unit, inUnits = "endpoints", math.Ceil
	}
	spell := func(endpoints float64) string {
		if math.IsInf(endpoints, 1) {
			return "never"
		}
		return show.Count(int64(inUnits(endpoints)))
	}
	chance := fmt.Sprintf("the chance of getting there within 2^53 endpoints is %s", show.Fixed(w.Chance, 3))
	words := fmt.Sprintf("about %s more %s  (%s to %s)", spell(w.Median), unit, spell(w.Lower), spell(w.Upper))
	switch {
	case w.Upper == 0:
		return "already reached"
	case math.IsInf(w.Median, 1):
		return "probably never; " + chance
	case math.IsInf(w.Upper, 1):
		return words + "; " + chance
	}
	return words
}

package main

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/chart"
	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/show"
)

func predictCommand() command {
	in := &inputFlags{}
	var opts analysis.PredictOptions
	var plot plotFile
	return command{
		name:    "predict",
		summary: "forecast how many new vertices more edges will bring",
		args:    "INPUT...",
		about: `The forecast is for more edges from the same process. Real networks drift, so where the input has times, a check of their order comes first. --backtest shows how a forecast from half of the edges would have fared.
The default method, bayes, allows for the error in α and θ. The plugin method does not, and its intervals are too narrow for a forecast that reaches far.`,
		examples: []string{
			"netep predict dataset:twitter-mentions --edges 1e6",
			"netep predict messages.csv --backtest",
			"netep predict edges.txt.gz --vertices 50000 --curve --json",
		},
		flags: []cli.Flag{
			countFlag("edges", "forecast `M` more edges (default: as many again)", &opts.Edges),
			countFlag("endpoints", "forecast `M` more endpoints, in place of --edges", &opts.Endpoints),
			countFlag("vertices", "also give the edges needed to reach `N` vertices in all", &opts.Vertices),
			choiceFlag("method", "the `METHOD`: bayes or plugin (default: bayes)", &opts.Method, ep.ForecastBayes, ep.ForecastPlugin),
			levelFlag("the interval's `LEVEL` (default: 0.95)", &opts.Level),
			switchFlag("curve", "list the vertices at each size, from one endpoint to the forecast's end", &opts.Curve),
			switchFlag("backtest", "forecast from part of the edges and compare with the rest", &opts.Backtest),
			shareFlag("train", "the `SHARE` of the edges that a backtest fits (default: 0.5)", &opts.Train),
			plot.flag("the growth of the vertices"),
		},
		input: in,
		run: func(c *call) error {
			switch {
			case opts.Edges > 0 && opts.Endpoints > 0:
				return usagef("give --edges or --endpoints, not both")
			case c.isSet("train") && !opts.Backtest:
				return usagef("--train needs --backtest")
			}
			curve := opts.Curve
			opts.Curve = curve || plot.wanted()
			predictions, err := analysis.Predict(c.ctx, in.Input, opts)
			if err != nil {
				return err
			}
			if err := plot.write(c, func() (figure.Figure, error) { return chart.Predict(predictions), nil }); err != nil {
				return err
			}
			if !curve { // it was for the plot alone
				for i := range predictions {
					predictions[i].Curve = nil
				}
			}
			return printEach(c, predictions, predictionKeysOf, printPrediction)
		},
	}
}

func printPrediction(w io.Writer, p analysis.Prediction) {
	slices.Concat(p.Warning(), p.Network.Facts(), p.Facts()).Print(w)
	if p.Curve != nil {
		fmt.Fprintln(w)
		printCurve(w, p)
	}
}

func printCurve(w io.Writer, p analysis.Prediction) {
	var rows [][]string
	for _, point := range p.Curve {
		edges, lower, upper := "-", "-", "-"
		if count := p.Network.EdgesFor(float64(point.Endpoints)); !math.IsNaN(count) {
			edges = show.Count(int64(count))
		}
		if point.Endpoints > p.Network.Spectrum.N() {
			lower, upper = show.Count(int64(point.Lower)), show.Count(int64(point.Upper))
		}
		rows = append(rows, []string{edges, show.Count(point.Endpoints), show.Fixed(point.Vertices, 1), lower, upper})
	}
	show.Table(w, []string{"edges", "endpoints", "vertices", "lower", "upper"}, rows)
}

// predictionKeys are the JSON keys of a forecast. Where there is no estimate, Error says why.
type predictionKeys struct {
	TimeOrder *timeOrderCheckKeys `json:"time_order"`
	networkKeys
	*forecastKeys
	NewVertices *newVertexKeys `json:"new_vertices"`
	Wait        *waitKeys      `json:"wait,omitempty"`
	Backtests   []backtestKeys `json:"backtests,omitempty"`
	Curve       []curveKeys    `json:"curve,omitempty"`
	Error       string         `json:"error,omitempty"`
}

type forecastKeys struct {
	Alpha         number            `json:"alpha"`
	Theta         number            `json:"theta"`
	Distance      number            `json:"distance"`
	Method        ep.ForecastMethod `json:"method"`
	MoreEdges     number            `json:"more_edges"`
	MoreEndpoints int64             `json:"more_endpoints"`
	NextIsNew     number            `json:"next_is_new"`
}

type newVertexKeys struct {
	Mean  number `json:"mean"`
	Level number `json:"level"`
	Lower int64  `json:"lower"`
	Upper int64  `json:"upper"`
}

type waitKeys struct {
	Vertices  int64        `json:"vertices"`
	Chance    number       `json:"chance"`
	Endpoints quantileKeys `json:"endpoints"`
	Edges     quantileKeys `json:"edges"`
}

type quantileKeys struct {
	Median number `json:"median"`
	Lower  number `json:"lower"`
	Upper  number `json:"upper"`
}

type backtestKeys struct {
	Order       analysis.Order `json:"order"`
	Edges       int64          `json:"edges,omitempty"`
	N           int64          `json:"n"`
	Vertices    int64          `json:"vertices"`
	NewVertices *newVertexKeys `json:"new_vertices"`
	Arrived     int64          `json:"arrived"`
	Covered     bool           `json:"covered"`
}

type curveKeys struct {
	Endpoints int64  `json:"n"`
	Vertices  number `json:"vertices"`
	Lower     number `json:"lower"`
	Upper     number `json:"upper"`
}

func newVertexKeysOf(f ep.Forecast) *newVertexKeys {
	return &newVertexKeys{number(f.Mean), number(f.Level), f.Lower, f.Upper}
}

func predictionKeysOf(p analysis.Prediction) predictionKeys {
	keys := predictionKeys{networkKeys: keysOf(p.Network, p.Notes()...)}
	if p.TimeOrder.Skipped == nil {
		keys.TimeOrder = timeOrderKeysOf(p.TimeOrder.Result)
	}
	if p.Err != nil {
		keys.Error = p.Err.Error()
		return keys
	}
	edges := func(endpoints float64) number { return number(p.Network.EdgesFor(endpoints)) }
	keys.NewVertices = newVertexKeysOf(p.Forecast)
	keys.forecastKeys = &forecastKeys{
		Alpha: number(p.Estimate.Alpha), Theta: number(p.Estimate.Theta), Distance: number(p.Estimate.Distance), Method: p.Forecast.Method,
		MoreEdges: edges(float64(p.Forecast.Endpoints)), MoreEndpoints: p.Forecast.Endpoints, NextIsNew: number(p.NextIsNew),
	}
	if w := p.Wait; w != nil {
		keys.Wait = &waitKeys{
			Vertices: w.Vertices, Chance: number(w.Chance),
			Endpoints: quantileKeys{number(w.Median), number(w.Lower), number(w.Upper)},
			Edges:     quantileKeys{edges(w.Median), edges(w.Lower), edges(w.Upper)},
		}
	}
	for _, b := range p.Backtests {
		if b.Skipped != nil {
			keys.Notes = append(keys.Notes, fmt.Sprintf("no %s backtest: %v", b.Order, b.Skipped))
			continue
		}
		keys.Backtests = append(keys.Backtests, backtestKeys{b.Order, b.Edges, b.Part.N(), b.Part.Vertices(), newVertexKeysOf(b.Forecast), b.Arrived, b.Covered()})
	}
	for _, point := range p.Curve {
		keys.Curve = append(keys.Curve, curveKeys{point.Endpoints, number(point.Vertices), number(point.Lower), number(point.Upper)})
	}
	return keys
}

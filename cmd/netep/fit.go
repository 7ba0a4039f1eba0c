package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/chart"
	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/show"
)

func fitCommand() command {
	in := &inputFlags{groups: true, thins: true}
	var opts ep.FitOptions
	var population int64
	var methods bool
	var plot plotFile
	return command{
		name:    "fit",
		summary: "estimate α, which says how sparse a network is",
		args:    "INPUT...",
		about: `α says how the number of vertices grows as edges arrive. Above 0 the network is sparse, and they grow like edges^α. At 0 it is dense, and they grow like log(edges). Below 0 they come from a finite population. θ sets the scale.
An input is a file, - for standard input, or dataset:NAME. Several are parts of one network.`,
		examples: []string{
			"netep fit dataset:collegemsg",
			"netep fit edges.csv.gz --side both --json",
			"netep fit messages.txt --by month --from 2004-05 --until 2004-09",
			"netep fit routes.dat --columns 3,5 --methods",
		},
		flags: slices.Concat(estimatorFlags(&opts), []cli.Flag{
			optionalNumberFlag("alpha", "hold α fixed at `X`", &opts.Alpha),
			optionalNumberFlag("theta", "hold θ fixed at `X`", &opts.Theta),
			countFlag("population", "hold the number of vertices that exist fixed at `N`", &population),
			switchFlag("methods", "add a sentence for a paper's methods section, with citations", &methods),
			plot.flag("the fit, or with --by α in each group,"),
		}),
		input: in,
		run: func(c *call) error {
			opts.Population, opts.Seed = float64(population), in.Options.Seed
			if err := opts.Validate(); err != nil {
				return usageError{err}
			}
			fits, err := in.Fit(c.ctx, opts)
			if err != nil {
				return err
			}
			if err := plot.write(c, func() (figure.Figure, error) { return chart.Fit(fits, in.byPeriod()), nil }); err != nil {
				return err
			}
			sentence := func(fit analysis.Fitted) string {
				if !methods || fit.Err != nil {
					return ""
				}
				return fit.Methods(in.Input, opts)
			}
			return c.printFits(fits, sentence)
		},
	}
}

func estimatorFlags(opts *ep.FitOptions) []cli.Flag {
	return []cli.Flag{
		choiceFlag("ci", "the interval's `METHOD`: "+joined(ep.IntervalMethods())+" (default: profile, or exact below 100 vertices)", &opts.Interval, ep.IntervalMethods()...),
		levelFlag("the interval's `LEVEL` (default: 0.95)", &opts.Level),
		choiceFlag("estimator", "the `ESTIMATOR` of α: "+joined(ep.Estimators())+" (default: mle)", &opts.Estimator, ep.Estimators()...),
	}
}

func (c *call) printFits(fits []analysis.Fitted, sentence func(analysis.Fitted) string) error {
	keys := func(fit analysis.Fitted) fitKeys {
		keys := fitKeysOf(fit)
		keys.Methods = sentence(fit)
		return keys
	}
	text := func(w io.Writer, fit analysis.Fitted) { slices.Concat(fit.Network.Facts(), fit.Facts()).Print(w) }
	if !c.json && fits[0].Network.Grouped {
		printFitTable(c.out, fits)
	} else if err := printEach(c, fits, keys, text); err != nil || c.json {
		return err
	}
	cited := false
	for _, fit := range fits {
		if words := sentence(fit); words != "" {
			fmt.Fprintf(c.out, "\n%s\n", show.Safe(words)) // unwrapped, to be pasted
			cited = true
		}
	}
	if cited {
		fmt.Fprintf(c.out, "\n%s\n", strings.Join(analysis.References(), "\n"))
	}
	return nil
}

func printFitTable(w io.Writer, fits []analysis.Fitted) {
	var table groupTable
	level := 0.0
	for _, fit := range fits {
		if e := fit.Estimate; fit.Err != nil {
			table.add(fit.Network, e.Notes, fit.Err.Error())
		} else {
			level = e.CI.Level
			table.add(fit.Network, e.Notes, show.Alpha(e.Alpha), show.Alpha(e.CI.Lower), show.Alpha(e.CI.Upper),
				analysis.Theta(e.Theta), string(e.Regime), show.Fixed(e.Distance, 3))
		}
	}
	table.print(w, nil, []string{"α", show.Level(level) + " from", "to", "θ", "regime", "distance"},
		"Distance is the largest gap between the observed and fitted degree CDFs. "+
			"Where it is large, α may drift with size: 'netep compare' allows for that.")
}

// fitKeys are the JSON keys of a fit. Where there is no estimate its numbers are null.
type fitKeys struct {
	networkKeys
	Alpha         number        `json:"alpha"`
	Theta         number        `json:"theta"`
	LogLikelihood number        `json:"log_likelihood"`
	CI            *intervalKeys `json:"ci"`
	ThetaCI       *intervalKeys `json:"theta_ci"`
	Regime        *ep.Regime    `json:"regime"`
	EdgeSparse    *bool         `json:"edge_sparse"`
	Population    number        `json:"population"`
	PopulationCI  *intervalKeys `json:"population_ci"`
	Distance      number        `json:"distance"`
	Estimator     ep.Estimator  `json:"estimator,omitempty"`
	Methods       string        `json:"methods,omitempty"`
	Error         string        `json:"error,omitempty"`
}

func fitKeysOf(fit analysis.Fitted) fitKeys {
	if fit.Err != nil {
		null := number(math.NaN())
		return fitKeys{
			networkKeys: keysOf(fit.Network, fit.Err.Error()), Error: fit.Err.Error(),
			Alpha: null, Theta: null, LogLikelihood: null, Population: null, Distance: null,
		}
	}
	e := fit.Estimate
	return fitKeys{
		networkKeys: keysOf(fit.Network, e.Notes...),
		Alpha:       number(e.Alpha), Theta: number(e.Theta), LogLikelihood: number(e.LogLikelihood),
		CI: intervalKeysOf(e.CI), ThetaCI: intervalKeysOf(e.ThetaCI),
		Regime: &e.Regime, EdgeSparse: fit.EdgeSparse(),
		Population: number(e.Population()), PopulationCI: intervalKeysOf(e.PopulationCI),
		Distance: number(e.Distance), Estimator: e.Estimator,
	}
}

package main

import (
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/chart"
	"github.com/netep/netep/internal/figure"
)

func checkCommand() command {
	in := &inputFlags{groups: true, thins: true}
	var opts hypotest.CheckOptions
	var plot plotFile
	return command{
		name:    "check",
		summary: "check whether the model applies to a network",
		args:    "INPUT...",
		about: `Four checks: whether the degrees are those of the fitted model; whether α stays the same in smaller samples; whether vertices arrive as they would with the edges in random order, where the file has times; and whether repeated edges were removed. Each ends with what you may still conclude.
The exit code is 0 whatever the checks find. Large networks nearly always reject, so read the distance before its p-value.`,
		examples: []string{
			"netep check dataset:collegemsg",
			"netep check messages.csv --time sent_at --json",
			"netep check edges.txt.gz --side both --draws 9999",
		},
		flags: []cli.Flag{
			countFlag("draws", "simulate `N` draws for each p-value (default: 99 to 1999, by check and size)", &opts.Draws),
			plot.flag("the checks"),
		},
		input: in,
		run: func(c *call) error {
			opts.Seed = in.Options.Seed
			if err := opts.Validate(); err != nil {
				return usageError{err}
			}
			networks, err := in.ForChecks().Networks(c.ctx)
			if err != nil {
				return err
			}
			checks, err := analysis.Check(c.ctx, networks, opts, in.Meter)
			if err != nil {
				return err
			}
			if err := plot.write(c, func() (figure.Figure, error) { return chart.Check(checks), nil }); err != nil {
				return err
			}
			return printEach(c, checks, checkKeysOf, printChecks)
		},
	}
}

func printChecks(w io.Writer, c analysis.Checked) {
	slices.Concat(c.Network.Facts(), c.Facts()).Print(w)
}

// checkKeys are the JSON keys of the checks. One that was not made is null, and a note says why.
type checkKeys struct {
	networkKeys
	Alpha     number              `json:"alpha"`
	Theta     number              `json:"theta"`
	Distance  number              `json:"distance"`
	PValue    number              `json:"p_value"`
	Degrees   *degreeCheckKeys    `json:"degrees"`
	Size      *sizeCheckKeys      `json:"size"`
	TimeOrder *timeOrderCheckKeys `json:"time_order"`
	Repeats   *repeatCheckKeys    `json:"repeats"`
	Error     string              `json:"error,omitempty"`
}

type significanceKeys struct {
	PValue   number `json:"p_value"`
	Draws    int    `json:"draws"`
	Rejected bool   `json:"rejected"`
}

type degreeCheckKeys struct {
	significanceKeys
	Degree     int64  `json:"degree"`
	Observed   number `json:"observed"`
	Expected   number `json:"expected"`
	Conclusion string `json:"conclusion"`
}

type sizeCheckKeys struct {
	Drifts     bool            `json:"drifts"`
	Drift      number          `json:"drift"`
	Fits       []sizePointKeys `json:"fits"`
	Conclusion string          `json:"conclusion"`
}

type sizePointKeys struct {
	N        int64         `json:"n"`
	Vertices int64         `json:"vertices"`
	Alpha    number        `json:"alpha"`
	CI       *intervalKeys `json:"ci"`
}

type timeOrderCheckKeys struct {
	significanceKeys
	Gap        number `json:"gap"`
	Time       number `json:"time"`
	Edges      int64  `json:"edges"`
	Observed   int64  `json:"observed"`
	Expected   number `json:"expected"`
	Conclusion string `json:"conclusion"`
}

type repeatCheckKeys struct {
	Removed    bool   `json:"removed"`
	Decided    bool   `json:"decided"`
	Ordered    bool   `json:"ordered"`
	Observed   number `json:"observed"`
	Expected   number `json:"expected"`
	Conclusion string `json:"conclusion"`
}

func significanceKeysOf(s hypotest.Significance) significanceKeys {
	return significanceKeys{number(s.PValue), s.Draws, s.Rejected}
}

func timeOrderKeysOf(t hypotest.TimeOrderCheck) *timeOrderCheckKeys {
	return &timeOrderCheckKeys{
		significanceKeys: significanceKeysOf(t.Significance), Conclusion: t.Sentence(), Gap: number(t.Gap),
		Time: number(t.Worst.Time), Edges: t.Worst.Edges, Observed: t.Worst.Vertices, Expected: number(t.Worst.Expected),
	}
}

func checkKeysOf(c analysis.Checked) checkKeys {
	null := number(math.NaN())
	keys := checkKeys{networkKeys: keysOf(c.Network), Alpha: null, Theta: null, Distance: null, PValue: null}
	made := func(check string, skipped error) bool {
		if skipped != nil {
			keys.Notes = append(keys.Notes, fmt.Sprintf("%s not checked: %v", check, skipped))
		}
		return skipped == nil
	}
	if d := c.Degrees.Result; made("degrees", c.Degrees.Skipped) {
		keys.Alpha, keys.Theta = number(d.Params.Alpha), number(d.Params.Theta)
		keys.Distance, keys.PValue = number(d.Distance), number(d.PValue)
		keys.Degrees = &degreeCheckKeys{
			significanceKeys: significanceKeysOf(d.Significance), Conclusion: d.Sentence(),
			Degree: d.Worst.Degree, Observed: number(d.Worst.Observed), Expected: number(d.Worst.Expected),
		}
	} else {
		keys.Error = c.Degrees.Skipped.Error()
	}
	if s := c.Size.Result; made("size", c.Size.Skipped) {
		keys.Size = &sizeCheckKeys{Drifts: s.Drifts, Drift: number(s.Drift), Conclusion: s.Sentence()}
		for _, point := range s.Points {
			keys.Size.Fits = append(keys.Size.Fits, sizePointKeys{point.N, point.Vertices, number(point.Alpha), intervalKeysOf(point.CI)})
		}
	}
	if t := c.TimeOrder.Result; made("time order", c.TimeOrder.Skipped) {
		keys.TimeOrder = timeOrderKeysOf(t)
	}
	if r := c.Repeats.Result; made("repeats", c.Repeats.Skipped) {
		keys.Repeats = &repeatCheckKeys{
			Removed: r.Removed, Decided: r.Decided, Ordered: r.Ordered,
			Observed: number(r.Observed), Expected: number(r.Expected), Conclusion: r.Sentence(),
		}
	}
	return keys
}

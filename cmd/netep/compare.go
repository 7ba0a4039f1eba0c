package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/chart"
	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/show"
)

func compareCommand() command {
	in := &inputFlags{groups: true, thins: true}
	var level float64
	var plot plotFile
	return command{
		name:    "compare",
		summary: "compare α between networks, groups or sides",
		args:    "A B... | INPUT --by GROUP | INPUT --side both",
		about: `Gives the difference in α, first minus last, and tests whether one α serves for all. Each input is a network of its own.
Where the model fits poorly the estimate of α drifts with size, so the networks are also compared after thinning them to the size of the smallest, or to --thin N endpoints.`,
		examples: []string{
			"netep compare dataset:mathoverflow dataset:digg-reply",
			"netep compare messages.txt --by month",
			"netep compare messages.txt --side both --json",
		},
		flags: []cli.Flag{
			levelFlag("the intervals' `LEVEL`; the test rejects below 1 - LEVEL (default: 0.95)", &level),
			plot.flag("each α with its interval"),
		},
		input: in,
		run: func(c *call) error {
			switch {
			case in.Options.Cumulative:
				return usagef("cumulative groups contain each other and cannot be compared; 'netep fit --cumulative' shows them")
			case in.Options.By != "" && len(c.args) > 1:
				return usagef("compare several inputs, or the groups of one with --by, but not both")
			}
			results, err := analysis.Compare(c.ctx, in.Input, level)
			if err != nil {
				return err
			}
			if err := plot.write(c, func() (figure.Figure, error) { return chart.Compare(results, in.byPeriod()), nil }); err != nil {
				return err
			}
			return printEach(c, results, comparisonKeysOf, printComparison)
		},
	}
}

func printComparison(w io.Writer, c analysis.Compared) {
	show.Paragraph(w, c.Verdict())
	printContrast(w, "at full size", c.Labels, c.Full)
	if c.Common != nil {
		printContrast(w, "at the common size", c.Labels, *c.Common)
	}
	var reading sharedNotes
	for i, network := range c.Networks {
		reading.add(c.Labels[i], network.Notes)
	}
	var facts show.Facts
	facts.AddAll("read as", slices.Concat(reading.ofAll(), reading.ofSome()))
	facts.AddAll("note", c.Notes)
	fmt.Fprintln(w)
	facts.Print(w)
}

func printContrast(w io.Writer, title string, labels []string, c hypotest.Contrast) {
	var rows [][]string
	for i, n := range c.Networks {
		rows = append(rows, []string{labels[i], show.Count(n.Vertices), show.Count(n.N), show.Alpha(n.Alpha), show.Alpha(n.CI.Lower), show.Alpha(n.CI.Upper)})
	}
	rows = append(rows, []string{"first minus last", "", "", show.Alpha(c.Difference), show.Alpha(c.CI.Lower), show.Alpha(c.CI.Upper)})
	fmt.Fprintln(w)
	show.Table(w, []string{title, "vertices", "endpoints", "α", show.Level(c.CI.Level) + " from", "to"}, rows)
	fmt.Fprintf(w, "test of one common α: %s (χ² = %s, df = %d)\n", show.P(c.Test.PValue), show.Fixed(c.Test.Statistic, 1), c.Test.DF)
}

type comparisonKeys struct {
	contrastKeys
	CommonSize *commonSizeKeys `json:"common_size"`
	Disagree   bool            `json:"disagree"`
	Conclusion string          `json:"conclusion"`
	Notes      []string        `json:"notes"`
}

type commonSizeKeys struct {
	N int64 `json:"n"`
	contrastKeys
}

type contrastKeys struct {
	Difference  number         `json:"difference"`
	CI          *intervalKeys  `json:"ci"`
	CommonAlpha number         `json:"common_alpha"`
	Statistic   number         `json:"statistic"`
	DF          int            `json:"df"`
	PValue      number         `json:"p_value"`
	Networks    []comparedKeys `json:"networks"`
}

type comparedKeys struct {
	Name string `json:"name"`
	networkKeys
	Alpha number        `json:"alpha"`
	Theta number        `json:"theta"`
	CI    *intervalKeys `json:"ci"`
}

func comparisonKeysOf(c analysis.Compared) comparisonKeys {
	keys := comparisonKeys{contrastKeys: contrastKeysOf(c.Full, c.Networks), Disagree: c.Disagrees(), Conclusion: c.Verdict(), Notes: c.Notes}
	if c.Common != nil {
		keys.CommonSize = &commonSizeKeys{c.Size, contrastKeysOf(*c.Common, c.Networks)}
	}
	return keys
}

func contrastKeysOf(c hypotest.Contrast, networks []analysis.Network) contrastKeys {
	keys := contrastKeys{
		Difference: number(c.Difference), CI: intervalKeysOf(c.CI),
		CommonAlpha: number(c.Test.Alpha), Statistic: number(c.Test.Statistic), DF: c.Test.DF, PValue: number(max(c.Test.PValue, show.SmallestP)),
	}
	for i, n := range c.Networks {
		network := keysOf(networks[i])
		if n.N != network.N {
			network.Edges, network.Vertices, network.N = nil, n.Vertices, n.N
		}
		keys.Networks = append(keys.Networks, comparedKeys{networks[i].Name, network, number(n.Alpha), number(n.Theta), intervalKeysOf(n.CI)})
	}
	return keys
}

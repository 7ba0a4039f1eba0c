package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/chart"
	"github.com/netep/netep/internal/ending"
	"github.com/netep/netep/internal/figure"
)

type tableFormat string

const (
	textTable     tableFormat = "text"
	csvTable      tableFormat = "csv"
	markdownTable tableFormat = "markdown"
	latexTable    tableFormat = "latex"
	jsonTable     tableFormat = "json"
)

// tableFormatOf returns the format that a file's name suggests.
func tableFormatOf(path string) tableFormat {
	formats := map[string]tableFormat{".csv": csvTable, ".md": markdownTable, ".tex": latexTable}
	return cmp.Or(formats[ending.Format(path)], textTable)
}

func benchCommand() command {
	in := &inputFlags{optional: true}
	var opts analysis.BenchOptions
	var format tableFormat
	var plot plotFile
	formats := []tableFormat{textTable, csvTable, markdownTable, latexTable, jsonTable}
	return command{
		name:    "bench",
		summary: "tabulate how sparse many networks are, public ones or your own",
		args:    "[INPUT...]",
		about: `Each input is a network of its own, and gets a row for each side. With none, the table is of the public networks that are built in.
An input that cannot be read or fitted gets a row that says why. The other rows are still written, and the exit code is 1.`,
		examples: []string{
			"netep bench",
			"netep bench edges.csv --catalogue --plot forest.pdf",
			"netep bench data/*.txt.gz --output-format latex -o table.tex",
		},
		flags: slices.Concat([]cli.Flag{
			choiceFlag("output-format", "the table's `FORMAT`: "+joined(formats)+" (default: by the name of -o, else text)", &format, formats...),
			switchFlag("catalogue", "add the public networks to your own", &opts.Catalogue),
			countFlag("thin", fmt.Sprintf("the common size, `N` endpoints (default: %d)", analysis.DefaultCommonSize), &in.Thin),
			plot.flag("α with its interval for each network"),
		}, estimatorFlags(&opts.Fit)),
		input: in,
		run: func(c *call) error {
			if c.isSet("json") && c.json && format != "" && format != jsonTable {
				return usagef("give --json or --output-format %s, not both", format)
			}
			if c.json {
				format = cmp.Or(format, jsonTable)
			}
			opts.Fit.Seed = in.Options.Seed
			if err := opts.Fit.Validate(); err != nil {
				return usageError{err}
			}
			b, err := analysis.Bench(c.ctx, in.Input, opts)
			if err != nil {
				return err
			}
			return c.finishBench(b, cmp.Or(format, tableFormatOf(c.output)), plot)
		},
	}
}

func (c *call) finishBench(b analysis.Benchmark, format tableFormat, plot plotFile) error {
	var failures []error
	for _, row := range b.Rows {
		failures = append(failures, row.Failure())
	}
	if c.partial = errors.Join(failures...); len(b.Ranked()) == 0 {
		return c.partial
	}
	if err := c.printBench(b, format); err != nil {
		return err
	}
	return plot.write(c, func() (figure.Figure, error) { return chart.Bench(b), nil })
}

func (c *call) printBench(b analysis.Benchmark, format tableFormat) error {
	switch format {
	case jsonTable:
		for _, row := range b.Rows {
			if err := c.printBenchRow(row); err != nil {
				return err
			}
		}
	case csvTable:
		return printBenchCSV(c.out, b)
	case markdownTable:
		printBenchMarkdown(c.out, b)
	case latexTable:
		printBenchLaTeX(c.out, b)
	default:
		printBenchText(c.out, b)
	}
	return nil
}

type benchKeys struct {
	Name string `json:"name"`
	fitKeys
	CommonSize *benchCommonKeys `json:"common_size"`
	Test       *benchTestKeys   `json:"test"`
}

// unreadKeys make null what is not known of an input that could not be read.
type unreadKeys struct {
	benchKeys
	Side     *string `json:"side"`
	Vertices *int64  `json:"vertices"`
	N        *int64  `json:"n"`
}

func (c *call) printBenchRow(row analysis.BenchRow) error {
	if row.Unread {
		return c.printJSON(unreadKeys{benchKeys: benchKeysOf(row)})
	}
	return c.printJSON(benchKeysOf(row))
}

type benchCommonKeys struct {
	N     int64         `json:"n"`
	Alpha number        `json:"alpha"`
	CI    *intervalKeys `json:"ci"`
}

type benchTestKeys struct {
	Alpha1       number           `json:"alpha1"`
	PNull        number           `json:"p_null"`
	PAlternative number           `json:"p_alternative"`
	Verdict      hypotest.Verdict `json:"verdict"`
}

func benchKeysOf(row analysis.BenchRow) benchKeys {
	keys := benchKeys{Name: row.Name(), fitKeys: fitKeysOf(row.Fitted)}
	if e := row.Common; e != nil {
		keys.CommonSize = &benchCommonKeys{e.N, number(e.Alpha), intervalKeysOf(e.CI)}
	}
	switch r := row.Test.Result; {
	case row.Test.Skipped != nil:
		keys.Notes = append(keys.Notes, row.Test.Skipped.Error())
	case row.Err == nil:
		keys.Test = &benchTestKeys{number(r.Alpha1), number(r.PNull.P()), number(r.PAlternative.P()), r.Verdict}
	}
	return keys
}

package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/show"
	"github.com/netep/netep/internal/study"
)

func studyCommand() command {
	var opts study.Options
	var plot plotFile
	return command{
		name:    "study",
		summary: "rerun a simulation study of the methods",
		args:    "[NAME]",
		about: "Runs a seeded simulation on every core and prints its tables; --plot draws its figure. With no name, lists the studies.\n" +
			"One seed gives the same result on any number of cores. Some studies take minutes: --draws gives a quicker, rougher run.",
		examples: []string{"netep study", "netep study theta-limit --plot theta.svg", "netep study alpha-limit --draws 2000"},
		flags: []cli.Flag{
			countFlag("draws", "make `N` draws for each setting (default: the study's own)", &opts.Draws),
			seedFlag("the seed `N` of random draws (default: 0)", &opts.Seed),
			plot.flag("the figure"),
		},
		run: func(c *call) error {
			switch {
			case len(c.args) > 1:
				return usagef("name one study at a time")
			case len(c.args) == 0 && (c.isSet("draws") || c.isSet("seed") || c.isSet("plot")):
				return usagef("name a study; 'netep study' lists them")
			case len(c.args) == 0:
				return listStudies(c)
			case c.isSet("draws") && (opts.Draws < study.MinDraws || opts.Draws > study.MaxDraws):
				return usagef("--draws must be from %d to %s", study.MinDraws, show.Count(study.MaxDraws))
			}
			chosen, err := study.Find(c.args[0])
			if err != nil {
				return usageError{err}
			}
			opts.Progress = func(draws int64) (func(int64), func()) { return c.progress(chosen.Name, draws) }
			result, err := chosen.Run(c.ctx, opts)
			if err != nil {
				return err
			}
			if err := plot.write(c, func() (figure.Figure, error) { return result.Figure, nil }); err != nil {
				return err
			}
			return printStudy(c, chosen, opts.Seed, result)
		},
	}
}

func listStudies(c *call) error {
	var rows [][]string
	for _, s := range study.All() {
		rows = append(rows, []string{s.Name, show.Count(int64(s.Draws)), s.Summary})
		if !c.json {
			continue
		}
		if err := c.printJSON(struct {
			Name    string `json:"name"`
			Draws   int    `json:"draws"`
			Summary string `json:"summary"`
		}{s.Name, s.Draws, s.Summary}); err != nil {
			return err
		}
	}
	if !c.json {
		show.Table(c.out, []string{"study", "draws", "shows"}, rows)
	}
	return nil
}

func printStudy(c *call, s study.Study, seed uint64, result study.Result) error {
	if c.json {
		return c.printJSON(struct {
			Name   string        `json:"name"`
			Draws  int           `json:"draws"`
			Seed   uint64        `json:"seed"`
			Tables []study.Table `json:"tables"`
			Notes  []string      `json:"notes"`
		}{s.Name, result.Draws, seed, result.Tables, append([]string{}, result.Notes...)})
	}
	fmt.Fprintf(c.out, "%s: %s draws for each setting, seed %d\n", s.Name, show.Count(int64(result.Draws)), seed)
	for _, table := range result.Tables {
		rows := make([][]string, len(table.Rows))
		for i, row := range table.Rows {
			for _, cell := range row {
				rows[i] = append(rows[i], cell.Text)
			}
		}
		fmt.Fprintf(c.out, "\n%s\n", table.Title)
		show.Table(c.out, table.Columns, rows)
	}
	for _, note := range result.Notes {
		fmt.Fprintln(c.out)
		show.Paragraph(c.out, note)
	}
	return nil
}

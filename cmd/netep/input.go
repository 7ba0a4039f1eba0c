package main

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/degree/spark"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/when"
)

// inputFlags fill an analysis.Input from the command line. It is complete when the command runs.
type inputFlags struct {
	analysis.Input
	groups    bool   // offer --by and --cumulative
	thins     bool   // offer --thin
	optional  bool   // the command can run with no input
	seedUsage string // the help for --seed, if its default is not the usual one
}

func (in *inputFlags) selectingFlags() []cli.Flag {
	o := &in.Options
	flags := []cli.Flag{
		choiceFlag("side", "the `SIDE` to count: all, source (out-degrees), target (in-degrees) or both", &in.Side, analysis.Sides()...),
		textFlag("from", "keep edges at or after `TIME`: a date or an epoch number", &o.From),
		textFlag("until", "keep edges before `TIME`", &o.Until),
		parsedFlag("timezone", "the `ZONE` of dates and periods, such as Europe/Berlin (default: UTC)", &o.Location, parseZone),
		wordFlag("date-order", "whether 03/04/2004 starts with its day or its month: `dmy|mdy`", &o.DateOrder,
			[]string{"dmy", "mdy"}, []netfile.DateOrder{netfile.DayFirst, netfile.MonthFirst}),
	}
	if in.groups {
		by := textFlag("by", "a result for each `GROUP`: day, week, month, year, or each value of a column", &o.By)
		valueOf(by).choices = []string{"day", "week", "month", "year"}
		flags = append(flags, by, switchFlag("cumulative", "make each group include those before it", &o.Cumulative))
	}
	if in.thins {
		flags = append(flags, countFlag("thin", "keep `N` endpoints, drawn at random", &in.Thin))
	}
	return append(flags, seedFlag(cmp.Or(in.seedUsage, "the seed `N` of random draws (default: 0)"), &o.Seed))
}

func (in *inputFlags) readingFlags() []cli.Flag {
	o := &in.Options
	yesNo, answers := []string{"yes", "no"}, []netfile.Choice{netfile.Yes, netfile.No}
	return []cli.Flag{
		choiceFlag("format", "the format's `NAME`: "+strings.Join(netfile.Formats(), ", "), &o.Format, netfile.Formats()...),
		textFlag("member", "the file's `NAME` in an archive that holds several", &o.Member),
		parsedFlag("columns", "the columns `A,B` of source and target: names, or numbers from 1", &o.Columns, parseColumns),
		textFlag("weight", "the column `COL` that counts repeated edges, or none", &o.Weight),
		textFlag("time", "the column `COL` of times, or none", &o.Time),
		parsedFlag("delimiter", "the `CHAR` between fields, or tab or space", &o.Delimiter, parseDelimiter),
		wordFlag("header", "whether the first row names the columns: `yes|no`", &o.Header, yesNo, answers),
		switchFlag("bipartite", "sources and targets are different vertices, even under one label", &o.Bipartite),
		wordFlag("mirrored", "whether each undirected edge is listed both ways: `yes|no`", &o.Mirrored, yesNo, answers),
		wordFlag("loops", "edges from a vertex to itself: `keep|drop` (default: keep)", &o.DropLoops, []string{"keep", "drop"}, []bool{false, true}),
		switchFlag("skip-bad-rows", "count bad rows and go on, in place of stopping at the first", &o.SkipBadRows),
		textFlag("spark", "count on the Spark Connect server at `URL`, sc://HOST:PORT; the input is a path or a table there", &in.Spark),
	}
}

// complete checks the flags against each other, and connects the input to the call.
func (in *inputFlags) complete(c *call) error {
	o := &in.Options
	switch first := slices.Index(c.args, "-"); {
	case len(c.args) == 0 && !in.optional:
		return usagef("name an input: a file, - for standard input, or dataset:NAME")
	case first >= 0 && slices.Contains(c.args[first+1:], "-"):
		return usagef("standard input can be read only once")
	case o.Cumulative && o.By == "":
		return usagef("--cumulative needs --by, such as --by month")
	}
	if err := spark.Check(*o); in.Spark != "" && err != nil {
		return usagef("%w", err)
	}
	for _, limit := range [][2]string{{"--from", o.From}, {"--until", o.Until}} {
		if _, err := (when.Parser{Order: when.DateOrder(o.DateOrder)}).Parse([]byte(limit[1])); limit[1] != "" && err != nil {
			return usagef("%s: %w", limit[0], err)
		}
	}
	in.Paths, o.Stdin, in.Meter = c.args, c.std.stdin, c.progress
	if slices.ContainsFunc(in.Paths, func(path string) bool { return !analysis.IsDataset(path) }) {
		collectOften()
	}
	return nil
}

func parseColumns(text string) ([]string, error) {
	columns := strings.Split(text, ",")
	for i := range columns {
		columns[i] = strings.TrimSpace(columns[i])
	}
	if len(columns) > 2 || slices.Contains(columns, "") {
		return nil, errors.New("give two columns, as in 1,2 or from,to; or one, of labels or degrees")
	}
	return columns, nil
}

func parseDelimiter(text string) (byte, error) {
	names := map[string]byte{"tab": '\t', `\t`: '\t', "space": ' ', "comma": ',', "semicolon": ';'}
	if delimiter, ok := names[strings.ToLower(text)]; ok {
		return delimiter, nil
	}
	if len(text) != 1 || strings.Contains("\"\r\n", text) {
		return 0, errors.New("give one ASCII character other than a quote, or tab or space")
	}
	return text[0], nil
}

// parseZone reads a name from the IANA database, or an offset such as +02:00.
func parseZone(text string) (*time.Location, error) {
	if t, err := time.Parse("-07:00", text); err == nil {
		_, offset := t.Zone()
		return time.FixedZone(text, offset), nil
	}
	loc, err := time.LoadLocation(text)
	if err != nil {
		return nil, errors.New("give a zone such as UTC, Europe/Berlin or +02:00")
	}
	return loc, nil
}

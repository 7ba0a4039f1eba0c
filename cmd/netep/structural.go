package main

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/chart"
	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/show"
	"github.com/netep/netep/structural"
)

// structuralFlags are the settings of one run of netep structural.
type structuralFlags struct {
	analysis.StructuralOptions
	seenOnly  bool
	at        []float64
	level     float64
	posterior string
	plot      plotFile
}

func structuralCommand() command {
	in := &inputFlags{}
	f := &structuralFlags{level: 0.95}
	return command{
		name:    "structural",
		summary: "estimate the distribution of vertices' expected degrees",
		args:    "INPUT...",
		about: "Observed degrees are noisy, and in a sparse network their histogram stays a wrong picture of how active " +
			"vertices are. This estimates the structural distribution G: that of their expected degrees.\n" +
			"An edge list hides the vertices without edges, so G describes seen vertices unless --attributes, " +
			"--total-vertices or the file itself gives the full set. A covariate must come from outside the degrees.",
		examples: []string{
			"netep structural dataset:collegemsg",
			"netep structural edges.csv --total-vertices 5000 --at 0.5,1,2 --normalize",
			"netep structural edges.csv --attributes people.csv --order-by age --posterior expected.csv",
		},
		flags: []cli.Flag{
			choiceFlag("method", "the `METHOD`: plugin, grouped, kernel, npmle or ep (default: grouped with a covariate, else npmle)", &f.Method,
				structural.Plugin, structural.Grouped, structural.Kernel, structural.NPMLE, structural.EwensPitman),
			choiceFlag("family", "the `FAMILY` fitted in each group: point, gamma or zigamma (default: gamma)", &f.Family,
				structural.Point, structural.Gamma, structural.ZeroInflatedGamma),
			inputFileFlag("attributes", "a table `FILE` with a row for every vertex, id first", &f.Attributes),
			textFlag("group-by", "the attribute `COL` whose values are the groups", &f.GroupBy),
			textFlag("order-by", "the attribute `COL` of numbers or dates that orders the vertices", &f.OrderBy),
			countFlag("groups", "cut the ordering into `N` groups of equal size (default: from the data)", &f.Groups),
			shareFlag("bandwidth", "the kernel's half-width, as a `SHARE` of the vertices (default: by cross-validation)", &f.Bandwidth),
			countFlag("total-vertices", "there are `N` vertices, with those that have no edge", &f.TotalVertices),
			switchFlag("seen-only", "describe only vertices with an edge, though others are listed", &f.seenOnly),
			parsedFlag("at", "give G at the points `X,Y,...`", &f.at, listOf(parseNumber)),
			switchFlag("normalize", "report on the λ scale, where the mean is 1", &f.Normalize),
			countFlag("bootstrap", "add bands from `N` bootstrap draws, such as 200", &f.Bootstrap),
			levelFlag("the bands' `LEVEL` (default: 0.95)", &f.level),
			outputFileFlag("posterior", "write each vertex's posterior expected degree to a CSV `FILE`", &f.posterior),
			f.plot.flag("the distribution against the observed degrees"),
		},
		input: in,
		run:   func(c *call) error { return f.run(c, in.Input) },
	}
}

func (f *structuralFlags) run(c *call, in analysis.Input) error {
	if f.PerVertex = f.posterior != ""; f.seenOnly {
		f.Scope = structural.SeenVertices
	}
	switch err := f.Validate(); {
	case err != nil:
		return usageError{err}
	case c.isSet("level") && f.Bootstrap == 0:
		return usagef("--level is for the bands of --bootstrap N")
	case f.tableAlone(c) && (c.json || f.at != nil):
		return usagef("--posterior - fills standard output, so --json and --at need -o FILE")
	case f.Attributes == "-" && slices.Contains(in.Paths, "-"):
		return usagef("standard input can be read only once")
	}
	structures, err := analysis.Structural(c.ctx, in, f.StructuralOptions)
	if err != nil {
		return err
	}
	if err := f.plot.write(c, func() (figure.Figure, error) { return chart.Structural(structures, f.level), nil }); err != nil {
		return err
	}
	if f.PerVertex {
		err := c.writeFile(f.posterior, func(w *bufio.Writer) error { return writePosterior(w, structures) })
		if err != nil {
			return err
		}
	}
	if !f.tableAlone(c) {
		return printEach(c, structures, f.keysOf, f.print)
	}
	for _, s := range structures {
		for _, note := range s.Notes {
			fmt.Fprintln(c.std.stderr, "note:", show.Safe(note))
		}
	}
	return nil
}

// tableAlone reports whether the table of vertices takes standard output from the usual result.
func (f *structuralFlags) tableAlone(c *call) bool {
	return f.posterior == "-" && (c.output == "" || c.output == "-")
}

// structuralShares are the probabilities in the table of quantiles.
func structuralShares() []float64 { return []float64{0.1, 0.25, 0.5, 0.75, 0.9, 0.99} }

func (f *structuralFlags) print(w io.Writer, s analysis.Structure) {
	facts := s.Network.Facts()
	facts.Add("method", "%s", f.describeMethod(s.Fit))
	if s.Fit.Scope == structural.AllVertices {
		facts.Add("describes", "all %s vertices, %s of them without edges",
			show.Count(s.Fit.Vertices), show.Count(s.Fit.Vertices-s.Network.Spectrum.Vertices()))
	}
	if s.Normalized {
		facts.Add("scale", "λ: expected degrees over their mean, %s", show.Significant(s.Fit.Mean(), 4))
	}
	facts.Add("rare events", "d1 = S1/n = %s, d2 = S1/K = %s", show.Significant(s.Fit.D1, 3), show.Significant(s.Fit.D2, 3))
	facts.AddAll("note", s.Notes)
	facts.Print(w)

	// Each row holds the estimate, its band if there is one, and the same figure for the degrees.
	row := func(name, estimate, band, observed string) []string {
		if s.Replicates == nil {
			return []string{name, estimate, observed}
		}
		return []string{name, estimate, band, observed}
	}
	size := func(x float64) string { return show.Significant(x, 4) }
	var rows [][]string
	for _, p := range structuralShares() {
		lower, upper := s.Replicates.Quantile(p, f.level)
		rows = append(rows, row(show.Percent(p, 0), size(s.Estimate.Quantile(p)), size(lower)+" to "+size(upper), size(s.Observed.Quantile(p))))
	}
	rows = append(rows,
		row("mean", size(s.Estimate.Mean()), "", size(s.Observed.Mean())),
		row("sd", size(s.Estimate.StdDev()), "", size(s.Observed.StdDev())))
	band := show.Level(f.level) + " band"
	fmt.Fprintln(w)
	show.Table(w, row("quantile", "expected", band, "observed"), rows)
	if f.at == nil {
		return
	}

	share := func(p float64) string { return show.Fixed(p, 4) }
	rows = nil
	for _, x := range f.at {
		lower, upper := s.Replicates.CDF(x, f.level)
		rows = append(rows, row(strconv.FormatFloat(x, 'g', -1, 64), share(s.Estimate.CDF(x)), share(lower)+" to "+share(upper), share(s.Observed.CDF(x))))
	}
	fmt.Fprintln(w)
	show.Table(w, row("x", "G(x)", band, "observed"), rows)
}

func (f *structuralFlags) describeMethod(r structural.Result) string {
	switch r.Method {
	case structural.Grouped:
		return fmt.Sprintf("grouped: a %s law in each of %s by %s", r.Family,
			show.Counted(int64(len(r.Groups)), "group", "groups"), f.GroupBy+f.OrderBy)
	case structural.Kernel:
		return fmt.Sprintf("kernel along %s, with a half-width of %s of the vertices", f.OrderBy, show.Percent(r.Bandwidth, 2))
	case structural.NPMLE:
		return fmt.Sprintf("npmle: %s, log-likelihood %s, optimality gap %.1e",
			show.Counted(int64(len(r.Atoms())), "atom", "atoms"), show.Fixed(r.LogLikelihood, 4), r.Gap)
	case structural.EwensPitman:
		return fmt.Sprintf("ep: the urn with α = %s, θ = %s", show.Alpha(r.Params.Alpha), analysis.Theta(r.Params.Theta))
	}
	return string(r.Method)
}

// writePosterior writes a row for each vertex. The expected degree is empty for a vertex that
// the estimate does not describe.
func writePosterior(w *bufio.Writer, structures []analysis.Structure) error {
	table := csv.NewWriter(w)
	header := []string{"vertex", "side", "degree", "expected_degree"}
	if structures[0].Normalized {
		header = append(header, "lambda")
	}
	_ = table.Write(header) // the writer keeps its first error
	spell := func(x float64) string {
		if math.IsNaN(x) {
			return ""
		}
		return strconv.FormatFloat(x, 'g', 12, 64)
	}
	for _, s := range structures {
		mean := s.Fit.Mean()
		for _, v := range s.PerVertex {
			row := []string{show.Cell(v.Label), string(s.Network.Side), strconv.FormatInt(v.Degree, 10), spell(v.Expected)}
			if s.Normalized {
				row = append(row, spell(v.Expected/mean))
			}
			_ = table.Write(row)
		}
	}
	table.Flush()
	return table.Error()
}

package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/chart"
	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/show"
)

func testCommand() command {
	in := &inputFlags{groups: true, thins: true, optional: true}
	var opts analysis.TestOptions
	var power powerFlags
	var plot plotFile
	return command{
		name:    "test",
		summary: "test whether a network is sparse, or find a test's power",
		args:    "INPUT...",
		about: `By default this tests α = 0, a dense network, against α = 1/log log n, where n is the number of endpoints. That pair is experimental. Each gets a p-value, so both may be rejected, or neither. The test holds its level at any size and any θ, provided the model applies: see 'netep check'.
With --power it reads no input, and says how often the test rejects α₀ on networks with a given α and θ.`,
		examples: []string{
			"netep test dataset:collegemsg",
			"netep test edges.csv --alpha0 0.2",
			"netep test edges.csv --edge-sparse --by year",
			"netep test --power --alpha 0.1 --theta 10 --edges 1e4",
			"netep test --power --alpha 0.1 --theta 10 --wanted 0.8",
		},
		flags: slices.Concat([]cli.Flag{
			optionalNumberFlag("alpha0", "α under the null; alone, test α ≤ `X` against α > X (default: 0)", &opts.Alpha0),
			alternativeFlag(&opts.Options),
			switchFlag("edge-sparse", "test α ≤ 1/μ, where μ is the mean edge size: 2 for pairs", &opts.EdgeSparse),
			choiceFlag("method", "the test's `METHOD`: "+joined(hypotest.Methods())+" (default: exact)", &opts.Method, hypotest.Methods()...),
			shareFlag("level", "the `LEVEL` of significance (default: 0.05)", &opts.Level),
			plot.flag("the statistic's law under each hypothesis"),
		}, power.flags()),
		input: in,
		run: func(c *call) error {
			opts.Seed = in.Options.Seed
			if err := opts.Validate(); err != nil {
				return usageError{err}
			}
			if opts.EdgeSparse && (c.isSet("alpha0") || c.isSet("alpha1")) {
				return usagef("--edge-sparse sets both hypotheses, so it does not go with --alpha0 or --alpha1")
			}
			if power.asked && plot.wanted() {
				return usagef("--power has no plot")
			}
			if name := c.firstInputFlag(in, "seed"); power.asked && name != "" {
				return usagef("--power reads no input, so it does not go with --%s", name)
			}
			if power.asked {
				return power.run(c, opts)
			}
			if err := power.checkUnused(c); err != nil {
				return err
			}
			if len(c.args) == 0 {
				return usagef("name an input: a file, - for standard input, or dataset:NAME")
			}
			networks, err := in.Networks(c.ctx)
			if err != nil {
				return err
			}
			_, finish := c.progress("testing", 0)
			tests, err := analysis.Test(c.ctx, networks, opts)
			finish()
			if err != nil {
				return err
			}
			if err := plot.write(c, func() (figure.Figure, error) { return chart.Test(c.ctx, tests, in.byPeriod()) }); err != nil {
				return err
			}
			return c.printTests(tests)
		},
	}
}

// alternativeFlag takes α₁ as a number, or as a name however it is spaced: "log log n / log n".
func alternativeFlag(opts *hypotest.Options) cli.Flag {
	names := hypotest.Alternatives()
	value := &flagValue{store: func(text string) error {
		if name := hypotest.Alternative(strings.ToLower(strings.ReplaceAll(text, " ", ""))); slices.Contains(names, name) {
			opts.Alpha1, opts.Alternative = nil, name
			return nil
		}
		x, err := parseNumber(text)
		if err != nil {
			return fmt.Errorf("give a number, or one of %s", joined(names))
		}
		opts.Alpha1, opts.Alternative = &x, ""
		return nil
	}}
	for _, name := range names {
		value.choices = append(value.choices, string(name))
	}
	return &cli.GenericFlag{Name: "alpha1", Usage: "α under the alternative: a number `X`, " + joined(names) + " (default: 1/loglogn)", Value: value}
}

func (c *call) printTests(tests []analysis.Tested) error {
	if !c.json && tests[0].Network.Grouped {
		printTestTable(c.out, tests)
		return nil
	}
	return printEach(c, tests, testKeysOf, func(w io.Writer, test analysis.Tested) {
		slices.Concat(test.Network.Facts(), test.Facts()).Print(w)
	})
}

// rejectedWord says in a table's cell which hypotheses were rejected. It is "-" where there was no test.
func rejectedWord(verdict hypotest.Verdict) string {
	return cmp.Or(map[hypotest.Verdict]string{
		hypotest.NullRejected: "null", hypotest.AlternativeRejected: "alternative",
		hypotest.BothRejected: "both", hypotest.NeitherRejected: "neither",
	}[verdict], "-")
}

func printTestTable(w io.Writer, tests []analysis.Tested) {
	first := tests[slices.IndexFunc(tests, func(t analysis.Tested) bool { return t.Err == nil })].Result
	header := []string{"α₀", "under α₀", "α₁", "under α₁", "rejected"}
	if first.OneSided() {
		header = slices.Delete(header, 2, 4)
	}
	var table groupTable
	for _, test := range tests {
		if test.Err != nil {
			table.add(test.Network, nil, test.Err.Error())
			continue
		}
		r := test.Result
		cells := []string{show.Alpha(r.Alpha0), r.PNull.String()}
		if !r.OneSided() {
			cells = append(cells, show.Alpha(r.Alpha1), r.PAlternative.String())
		}
		table.add(test.Network, nil, append(cells, rejectedWord(r.Verdict))...)
	}
	var facts show.Facts
	facts.Add("test", "%s", analysis.TestWords(first.Hypotheses))
	facts.AddAll("note", first.Notes)
	table.print(w, facts, header, "Each group is tested alone, with no correction for their number. "+
		"A p-value with ± and its standard error was simulated. 'netep fit' gives the intervals for α.")
}

// testKeys are the JSON keys of a test. Where there is no test its numbers are null.
type testKeys struct {
	networkKeys
	Alpha0        number            `json:"alpha0"`
	Alpha1        number            `json:"alpha1"`
	Statistic     number            `json:"statistic"`
	StatisticName string            `json:"statistic_name,omitempty"`
	PNull         number            `json:"p_null"`
	PAlternative  number            `json:"p_alternative"`
	Verdict       *hypotest.Verdict `json:"verdict"`
	Conclusion    string            `json:"conclusion,omitempty"`
	Method        hypotest.Method   `json:"method,omitempty"`
	Level         number            `json:"level,omitempty"`
	Experimental  bool              `json:"experimental"`
	Null          *tailKeys         `json:"null"`
	Alternative   *tailKeys         `json:"alternative"`
	Alpha         number            `json:"alpha"`
	CI            *intervalKeys     `json:"ci"`
	Error         string            `json:"error,omitempty"`
}

// tailKeys say how a p-value was found, and how well.
type tailKeys struct {
	Method ep.TailMethod `json:"method"`
	LogP   number        `json:"log_p"`
	StdErr number        `json:"standard_error"`
	Bound  bool          `json:"bound"`
}

func tailKeysOf(p ep.Probability) *tailKeys {
	return &tailKeys{p.Method, number(p.LogP), number(p.StdErr()), p.Bound}
}

func testKeysOf(test analysis.Tested) testKeys {
	null := number(math.NaN())
	keys := testKeys{Alpha0: null, Alpha1: null, Statistic: null, PNull: null, PAlternative: null, Alpha: null}
	if test.Err != nil {
		keys.networkKeys, keys.Error = keysOf(test.Network, test.Err.Error()), test.Err.Error()
		return keys
	}
	r := test.Result
	keys.networkKeys = keysOf(test.Network, r.Notes...)
	keys.Alpha0, keys.Alpha1 = number(r.Alpha0), number(r.Alpha1)
	keys.Method, keys.Level, keys.Experimental = r.Method, number(r.Level), r.Experimental()
	keys.Statistic, keys.StatisticName = number(r.Statistic), r.StatisticName
	keys.Verdict, keys.Conclusion = &r.Verdict, test.Sentence()
	keys.PNull, keys.Null = number(r.PNull.P()), tailKeysOf(r.PNull)
	if p := r.PAlternative; p != nil {
		keys.PAlternative, keys.Alternative = number(p.P()), tailKeysOf(*p)
	}
	if e := test.Estimate; e != nil {
		keys.Alpha, keys.CI = number(e.Alpha), intervalKeysOf(e.CI)
	}
	return keys
}

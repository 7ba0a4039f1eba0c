package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netep/netep/datasets"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/show"
)

// An Attempt is the result of a check, or the reason why the network does not allow it.
type Attempt[Result any] struct {
	Result  Result
	Skipped error
}

func attempt[Result any](result Result, skipped error) Attempt[Result] {
	return Attempt[Result]{result, skipped}
}

// A Checked is a network with the four checks of the model.
type Checked struct {
	Network   Network
	Degrees   Attempt[hypotest.DegreeCheck]
	Size      Attempt[hypotest.SizeCheck]
	TimeOrder Attempt[hypotest.TimeOrderCheck]
	Repeats   Attempt[hypotest.RepeatCheck]
}

// ForChecks returns the input, asking for the parts of the summary that the checks need.
func (in Input) ForChecks() Input {
	in.Options.Timeline, in.Options.Pairs = true, true
	return in
}

// Check checks each network. One that has no estimate does not stop the others; it is an error
// only if none has.
func Check(ctx context.Context, networks []Network, opts hypotest.CheckOptions, meter Meter) ([]Checked, error) {
	advance, finish := meter.Start("checking", int64(len(networks)))
	defer finish()
	checks := make([]Checked, len(networks))
	for i, network := range networks {
		checks[i] = checkNetwork(ctx, network, opts)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		advance(1)
	}
	if !slices.ContainsFunc(checks, func(c Checked) bool { return c.Degrees.Skipped == nil }) {
		return nil, fmt.Errorf("%s: %w", checks[0].Network.Title(), checks[0].Degrees.Skipped)
	}
	return checks, nil
}

func checkNetwork(ctx context.Context, network Network, opts hypotest.CheckOptions) Checked {
	c := Checked{
		Network: network,
		Degrees: attempt(hypotest.CheckDegrees(ctx, network.Spectrum, opts)),
		Size:    attempt(hypotest.CheckSize(network.Spectrum, opts)),
	}
	if err := whyNoEdges(network); err != nil {
		c.TimeOrder.Skipped, c.Repeats.Skipped = err, err
		return c
	}
	c.TimeOrder = attempt(hypotest.CheckTimeOrder(*network.Summary, network.Side, opts))
	c.Repeats = attempt(hypotest.CheckRepeats(*network.Summary))
	if errors.Is(c.TimeOrder.Skipped, hypotest.ErrNoTimes) && network.Summary.Pairs != nil {
		c.TimeOrder.Skipped = fmt.Errorf("%w; if a column holds them, name it with --time", hypotest.ErrNoTimes)
	}
	return c
}

// whyNoEdges says why only the degrees are at hand, where the input itself has edges.
func whyNoEdges(network Network) error {
	switch bare := network.Summary.Timeline == nil && network.Summary.Pairs == nil; {
	case network.Thinned:
		return errors.New("the network was thinned, which leaves degrees but no edges")
	case bare && network.Grouped:
		return errors.New("groups keep only their degrees; --from and --until select a period with its edges")
	case bare && isUnfetched(network.Name):
		return errors.New("the dataset's edges have not been fetched")
	}
	return nil
}

func isUnfetched(path string) bool {
	entry, err := datasets.Lookup(strings.TrimPrefix(path, datasetPrefix))
	if IsDataset(path) && err == nil {
		_, err = datasets.Cache{}.Path(entry)
	}
	return errors.Is(err, datasets.ErrNotFetched)
}

// Facts gives each check's verdict and figures, then what may still be concluded.
func (c Checked) Facts() show.Facts {
	var facts show.Facts
	addCheck(&facts, "degrees", c.Degrees, degreeFindings)
	addCheck(&facts, "α by size", c.Size, sizeFindings)
	addCheck(&facts, "time order", c.TimeOrder, timeOrderFindings)
	addCheck(&facts, "repeats", c.Repeats, repeatFindings)
	return facts
}

func addCheck[Result interface{ Sentence() string }](facts *show.Facts, label string, a Attempt[Result], findings func(Result) []string) {
	if a.Skipped != nil {
		facts.Add(label, "not checked: %v", a.Skipped)
		return
	}
	facts.AddAll(label, append(findings(a.Result), a.Result.Sentence()))
}

func verdictWord(rejected bool) string {
	if rejected {
		return "rejected"
	}
	return "accepted"
}

func degreeFindings(c hypotest.DegreeCheck) []string {
	return []string{
		fmt.Sprintf("distance %s, %s (%s)", show.Fixed(c.Distance, 3), verdictWord(c.Rejected), c.PText()),
		c.Misfit() + ".",
	}
}

func sizeFindings(c hypotest.SizeCheck) []string {
	lines := []string{"stable"}
	if c.Drifts {
		lines[0] = "drifts"
	}
	width := len(show.Count(c.Points[0].N))
	for _, point := range c.Points {
		n := show.Count(point.N)
		lines = append(lines, fmt.Sprintf("%s%s endpoints: α = %s  (%s)",
			strings.Repeat(" ", width-len(n)), n, show.Alpha(point.Alpha), Span(point.CI, show.Alpha)))
	}
	return lines
}

func timeOrderFindings(c hypotest.TimeOrderCheck) []string {
	return []string{
		fmt.Sprintf("gap of %s of the vertices, %s (%s)", show.Percent(c.Gap, 1), verdictWord(c.Rejected), c.PText()),
		fmt.Sprintf("The first %s touch %s, where a random order gives %s.",
			show.Counted(c.Worst.Edges, "edge", "edges"), show.Counted(c.Worst.Vertices, "vertex", "vertices"), show.Fixed(c.Worst.Expected, 0)),
	}
}

func repeatFindings(c hypotest.RepeatCheck) []string {
	verdict := "kept"
	switch {
	case c.Removed:
		verdict = "removed"
	case !c.Decided:
		verdict = "undecided"
	}
	direction := ""
	if c.Ordered {
		direction = " in the same direction"
	}
	return []string{fmt.Sprintf("%s: %s of edges repeat an earlier one%s, and the model expects %s",
		verdict, show.Percent(c.Observed, 1), direction, show.Percent(c.Expected, 1))}
}

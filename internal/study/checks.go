package study

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"strconv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/figure"
)

func checksStudy() Study {
	return Study{Name: "checks", Summary: "how often each check objects to a network drawn from the model", Draws: 1000, run: runChecks}
}

// A checkedUrn draws networks of so many edges.
type checkedUrn struct {
	ep.Params
	edges int64
}

type checkedDraw struct {
	vertices           int64
	degrees, timeOrder hypotest.Significance
	drifts, removed    bool
}

// summary draws a network and reads it as a file with times, as netep check would.
func (u checkedUrn) summary(ctx context.Context, rng *rand.Rand) (degree.Summary, error) {
	urn, err := ep.NewUrn(u.Params, rng)
	if err != nil {
		return degree.Summary{}, err
	}
	text := []byte("source target time\n")
	for time := range u.edges {
		text = append(strconv.AppendInt(text, int64(urn.Draw()), 10), ' ')
		text = append(strconv.AppendInt(text, int64(urn.Draw()), 10), ' ')
		text = append(strconv.AppendInt(text, time, 10), '\n')
	}
	return netfile.ReadFrom(ctx, bytes.NewReader(text), netfile.Options{Timeline: true, Pairs: true})
}

func (u checkedUrn) draw(ctx context.Context, rng *rand.Rand) (checkedDraw, error) {
	summary, err := u.summary(ctx, rng)
	if err != nil {
		return checkedDraw{}, err
	}
	// The level of a Monte Carlo test does not depend on its number of draws, so few will do.
	opts := hypotest.CheckOptions{Seed: rng.Uint64(), Draws: 39}
	degrees, errDegrees := hypotest.CheckDegrees(ctx, summary.All, opts)
	size, errSize := hypotest.CheckSize(summary.All, opts)
	timeOrder, errTimeOrder := hypotest.CheckTimeOrder(summary, degree.All, opts)
	repeats, errRepeats := hypotest.CheckRepeats(summary)
	return checkedDraw{summary.All.Vertices(), degrees.Significance, timeOrder.Significance, size.Drifts, repeats.Removed},
		errors.Join(errDegrees, errSize, errTimeOrder, errRepeats)
}

func runChecks(ctx context.Context, r *runner) (Result, error) {
	urns := []checkedUrn{
		{ep.Params{Alpha: -1, Theta: 400}, 5000},
		{ep.Params{Alpha: 0, Theta: 5}, 5000},
		{ep.Params{Alpha: 0, Theta: 300}, 10_000},
		{ep.Params{Alpha: 0.3, Theta: 1000}, 5000},
		{ep.Params{Alpha: 0.5, Theta: 1}, 5000},
		{ep.Params{Alpha: 0.8, Theta: 10}, 5000},
	}
	results, err := replicate(ctx, r, urns, func(u checkedUrn, rng *rand.Rand) (checkedDraw, error) { return u.draw(ctx, rng) })
	if err != nil {
		return Result{}, err
	}
	table := Table{
		Title:   "Share of networks that each check objects to",
		Columns: []string{"α", "θ", "edges", "mean K", "degrees", "size", "time order", "repeats"},
	}
	var degreePs, timeOrderPs []float64
	for i, u := range urns {
		draws := results[i]
		table.add(exactly(u.Alpha), exactly(u.Theta), exactly(float64(u.edges)),
			fixed(meanOf(draws, func(d checkedDraw) float64 { return float64(d.vertices) }), 0),
			fixed(shareOf(draws, func(d checkedDraw) bool { return d.degrees.Rejected }), 3),
			fixed(shareOf(draws, func(d checkedDraw) bool { return d.drifts }), 3),
			fixed(shareOf(draws, func(d checkedDraw) bool { return d.timeOrder.Rejected }), 3),
			fixed(shareOf(draws, func(d checkedDraw) bool { return d.removed }), 3))
		degreePs = append(degreePs, valuesOf(draws, func(d checkedDraw) float64 { return d.degrees.PValue })...)
		timeOrderPs = append(timeOrderPs, valuesOf(draws, func(d checkedDraw) float64 { return d.timeOrder.PValue })...)
	}
	return Result{
		Tables: []Table{table},
		Figure: figure.Figure{Panels: []figure.Panel{pValuePanel("Degrees", degreePs), pValuePanel("Time order", timeOrderPs)}},
		Notes:  []string{"Degrees and time order are tests at 5%. Size and repeats have no p-value, and should object less often."},
	}, nil
}

// pValuePanel draws p-values that should be uniform.
func pValuePanel(title string, pValues []float64) figure.Panel {
	edges, heights := figure.Bin(pValues, 20)
	return figure.Panel{
		Title: title,
		X:     figure.Axis{Label: "p-value"},
		Y:     figure.Axis{Label: "density"},
		Marks: []figure.Mark{figure.Histogram{Edges: edges, Heights: heights}, figure.HLine{Name: "uniform", Y: 1, Dashed: true}},
	}
}

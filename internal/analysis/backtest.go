package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/show"
)

// An Order is the order in which a backtest takes the edges.
type Order string

// The orders.
const (
	TimeOrder Order = "time"
	Shuffled  Order = "shuffled"
)

// A Backtest sets a forecast from part of the edges beside what the rest brought.
type Backtest struct {
	Order    Order
	Skipped  error           // why it could not be made, if so
	Edges    int64           // in the part, or 0 where the input does not give them
	Part     degree.Spectrum // of the part
	Forecast ep.Forecast
	Arrived  int64 // the vertices first seen in the rest
}

// Covered reports whether the forecast's interval held the truth.
func (b Backtest) Covered() bool {
	return b.Forecast.Lower <= b.Arrived && b.Arrived <= b.Forecast.Upper
}

func (b Backtest) lines() []string {
	order := map[Order]string{TimeOrder: "in time order", Shuffled: "shuffled"}[b.Order]
	if b.Skipped != nil {
		return []string{fmt.Sprintf("%s: not made, as %v", order, b.Skipped)}
	}
	size, verdict := show.Counted(b.Edges, "edge", "edges"), "missed"
	if b.Edges == 0 {
		size = show.Counted(b.Part.N(), "endpoint", "endpoints")
	}
	if b.Covered() {
		verdict = "held"
	}
	return []string{
		fmt.Sprintf("%s, from %s: the interval %s", order, size, verdict),
		fmt.Sprintf("%s new vertices were forecast (%s), and %s came", meanCount(b.Forecast.Mean), countSpan(b.Forecast.Lower, b.Forecast.Upper), show.Count(b.Arrived)),
	}
}

// A trainingPart is the part of a network from which a backtest forecasts.
type trainingPart struct {
	order   Order
	summary degree.Summary
	skipped error
}

// readTrainingParts reads the input again, for about a share of its edges in each order.
func readTrainingParts(ctx context.Context, in Input, source spooled, whole degree.Summary, share float64) ([]trainingPart, error) {
	if format := whole.Reading.Format; !IsDataset(in.Paths[0]) && (format == "spectrum" || format == "degrees") {
		return nil, fmt.Errorf("%s: --backtest needs the edges, and this input holds only degrees", in.Name())
	}
	// A part could look mirrored where the whole is not.
	in.Options.Timeline, in.Options.Mirrored = false, netfile.No
	if whole.Reading.Mirrored {
		in.Options.Mirrored = netfile.Yes
	}
	early, sampled := in, in
	first, shuffled := trainingPart{order: TimeOrder}, trainingPart{order: Shuffled}
	var err error
	if early.Options.Until, first.skipped = timeAfterShare(whole.Timeline, share); first.skipped == nil {
		if first.summary, err = source.read(ctx, early); err != nil {
			return nil, err
		}
	}
	sampled.Options.Sample = share
	shuffled.summary, err = source.read(ctx, sampled)
	return []trainingPart{first, shuffled}, err
}

// timeAfterShare spells the time before which the share of the edges is nearest to the one asked.
func timeAfterShare(timeline *degree.Timeline, share float64) (string, error) {
	switch {
	case timeline == nil || len(timeline.Checkpoints) == 0:
		return "", hypotest.ErrNoTimes
	case len(timeline.Checkpoints) == 1:
		return "", hypotest.ErrOneTime
	}
	last := len(timeline.Checkpoints) - 1
	wanted := share * float64(timeline.Checkpoints[last].Edges)
	nearest := slices.MinFunc(timeline.Checkpoints[:last], func(a, b degree.Checkpoint) int {
		return cmp.Compare(math.Abs(float64(a.Edges)-wanted), math.Abs(float64(b.Edges)-wanted))
	})
	// A checkpoint includes its own time, and Until does not. The exponent marks a number, not a date.
	return strconv.FormatFloat(math.Nextafter(nearest.Time, math.Inf(1)), 'e', -1, 64), nil
}

func (t trainingPart) backtest(whole Network, opts ep.ForecastOptions) Backtest {
	b := Backtest{Order: t.order, Skipped: t.skipped, Edges: t.summary.Edges}
	if b.Skipped == nil {
		b.Part, b.Skipped = t.summary.Spectrum(whole.Side)
	}
	if b.Skipped != nil {
		return b
	}
	b.Arrived = whole.Spectrum.Vertices() - b.Part.Vertices()
	if _, err := fitForForecast(b.Part, opts.Method); err != nil {
		b.Skipped = fmt.Errorf("for that part of the edges %w", err)
	} else if rest := whole.Spectrum.N() - b.Part.N(); rest <= 0 {
		b.Skipped = errors.New("no edges were left to compare with")
	} else {
		b.Forecast, b.Skipped = ep.Predict(b.Part, rest, opts)
	}
	return b
}

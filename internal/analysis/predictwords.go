package analysis

import (
	"errors"
	"fmt"
	"math"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/confidence"
	"github.com/netep/netep/internal/show"
)

// Warning returns the lines that lead a forecast: the time-order check, where there are times.
func (p Prediction) Warning() show.Facts {
	var facts show.Facts
	if !errors.Is(p.TimeOrder.Skipped, hypotest.ErrNoTimes) {
		addCheck(&facts, "time order", p.TimeOrder, timeOrderFindings)
	}
	return facts
}

// Notes returns what the forecast assumes and could not check.
func (p Prediction) Notes() (notes []string) {
	const sameProcess = "The forecast is for more edges from the same process. Real networks drift"
	switch {
	case p.Err != nil:
		return []string{p.Err.Error()}
	case p.TimeOrder.Skipped == nil:
	case IsDataset(p.Network.Name) && p.Network.Summary.Reading.Time != "":
		notes = append(notes, sameProcess+"; after 'netep datasets fetch', this one's time order is checked.")
	default:
		notes = append(notes, sameProcess+", which only edges with times can show.")
	}
	if repeats := p.Network.Spectrum.N() - p.Network.Spectrum.Vertices(); repeats < confidence.FewRepeats {
		notes = append(notes, fmt.Sprintf("With only %s of a vertex already seen, the data say little about α, and a forecast that reaches far rests mostly on the prior.",
			show.Counted(repeats, "repeat", "repeats")))
	}
	if p.Forecast.Mean > float64(p.Forecast.Upper)+1 {
		notes = append(notes, "The mean lies above the interval, as it is ruled by a small chance of very many new vertices. Go by the interval.")
	}
	if p.Forecast.Method == ep.ForecastPlugin {
		notes = append(notes, "The plug-in interval ignores the error in α and θ, and is too narrow for a forecast that reaches far.")
	}
	return notes
}

// Facts gives the forecast in words.
func (p Prediction) Facts() show.Facts {
	var facts show.Facts
	if p.Err != nil {
		facts.Add("new vertices", "%v", p.Err)
		return facts
	}
	f, seen := p.Forecast, p.Network.Spectrum.Vertices()
	if math.IsInf(p.Estimate.Alpha, -1) {
		facts.Add("model", "equally likely vertices (α = −∞) fit best")
	} else {
		facts.Add("model", "α = %s, θ = %s", show.Alpha(p.Estimate.Alpha), Theta(p.Estimate.Theta))
	}
	facts.Add("model fit", "%s", p.distanceWords())
	facts.Add("after", "%s", p.Network.moreWords(f.Endpoints))
	facts.Add("new vertices", "%s  (%s %s interval %s)", meanCount(f.Mean), show.Level(f.Level), f.Method, countSpan(f.Lower, f.Upper))
	facts.Add("in all", "%s vertices  (%s)", meanCount(float64(seen)+f.Mean), countSpan(seen+f.Lower, seen+f.Upper))
	facts.Add("next endpoint", "a new vertex with probability %s", show.Significant(p.NextIsNew, 3))
	if p.Wait != nil {
		facts.Add("to reach", "%s: %s", show.Counted(p.Wait.Vertices, "vertex", "vertices"), p.waitWords())
	}
	for _, b := range p.Backtests {
		facts.AddAll("backtest", b.lines())
	}
	facts.AddAll("note", p.Notes())
	return facts
}

// meanCount spells the mean of a count: "0.0123", "45.4", "1,259".
func meanCount(mean float64) string {
	if mean >= 100 {
		return show.Count(int64(math.Round(mean)))
	}
	return show.Significant(mean, 3)
}

func countSpan(lower, upper int64) string { return show.Count(lower) + " to " + show.Count(upper) }

func (n Network) moreWords(endpoints int64) string {
	edges := n.EdgesFor(float64(endpoints))
	if math.IsNaN(edges) {
		return show.Counted(endpoints, "more endpoint", "more endpoints")
	}
	return fmt.Sprintf("%s  (%s)", show.Counted(int64(edges), "more edge", "more edges"), show.Counted(endpoints, "endpoint", "endpoints"))
}

func (p Prediction) waitWords() string {
	w, unit, inUnits := p.Wait, "edges", p.Network.EdgesFor
	if math.IsNaN(p.Network.endpointsPerEdge()) {
		unit, inUnits = "endpoints", math.Ceil
	}
	spell := func(endpoints float64) string {
		if math.IsInf(endpoints, 1) {
			return "never"
		}
		return show.Count(int64(inUnits(endpoints)))
	}
	chance := fmt.Sprintf("the chance of getting there within 2^53 endpoints is %s", show.Fixed(w.Chance, 3))
	words := fmt.Sprintf("about %s more %s  (%s to %s)", spell(w.Median), unit, spell(w.Lower), spell(w.Upper))
	switch {
	case w.Upper == 0:
		return "already reached"
	case math.IsInf(w.Median, 1):
		return "probably never; " + chance
	case math.IsInf(w.Upper, 1):
		return words + "; " + chance
	}
	return words
}

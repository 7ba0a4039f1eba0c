package chart

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/show"
)

// alphaAxis covers some intervals and a point of reference. α has no lower bound, and a few tiny
// networks would squeeze the rest into a corner, so what lies far below the rest is cut off.
func alphaAxis(reference float64, series ...figure.Intervals) figure.Axis {
	axis := figure.Axis{Label: "α", Min: reference, Max: reference}
	var estimates []float64
	for _, s := range series {
		for i, alpha := range s.Value {
			estimates = append(estimates, alpha)
			for _, end := range []float64{alpha, s.Lower[i], s.Upper[i]} {
				if !math.IsNaN(end) {
					axis.Min, axis.Max = min(axis.Min, end), max(axis.Max, min(end, 1))
				}
			}
		}
	}
	if len(estimates) > 0 {
		slices.Sort(estimates)
		low := min(estimates[len(estimates)/4], reference)
		axis.Min = max(axis.Min, low-max(1, 0.6*(axis.Max-low)))
	}
	return axis
}

// A forest lays out one or two series of intervals for α against named rows.
type forest struct {
	names  []string
	series []figure.Intervals
	lowest float64 // a value of α, at most 0, that the axis must reach
}

// panel puts the names along the bottom if they are periods. Otherwise they go down the side, and
// give the estimates that are off the scale.
func (f forest) panel(title string, periods bool) figure.Panel {
	const dense = "α = 0"
	p := figure.Panel{Title: title, X: alphaAxis(0, f.series...), Y: figure.Axis{Names: slices.Clone(f.names)}}
	p.X.Min = min(p.X.Min, f.lowest)
	p.Marks = []figure.Mark{figure.VLine{Name: dense, Color: figure.Grey, Dashed: true}}
	if periods {
		p.X, p.Y = p.Y, p.X
		p.Marks = []figure.Mark{figure.HLine{Name: dense, Color: figure.Grey, Dashed: true}}
	} else {
		for i, alpha := range f.series[0].Value {
			if alpha < p.X.Min {
				p.Y.Names[int(math.Round(f.series[0].At[i]))] += fmt.Sprintf(" (α = −%.1f)", -alpha)
			}
		}
	}
	for _, s := range f.series {
		if s.Horizontal = !periods; len(s.At) > 0 {
			p.Marks = append(p.Marks, s)
		}
	}
	return p
}

// apart moves the first and the second of two series in a row away from each other.
const apart = 0.17

// byGroup shows α with its interval in each group, and on each side.
func byGroup(fits []analysis.Fitted, periods bool) figure.Figure {
	var f forest
	var sides []degree.Side
	for _, fit := range fits {
		if !slices.Contains(sides, fit.Network.Side) {
			sides = append(sides, fit.Network.Side)
			f.series = append(f.series, figure.Intervals{Color: figure.Color(len(f.series))})
		}
	}
	for i, fit := range fits {
		side := i % len(sides)
		if side == 0 {
			f.names = append(f.names, fit.Network.Group)
		}
		if e := fit.Estimate; fit.Err == nil {
			s := &f.series[side]
			s.Name = intervalName(fit.Network.Side, e.CI)
			s.Add(float64(len(f.names)-1)+apart*float64(2*side+1-len(sides)), e.Alpha, e.CI.Lower, e.CI.Upper)
		}
	}
	title := "α in each group"
	if periods {
		title = "α over time"
	}
	return wide(fits[0].Network.Name, f.panel(title, periods))
}

func intervalName(side degree.Side, ci ep.Interval) string {
	name := "estimate"
	if side != degree.All {
		name = string(side) + "s"
	}
	if ci.Exists() {
		name += ", with " + show.Level(ci.Level) + " interval"
	}
	return name
}

// Compare shows α in each of the compared networks, at full size and at their common size.
func Compare(results []analysis.Compared, periods bool) figure.Figure {
	var panels []figure.Panel
	for _, c := range results {
		f := forest{names: c.Labels, series: []figure.Intervals{{Name: "full size"}}}
		contrasts := []hypotest.Contrast{c.Full}
		if c.Common != nil {
			f.series = append(f.series, figure.Intervals{Name: commonSizeName(c.Size), Color: figure.Vermilion})
			contrasts = append(contrasts, *c.Common)
		}
		for s, contrast := range contrasts {
			for i, n := range contrast.Networks {
				f.series[s].Add(float64(i)+apart*float64(2*s+1-len(contrasts)), n.Alpha, n.CI.Lower, n.CI.Upper)
			}
		}
		panels = append(panels, f.panel(fmt.Sprintf("α, with %s intervals", show.Level(c.Full.CI.Level)), periods))
	}
	return wide("", panels...)
}

func commonSizeName(endpoints int64) string {
	return "thinned to " + show.Count(endpoints) + " endpoints"
}

// Bench is a forest plot of α in each network, sparsest first, at full size and at a common size.
func Bench(b analysis.Benchmark) figure.Figure {
	f := forest{series: []figure.Intervals{{Name: "full size"}, {Name: commonSizeName(b.CommonSize), Color: figure.Vermilion}}}
	level := 0.0
	for i, row := range b.Ranked() {
		f.names, level = append(f.names, row.Label()), row.Estimate.CI.Level
		for s, e := range []*ep.Estimate{&row.Estimate, row.Common} {
			if e != nil {
				f.series[s].Add(float64(i)+apart*float64(2*s-1), e.Alpha, e.CI.Lower, e.CI.Upper)
			}
		}
	}
	return wide("", f.panel(fmt.Sprintf("α, with %s intervals", show.Level(level)), false))
}

// Place is a forest plot of α in the public networks, in which the user's own stand out.
func Place(r analysis.Report) figure.Panel {
	f := forest{series: []figure.Intervals{{Name: "public", Color: modelColor}, {Name: "this network", Color: dataColor}}}
	var rules []figure.Mark
	for i, row := range r.Places.Ranked() {
		s, name := &f.series[0], row.Label()
		if row.Given {
			s, name, f.lowest = &f.series[1], filepath.Base(name), min(f.lowest, row.Estimate.Alpha)
			rules = append(rules, figure.Band{
				Name: s.Name, Color: dataColor, X: []float64{math.Inf(-1), math.Inf(1)},
				Lower: slices.Repeat([]float64{float64(i) - 0.5}, 2), Upper: slices.Repeat([]float64{float64(i) + 0.5}, 2),
			})
		}
		f.names = append(f.names, name)
		s.Add(float64(i), row.Estimate.Alpha, row.Estimate.CI.Lower, row.Estimate.CI.Upper)
	}
	p := f.panel("α at full size, with 95% intervals", false)
	p.Marks = append(rules, p.Marks...)
	return p
}

// wide stacks panels whose labels need more than the usual width.
func wide(title string, panels ...figure.Panel) figure.Figure {
	return figure.Figure{Title: title, Panels: panels, Columns: 1, PanelWidth: 480}
}

package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A Line joins the points (X[i], Y[i]).
type Line struct {
	Name    string
	X, Y    []float64
	Color   Color
	Dashed  bool
	Steps   bool // hold each Y until the next X, as a distribution function does
	Markers bool // draw the points too
}

func (l Line) name() string      { return l.Name }
func (l Line) cover(x, y *scale) { coverPoints(x, y, l.X, l.Y) }

func (l Line) sample() Mark {
	l.X, l.Y = []float64{-1, 0.5, 2}, []float64{0.5, 0.5, 0.5}
	return l
}

func (l Line) draw(a area) {
	var run []vg.Point
	for i := range l.X {
		p, ok := a.point(l.X[i], l.Y[i])
		switch {
		case !ok:
			a.stroke(l.Color, lineWidth, l.Dashed, run...)
			run = nil
		case l.Steps && run != nil:
			run = append(run, vg.Point{X: p.X, Y: run[len(run)-1].Y}, p)
		default:
			run = append(run, p)
		}
	}
	a.stroke(l.Color, lineWidth, l.Dashed, run...)
	if l.Markers {
		Points{X: l.X, Y: l.Y, Color: l.Color}.draw(a)
	}
}

// Points are the points (X[i], Y[i]).
type Points struct {
	Name  string
	X, Y  []float64
	Color Color
}

func (p Points) name() string      { return p.Name }
func (p Points) cover(x, y *scale) { coverPoints(x, y, p.X, p.Y) }
func (p Points) sample() Mark      { return Points{X: []float64{0.5}, Y: []float64{0.5}, Color: p.Color} }

func (p Points) draw(a area) {
	radius := vg.Length(2.3)
	if len(p.X) > 50 {
		radius = 1.4
	}
	// A point that another hides is skipped, which bounds the size of a vector file.
	drawn := map[[2]int]bool{}
	for i := range p.X {
		at, ok := a.point(p.X[i], p.Y[i])
		if cell := [2]int{int(at.X), int(at.Y)}; ok && !drawn[cell] {
			drawn[cell] = true
			a.glyph(p.Color, radius, at)
		}
	}
}

// A Band shades the area between Lower[i] and Upper[i] at X[i].
type Band struct {
	Name            string
	X, Lower, Upper []float64
	Color           Color
}

func (b Band) name() string { return b.Name }

func (b Band) cover(x, y *scale) {
	coverPoints(x, y, b.X, b.Lower)
	coverPoints(x, y, b.X, b.Upper)
}

func (b Band) sample() Mark {
	return Band{X: []float64{0, 1}, Lower: []float64{0, 0}, Upper: []float64{1, 1}, Color: b.Color}
}

func (b Band) draw(a area) {
	var lower, upper []vg.Point
	for i := range b.X {
		low, lowOK := a.farPoint(b.X[i], b.Lower[i])
		high, highOK := a.farPoint(b.X[i], b.Upper[i])
		if lowOK && highOK {
			lower, upper = append(lower, low), append(upper, high)
		}
	}
	slices.Reverse(upper)
	a.fill(b.Color, append(lower, upper...))
}

// A Histogram has a bar of Heights[i] from Edges[i] to Edges[i+1].
type Histogram struct {
	Name           string
	Edges, Heights []float64
	Color          Color
}

// Bin counts the finite values in equal bins, scaled so that the bars have area 1.
func Bin(values []float64, bins int) (edges, heights []float64) {
	kept := slices.DeleteFunc(slices.Clone(values), func(v float64) bool { return !finite(v) })
	if len(kept) == 0 {
		return nil, nil
	}
	low, high := slices.Min(kept), slices.Max(kept)
	if margin := max(0.5, 0.05*math.Abs(low)); low == high {
		low, high = low-margin, high+margin
	}
	width := (high - low) / float64(bins)
	edges, heights = make([]float64, bins+1), make([]float64, bins)
	for i := range edges {
		edges[i] = low + float64(i)*width
	}
	for _, v := range kept {
		heights[min(int((v-low)/width), bins-1)] += 1 / (width * float64(len(kept)))
	}
	return edges, heights
}

func (h Histogram) name() string      { return h.Name }
func (h Histogram) cover(x, y *scale) { h.outline().cover(x, y) }
func (h Histogram) sample() Mark      { return Band{Color: h.Color}.sample() }

func (h Histogram) draw(a area) {
	outline := h.outline()
	outline.draw(a)
	Line{X: outline.X, Y: outline.Upper, Color: h.Color}.draw(a)
}

func (h Histogram) outline() Band {
	band := Band{Color: h.Color, Lower: make([]float64, 2*len(h.Heights))}
	for i, height := range h.Heights {
		band.X = append(band.X, h.Edges[i], h.Edges[i+1])
		band.Upper = append(band.Upper, height, height)
	}
	return band
}

// Intervals are estimates with error bars: Value[i] within Lower[i] to Upper[i], at the position
// At[i] of the other axis. A bar that leaves the panel ends in an arrow.
type Intervals struct {
	Name                    string
	At, Value, Lower, Upper []float64
	Color                   Color
	Horizontal              bool // as in a forest plot, whose rows the Y axis names
}

// Add appends one estimate.
func (v *Intervals) Add(at, value, lower, upper float64) {
	v.At, v.Value = append(v.At, at), append(v.Value, value)
	v.Lower, v.Upper = append(v.Lower, lower), append(v.Upper, upper)
}

func (v Intervals) name() string { return v.Name }

func (v Intervals) cover(x, y *scale) {
	if v.Horizontal {
		x, y = y, x
	}
	for _, values := range [][]float64{v.Value, v.Lower, v.Upper} {
		coverPoints(x, y, v.At, values)
	}
}

func (v Intervals) sample() Mark {
	return Line{Color: v.Color, Markers: true}.sample()
}

func (v Intervals) draw(a area) {
	place := func(at, value float64) (vg.Point, bool) {
		if v.Horizontal {
			return a.farPoint(value, at)
		}
		return a.farPoint(at, value)
	}
	for i, at := range v.At {
		low, lowOK := place(at, v.Lower[i])
		high, highOK := place(at, v.Upper[i])
		if lowOK && highOK {
			a.stroke(v.Color, lineWidth, false, low, high)
			a.arrowIfOutside(v.Color, low)
			a.arrowIfOutside(v.Color, high)
		}
		if estimate, ok := place(at, v.Value[i]); ok {
			a.glyph(v.Color, 2.3, estimate)
			a.arrowIfOutside(v.Color, estimate)
		}
	}
}

// An HLine is a thin horizontal line of reference.
type HLine struct {
	Name   string
	Y      float64
	Color  Color
	Dashed bool
}

func (h HLine) name() string      { return h.Name }
func (h HLine) cover(_, y *scale) { y.cover(h.Y) }
func (h HLine) sample() Mark      { return HLine{Y: 0.5, Color: h.Color, Dashed: h.Dashed} }

func (h HLine) draw(a area) {
	if from, ok := a.farPoint(math.Inf(-1), h.Y); ok {
		a.stroke(h.Color, ruleWidth, h.Dashed, from, vg.Point{X: a.Max.X, Y: from.Y})
	}
}

// A VLine is a thin vertical line of reference.
type VLine struct {
	Name   string
	X      float64
	Color  Color
	Dashed bool
}

func (v VLine) name() string      { return v.Name }
func (v VLine) cover(x, _ *scale) { x.cover(v.X) }
func (v VLine) sample() Mark      { return HLine{Color: v.Color, Dashed: v.Dashed}.sample() }

func (v VLine) draw(a area) {
	if from, ok := a.farPoint(v.X, math.Inf(-1)); ok {
		a.stroke(v.Color, ruleWidth, v.Dashed, vg.Point{X: from.X, Y: a.Min.Y}, vg.Point{X: from.X, Y: a.Max.Y})
	}
}

func coverPoints(x, y *scale, xs, ys []float64) {
	for i := range xs {
		if finite(x.transform(xs[i])) && finite(y.transform(ys[i])) {
			x.cover(xs[i])
			y.cover(ys[i])
		}
	}
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

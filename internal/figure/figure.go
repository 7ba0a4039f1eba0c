// Package figure describes a chart as plain data and draws it with gonum/plot as SVG, PNG or PDF.
//
// Any numbers may be given. NaN is left out and breaks a line; so is zero on a log axis, except
// that a band or an interval then runs to the edge of the panel, as it does for an infinity.
// All text is drawn as it stands, so it may come from a user's data.
package figure

import "image/color"

// A Figure is a grid of panels, filled row by row.
type Figure struct {
	Title   string
	Panels  []Panel
	Columns int // panels in a row; by default 2, or 3 where that fills the grid

	// PanelWidth and PanelHeight are in points, 72 to the inch. By default a panel is 330 by 240,
	// or as tall as its named rows need. Its title and legend come on top of that.
	PanelWidth, PanelHeight float64
}

// A Panel is one pair of axes with its marks, drawn in order. Marks that have a Name appear in a
// legend above the axes, and marks of one name share an entry.
type Panel struct {
	Title string
	X, Y  Axis
	Marks []Mark
}

// An Axis says how to lay out one coordinate.
type Axis struct {
	Label string
	Log   bool
	// Min and Max fix the range if Min < Max. By default it covers the marks.
	Min, Max float64
	// Names label the positions 0, 1, 2, …: left to right, or top to bottom.
	Names []string
}

// A Mark is a [Line], [Points], [Band], [Histogram], [Intervals], [HLine] or [VLine].
type Mark interface {
	name() string
	// cover widens the scales to show the mark.
	cover(x, y *scale)
	draw(a area)
	// sample returns the mark as a legend shows it, within the unit square.
	sample() Mark
}

// A Color is one of Okabe and Ito's, which stay distinct under every common colour blindness.
// Color(i) is valid for any i ≥ 0, and each has its own shape of point.
type Color int

// The colours, in the order in which to use them.
const (
	Blue Color = iota
	Vermilion
	Green
	Orange
	Purple
	SkyBlue
	Black
	Grey
)

var palette = [...]color.NRGBA{
	Blue: {R: 0x00, G: 0x72, B: 0xB2}, Vermilion: {R: 0xD5, G: 0x5E, B: 0x00},
	Green: {R: 0x00, G: 0x9E, B: 0x73}, Orange: {R: 0xE6, G: 0x9F, B: 0x00},
	Purple: {R: 0xCC, G: 0x79, B: 0xA7}, SkyBlue: {R: 0x56, G: 0xB4, B: 0xE9},
	Black: {R: 0x1A, G: 0x1A, B: 0x1A}, Grey: {R: 0x80, G: 0x80, B: 0x80},
}

// Opacities of strokes and of filled areas.
const (
	solid       = 0xFF
	translucent = 0x48
)

func (c Color) paint(opacity uint8) color.Color {
	paint := palette[int(c)%len(palette)]
	paint.A = opacity
	return paint
}

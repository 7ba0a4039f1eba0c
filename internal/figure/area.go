package figure

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	lineWidth vg.Length = 1.3
	ruleWidth vg.Length = 0.8
)

// An area is the part of a canvas that a pair of scales maps data onto. It clips what it draws.
type area struct {
	draw.Canvas
	x, y *scale
}

// point places a data point, unless a coordinate has no finite position.
func (a area) point(x, y float64) (vg.Point, bool) {
	p, _ := a.farPoint(x, y)
	return p, finite(a.x.transform(x)) && finite(a.y.transform(y))
}

// farPoint places a data point, and puts infinite coordinates far outside the area.
func (a area) farPoint(x, y float64) (vg.Point, bool) {
	u, v := a.x.unit(x), a.y.unit(y)
	return vg.Point{X: a.X(u), Y: a.Y(v)}, !math.IsNaN(u) && !math.IsNaN(v)
}

func (a area) stroke(c Color, width vg.Length, dashed bool, points ...vg.Point) {
	style := draw.LineStyle{Color: c.paint(solid), Width: width}
	if dashed {
		style.Dashes = []vg.Length{4, 2.5}
	}
	a.StrokeLines(style, a.ClipLinesXY(points)...)
}

func (a area) fill(c Color, outline []vg.Point) {
	a.FillPolygon(c.paint(translucent), a.ClipPolygonXY(outline))
}

func (a area) glyph(c Color, radius vg.Length, at vg.Point) {
	shapes := [len(palette)]draw.GlyphDrawer{
		Blue: draw.CircleGlyph{}, Vermilion: draw.BoxGlyph{}, Green: draw.PyramidGlyph{}, Orange: draw.CrossGlyph{},
		Purple: draw.SquareGlyph{}, SkyBlue: draw.TriangleGlyph{}, Black: draw.CircleGlyph{}, Grey: draw.RingGlyph{},
	}
	if c == Green || c == SkyBlue {
		radius *= 1.25 // triangles look smaller than discs of their radius
	}
	a.DrawGlyph(draw.GlyphStyle{Color: c.paint(solid), Radius: radius, Shape: shapes[int(c)%len(shapes)]}, at)
}

// arrowIfOutside points from the nearest edge of the area to a point beyond it.
func (a area) arrowIfOutside(c Color, p vg.Point) {
	tip := vg.Point{X: min(max(p.X, a.Min.X), a.Max.X), Y: min(max(p.Y, a.Min.Y), a.Max.Y)}
	away := p.Sub(tip)
	distance := vg.Length(math.Hypot(float64(away.X), float64(away.Y)))
	if distance < 0.01 {
		return
	}
	away = away.Scale(1 / distance)
	base, across := tip.Sub(away.Scale(5)), vg.Point{X: -away.Y, Y: away.X}.Scale(2.5)
	a.FillPolygon(c.paint(solid), []vg.Point{tip, base.Add(across), base.Sub(across)})
}

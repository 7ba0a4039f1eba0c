package figure

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	padding     vg.Length = 8  // around each panel
	sampleWidth vg.Length = 18 // of a mark in a legend
	rowHeight   vg.Length = 13 // of a named row, and of a line of a legend
)

// A layout holds the sizes of a figure's parts.
type layout struct {
	title         []string
	rows          []row
	panelWidth    vg.Length
	width, height vg.Length
}

// A row of panels has one height of header, so that its axes line up.
type row struct {
	panels       []Panel
	header, body vg.Length
}

func (f Figure) layout() layout {
	columns := f.Columns
	if columns <= 0 {
		columns = 2
		if len(f.Panels)%3 == 0 {
			columns = 3
		}
	}
	l := layout{panelWidth: vg.Length(cmp.Or(f.PanelWidth, 330))}
	l.width = l.panelWidth * vg.Length(min(columns, len(f.Panels)))
	l.title = wrap(f.Title, style(titleSize+1), l.width-2*padding)
	l.height = l.titleHeight()
	for panels := range slices.Chunk(f.Panels, columns) {
		r := row{panels: panels}
		for _, p := range panels {
			body := 240.0
			if p.Y.Names != nil {
				body = 60 + float64(rowHeight)*float64(min(len(p.Y.Names)+1, 200))
			}
			r.header = max(r.header, newHeader(p, l.panelWidth-2*padding).height())
			r.body = max(r.body, vg.Length(cmp.Or(f.PanelHeight, body)))
		}
		l.rows = append(l.rows, r)
		l.height += r.header + r.body
	}
	return l
}

func (l layout) titleHeight() vg.Length {
	return vg.Length(len(l.title)) * (titleSize + padding)
}

func (l layout) draw(c draw.Canvas) {
	c.SetColor(color.White)
	c.Fill(c.Path())
	drawLines(c, l.title, titleSize+1, vg.Point{X: padding, Y: l.height - padding/2})
	top := l.height - l.titleHeight()
	for _, r := range l.rows {
		for i, p := range r.panels {
			left := vg.Length(i) * l.panelWidth
			c.Min = vg.Point{X: left + padding, Y: top - r.header - r.body + padding}
			c.Max = vg.Point{X: left + l.panelWidth - padding, Y: top - padding}
			newHeader(p, c.Size().X).draw(c)
			drawAxes(draw.Crop(c, 0, 0, 0, -r.header), p)
		}
		top -= r.header + r.body
	}
}

func drawLines(c draw.Canvas, lines []string, size vg.Length, topLeft vg.Point) {
	for i, line := range lines {
		c.FillText(style(size), topLeft.Sub(vg.Point{Y: size * (1 + leading*vg.Length(i))}), line)
	}
}

// A header is a panel's title and legend. It sits above the axes, where it can hide no data.
type header struct {
	title       []string
	entries     []entry
	legendLines int
}

type entry struct {
	name, label string
	marks       []Mark
	left        vg.Length
	line        int
}

func newHeader(p Panel, width vg.Length) header {
	h := header{title: wrap(p.Title, style(titleSize), width)}
	next := width
	for _, mark := range p.Marks {
		if mark.name() == "" {
			continue
		}
		if i := slices.IndexFunc(h.entries, func(e entry) bool { return e.name == mark.name() }); i >= 0 {
			h.entries[i].marks = append(h.entries[i].marks, mark)
			continue
		}
		label := shorten(mark.name(), style(smallSize), width-sampleWidth-4)
		needed := sampleWidth + 4 + style(smallSize).Width(label)
		if next+needed > width {
			next = 0
			h.legendLines++
		}
		h.entries = append(h.entries, entry{mark.name(), label, []Mark{mark}, next, h.legendLines - 1})
		next += needed + 10
	}
	return h
}

func (h header) titleHeight() vg.Length { return vg.Length(len(h.title)) * titleSize * leading }

func (h header) height() vg.Length {
	return h.titleHeight() + vg.Length(h.legendLines)*rowHeight + 6
}

func (h header) draw(c draw.Canvas) {
	corner := vg.Point{X: c.Min.X, Y: c.Max.Y}
	drawLines(c, h.title, titleSize, corner)
	unit := &scale{high: 1}
	for _, e := range h.entries {
		c.Min = corner.Add(vg.Point{X: e.left, Y: -h.titleHeight() - vg.Length(e.line+1)*rowHeight})
		c.Max = c.Min.Add(vg.Point{X: sampleWidth, Y: smallSize})
		for _, mark := range e.marks {
			mark.sample().draw(area{c, unit, unit})
		}
		c.FillText(style(smallSize), vg.Point{X: c.Max.X + 4, Y: c.Min.Y}, e.label)
	}
}

func drawAxes(c draw.Canvas, panel Panel) {
	x, y := newScales(panel)
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Tick.Label.YAlign, p.Y.Tick.Label.YAlign = -1.2, -0.6 // clear of the ticks, and level with them
	// The room that the other axis's labels take is not known yet, so these lengths are estimates.
	y.apply(&p.Y, c.Size().Y-35)
	x.apply(&p.X, c.Size().X-50)
	x.apply(&p.X, p.DataCanvas(c).Size().X)
	grid := draw.LineStyle{Color: color.Gray{Y: 0xE8}, Width: 0.5}
	p.Add(&plotter.Grid{Vertical: grid, Horizontal: grid})
	p.Draw(c)
	a := area{p.DataCanvas(c), x, y}
	for _, mark := range panel.Marks {
		mark.draw(a)
	}
}

func (s *scale) apply(axis *plot.Axis, length vg.Length) {
	restyle := func(sty *text.Style, size vg.Length) {
		own := style(size)
		sty.Font, sty.Color, sty.Handler = own.Font, own.Color, own.Handler
	}
	restyle(&axis.Label.TextStyle, labelSize)
	restyle(&axis.Tick.Label, smallSize)
	axis.Label.Text = shorten(s.Label, style(labelSize), length+30)
	axis.Label.Padding, axis.Padding, axis.Tick.Length = 4, 0, 4
	axis.Min, axis.Max = s.low, s.high
	axis.Tick.Marker = plot.ConstantTicks(s.ticks(length))
}

package figure

import (
	"image/color"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

func init() {
	// A figure is the same bytes whenever it is drawn.
	fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
	fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
}

// outlinedPDF draws text as the outlines of its glyphs. vgpdf's own text is in a Windows code
// page, which has no Greek.
type outlinedPDF struct{ *vgpdf.Canvas }

func (c outlinedPDF) FillString(face font.Face, at vg.Point, s string) {
	var (
		buffer sfnt.Buffer
		path   vg.Path
		pen    vg.Point
	)
	em := fixed.Int26_6(face.Face.UnitsPerEm())
	place := func(p fixed.Point26_6) vg.Point {
		return at.Add(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(face.Font.Size / vg.Length(em)))
	}
	for _, r := range s {
		// A character that the font lacks gets glyph 0, an empty box, or nothing.
		glyph, _ := face.Face.GlyphIndex(&buffer, r)
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, em, nil)
		for _, segment := range segments {
			from := pen
			pen = place(segment.Args[0])
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(pen)
			case sfnt.SegmentOpLineTo:
				path.Line(pen)
			default: // TrueType's curves are quadratic, and PDF's cubic
				control := pen.Scale(2)
				pen = place(segment.Args[1])
				path.CubeTo(from.Add(control).Scale(1.0/3), pen.Add(control).Scale(1.0/3), pen)
			}
		}
		at.X += face.Width(string(r))
	}
	if path != nil {
		c.Fill(path)
	}
}

// SetColor hands vgpdf a colour's own channels, which it would otherwise darken by their opacity.
func (c outlinedPDF) SetColor(paint color.Color) {
	c.Canvas.SetColor(color.RGBA(color.NRGBAModel.Convert(paint).(color.NRGBA)))
}

package figure

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Format is a kind of image file.
type Format string

// The formats, named as their files end.
const (
	SVG Format = "svg"
	PNG Format = "png"
	PDF Format = "pdf"
)

// FormatOf returns the format that a file's name asks for.
func FormatOf(path string) (Format, error) {
	format := Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if format != SVG && format != PNG && format != PDF {
		return "", fmt.Errorf("cannot tell the format of the plot %q: end its name in .svg, .png or .pdf", path)
	}
	return format, nil
}

// Render draws the figure and writes it to w.
func (f Figure) Render(w io.Writer, format Format) error {
	if len(f.Panels) == 0 {
		return errors.New("there is nothing to plot")
	}
	l := f.layout()
	var canvas vg.CanvasWriterTo
	switch format {
	case SVG:
		canvas = portableSVG{vgsvg.New(l.width, l.height)}
	case PNG:
		canvas = markedGaps{vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(l.width, l.height), vgimg.UseDPI(192))}}
	case PDF:
		canvas = outlinedPDF{vgpdf.New(l.width, l.height)}
	default:
		return fmt.Errorf("unknown format of plot %q", format)
	}
	l.draw(draw.New(canvas))
	_, err := canvas.WriteTo(w)
	return err
}

// markedGaps draws a box for each character that the font lacks, which vgimg leaves blank.
type markedGaps struct{ vg.CanvasWriterTo }

func (c markedGaps) FillString(face font.Face, at vg.Point, s string) {
	c.CanvasWriterTo.FillString(face, at, strings.Map(func(r rune) rune {
		if glyph, _ := face.Face.GlyphIndex(nil, r); glyph == 0 {
			return '□'
		}
		return r
	}, s))
}

// portableSVG names fonts of the same widths as Liberation Sans, which Windows and macOS lack.
type portableSVG struct{ *vgsvg.Canvas }

func (c portableSVG) WriteTo(w io.Writer) (int64, error) {
	var svg bytes.Buffer
	if _, err := c.Canvas.WriteTo(&svg); err != nil {
		return 0, err
	}
	const family = `style="font-family:Liberation Sans`
	n, err := w.Write(bytes.ReplaceAll(svg.Bytes(), []byte(family), []byte(family+",Arial,Helvetica,sans-serif")))
	return int64(n), err
}

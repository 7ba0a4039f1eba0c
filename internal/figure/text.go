package figure

import (
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Sizes of text, in points.
const (
	smallSize vg.Length = 9
	labelSize vg.Length = 10
	titleSize vg.Length = 11
	leading             = 1.3 // the height of a line, in units of its text's size
)

func style(size vg.Length) text.Style {
	return text.Style{
		Color:   Black.paint(solid),
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		Handler: exponents{plot.DefaultTextHandler},
	}
}

// raise starts the exponent in a tick's label. It is not printable, so no other text holds it.
const raise = "\x01"

// exponents draws what follows raise small and high: the font lacks some superscript digits.
type exponents struct{ text.Handler }

const exponentScale = 0.75

func (e exponents) Box(s string, f font.Font) (width, height, depth vg.Length) {
	base, exponent, _ := strings.Cut(s, raise)
	width, height, depth = e.Handler.Box(base, f)
	extra, _, _ := e.Handler.Box(exponent, f)
	return width + exponentScale*extra, height, depth
}

func (e exponents) Draw(c vg.Canvas, s string, sty text.Style, at vg.Point) {
	base, exponent, found := strings.Cut(s, raise)
	if found {
		at.X += vg.Length(sty.XAlign) * sty.Width(s)
		sty.XAlign = text.XLeft
		small := sty
		small.Font.Size *= exponentScale
		rise := (0.35 + vg.Length(sty.YAlign)*(1-exponentScale)) * sty.Font.Size
		e.Handler.Draw(c, exponent, small, at.Add(vg.Point{X: sty.Width(base), Y: rise}))
	}
	e.Handler.Draw(c, base, sty, at)
}

// printable replaces what XML forbids or a line of text cannot show.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, s)
}

// shorten cuts the middle out of a text that is too wide: names of files often differ at the end.
func shorten(s string, sty text.Style, width vg.Length) string {
	s = printable(s)
	runes := []rune(s)
	for keep := min(len(runes)/2, 100); keep > 0 && sty.Width(s) > width; keep-- {
		s = string(runes[:keep-1]) + "…" + string(runes[len(runes)-keep:])
	}
	return s
}

// wrap breaks a text into lines at spaces.
func wrap(s string, sty text.Style, width vg.Length) []string {
	var lines []string
	for word := range strings.FieldsSeq(printable(s)) {
		if last := len(lines) - 1; last >= 0 && sty.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, shorten(word, sty, width))
		}
	}
	return lines
}

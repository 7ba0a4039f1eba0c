package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/internal/fixture"
	"gonum.org/v1/plot/font"
	"pgregory.net/rapid"
)

func everyMark(x, y []float64) []Mark {
	edges, heights := Bin(x, 5)
	return []Mark{
		Band{Name: "band", X: x, Lower: y, Upper: x},
		Line{Name: "line", X: x, Y: y, Steps: true, Markers: true},
		Points{Name: "points", X: y, Y: x, Color: 11},
		Histogram{Name: "bars", Edges: edges, Heights: heights},
		Intervals{Name: "intervals", At: x, Value: y, Lower: x, Upper: y, Horizontal: true},
		HLine{Y: y[0]}, VLine{X: x[0]},
	}
}

func render(t interface{ Fatal(...any) }, f Figure, format Format) []byte {
	var out bytes.Buffer
	if err := f.Render(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// texts returns what an SVG file says, and fails unless it is well-formed XML.
func texts(t *testing.T, svg []byte) []string {
	t.Helper()
	var found []string
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return found
		} else if err != nil {
			t.Fatal(err)
		}
		if data, ok := token.(xml.CharData); ok && len(bytes.TrimSpace(data)) > 0 {
			found = append(found, string(data))
		}
	}
}

func TestAnyNumbersGiveFiniteCoordinates(t *testing.T) {
	number := rapid.SampledFrom([]float64{0, 1, -1, 1 + 1e-15, 2, 30, 1e-300, 1e15, -1e300, math.NaN(), math.Inf(1), math.Inf(-1)})
	fixture.Check(t, func(t *rapid.T) {
		x, y := rapid.SliceOfN(number, 3, 3).Draw(t, "x"), rapid.SliceOfN(number, 3, 3).Draw(t, "y")
		panel := Panel{X: Axis{Log: rapid.Bool().Draw(t, "log x")}, Y: Axis{Log: rapid.Bool().Draw(t, "log y")}, Marks: everyMark(x, y)}
		svg := string(render(t, Figure{Panels: []Panel{panel}}, SVG))
		if strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
			t.Fatalf("the drawing holds a coordinate that is not finite:\n%s", svg)
		}
	})
}

func TestNamesStayText(t *testing.T) {
	const name = `</text><b>"a"&$x$`
	panel := Panel{Title: name, Y: Axis{Names: []string{name, "bell\a\xff"}}, Marks: []Mark{Points{Name: name}}}
	got := texts(t, render(t, Figure{Panels: []Panel{panel}}, SVG))
	if others := slices.DeleteFunc(slices.Clone(got), func(s string) bool { return s == name }); len(got)-len(others) != 3 {
		t.Errorf("want the name as title, row and legend entry; the texts are %q", got)
	}
}

func TestFormats(t *testing.T) {
	f := Figure{Title: "α and θ", Panels: []Panel{{Marks: everyMark([]float64{1, 2, 3}, []float64{0, 4, 2})}}}
	if _, err := png.Decode(bytes.NewReader(render(t, f, PNG))); err != nil {
		t.Error(err)
	}
	if pdf := render(t, f, PDF); !bytes.HasPrefix(pdf, []byte("%PDF-")) || bytes.Contains(pdf, []byte("/BaseFont")) {
		t.Error("want a PDF whose text is outlines, and so needs no font")
	}
	if format, err := FormatOf("a.b/Plot.PDF"); format != PDF || err != nil {
		t.Errorf("FormatOf = %q, %v", format, err)
	}
	if _, err := FormatOf("plot.jpg"); err == nil {
		t.Error("a JPEG was accepted")
	}
}

func TestFontHasTheSymbolsThatChartsUse(t *testing.T) {
	face := font.DefaultCache.Lookup(style(10).Font, 10).Face
	for _, r := range "αθλμτχ₀₁²−×≤≥√…" {
		if glyph, err := face.GlyphIndex(nil, r); glyph == 0 || err != nil {
			t.Errorf("no glyph for %c", r)
		}
	}
}

func TestTickLabels(t *testing.T) {
	for _, c := range []struct {
		axis Axis
		want string
	}{
		{Axis{Min: -0.3, Max: 0.3}, "−0.3 −0.2 −0.1 0 0.1 0.2 0.3"},
		{Axis{Min: 0, Max: 3e6}, "0 5×10^5 1×10^6 1.5×10^6 2×10^6 2.5×10^6 3×10^6"},
		{Axis{Min: 1, Max: 1000, Log: true}, "1 10 100 1000"},
		{Axis{Min: 1, Max: 20, Log: true}, "1 2 5 10 20"},
		{Axis{Min: 1e-12, Max: 1, Log: true}, "10^−12 10^−10 10^−8 10^−6 10^−4 10^−2 10^0"},
	} {
		x, _ := newScales(Panel{X: c.axis})
		var labels []string
		for _, tick := range x.ticks(400) {
			if !tick.IsMinor() {
				labels = append(labels, strings.Replace(tick.Label, raise, "^", 1))
			}
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%+v: ticks %s, want %s", c.axis, got, c.want)
		}
	}
}

func TestBinsHaveUnitArea(t *testing.T) {
	edges, heights := Bin([]float64{0, 1, 1, 4, math.NaN()}, 2)
	if !slices.Equal(edges, []float64{0, 2, 4}) || !slices.Equal(heights, []float64{0.375, 0.125}) {
		t.Errorf("Bin = %v, %v", edges, heights)
	}
}

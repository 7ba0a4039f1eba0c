package chart

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/show"
)

// Profile shows the profile likelihood of α, with an estimate and its interval. It reports false
// where the likelihood has no maximum, as may be when a parameter was fixed.
func Profile(s degree.Spectrum, e ep.Estimate) (figure.Panel, bool) {
	profile, err := ep.NewProfile(s)
	if err != nil {
		return figure.Panel{}, false
	}
	peak, wide := profile.MLE().Alpha, profile.Interval(0.9995)
	// Towards −∞ the likelihood may level out, and the interval stay open.
	low, high := max(wide.Lower, peak-4*(wide.Upper-peak)), wide.Upper
	curve := figure.Line{Color: modelColor, X: floats.Span(make([]float64, 121), low, high)}
	for _, alpha := range curve.X {
		curve.Y = append(curve.Y, profile.LogRatio(alpha))
	}
	bottom := profile.LogRatio(high)
	low, high = min(low, e.Alpha), max(high, e.Alpha)
	var marks []figure.Mark
	if e.CI.Exists() {
		marks = append(marks, figure.Band{
			Name: fmt.Sprintf("%s %s interval", show.Level(e.CI.Level), e.CI.Method), Color: modelColor,
			X: []float64{e.CI.Lower, e.CI.Upper}, Lower: slices.Repeat([]float64{math.Inf(-1)}, 2), Upper: slices.Repeat([]float64{math.Inf(1)}, 2),
		})
	}
	marks = append(marks, curve, figure.VLine{Name: "α = " + show.Alpha(e.Alpha), X: e.Alpha, Color: dataColor})
	if low < 0 && high > 0 {
		marks = append(marks, figure.VLine{Name: "α = 0", Color: figure.Black, Dashed: true})
	}
	if e.CI.Method == ep.IntervalProfile {
		marks = append(marks, figure.HLine{Name: "χ² cut-off", Y: -distuv.ChiSquared{K: 1}.Quantile(e.CI.Level) / 2, Color: figure.Grey, Dashed: true})
	}
	return figure.Panel{
		Title: "Profile likelihood of α",
		X:     figure.Axis{Label: "α", Min: low, Max: high},
		Y:     figure.Axis{Label: "log-likelihood less its maximum", Min: bottom, Max: 0},
		Marks: marks,
	}, true
}

// BySize shows the estimates of α from ever smaller samples of a network.
func BySize(c hypotest.SizeCheck) figure.Panel {
	fits := figure.Intervals{Name: "sample, with 95% interval", Color: dataColor}
	var names []string
	for _, point := range slices.Backward(c.Points) {
		fits.Add(float64(len(names)), point.Alpha, point.CI.Lower, point.CI.Upper)
		names = append(names, show.Count(point.N))
	}
	return figure.Panel{
		Title: "α at smaller sizes",
		X:     figure.Axis{Label: "endpoints kept", Names: names},
		Y:     alphaAxis(c.Points[0].Alpha, fits),
		Marks: []figure.Mark{figure.HLine{Name: "whole network", Y: c.Points[0].Alpha, Color: modelColor}, fits},
	}
}

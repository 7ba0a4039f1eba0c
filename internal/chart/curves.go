package chart

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/show"
)

// Laws shows the law of a test's statistic under each hypothesis, and its observed value.
func Laws(ctx context.Context, r hypotest.Result) (figure.Panel, error) {
	p := figure.Panel{
		Title: "The statistic under each hypothesis",
		X:     figure.Axis{Label: r.StatisticName},
		Y:     figure.Axis{Label: "density"},
	}
	if r.Method == hypotest.Koriyama {
		normal := figure.Line{Name: "α = " + show.Significant(r.Alpha0, 4), Color: modelColor, X: floats.Span(make([]float64, 81), -4, 4)}
		for _, z := range normal.X {
			normal.Y = append(normal.Y, distuv.UnitNormal.Prob(z))
		}
		p.Marks = append(p.Marks, normal)
	} else {
		laws, err := hypotest.Laws(ctx, r)
		if err != nil {
			return figure.Panel{}, err
		}
		for i, law := range laws {
			p.Marks = append(p.Marks, figure.Histogram{
				Name:  fmt.Sprintf("%s = %.4g", []string{"null, α", "alternative, α"}[i], law.Alpha),
				Color: []figure.Color{modelColor, figure.Orange}[i],
				Edges: law.Breaks, Heights: law.Heights,
			})
		}
	}
	if len(p.Marks) == 1 {
		p.Title = "The statistic under the null hypothesis"
	}
	p.Marks = append(p.Marks, figure.VLine{Name: "observed", X: r.Statistic, Color: figure.Black, Dashed: true})
	return p, nil
}

// TimeOrder shows how vertices arrived, and how they would have with the edges in random order.
func TimeOrder(c hypotest.TimeOrderCheck) figure.Panel {
	const name = "in random order, ±2 s.d."
	observed := figure.Line{Name: "in time order", Color: dataColor, X: []float64{0}, Y: []float64{0}}
	expected := figure.Line{Name: name, Color: modelColor, Dashed: true, Y: []float64{0}}
	band := figure.Band{Name: name, Color: modelColor, Lower: []float64{0}, Upper: []float64{0}}
	all := float64(c.Curve[len(c.Curve)-1].Vertices)
	for _, point := range c.Curve {
		observed.X, observed.Y = append(observed.X, float64(point.Edges)), append(observed.Y, float64(point.Vertices))
		expected.Y = append(expected.Y, point.Expected)
		band.Lower, band.Upper = append(band.Lower, point.Expected-2*point.StdDev), append(band.Upper, min(point.Expected+2*point.StdDev, all))
	}
	expected.X, band.X = observed.X, observed.X
	return figure.Panel{
		Title: "Vertices as the edges arrive",
		X:     figure.Axis{Label: "edges"},
		Y:     figure.Axis{Label: "vertices"},
		Marks: []figure.Mark{band, expected, observed},
	}
}

// Growth shows the vertices in random samples of a network's n endpoints, and the forecast beyond.
func Growth(curve []ep.CurvePoint, n int64, level float64) figure.Panel {
	name := "forecast, with " + show.Level(level) + " interval"
	seen := figure.Line{Name: "samples of the data", Color: dataColor}
	forecast, band := figure.Line{Name: name, Color: modelColor, Dashed: true}, figure.Band{Name: name, Color: modelColor}
	now := figure.Points{Color: dataColor}
	for _, point := range curve {
		x := float64(point.Endpoints)
		if point.Endpoints <= n {
			seen.X, seen.Y = append(seen.X, x), append(seen.Y, point.Vertices)
			now.X, now.Y = []float64{x}, []float64{point.Vertices}
		}
		if point.Endpoints >= n {
			forecast.X, forecast.Y = append(forecast.X, x), append(forecast.Y, point.Vertices)
			band.Lower, band.Upper = append(band.Lower, point.Lower), append(band.Upper, point.Upper)
		}
	}
	band.X = forecast.X
	farAhead := curve[len(curve)-1].Endpoints > 20*n
	return figure.Panel{
		Title: "Growth of the vertices",
		X:     figure.Axis{Label: "endpoints", Log: farAhead},
		Y:     figure.Axis{Label: "vertices", Log: farAhead},
		Marks: []figure.Mark{seen, band, forecast, now},
	}
}

// Structure shows the distribution of expected degrees beside that of the observed ones, with the
// bootstrap's band at a level, if there is one.
func Structure(s analysis.Structure, level float64) figure.Panel {
	label := "degree"
	if s.Normalized {
		label = "degree, relative to the mean"
	}
	// The axis is logarithmic, so any mass at 0 shows as the height at which a curve starts.
	one := s.Observed.Mean() / s.Fit.Observed.Mean()
	low := max(min(s.Estimate.Quantile(0.01), s.Observed.Quantile(0.01))/2, one/20)
	high := max(s.Estimate.Quantile(0.999), s.Observed.Quantile(0.999), low, one) * 1.5
	x := floats.LogSpan(make([]float64, 400), low, high)
	estimate := figure.Line{Name: fmt.Sprintf("expected (%s)", s.Fit.Method), Color: modelColor, X: x}
	observed := figure.Line{Name: "observed", Color: dataColor, X: x, Steps: true, Dashed: true}
	band := figure.Band{Name: show.Level(level) + " band", Color: modelColor}
	for i, at := range x {
		estimate.Y, observed.Y = append(estimate.Y, s.Estimate.CDF(at)), append(observed.Y, s.Observed.CDF(at))
		if len(s.Replicates) > 0 && i%3 == 0 {
			lower, upper := s.Replicates.CDF(at, level)
			band.X, band.Lower, band.Upper = append(band.X, at), append(band.Lower, lower), append(band.Upper, upper)
		}
	}
	marks := []figure.Mark{observed, estimate}
	if band.X != nil {
		marks = []figure.Mark{band, observed, estimate}
	}
	return figure.Panel{
		Title: "Expected degrees against observed ones",
		X:     figure.Axis{Label: label, Log: true},
		Y:     figure.Axis{Label: "share of vertices up to this degree", Min: 0, Max: 1},
		Marks: marks,
	}
}

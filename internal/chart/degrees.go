// Package chart turns the results of netep's commands into figures. In every chart the data are
// vermilion and the model is blue.
package chart

import (
	"math"
	"sort"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/figure"
)

const (
	dataColor  = figure.Vermilion
	modelColor = figure.Blue
)

// DegreeTail shows the share of vertices with at least each degree, observed and under the model.
func DegreeTail(s degree.Spectrum, p ep.Params) figure.Panel {
	vertices := float64(s.Vertices())
	observed := figure.Points{Name: "observed", Color: dataColor}
	left := vertices
	for _, class := range s.Classes() {
		observed.X, observed.Y = append(observed.X, float64(class.Degree)), append(observed.Y, left/vertices)
		left -= float64(class.Count)
	}
	const name = "model, with 95% band"
	model, band := figure.Line{Name: name, Color: modelColor}, figure.Band{Name: name, Color: modelColor}
	last := min(2*s.MaxDegree(), s.N())
	ratio := math.Pow(float64(last), 1.0/120)
	for j := int64(1); j <= last; j = max(j+1, int64(float64(j)*ratio)) {
		share, lower, upper := tailBand(s, p, j)
		model.X, model.Y = append(model.X, float64(j)), append(model.Y, share)
		band.Lower, band.Upper = append(band.Lower, lower), append(band.Upper, upper)
	}
	band.X = model.X
	return figure.Panel{
		Title: "Degrees against the fitted model",
		X:     figure.Axis{Label: "degree", Log: true},
		Y:     figure.Axis{Label: "share with this degree or more", Log: true, Min: 0.5 / vertices, Max: 1},
		Marks: []figure.Mark{band, observed, model},
	}
}

// tailBand returns the model's share of vertices of degree j or more, and the range that holds
// 95% of the shares among K degrees drawn independently from the model's law. An urn's degrees
// must also sum to n, so they vary somewhat less.
func tailBand(s degree.Spectrum, p ep.Params, j int64) (share, lower, upper float64) {
	share = min(p.ExpectedCountIn(s.N(), j, s.N())/p.ExpectedVertices(s.N()), 1)
	count := distuv.Binomial{N: float64(s.Vertices()), P: share}
	quantile := func(level float64) float64 {
		switch {
		case share == 0 || share == 1:
			return count.Mean()
		case count.Variance() > 400:
			return distuv.Normal{Mu: count.Mean(), Sigma: count.StdDev()}.Quantile(level)
		}
		return float64(sort.Search(int(s.Vertices()), func(k int) bool { return count.CDF(float64(k)) >= level }))
	}
	return share, quantile(0.025) / count.N, quantile(0.975) / count.N
}

// Misfit shows where the observed degree distribution departs from the model's.
func Misfit(c ep.DegreeComparison) figure.Panel {
	gap := figure.Line{Name: "observed less model", Color: dataColor}
	for _, point := range c.CDF {
		gap.X, gap.Y = append(gap.X, float64(point.Degree)), append(gap.Y, point.Observed-point.Expected)
	}
	worst := figure.Points{
		Name: "the distance", Color: figure.Black,
		X: []float64{float64(c.Worst.Degree)}, Y: []float64{c.Worst.Observed - c.Worst.Expected},
	}
	return figure.Panel{
		Title: "Where the model misses",
		X:     figure.Axis{Label: "degree", Log: true},
		Y:     figure.Axis{Label: "gap in share up to this degree"},
		Marks: []figure.Mark{figure.HLine{Color: modelColor}, gap, worst},
	}
}

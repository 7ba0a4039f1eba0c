package chart

import (
	"math"
	"slices"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/random"
)

// The band is meant to hold the observed tail at a given degree in 95% of networks from the urn, or more.
func TestTailBandHoldsTheUrnsDegrees(t *testing.T) {
	const draws, n = 200, 5000
	for _, urn := range []ep.Params{{Alpha: 0.6, Theta: 1}, {Alpha: 0.3, Theta: 100}, {Alpha: 0, Theta: 20}, {Alpha: -1, Theta: 200}} {
		degrees := []int64{2, 10, 50, 200}
		held := make([]int, len(degrees))
		for draw := range uint64(draws) {
			s, err := ep.SampleSpectrum(t.Context(), urn, n, random.Stream(1, draw))
			if err != nil {
				t.Fatal(err)
			}
			fitted, err := ep.MLE(s)
			if err != nil {
				t.Fatal(err)
			}
			for i, j := range degrees {
				var count int64
				for _, class := range s.Classes() {
					if class.Degree >= j {
						count += class.Count
					}
				}
				share := float64(count) / float64(s.Vertices())
				if _, lower, upper := tailBand(s, fitted, j); lower <= share && share <= upper {
					held[i]++
				}
			}
		}
		t.Logf("%+v: held %v of %d at the degrees %v", urn, held, draws, degrees)
		if slices.Min(held) < draws*93/100 {
			t.Errorf("%+v: the band held %v of %d at the degrees %v", urn, held, draws, degrees)
		}
	}
}

// By hand: with n = 2, α = 0 and θ = 1, one vertex of degree 2 is as likely as two of degree 1,
// so a third of the 1.5 expected vertices have degree 2.
func TestDegreeTail(t *testing.T) {
	s, err := degree.FromDegrees([]int64{1, 1})
	if err != nil {
		t.Fatal(err)
	}
	model := DegreeTail(s, ep.Params{Theta: 1}).Marks[2].(figure.Line)
	if !slices.Equal(model.X, []float64{1, 2}) || math.Abs(model.Y[0]-1)+math.Abs(model.Y[1]-1.0/3) > 1e-12 {
		t.Errorf("the model's tail is %v at %v", model.Y, model.X)
	}

	if s, err = degree.FromDegrees([]int64{1, 1, 2, 5}); err != nil {
		t.Fatal(err)
	}
	observed := DegreeTail(s, ep.Params{Theta: 1}).Marks[1].(figure.Points)
	if !slices.Equal(observed.X, []float64{1, 2, 5}) || !slices.Equal(observed.Y, []float64{1, 0.5, 0.25}) {
		t.Errorf("the observed tail is %v at %v", observed.Y, observed.X)
	}
}

func TestForestNamesAnEstimateThatIsOffTheScale(t *testing.T) {
	f := forest{names: []string{"a", "b", "c", "d", "tiny"}, series: make([]figure.Intervals, 1)}
	for i, alpha := range []float64{0.5, 0.2, 0, -0.3, -40} {
		f.series[0].Add(float64(i), alpha, alpha-0.1, alpha+0.1)
	}
	p := f.panel("", false)
	if want := []string{"a", "b", "c", "d", "tiny (α = −40.0)"}; p.X.Min < -2 || p.X.Min > -0.4 || !slices.Equal(p.Y.Names, want) {
		t.Errorf("the axis starts at %v, with the rows %q", p.X.Min, p.Y.Names)
	}
}

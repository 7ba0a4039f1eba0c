package chart

import (
	"context"
	"fmt"

	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/figure"
)

// A sheet collects the panels of a network's sides.
type sheet struct{ figure.Figure }

func (s *sheet) add(network analysis.Network, panels ...figure.Panel) {
	s.Title = network.Name
	for _, p := range panels {
		if part := network.Part(); part != "" {
			p.Title += " (" + part + ")"
		}
		s.Panels = append(s.Panels, p)
	}
}

// Fit shows the degrees against the model and the profile likelihood or, for groups, α in each.
func Fit(fits []analysis.Fitted, periods bool) figure.Figure {
	if fits[0].Network.Grouped {
		return byGroup(fits, periods)
	}
	s := sheet{figure.Figure{Columns: 2}}
	for _, fit := range fits {
		if fit.Err != nil {
			continue
		}
		s.add(fit.Network, DegreeTail(fit.Network.Spectrum, fit.Estimate.Params))
		if profile, ok := Profile(fit.Network.Spectrum, fit.Estimate); ok {
			s.add(fit.Network, profile)
		}
	}
	return s.Figure
}

// Test shows the statistic's laws or, for groups, α in each.
func Test(ctx context.Context, tests []analysis.Tested, periods bool) (figure.Figure, error) {
	if tests[0].Network.Grouped {
		fits := make([]analysis.Fitted, len(tests))
		for i, test := range tests {
			fits[i] = analysis.Fitted{Network: test.Network, Err: hypotest.ErrUntestable}
			if test.Estimate != nil {
				fits[i].Estimate, fits[i].Err = *test.Estimate, nil
			}
		}
		return byGroup(fits, periods), nil
	}
	s := sheet{figure.Figure{PanelWidth: 400}}
	for _, test := range tests {
		if test.Err != nil {
			continue
		}
		laws, err := Laws(ctx, test.Result)
		if err != nil {
			return figure.Figure{}, fmt.Errorf("%s: %w", test.Network.Title(), err)
		}
		s.add(test.Network, laws)
	}
	return s.Figure, nil
}

// Check shows each check that was made or, for groups, the distance in each.
func Check(checks []analysis.Checked) figure.Figure {
	if checks[0].Network.Grouped {
		return distances(checks)
	}
	var s sheet
	for _, c := range checks {
		if d := c.Degrees.Result; c.Degrees.Skipped == nil {
			s.add(c.Network, DegreeTail(c.Network.Spectrum, d.Params), Misfit(d.DegreeComparison))
		}
		if c.Size.Skipped == nil {
			s.add(c.Network, BySize(c.Size.Result))
		}
		if c.TimeOrder.Skipped == nil {
			s.add(c.Network, TimeOrder(c.TimeOrder.Result))
		}
	}
	return s.Figure
}

func distances(checks []analysis.Checked) figure.Figure {
	accepted, rejected := figure.Points{Name: "accepted", Color: modelColor}, figure.Points{Name: "rejected", Color: dataColor}
	var names []string
	for i, c := range checks {
		names = append(names, c.Network.Part())
		points := &accepted
		if c.Degrees.Result.Rejected {
			points = &rejected
		}
		if c.Degrees.Skipped == nil {
			points.X, points.Y = append(points.X, c.Degrees.Result.Distance), append(points.Y, float64(i))
		}
	}
	return wide(checks[0].Network.Name, figure.Panel{
		Title: "Fit of the degrees in each group",
		X:     figure.Axis{Label: "distance from the model"},
		Y:     figure.Axis{Names: names},
		Marks: []figure.Mark{figure.VLine{Color: figure.Grey}, accepted, rejected},
	})
}

// Predict shows the growth of the vertices, and their arrival in time where that was checked.
func Predict(predictions []analysis.Prediction) figure.Figure {
	s := sheet{figure.Figure{Columns: 2}}
	for _, p := range predictions {
		if p.Err == nil {
			s.add(p.Network, Growth(p.Curve, p.Network.Spectrum.N(), p.Forecast.Level))
		}
		if p.TimeOrder.Skipped == nil {
			s.add(p.Network, TimeOrder(p.TimeOrder.Result))
		}
	}
	return s.Figure
}

// Structural shows each structural distribution against the observed degrees.
func Structural(structures []analysis.Structure, level float64) figure.Figure {
	s := sheet{figure.Figure{PanelWidth: 400}}
	for _, structure := range structures {
		s.add(structure.Network, Structure(structure, level))
	}
	return s.Figure
}

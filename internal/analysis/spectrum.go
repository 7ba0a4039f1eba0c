package analysis

import (
	"slices"

	"github.com/netep/netep/degree"
)

// Join undoes [Input.Split]: it returns the summary with thinned spectra in place of the full
// ones, and the sides that the networks cover.
func Join(summary degree.Summary, networks []Network) (degree.Summary, []degree.Side) {
	var sides []degree.Side
	for _, network := range networks {
		if !slices.Contains(sides, network.Side) {
			sides = append(sides, network.Side)
		}
	}
	summary.Groups = slices.Clone(summary.Groups)
	for i, network := range networks {
		if !network.Thinned {
			continue
		}
		part := &summary
		if network.Grouped {
			part = &summary.Groups[i/len(sides)].Summary
		}
		part.Edges, part.Loops, part.Notes = 0, 0, network.Notes
		switch network.Side {
		case degree.Source:
			part.Source = network.Spectrum
		case degree.Target:
			part.Target = network.Spectrum
		default:
			part.All = network.Spectrum
		}
	}
	return summary, sides
}

package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/show"
)

// A Compared is one comparison, with the networks that are in it, in the same order.
type Compared struct {
	hypotest.Comparison
	Networks []Network
	Labels   []string
}

// Compare compares several inputs, or the groups of one, on each side; or the two sides of one.
// The input's Thin is the common size. Groups that are too small are left out, with a note.
func Compare(ctx context.Context, in Input, level float64) ([]Compared, error) {
	opts := hypotest.CompareOptions{Level: level, Size: in.Thin, Seed: in.Options.Seed}
	sets, err := setsToCompare(ctx, in)
	if err != nil {
		return nil, err
	}
	results := make([]Compared, len(sets))
	for i, set := range sets {
		if results[i], err = compareSet(ctx, set, len(in.Paths) == 1, opts); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func setsToCompare(ctx context.Context, in Input) ([][]Network, error) {
	var networks []Network
	for _, path := range in.Paths {
		one := in
		one.Paths, one.Thin = []string{path}, 0
		parts, err := one.Networks(ctx)
		if err != nil {
			return nil, err
		}
		networks = append(networks, parts...)
	}
	if len(in.Paths) == 1 && !networks[0].Grouped {
		if len(networks) == 1 {
			return nil, errors.New("there is nothing to compare it with: name a second input, or give --by or --side both")
		}
		return [][]Network{networks}, nil
	}
	var sets [][]Network
	for _, side := range Sides() {
		set := slices.DeleteFunc(slices.Clone(networks), func(n Network) bool { return n.Side != side })
		if len(set) > 0 && len(set) < len(in.Paths) {
			return nil, errors.New("the inputs do not have the same sides: choose one with --side")
		} else if len(set) > 0 {
			sets = append(sets, set)
		}
	}
	return sets, nil
}

func compareSet(ctx context.Context, set []Network, oneInput bool, opts hypotest.CompareOptions) (Compared, error) {
	var c Compared
	var spectra []degree.Spectrum
	var leftOut []string
	for _, network := range set {
		label := network.Title()
		if oneInput {
			label = network.Part()
		}
		_, err := ep.MLE(network.Spectrum)
		if err == nil && network.Spectrum.N() < opts.Size {
			err = fmt.Errorf("it has %s endpoints, fewer than --thin asks for", show.Count(network.Spectrum.N()))
		}
		switch {
		case err == nil:
			c.Networks, c.Labels, spectra = append(c.Networks, network), append(c.Labels, label), append(spectra, network.Spectrum)
		case network.Grouped:
			leftOut = append(leftOut, fmt.Sprintf("%s was left out: %v.", label, err))
		default:
			return Compared{}, fmt.Errorf("%s: %w", network.Title(), err)
		}
	}
	if len(spectra) < 2 {
		cause := fmt.Sprintf("%s: a comparison needs two groups with estimates, and there are fewer", set[0].Name)
		return Compared{}, errors.New(strings.Join(append([]string{cause}, leftOut[:min(len(leftOut), 3)]...), "\n"))
	}
	var err error
	c.Comparison, err = hypotest.Compare(ctx, spectra, opts)
	dependence := "The networks are taken as independent; if they share vertices they are not, and the p-values and intervals are only a guide."
	if oneInput {
		dependence = "Parts of one network that share vertices are not independent, so the p-values and intervals are only a guide."
	}
	c.Notes = slices.Concat(leftOut, c.Notes, []string{dependence})
	return c, err
}

// Verdict says what the comparison shows. A disagreement between the two sizes comes first.
func (c Compared) Verdict() string {
	size := "the common size of " + show.Count(c.Size) + " endpoints"
	switch lower, higher, reversed := c.Reversal(); {
	case c.Common == nil:
		return "At full size " + c.finding(c.Full) + ". This could not be checked at a common size."
	case reversed:
		return fmt.Sprintf("The two sizes disagree: α is lower in %s than in %s at full size, but higher at %s. "+
			"The estimate of α drifts with size here, so go by the common size.", c.Labels[lower], c.Labels[higher], size)
	case c.Disagrees() && c.Full.Differs():
		return fmt.Sprintf("The two sizes disagree: at full size %s, but at %s %s. The difference may come from size alone, or be too small to see with fewer endpoints.",
			c.finding(c.Full), size, c.finding(*c.Common))
	case c.Disagrees():
		return fmt.Sprintf("The two sizes disagree: at full size %s, but at %s %s. Their sizes may hide a difference; try another --seed to see that it holds.",
			c.finding(c.Full), size, c.finding(*c.Common))
	}
	return fmt.Sprintf("Both at full size and at %s, %s.", size, c.finding(c.Full))
}

func (c Compared) finding(contrast hypotest.Contrast) string {
	switch {
	case !contrast.Differs():
		return "no difference in α is shown"
	case len(c.Labels) > 2:
		return fmt.Sprintf("α is not the same in all %d networks", len(c.Labels))
	case contrast.Difference > 0:
		return fmt.Sprintf("α is higher (sparser) in %s than in %s", c.Labels[0], c.Labels[1])
	}
	return fmt.Sprintf("α is lower (less sparse) in %s than in %s", c.Labels[0], c.Labels[1])
}

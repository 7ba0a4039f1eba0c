package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/random"
	"github.com/netep/netep/internal/show"
)

// A Network is what one result is about: one side of an input, or of one of its groups.
type Network struct {
	Name     string // the input, as the user named it
	Grouped  bool
	Group    string
	Side     degree.Side
	Spectrum degree.Spectrum
	Thinned  bool            // Spectrum is a subsample, which Summary does not describe
	Summary  *degree.Summary // of the group, if there is one
	Notes    []string        // how the input was read, and how it was thinned
}

// Split returns a network for each group of the summary and, within it, for each side.
func (in Input) Split(summary degree.Summary) ([]Network, error) {
	sides := []degree.Side{in.Side}
	switch in.Side {
	case "":
		sides = summary.Sides()
	case BothSides:
		sides = []degree.Side{degree.Source, degree.Target}
	}
	grouped := len(summary.Groups) > 0
	groups := summary.Groups
	if !grouped {
		groups = []degree.Group{{Summary: summary}}
	}
	var networks []Network
	for i := range groups {
		group := &groups[i]
		notes := slices.Clone(summary.Notes)
		for _, note := range group.Notes {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
		for _, side := range sides {
			spectrum, err := group.Spectrum(side)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", in.Name(), err)
			}
			network := Network{Name: in.Name(), Grouped: grouped, Group: group.Name, Side: side, Spectrum: spectrum, Summary: &group.Summary, Notes: slices.Clip(notes)}
			if err := network.thin(in.Thin, in.Options.Seed, len(networks)); err != nil {
				return nil, err
			}
			networks = append(networks, network)
		}
	}
	return networks, nil
}

// Name names the input in a few words.
func (in Input) Name() string {
	switch {
	case len(in.Paths) > 2:
		return fmt.Sprintf("%s and %d more files", in.Paths[0], len(in.Paths)-1)
	case slices.Equal(in.Paths, []string{"-"}):
		return "standard input"
	}
	return strings.Join(in.Paths, " and ")
}

func (n *Network) thin(keep int64, seed uint64, index int) (err error) {
	switch has := n.Spectrum.N(); {
	case keep == 0 || keep == has:
	case keep > has && n.Grouped:
		n.Notes = append(n.Notes, fmt.Sprintf("Not thinned, as there are fewer than %s endpoints.", show.Count(keep)))
	case keep > has:
		return fmt.Errorf("--thin %d is more than the %s endpoints of %s", keep, show.Count(has), n.Title())
	default:
		n.Notes = append(n.Notes, fmt.Sprintf("Thinned at random to %s endpoints, with seed %d.", show.Count(keep), seed))
		n.Spectrum, err = ep.Thin(n.Spectrum, keep, random.Stream(seed, uint64(index)))
		n.Thinned = true
	}
	return err
}

// Edges returns the number of edges. It is not known for a bare spectrum, or after thinning.
func (n Network) Edges() (edges int64, known bool) {
	if n.Thinned || n.Summary.Edges == 0 {
		return 0, false
	}
	return n.Summary.Edges, true
}

// Part names the group and the side, as "2004-05, sources". It is empty for a whole network.
func (n Network) Part() string {
	var words []string
	if n.Grouped {
		words = append(words, n.Group)
	}
	if n.Side != degree.All {
		words = append(words, string(n.Side)+"s")
	}
	return strings.Join(words, ", ")
}

// Title names the input and the part of it.
func (n Network) Title() string {
	if part := n.Part(); part != "" {
		return n.Name + " (" + part + ")"
	}
	return n.Name
}

// Size gives the counts in words: "59,835 edges, 1,899 vertices, 119,670 endpoints".
func (n Network) Size() string {
	size := show.Counted(n.Spectrum.Vertices(), "vertex", "vertices") + ", " + show.Counted(n.Spectrum.N(), "endpoint", "endpoints")
	if edges, known := n.Edges(); known {
		return show.Counted(edges, "edge", "edges") + ", " + size
	}
	return size
}

// Facts returns the lines that open a result: the input, how it was read, and its size.
func (n Network) Facts() show.Facts {
	var facts show.Facts
	facts.Add("input", "%s", n.Title())
	facts.AddAll("read as", n.Notes)
	facts.Add("size", "%s", n.Size())
	return facts
}

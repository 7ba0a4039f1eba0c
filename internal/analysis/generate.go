package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/graphgen"
)

// An UrnChoice gives an urn by α and at most one other number. What is not given is nil or 0.
type UrnChoice struct {
	Alpha, Theta *float64
	Population   int64 // for α < 0
	Vertices     int64 // the expected number, from which θ is solved
}

// Or fills in from other the α, and the second number, that u leaves out.
func (u UrnChoice) Or(other UrnChoice) UrnChoice {
	alpha := cmp.Or(u.Alpha, other.Alpha)
	if u == (UrnChoice{Alpha: u.Alpha}) {
		u = other
	}
	u.Alpha = alpha
	return u
}

// Params returns the urn for a network in which it draws that many endpoints. Errors name flags
// with the prefix, which is "--" or "--target-".
func (u UrnChoice) Params(endpoints int64, prefix string) (ep.Params, error) {
	given := slices.DeleteFunc([]bool{u.Theta != nil, u.Population > 0, u.Vertices > 0}, func(set bool) bool { return !set })
	switch {
	case u.Alpha == nil:
		return ep.Params{}, fmt.Errorf("give %salpha, a number below 1", prefix)
	case len(given) != 1:
		return ep.Params{}, fmt.Errorf("give exactly one of %[1]stheta, %[1]spopulation and %[1]svertices", prefix)
	case u.Theta != nil:
		p := ep.Params{Alpha: *u.Alpha, Theta: *u.Theta}
		return p, p.Validate()
	case u.Vertices > 0:
		theta, err := ep.ThetaFor(*u.Alpha, endpoints, float64(u.Vertices))
		return ep.Params{Alpha: *u.Alpha, Theta: theta}.WholePopulation(), err
	case *u.Alpha >= 0:
		return ep.Params{}, fmt.Errorf("α = %g: with %spopulation, α must be below 0", *u.Alpha, prefix)
	}
	return ep.Params{Alpha: *u.Alpha, Theta: -*u.Alpha * float64(u.Population)}, nil
}

// FittedModel reads the input and returns the model fitted to it. An extension starts from the
// input's own vertices.
func (in Input) FittedModel(ctx context.Context, extension bool) (graphgen.Model, error) {
	in.Options.Vertices = extension
	summary, err := in.Read(ctx)
	if err != nil {
		return graphgen.Model{}, err
	}
	model, err := graphgen.Like(summary)
	if err == nil && extension && len(summary.Vertices) == 0 {
		err = errors.New("--extend needs the vertices' labels, and the input has only their degrees")
	}
	if err != nil {
		return graphgen.Model{}, fmt.Errorf("%s: %w", in.Name(), err)
	}
	if model.Observed = summary.Vertices; extension && summary.Attributes != nil {
		for _, row := range summary.Attributes.Rows { // so that no new vertex takes the id of one without edges
			model.Observed = append(model.Observed, degree.Vertex{Label: row[0]})
		}
	}
	return model, nil
}

// DescribeModel returns "key: value" lines that record a model. The numbers are exact, so that as
// flags they make the same network again.
func DescribeModel(m graphgen.Model) []string {
	lines := describeUrn(m.Params, "")
	if m.Target != (ep.Params{}) {
		lines = append(lines, describeUrn(m.Target, "target-")...)
	}
	if len(m.Sizes) > 0 {
		var sizes []string
		for _, size := range slices.Sorted(maps.Keys(m.Sizes)) {
			sizes = append(sizes, fmt.Sprintf("%d:%g", size, m.Sizes[size]))
		}
		if len(sizes) == 1 {
			sizes[0], _, _ = strings.Cut(sizes[0], ":")
		}
		lines = append(lines, "arity: "+strings.Join(sizes, ","))
	}
	if m.Simple {
		lines = append(lines, "simple: loops and repeats among the edges drawn are dropped")
	}
	return append(lines, fmt.Sprint("edges drawn: ", m.Edges), fmt.Sprint("seed: ", m.Seed))
}

func describeUrn(p ep.Params, prefix string) []string {
	exact := func(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }
	lines := []string{prefix + "alpha: " + exact(p.Alpha), prefix + "theta: " + exact(p.Theta)}
	if p.Alpha < 0 {
		lines = append(lines, fmt.Sprintf("%spopulation: %.0f", prefix, p.Population()))
	}
	return lines
}

// EndpointsPerUrn returns the expected number of endpoints that each of a model's urns draws.
func EndpointsPerUrn(m graphgen.Model) int64 {
	if m.Kind == degree.Bipartite {
		return m.Edges
	}
	return int64(min(math.Round(float64(m.Edges)*m.MeanEdgeSize()), degree.MaxEndpoints))
}

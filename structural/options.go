package structural

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A Method is a way to estimate the structural distribution.
type Method string

// The methods.
const (
	// Plugin takes the observed degrees for the expected ones. It is not consistent.
	Plugin Method = "plugin"
	// Grouped fits a [Family] in each group and mixes the fits by group size (Radavičius).
	Grouped Method = "grouped"
	// Kernel smooths the degrees along an ordering (van Es, Klaassen and Mnatsakanov 2003).
	Kernel Method = "kernel"
	// NPMLE maximises the likelihood over all mixtures of Poisson laws.
	NPMLE Method = "npmle"
	// EwensPitman gives what the fitted urn implies.
	EwensPitman Method = "ep"
)

// A Family is the form of the law of expected degrees within a group.
type Family string

// The families.
const (
	// Point gives a group's vertices one expected degree (van Es and Kolios 2002).
	Point Family = "point"
	// Gamma makes the degrees negative binomial.
	Gamma Family = "gamma"
	// ZeroInflatedGamma adds a share of vertices that can have no edge.
	ZeroInflatedGamma Family = "zigamma"
)

// A Scope says which vertices a distribution describes.
type Scope string

// The scopes.
const (
	// AllVertices is for a known vertex set, whose vertices without edges count as zeros.
	AllVertices Scope = "all"
	// SeenVertices is for those with an edge, which are all that an edge list shows. Likelihoods
	// are then zero-truncated.
	SeenVertices Scope = "seen"
)

// Options choose an estimator. The zero value is the default.
type Options struct {
	// Method is by default Grouped where there is a covariate, and else NPMLE.
	Method Method
	// Family is for Grouped, and is by default Gamma.
	Family Family
	// Scope is by default AllVertices where there is a covariate or a vertex of degree 0, and else
	// SeenVertices.
	Scope Scope
	// Groups is the most groups that Grouped cuts an ordering into; 0 chooses it from the data.
	Groups int
	// Bandwidth is the half-width of Kernel's window, as a share of the vertices; 0 chooses it by
	// cross-validation.
	Bandwidth float64
}

// Validate returns an error if the options are wrong, or do not suit data that have a group or an
// ordering covariate as stated.
func (o Options) Validate(hasGroup, hasOrder bool) error {
	method := o.method(hasGroup || hasOrder)
	switch {
	case !slices.Contains([]Method{Plugin, Grouped, Kernel, NPMLE, EwensPitman}, method):
		return fmt.Errorf("unknown method %q: the methods are plugin, grouped, kernel, npmle and ep", method)
	case !slices.Contains([]Family{"", Point, Gamma, ZeroInflatedGamma}, o.Family):
		return fmt.Errorf("unknown family %q: the families are point, gamma and zigamma", o.Family)
	case !slices.Contains([]Scope{"", AllVertices, SeenVertices}, o.Scope):
		return fmt.Errorf("unknown scope %q: the scopes are all and seen", o.Scope)
	case o.Groups < 0:
		return fmt.Errorf("%d groups: there must be at least 1", o.Groups)
	case !(o.Bandwidth >= 0 && o.Bandwidth <= 1):
		return fmt.Errorf("bandwidth %g: it is a share of the vertices, above 0 and at most 1", o.Bandwidth)
	case method == Grouped && !hasGroup && !hasOrder:
		return errors.New("the method grouped needs a group or an ordering covariate for each vertex")
	case method == Kernel && !hasOrder:
		return errors.New("the method kernel needs an ordering covariate for each vertex")
	case o.Family != "" && method != Grouped:
		return fmt.Errorf("a family is for the method grouped, with a covariate, and not for %s", method)
	case o.Groups > 0 && (method != Grouped || !hasOrder):
		return errors.New("a number of groups is for the method grouped with an ordering covariate")
	case o.Bandwidth > 0 && method != Kernel:
		return fmt.Errorf("a bandwidth is for the method kernel, and not for %s", method)
	case o.Family == ZeroInflatedGamma && o.Scope == SeenVertices:
		return errors.New("the family zigamma needs the vertices without edges: among seen vertices it is the family gamma")
	}
	return nil
}

func (o Options) method(hasCovariate bool) Method {
	if hasCovariate {
		return cmp.Or(o.Method, Grouped)
	}
	return cmp.Or(o.Method, NPMLE)
}

// withDefaults fills in the method, the family and the scope.
func (o Options) withDefaults(hasCovariate, hasZeros bool) Options {
	if o.Method = o.method(hasCovariate); o.Method == Grouped {
		o.Family = cmp.Or(o.Family, Gamma)
	}
	if hasCovariate || hasZeros {
		o.Scope = cmp.Or(o.Scope, AllVertices)
	}
	o.Scope = cmp.Or(o.Scope, SeenVertices)
	return o
}

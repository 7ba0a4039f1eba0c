package ep

import (
	"fmt"
	"math"
)

// Params are the parameters of an Ewens–Pitman urn. They lie in one of three ranges:
//
//	0 < α < 1, θ > −α    sparse: the number of vertices grows like n^α
//	α = 0, θ > 0         dense: it grows like θ log n
//	α < 0, θ = −αm       finite: it tends to a population of m vertices
type Params struct {
	Alpha, Theta float64
}

// Validate returns an error that states the valid range if p lies outside it. A population need
// not be whole here, as a fitted one seldom is.
func (p Params) Validate() error {
	switch {
	case !(p.Alpha < 1) || math.IsInf(p.Alpha, 0):
		return fmt.Errorf("α = %g: α must be a finite number below 1", p.Alpha)
	case math.IsNaN(p.Theta) || math.IsInf(p.Theta, 0):
		return fmt.Errorf("θ = %g: θ must be a finite number", p.Theta)
	case p.Alpha >= 0 && p.Theta <= -p.Alpha:
		return fmt.Errorf("θ = %g: with α = %g, θ must be above %g", p.Theta, p.Alpha, 0-p.Alpha)
	case p.Alpha < 0 && p.Theta < -p.Alpha:
		return fmt.Errorf("θ = %g: with α = %g, θ must be −α times a population of 1 or more", p.Theta, p.Alpha)
	}
	return nil
}

// Population returns m = −θ/α, the number of vertices that exist, or +Inf where α ≥ 0.
func (p Params) Population() float64 {
	if p.Alpha >= 0 {
		return math.Inf(1)
	}
	return -p.Theta / p.Alpha
}

package special

import "gonum.org/v1/gonum/integrate/quad"

// A Node is a point of a quadrature rule, with its positive weight.
type Node struct {
	X, Weight float64
}

// A Rule turns an integral or a long sum of f into Σ Weight·f(X). Its nodes are in rising order.
type Rule []Node

// Apply returns Σ Weight·f(X).
func (r Rule) Apply(f func(x float64) float64) float64 {
	sum := 0.0
	for _, node := range r {
		sum += node.Weight * f(node.X)
	}
	return sum
}

// Legendre returns the rule for the integral over [lo, hi] that cuts it into equal panels, with
// that many Gauss–Legendre points in each.
func Legendre(lo, hi float64, panels, points int) Rule {
	x, weight := make([]float64, points), make([]float64, points)
	quad.Legendre{}.FixedLocations(x, weight, 0, 1) // in falling order
	width := (hi - lo) / float64(panels)
	rule := make(Rule, 0, panels*points)
	for panel := range panels {
		for i := points - 1; i >= 0; i-- {
			rule = append(rule, Node{lo + width*(float64(panel)+x[i]), width * weight[i]})
		}
	}
	return rule
}

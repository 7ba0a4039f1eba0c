package special

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"
)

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

// exactTerms is the number of terms that a SumRule takes one by one at each end.
const exactTerms = 128

// SumRule returns a rule for Σ f(j) over j = 1, …, last, where f is smooth in a real j. It takes 128
// terms at each end exactly, and integrates between them: in log j up to the middle, and in
// log(last + 1 − j) beyond, so f may be steep at either end.
//
// Each panel of 8 points spans at most width on the log scale. A width of 0.5 gives about 12 digits
// for j^a e^(−cj) with |a| ≤ 4; a peak of standard deviation σ in log j needs a width of about σ.
func SumRule(last int64, width float64) Rule {
	whole := last
	if last > 4*exactTerms {
		whole = exactTerms
	}
	var rule Rule
	for j := range whole {
		rule = append(rule, Node{float64(j + 1), 1})
	}
	if whole == last {
		return rule
	}
	// Gregory's end correction, to fifth differences, joins the sum to the integral.
	for i, weight := range [...]float64{19087, 84199, 37738, 75242, 55031, 61343} {
		rule[exactTerms-1-i].Weight = weight / 60480
	}
	end := float64(last) + 1
	lo, hi := math.Log(exactTerms), math.Log(end/2)
	for _, node := range Legendre(lo, hi, int(math.Ceil((hi-lo)/width)), 8) {
		j := math.Exp(node.X)
		rule = append(rule, Node{j, j * node.Weight})
	}
	for i := len(rule) - 1; i >= 0; i-- {
		rule = append(rule, Node{float64(last) - (rule[i].X - 1), rule[i].Weight})
	}
	return rule
}

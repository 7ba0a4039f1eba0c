package structural

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/netep/netep/internal/solve"
)

// An Atom is a point that holds a share of the vertices.
type Atom struct {
	At, Weight float64
}

// A law is a continuous distribution on the positive numbers.
type law interface {
	// moment returns E[Xᵏ; X ≤ x] for k = 0, 1 or 2, where x > 0 may be +Inf.
	moment(k int, x float64) float64
	draw(rng *rand.Rand) float64
}

// A part is a continuous component of a mixture.
type part struct {
	law
	weight float64
}

// A Distribution is a law of expected degrees: a mixture of atoms and continuous parts. Its methods
// are named as in gonum's distuv. It never changes, and is safe for concurrent use.
type Distribution struct {
	atoms    []Atom    // in rising order
	atomMass []float64 // atomMass[i] is the weight of atoms[:i]
	atomMean []float64 // atomMean[i] is Σ At·Weight over atoms[:i]
	parts    []part    // the laws of X·unit
	partMass []float64 // partMass[i] is the weight of parts[:i+1]
	unit     float64
}

// mixture returns the mixture of atoms and parts, with their weights scaled to sum to 1.
func mixture(atoms []Atom, parts []part) Distribution {
	atoms = slices.Clone(atoms)
	slices.SortStableFunc(atoms, func(a, b Atom) int { return cmp.Compare(a.At, b.At) })
	d := Distribution{unit: 1, atomMass: []float64{0}, atomMean: []float64{0}}
	total := 0.0
	for _, a := range atoms {
		total += a.Weight
		if last := len(d.atoms) - 1; last >= 0 && d.atoms[last].At == a.At {
			d.atoms[last].Weight += a.Weight
		} else if a.Weight > 0 {
			d.atoms = append(d.atoms, a)
		}
	}
	for _, p := range parts {
		total += p.weight
	}
	mass := 0.0
	for i, a := range d.atoms {
		mass += a.Weight
		d.atoms[i].Weight /= total
		d.atomMass = append(d.atomMass, mass/total)
		d.atomMean = append(d.atomMean, d.atomMean[i]+a.At*a.Weight/total)
	}
	for _, p := range parts {
		mass += p.weight
		d.parts = append(d.parts, part{p.law, p.weight / total})
		d.partMass = append(d.partMass, mass/total)
	}
	return d
}

// Atoms returns the points that hold a share of the vertices, in rising order. Their weights sum
// to less than 1 where the distribution has continuous parts too.
func (d Distribution) Atoms() []Atom { return slices.Clone(d.atoms) }

// atomsUpTo returns the number of atoms at or below x.
func (d Distribution) atomsUpTo(x float64) int {
	return sort.Search(len(d.atoms), func(i int) bool { return d.atoms[i].At > x })
}

// partsMoment returns the continuous parts' share of E[Xᵏ; X ≤ x].
func (d Distribution) partsMoment(k int, x float64) float64 {
	if x <= 0 {
		return 0
	}
	sum := 0.0
	for _, p := range d.parts {
		sum += p.weight * p.moment(k, x*d.unit)
	}
	return sum / math.Pow(d.unit, float64(k))
}

// CDF returns G(x), the share of vertices whose expected degree is at most x.
func (d Distribution) CDF(x float64) float64 {
	if math.IsNaN(x) || d.unit == 0 {
		return math.NaN()
	}
	return min(1, d.atomMass[d.atomsUpTo(x)]+d.partsMoment(0, x))
}

// Survival returns 1 − G(x).
func (d Distribution) Survival(x float64) float64 { return 1 - d.CDF(x) }

// partialMean returns E[X; X ≤ x].
func (d Distribution) partialMean(x float64) float64 {
	if d.unit == 0 {
		return math.NaN()
	}
	return d.atomMean[d.atomsUpTo(x)] + d.partsMoment(1, x)
}

// Mean returns the mean.
func (d Distribution) Mean() float64 { return d.partialMean(math.Inf(1)) }

// Variance returns the variance.
func (d Distribution) Variance() float64 {
	mean, all := d.Mean(), math.Inf(1)
	sum := d.partsMoment(2, all) - 2*mean*d.partsMoment(1, all) + mean*mean*d.partsMoment(0, all)
	for _, a := range d.atoms {
		sum += a.Weight * (a.At - mean) * (a.At - mean)
	}
	return max(sum, 0)
}

// StdDev returns the standard deviation.
func (d Distribution) StdDev() float64 { return math.Sqrt(d.Variance()) }

// Median returns the quantile at 1/2.
func (d Distribution) Median() float64 { return d.Quantile(0.5) }

// Quantile returns the least x of the support with G(x) ≥ p, or NaN if p is outside [0, 1].
func (d Distribution) Quantile(p float64) float64 {
	const rounding = 1e-14 // of a sum of weights
	switch {
	case !(p >= 0 && p <= 1) || d.unit == 0:
		return math.NaN()
	case len(d.parts) == 0:
		return d.atoms[sort.SearchFloat64s(d.atomMass[1:len(d.atoms)], p-rounding)].At
	case p == 0:
		return 0
	case p == 1:
		return math.Inf(1)
	}
	i := sort.Search(len(d.atoms), func(i int) bool { return d.CDF(d.atoms[i].At) >= p })
	if i < len(d.atoms) && d.CDF(d.atoms[i].At)-d.atoms[i].Weight < p {
		return d.atoms[i].At
	}
	// A gamma law of small shape has quantiles of any smallness, so search in log x.
	shortfall := func(logX float64) float64 { return p - d.CDF(math.Exp(logX)) }
	logX, found := solve.Falling(shortfall, math.Log(d.Mean()), 0.5, -650, 100, 1e-13)
	if !found && logX < 0 { // too small for a float64
		return 0
	}
	return math.Exp(logX)
}

// Rand returns a random expected degree, drawn from src.
func (d Distribution) Rand(src rand.Source) float64 {
	if d.unit == 0 {
		return math.NaN()
	}
	rng := rand.New(src)
	u := rng.Float64()
	if len(d.parts) == 0 || u < d.atomMass[len(d.atoms)] {
		return d.atoms[sort.SearchFloat64s(d.atomMass[1:len(d.atoms)], u)].At
	}
	return d.parts[sort.SearchFloat64s(d.partMass[:len(d.parts)-1], u)].draw(rng) / d.unit
}

// Normalized returns the distribution on the λ scale, where its mean is 1. One that lies wholly
// at 0 has no such scale, and is returned as it is.
func (d Distribution) Normalized() Distribution {
	mean := d.Mean()
	if !(mean > 0) {
		return d
	}
	d.unit *= mean
	d.atoms, d.atomMean = slices.Clone(d.atoms), slices.Clone(d.atomMean)
	for i := range d.atoms {
		d.atoms[i].At /= mean
		d.atomMean[i+1] /= mean
	}
	return d
}

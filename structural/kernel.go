package structural

import (
	"math"

	"github.com/netep/netep/degree"
)

// kernelCells is the number of runs that the ordering is cut into before smoothing.
const kernelCells = 2048

// A strip is one cell of an ordering.
type strip struct {
	rank                    float64 // of its middle, as a share of the vertices
	vertices, mean, squares float64
}

// fitKernel smooths the degrees along the ranks of the covariate. A bandwidth of 0 is chosen by
// cross-validation.
func fitKernel(cells []degree.Spectrum, bandwidth float64, scope Scope) Result {
	strips := make([]strip, len(cells))
	total := 0.0
	for i, s := range cells {
		vertices, mean, squares := sums(s, scope)
		strips[i] = strip{total + vertices/2, vertices, mean, squares}
		total += vertices
	}
	for i := range strips {
		strips[i].rank /= total
	}
	if bandwidth == 0 {
		bandwidth = crossValidate(strips, total)
	}
	means, _ := smooth(strips, bandwidth)
	atoms := make([]Atom, len(strips))
	for i, s := range strips {
		atoms[i] = Atom{scope.rate(means[i]), s.vertices}
	}
	return Result{
		Distribution: mixture(atoms, nil),
		Bandwidth:    bandwidth,
		posterior:    func(cell int, _ int64) float64 { return atoms[cell].At },
	}
}

// smooth returns each strip's mean degree under Epanechnikov's kernel, and the sum of squared
// errors in predicting each vertex's degree from the other vertices.
func smooth(strips []strip, bandwidth float64) (means []float64, loss float64) {
	means = make([]float64, len(strips))
	first := 0
	for i, s := range strips {
		if s.vertices == 0 {
			continue
		}
		for s.rank-strips[first].rank >= bandwidth {
			first++
		}
		var sum, weight float64
		for _, other := range strips[first:] {
			u := (other.rank - s.rank) / bandwidth
			if u >= 1 {
				break
			}
			w := (1 - u*u) * other.vertices
			sum += w * other.mean
			weight += w
		}
		means[i] = sum / weight
		// Leaving a vertex out scales its residual by weight/(weight − 1).
		residual, inflation := s.mean-means[i], weight/(weight-1)
		loss += (s.squares + s.vertices*residual*residual) * inflation * inflation
	}
	return means, loss
}

// crossValidate returns the bandwidth, among powers of 1/√2, with the least leave-one-out error.
func crossValidate(strips []strip, vertices float64) float64 {
	best, least := 1.0, math.Inf(1)
	for bandwidth := 1.0; bandwidth*min(vertices, kernelCells) > 1; bandwidth /= math.Sqrt2 {
		if _, loss := smooth(strips, bandwidth); loss < least {
			best, least = bandwidth, loss
		}
	}
	return best
}

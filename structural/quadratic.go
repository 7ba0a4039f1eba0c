package structural

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// banded is a symmetric or upper triangular matrix: row i holds its entries from the diagonal on,
// and no row ends before the one above it.
type banded [][]float64

// ridge is the share by which the diagonal is raised, as nearby atoms make the matrix singular.
const ridge = 1e-13

// boundedNewtonStep returns a d that nearly maximises gᵀd − dᵀHd/2 subject to weights + d ≥ 0.
// Distant atoms hardly interact, so it solves for one overlapping window of them after another,
// which keeps the cost linear in their number.
func boundedNewtonStep(h banded, g, weights []float64) []float64 {
	const window, overlap = 64, 20
	residual, moved, change := slices.Clone(g), slices.Clone(weights), make([]float64, len(g))
	for lo, hi, above := 0, 0, 0; hi < len(g); lo += window - overlap {
		hi = min(lo+window, len(g))
		inner := make(banded, hi-lo)
		for i, row := range h[lo:hi] {
			inner[i] = row[:min(len(row), hi-lo-i)]
		}
		copy(change[lo:], activeSetStep(inner, residual[lo:hi], moved[lo:hi]))
		for above+len(h[above]) <= lo {
			above++
		}
		h[above:hi].subtractProduct(residual[above:], change[above:])
		floats.Add(moved[lo:hi], change[lo:hi])
		clear(change[lo:hi])
	}
	return floats.SubTo(change, moved, weights)
}

// activeSetStep solves the same problem whole. Holding a weight at 0 updates the Cholesky factor
// in O(rows·bandwidth).
func activeSetStep(h banded, g, weights []float64) []float64 {
	const maxRounds = 4 // each one gains, and the next Newton step takes up what is left
	step, direction := make([]float64, len(g)), make([]float64, len(g))
	held := make([]bool, len(g))
	residual := slices.Clone(g)
	for range maxRounds {
		factor := h.cholesky(held)
		for {
			copy(direction, residual)
			factor.solve(direction)
			length, blocking := 1.0, -1
			for i, d := range direction {
				if room := max(0, weights[i]+step[i]); d < 0 && room < -d*length {
					length, blocking = room/-d, i
				}
			}
			floats.AddScaled(step, length, direction)
			if blocking < 0 {
				break
			}
			floats.Scale(1-length, residual)
			held[blocking], step[blocking], residual[blocking] = true, -weights[blocking], 0
			factor.remove(blocking, direction)
		}

		copy(residual, g)
		h.subtractProduct(residual, step)
		released := false
		for i := range held {
			if held[i] && residual[i] > 0 {
				held[i], released = false, true
			} else {
				residual[i] = 0
			}
		}
		if !released {
			break
		}
	}
	return step
}

// subtractProduct sets y to y − Hx.
func (h banded) subtractProduct(y, x []float64) {
	for i, row := range h {
		y[i] -= floats.Dot(row, x[i:i+len(row)])
		floats.AddScaled(y[i+1:i+len(row)], -x[i], row[1:])
	}
}

// cholesky returns the upper triangular R with RᵀR = H + ridge·diag(H), where the rows and columns
// that are held are those of the identity.
func (h banded) cholesky(held []bool) banded {
	r := make(banded, len(h))
	for i, row := range h {
		r[i] = slices.Clone(row)
		r[i][0] *= 1 + ridge
		for k := range row {
			if held[i] || held[i+k] {
				r[i][k] = 0
			}
		}
	}
	for i, row := range r {
		if held[i] {
			row[0] = 1
			continue
		}
		pivot := math.Sqrt(max(row[0], ridge*h[i][0]))
		floats.Scale(1/pivot, row)
		row[0] = pivot
		for k := 1; k < len(row); k++ {
			floats.AddScaled(r[i+k][:len(row)-k], -row[k], row[k:])
		}
	}
	return r
}

// solve sets x to (RᵀR)⁻¹x.
func (h banded) solve(x []float64) {
	for i, row := range h {
		x[i] /= row[0]
		floats.AddScaled(x[i+1:i+len(row)], -x[i], row[1:])
	}
	for i, row := range slices.Backward(h) {
		x[i] = (x[i] - floats.Dot(row[1:], x[i+1:i+len(row)])) / row[0]
	}
}

// remove turns row and column k of RᵀR into those of the identity: Givens rotations fold row k of
// R into the rows below it. spare is workspace as long as the matrix.
func (h banded) remove(k int, spare []float64) {
	for i := k - 1; i >= 0 && k-i < len(h[i]); i-- {
		h[i][k-i] = 0
	}
	clear(spare)
	copy(spare[k:], h[k])
	clear(h[k])
	h[k][0] = 1
	for i := k + 1; i < len(h); i++ {
		row := h[i]
		rest := spare[i : i+len(row)]
		if math.Abs(rest[0]) < 1e-20*row[0] && floats.Norm(rest, 1) < 1e-20*row[0] {
			return // the update has died away
		}
		norm := math.Sqrt(row[0]*row[0] + rest[0]*rest[0])
		cos, sin := row[0]/norm, rest[0]/norm
		for j, x := range rest {
			row[j], rest[j] = cos*row[j]+sin*x, cos*x-sin*row[j]
		}
	}
}

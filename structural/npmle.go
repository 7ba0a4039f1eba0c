package structural

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/solve"
	"github.com/netep/netep/internal/special"
)

const (
	// maxGap is the most by which the NPMLE's log-likelihood may fall short of the maximum.
	maxGap = 1e-4
	// minGapPerVertex is what rounding allows. It exceeds maxGap from 10⁸ vertices on.
	minGapPerVertex = 1e-12
	// gridStep spaces the search for new atoms on the scale of √λ, where a count's deviation is 1/2.
	gridStep = 0.1
	maxSteps = 500
	// plainSteps are enough for most blocks, which are spared the cost of merging atoms as they go.
	plainSteps = 16
)

// fitNPMLE maximises the likelihood over all mixtures of Poisson laws, block by block.
func fitNPMLE(ctx context.Context, s degree.Spectrum, scope Scope) (Result, error) {
	blocks := splitBlocks(classesOf(s, scope), scope)
	vertices := float64(vertexCount(s, scope))
	gapPerVertex := max(maxGap/vertices, minGapPerVertex)
	fits, err := parallel.Map(ctx, len(blocks), func(i int) (*blockFit, error) {
		return fitBlock(ctx, blocks[i], gapPerVertex*blocks[i].vertices)
	})
	if err != nil {
		return Result{}, err
	}
	var (
		result Result
		atoms  []Atom
		means  = map[int64]float64{}
	)
	for _, fit := range fits {
		share := fit.vertices / vertices
		moments := make([]float64, len(fit.degrees))
		for _, a := range fit.support {
			atoms = append(atoms, Atom{a.rate, a.weight * share})
			floats.AddScaled(moments[a.first:a.end()], a.weight*a.rate, a.values)
		}
		for i, j := range fit.degrees {
			result.LogLikelihood += fit.counts[i] * (math.Log(share*fit.density[i]) + logPeak(j))
			means[int64(j)] = moments[i] / fit.density[i]
		}
		result.Gap += fit.gap
	}
	result.Distribution = mixture(atoms, nil)
	result.posterior = func(_ int, j int64) float64 { return means[j] }
	return result, nil
}

type weightedColumn struct {
	column
	weight float64
}

// A blockFit is a mixture for one block.
type blockFit struct {
	*block
	support []weightedColumn // in rising order of rate
	density []float64        // f_j, the mixture of the kernels at each class
	pull    []float64        // S_j/f_j
	gap     float64
}

// fitBlock follows Wang's (2007) constrained Newton method: add an atom at each peak of the
// gradient, take a Newton step in the weights, and drop the atoms whose weight reaches 0.
func fitBlock(ctx context.Context, b *block, tolerance float64) (*blockFit, error) {
	fit := newBlockFit(b, b.binned())
	if len(b.degrees) == 1 {
		return fit, nil
	}
	grid := b.grid()
	for step := range maxSteps {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		peaks := fit.peaks(grid, tolerance/8)
		if fit.gap <= tolerance/4 { // leaves room for merging
			break
		}
		fit.newtonStep(peaks)
		if step >= plainSteps {
			// Atoms pile up around each one of the maximum, until the Newton step is singular. Merging
			// two that are δ apart in √λ changes the gradient by about vertices·δ².
			fit = fit.merged(min(gridStep/4, 3*math.Sqrt(fit.gap/b.vertices)))
		}
	}
	merged := fit.merged(gridStep / 4)
	merged.peaks(grid, tolerance)
	if merged.gap <= tolerance {
		return merged, nil
	}
	if fit.peaks(grid, tolerance); !(fit.gap <= tolerance) {
		return nil, fmt.Errorf("the NPMLE did not converge for degrees %.0f to %.0f: its optimality gap is %.2g",
			b.degrees[0], b.degrees[len(b.degrees)-1], fit.gap)
	}
	return fit, nil
}

func newBlockFit(b *block, support []weightedColumn) *blockFit {
	fit := &blockFit{block: b, density: make([]float64, len(b.degrees)), pull: make([]float64, len(b.degrees))}
	fit.setSupport(support)
	return fit
}

// setSupport keeps the atoms of positive weight, and scales the weights to sum to 1.
func (f *blockFit) setSupport(support []weightedColumn) {
	f.support = slices.DeleteFunc(support, func(a weightedColumn) bool { return a.weight <= 0 })
	total := 0.0
	for _, a := range f.support {
		total += a.weight
	}
	clear(f.density)
	for i, a := range f.support {
		f.support[i].weight /= total
		floats.AddScaled(f.density[a.first:a.end()], a.weight/total, a.values)
	}
	floats.DivTo(f.pull, f.counts, f.density)
}

// binned returns a first mixture, with an atom for each run of classes less than 1 wide in √j.
func (b *block) binned() []weightedColumn {
	var support []weightedColumn
	for i := 0; i < len(b.degrees); {
		first, count, excess := b.degrees[i], 0.0, 0.0
		for ; i < len(b.degrees) && math.Sqrt(b.degrees[i]) < math.Sqrt(first)+1; i++ {
			count += b.counts[i]
			excess += b.counts[i] * (b.degrees[i] - first)
		}
		support = append(support, weightedColumn{b.column(b.scope.rate(first+excess/count), nil), count})
	}
	return support
}

// grid returns columns across the range in which atoms can lie, with both its ends.
func (b *block) grid() []column {
	lo, hi := b.scope.rate(b.degrees[0]), b.scope.rate(b.degrees[len(b.degrees)-1])
	grid := []column{b.column(lo, nil)}
	if lo == 0 { // the slope in log λ vanishes at 0, so look just above it too
		grid = append(grid, b.column(1e-9, nil))
	}
	width := math.Sqrt(hi) - math.Sqrt(lo)
	cells := math.Ceil(width / gridStep)
	for i := 1.0; i < cells; i++ {
		root := math.Sqrt(lo) + width*i/cells
		grid = append(grid, b.column(root*root, nil))
	}
	return append(grid, b.column(hi, nil))
}

// gradient returns D(λ) = Σ_j S_j k(j, λ)/f_j − Σ_j S_j, the rate at which the log-likelihood rises
// as weight moves to λ. By concavity, no mixture gains more than the largest D.
func (f *blockFit) gradient(c column) float64 {
	return floats.Dot(c.values, f.pull[c.first:c.end()]) - f.vertices
}

// slope returns the derivative of the gradient in log λ.
func (f *blockFit) slope(c column) float64 {
	mean, sum := f.scope.meanDegree(c.rate), 0.0
	pull, degrees := f.pull[c.first:c.end()], f.degrees[c.first:c.end()]
	for i, value := range c.values {
		sum += value * pull[i] * (degrees[i] - mean)
	}
	return sum
}

// peaks sets the gap, and returns the local maxima of the gradient that exceed floor.
func (f *blockFit) peaks(grid []column, floor float64) []column {
	var peaks []column
	f.gap = 0
	consider := func(c column) {
		gain := f.gradient(c)
		f.gap = max(f.gap, gain)
		if gain > floor {
			peaks = append(peaks, c)
		}
	}
	buffer := make([]float64, len(f.degrees))
	// Missing a peak by δ standard deviations loses at most vertices·δ²/2 of its height.
	precision := math.Sqrt(floor/f.vertices) / 10
	before := 0.0
	for i, c := range grid {
		slope := f.slope(c)
		if c.rate == 0 {
			slope = f.slope(grid[1])
		}
		switch {
		case i == 0 && slope <= 0, i == len(grid)-1 && slope > 0:
			consider(c)
		case before > 0 && slope <= 0:
			lo := grid[i-1].rate
			rate, _ := solve.Root(func(rate float64) float64 {
				switch rate {
				case lo:
					return before
				case c.rate:
					return slope
				}
				return f.slope(f.column(rate, buffer))
			}, lo, c.rate, precision*math.Sqrt(c.rate))
			consider(f.column(rate, nil))
		}
		before = slope
	}
	return peaks
}

// newtonStep adds atoms of weight 0 at the peaks, and moves all the weights towards the maximum of
// the quadratic approximation to Σ_j S_j log f_j − Σ_j S_j Σ weights.
func (f *blockFit) newtonStep(peaks []column) {
	support := f.support
	for _, c := range peaks {
		support = append(support, weightedColumn{column: c})
	}
	slices.SortStableFunc(support, func(a, b weightedColumn) int { return cmp.Compare(a.rate, b.rate) })
	weights, gradient := make([]float64, len(support)), make([]float64, len(support))
	for i, a := range support {
		weights[i], gradient[i] = a.weight, f.gradient(a.column)
	}
	step := boundedNewtonStep(f.information(support), gradient, weights)

	change := make([]float64, len(f.degrees)) // of each f_j, relative to it
	for i, a := range support {
		floats.AddScaled(change[a.first:a.end()], step[i], a.values)
	}
	floats.Div(change, f.density)
	// Newton's method needs many steps to regain a density that has all but vanished.
	length := 0.9 / max(0.9, -floats.Min(change))
	for rise := floats.Dot(gradient, step); length > 1e-9; length /= 2 {
		loss := 0.0
		for j, u := range change {
			loss -= f.counts[j] * special.Log1pmx(length*u)
		}
		if loss <= 0.9*length*rise {
			break
		}
	}
	for i := range support {
		support[i].weight += length * step[i]
	}
	f.setSupport(support)
}

// information returns minus the Hessian in the weights: Σ_j S_j k(j, λ_a) k(j, λ_b)/f_j².
func (f *blockFit) information(support []weightedColumn) banded {
	matrix := make(banded, len(support))
	scaled := make([]float64, len(f.degrees))
	reach := 0
	for i, a := range support {
		for k, value := range a.values {
			scaled[a.first+k] = value * f.pull[a.first+k] / f.density[a.first+k]
		}
		for reach = max(reach, i+1); reach < len(support) && support[reach].first < a.end(); {
			reach++
		}
		matrix[i] = make([]float64, reach-i)
		for k, b := range support[i:reach] {
			if lo, hi := max(a.first, b.first), min(a.end(), b.end()); lo < hi {
				matrix[i][k] = floats.Dot(scaled[lo:hi], b.values[lo-b.first:hi-b.first])
			}
		}
	}
	return matrix
}

// merged returns the fit with atoms made one where they are within a distance in √λ, as are those
// that bracket one atom of the maximum.
func (f *blockFit) merged(within float64) *blockFit {
	var support []weightedColumn
	for _, a := range f.support {
		last := len(support) - 1
		if last < 0 || math.Sqrt(a.rate)-math.Sqrt(support[last].rate) > within {
			support = append(support, a)
			continue
		}
		weight := support[last].weight + a.weight
		rate := support[last].rate + (a.rate-support[last].rate)*a.weight/weight
		support[last] = weightedColumn{f.column(rate, nil), weight}
	}
	merged := newBlockFit(f.block, support)
	merged.newtonStep(nil)
	return merged
}

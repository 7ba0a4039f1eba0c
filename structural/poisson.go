package structural

import (
	"math"
	"sort"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/solve"
	"github.com/netep/netep/internal/special"
)

// classesOf returns the spectrum's classes within a scope: degree 0 first, if it counts.
func classesOf(s degree.Spectrum, scope Scope) []degree.Class {
	if scope == SeenVertices || s.Isolated() == 0 {
		return s.Classes()
	}
	return append([]degree.Class{{Degree: 0, Count: s.Isolated()}}, s.Classes()...)
}

// meanDegree returns the mean of a Poisson count of that rate, which is zero-truncated among seen
// vertices.
func (s Scope) meanDegree(rate float64) float64 {
	switch {
	case s != SeenVertices:
		return rate
	case rate == 0:
		return 1
	}
	return rate / -math.Expm1(-rate)
}

// rate is the inverse of meanDegree, and the maximum-likelihood rate for counts of that mean.
func (s Scope) rate(mean float64) float64 {
	switch {
	case s != SeenVertices || mean > 40:
		return mean
	case mean <= 1:
		return 0
	}
	rate, _ := solve.Root(func(rate float64) float64 { return s.meanDegree(rate) - mean }, 0, mean+1, 1e-15)
	return rate
}

// logKernel returns log[Poisson(j; λ)/Poisson(j; j)]. Unlike log Poisson(j; λ), it has no large
// terms that cancel.
func logKernel(j, rate float64) float64 {
	switch {
	case j == 0:
		return -rate
	case rate < j/2:
		return j*math.Log(rate/j) + j - rate
	}
	return j * special.Log1pmx((rate-j)/j)
}

// logPeak returns log Poisson(j; j), by Stirling's series where j is large.
func logPeak(j float64) float64 {
	if j >= 100 {
		return -math.Log(2*math.Pi*j)/2 - (1-(1-2/(7*j*j))/(30*j*j))/(12*j)
	}
	logFactorial, _ := math.Lgamma(j + 1)
	return j*math.Log(max(j, 1)) - j - logFactorial
}

// negligibleLogKernel is where the kernel is cut to 0, which is what makes its matrix banded.
const negligibleLogKernel = -36

// longestStride is the widest gap between degrees that a column crosses by a product, without exp.
const longestStride = 16

// A stride gives the kernel at a class from that at the one before: their ratio is factor·λ^length.
// Its length is 0 where the kernel must be found afresh.
type stride struct {
	length int
	factor float64
}

// A block is a run of degree classes that no atom outside it can explain.
type block struct {
	scope           Scope
	degrees, counts []float64
	strides         []stride
	vertices        float64
}

// splitBlocks cuts the classes where √j jumps by more than 5, which is 10 standard deviations.
func splitBlocks(classes []degree.Class, scope Scope) []*block {
	var blocks []*block
	before := 0.0
	for i, c := range classes {
		j, step := float64(c.Degree), stride{}
		switch {
		case i == 0 || math.Sqrt(j)-math.Sqrt(before) > 5:
			blocks = append(blocks, &block{scope: scope})
		case j-before <= longestStride && before > 0:
			step = stride{int(j - before), math.Exp(logKernel(j, before)) / math.Pow(before, j-before)}
		}
		b := blocks[len(blocks)-1]
		b.degrees, b.counts, b.strides = append(b.degrees, j), append(b.counts, float64(c.Count)), append(b.strides, step)
		b.vertices += float64(c.Count)
		before = j
	}
	return blocks
}

// A column holds one rate's kernel at the classes first, first + 1, …, beyond which it is negligible.
type column struct {
	rate   float64
	first  int
	values []float64
}

func (c column) end() int { return c.first + len(c.values) }

// column evaluates the kernel at a rate, into buffer if that is long enough.
func (b *block) column(rate float64, buffer []float64) column {
	c := column{rate: rate, values: buffer[:0]}
	truncation := 1.0
	if b.scope == SeenVertices {
		if rate == 0 { // the limit: degree 1 for certain
			c.values = append(c.values, math.E)
			return c
		}
		truncation = -1 / math.Expm1(-rate)
	}
	cut := negligibleLogKernel - math.Log(truncation)
	peak := sort.SearchFloat64s(b.degrees, rate)
	c.first = sort.Search(peak, func(i int) bool { return logKernel(b.degrees[i], rate) > cut })
	length := peak - c.first + sort.Search(len(b.degrees)-peak, func(i int) bool { return logKernel(b.degrees[peak+i], rate) <= cut })
	if cap(buffer) < length {
		buffer = make([]float64, length)
	}
	c.values = buffer[:length]
	value, powers := 0.0, [longestStride + 1]float64{1}
	for i := range longestStride {
		powers[i+1] = powers[i] * rate
	}
	for i, step := range b.strides[c.first:c.end()] {
		if i > 0 && step.length > 0 {
			value *= step.factor * powers[step.length]
		} else {
			value = truncation * math.Exp(logKernel(b.degrees[c.first+i], rate))
		}
		c.values[i] = value
	}
	return c
}

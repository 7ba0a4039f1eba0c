package conditional

import (
	"math"
	"math/bits"
	"math/cmplx"

	"gonum.org/v1/gonum/dsp/fourier"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/special"
)

const (
	// maxExcess bounds the n − K of a small law.
	maxExcess = 2047
	// maxSpectra is the most spectra that are listed one by one: all those of n − K = 41.
	maxSpectra = 45_000
	// maxTerms is the longest Fourier series, which costs about as much as a simulation.
	maxTerms = 600
	// The inversion's rounding and aliasing are negligible from this level up, and up to this K.
	leastInvertedLevel   = 5e-4
	mostInvertedVertices = 1000
)

// A smallLaw has so few endpoints beyond each vertex's first that its tails can be summed, which is
// quicker and more precise than drawing. Its tables are by excess, a vertex's degree less 1.
type smallLaw struct {
	*Law
	excess      int       // n − K
	logQ, terms []float64 // a degree's probability at the null tilt, and its term of the statistic
}

// summedTail returns the tail from the statistic of s onwards, to within a few per cent of level or
// well enough to tell it from level. It reports false if that takes a simulation.
func (l *Law) summedTail(side Side, s degree.Spectrum, level float64) (p float64, ok bool) {
	if l.n-l.k > maxExcess {
		return 0, false
	}
	small := smallLaw{Law: l, excess: int(l.n - l.k)}
	for j := 1.0; j <= l.maxDegree(); j++ {
		small.logQ = append(small.logQ, l.logWeight(j)+l.null.degree*l.centreDegree(j)-l.null.logMass)
		small.terms = append(small.terms, l.statistic.term(j))
	}
	if small.fewSpectra() {
		return small.listedTail(side, l.statistic.Of(s)), true
	}
	return small.invertedTail(side, s, level)
}

// fewSpectra counts the partitions of the excess into at most K parts.
func (l smallLaw) fewSpectra() bool {
	ways := make([]int, l.excess+1)
	ways[0] = 1
	for part := 1; part <= l.excess && float64(part) <= l.k && ways[l.excess] <= maxSpectra; part++ {
		for sum := part; sum <= l.excess; sum++ {
			ways[sum] += ways[sum-part]
		}
	}
	return ways[l.excess] <= maxSpectra
}

// listedTail adds up the multinomial probabilities of all the spectra.
func (l smallLaw) listedTail(side Side, value float64) float64 {
	most := int(min(l.k, float64(l.excess))) // vertices above degree 1
	logFactorial, logChosen := make([]float64, most+1), make([]float64, most+1)
	logChosen[0] = l.k * l.logQ[0] // logChosen[i] = log[K!/(K − i)! q(1)^(K−i)]
	for i := range most {
		logFactorial[i+1] = logFactorial[i] + math.Log(float64(i+1))
		logChosen[i+1] = logChosen[i] + math.Log(l.k-float64(i)) - l.logQ[0]
	}
	var tail, all float64
	// extend shares what is left of the excess among more vertices, each taking at most largest.
	var extend func(left, largest, used int, logP, sum float64)
	extend = func(left, largest, used int, logP, sum float64) {
		if used+left <= most { // all of it to vertices of degree 2
			p := math.Exp(logP + float64(left)*l.logQ[1] - logFactorial[left] + logChosen[used+left])
			all += p
			if float64(side)*(sum+float64(left)*l.terms[1]-value) >= -rounding(value) {
				tail += p
			}
		}
		for e := min(largest, left); e >= 2 && e*(most-used) >= left; e-- {
			for count := 1; count*e <= left && used+count <= most; count++ {
				times := float64(count)
				extend(left-count*e, e-1, used+count, logP+times*l.logQ[e]-logFactorial[count], sum+times*l.terms[e])
			}
		}
	}
	extend(l.excess, l.excess, 0, 0, 0)
	return tail / all
}

// invertedTail sums the Fourier series of a square wave, which for |x| < reach is
//
//	sign x = (4/π) Σ_{r odd} sin(rπx/reach) / r
//
// with x the statistic less its observed value. The series is tapered, which smooths the law, and is
// made longer until that no longer matters. Where single spectra are too likely, it never gets there.
func (l smallLaw) invertedTail(side Side, s degree.Spectrum, level float64) (p float64, ok bool) {
	value := l.statistic.Of(s)
	reach := l.reach(value)
	// The law may be nearly a lattice, whose spacing is the change from degrees 2, 2 to 1, 3. Unless that
	// is too fine to matter, the series must be long enough to see it.
	frequency := 12 / l.spread()
	if spacing := l.terms[2] - 2*l.terms[1]; spacing > l.spread()/50 {
		frequency = max(frequency, 2*math.Pi/spacing)
	}
	length := frequency * reach / (2 * math.Pi)
	if level < leastInvertedLevel || l.k > mostInvertedVertices || !(length < maxTerms) {
		return 0, false
	}
	transform := l.transform()
	total := real(transform(0))
	// The series counts half of the observed spectrum's own probability, and a tail holds all of it.
	own := math.Exp(l.logProbability(s)) / total
	var waves []complex128 // E exp(irπx/reach)
	for ; 2*length < maxTerms; length *= 2 {
		for float64(len(waves)) < 2*length {
			t := float64(2*len(waves)+1) * math.Pi / reach
			waves = append(waves, transform(t)*cmplx.Rect(1/total, -t*value))
		}
		// Doubling the length adds so much to the series, and finds so much probability at x = 0.
		var sign, change, atom, band float64
		for i, wave := range waves {
			half := float64(i) + 0.5
			long, short := taper(half/(2*length)), taper(half/length)
			term := 2 / math.Pi * imag(wave) / half
			sign, change = sign+long*term, change+(long-short)*term
			atom, band = atom+(long-short)*real(wave), band+(long-short)
		}
		p = (1 + own + float64(side)*sign) / 2
		if doubt := max(math.Abs(change), math.Abs(atom/band-own), own/10) / 2; doubt < max(level/100, math.Abs(p-level)/20) {
			return min(max(p, 0), 1), true
		}
	}
	return 0, false
}

// taper falls smoothly from 1 at 0 to nearly 0 at 1.
func taper(x float64) float64 { return math.Exp(-9 * x * x * x * x) }

// reach returns a distance from value within which the statistic lies, but for a chance of about 10⁻⁷.
func (l smallLaw) reach(value float64) float64 {
	whole := 1.25 * max(l.greatest-value, value-l.least)
	farOut := func(x float64) bool { return x <= l.least || x >= l.greatest || math.Abs(l.saddle(x).root) > 5.2 }
	reach := math.Abs(l.centre(value)) + 7*l.spread()
	for reach > 0 && reach < whole && !(farOut(value-0.9*reach) && farOut(value+0.9*reach)) {
		reach *= 1.5
	}
	return min(reach, whole)
}

// transform returns the function E[exp(it·statistic); the degrees sum to n] of K independent degrees.
// That is a coefficient of the K-th power of their generating function, which Cauchy's integral gives.
// Its circle is small enough to damp by 10⁻⁷ the higher coefficients that alias with it.
func (l smallLaw) transform() func(t float64) complex128 {
	points := 1 << bits.Len(uint(l.excess))
	logRadius := math.Log(1e-7) / float64(points)
	damped, kernel := make([]float64, len(l.logQ)), make([]complex128, points)
	for e, logQ := range l.logQ {
		damped[e] = math.Exp(logQ + float64(e)*logRadius)
	}
	for i := range kernel {
		kernel[i] = cmplx.Exp(complex(-logRadius, 2*math.Pi*float64(i)/float64(points))*complex(float64(l.excess), 0)) / complex(float64(points), 0)
	}
	values := make([]complex128, points)
	return func(t float64) (coefficient complex128) {
		clear(values)
		for e, q := range damped {
			values[e] = cmplx.Rect(q, t*l.terms[e])
		}
		for i, base := range fourier.CoefficientsRadix2(values) {
			power := kernel[i]
			for k := uint64(l.k); k > 0; k, base = k/2, base*base {
				if k%2 == 1 {
					power *= base
				}
			}
			coefficient += power
		}
		return coefficient
	}
}

// logProbability returns that of a spectrum among K independent degrees.
func (l smallLaw) logProbability(s degree.Spectrum) float64 {
	logP := special.LogRising(1, l.k)
	for _, c := range s.Classes() {
		logP += float64(c.Count)*l.logQ[c.Degree-1] - special.LogRising(1, float64(c.Count))
	}
	return logP
}

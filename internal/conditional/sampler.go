package conditional

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/netep/netep/internal/random"
)

// A sampler makes weighted draws from the conditional law, under a tilt. It draws most degrees
// independently from the tilted weights q, and lets the rest make up the sum n, in one of two ways:
//
//   - By the remainder: K − 1 degrees are drawn, and the last is what is left. Any of the K could
//     have been the last, so the draw weighs K / Σ_i 1/q(d_i).
//   - By pairs, where nearly all degrees are 1 or 2: the degrees from 3 up are drawn, n and K then
//     fix S₁ and S₂, and the draw weighs their binomial probability.
//
// Either way the mean weight, times mass^K, is the sum of Π w(d_i) over all ordered degrees.
type sampler struct {
	law     *Law
	tilt    tilt
	logMass float64 // of the tilted weights that are drawn from, so that q = w/mass
	last    float64 // the largest degree that is drawn

	crowded []crowdedCell // counted by a binomial each
	cells   []cell        // the others, drawn one vertex at a time
	aliases []alias

	byPairs  bool
	one, two cell
}

// A cell is a degree, or the middle of a bin of large degrees.
type cell struct {
	degree, term float64
	inverse      float64 // 1/q(degree)
}

type crowdedCell struct {
	cell
	chance float64 // given that a vertex is in no earlier cell
}

// A draw is a value of the centred statistic, with its positive weight.
type draw struct {
	value, weight float64
}

// crowd is the expected number of vertices in a cell from which one binomial is the cheaper way.
const crowd = 16

func newSampler(l *Law, c cumulants) *sampler {
	s := &sampler{law: l, tilt: c.tilt, last: l.maxDegree()}
	logOne, _ := l.tilted(c.tilt, 1)
	logTwo, _ := l.tilted(c.tilt, 2)
	q1, q2 := math.Exp(logOne-c.logMass), math.Exp(logTwo-c.logMass)
	s.byPairs = q1*q2 > 0.02*(q1+q2)*c.varDegree && l.k*q2 > 10
	if !s.byPairs {
		// Only one degree can lie above this, and it is better left to be the remainder.
		s.last = math.Floor((s.last + 1) / 2)
	}
	cells, masses := s.tabulate()
	if s.byPairs {
		s.one, s.two = cells[0], cells[1]
	}
	rest := make([]float64, len(masses)+1)
	for i := len(masses) - 1; i >= 0; i-- {
		rest[i] = rest[i+1] + masses[i]
	}
	i := 0
	for ; i < len(cells) && (l.k*masses[i] >= crowd || s.byPairs && i < 2); i++ {
		s.crowded = append(s.crowded, crowdedCell{cells[i], masses[i] / rest[i]})
	}
	s.cells, s.aliases = cells[i:], newAliases(masses[i:], rest[i])
	return s
}

// tabulate returns the cells that have any mass, and their probabilities, and sets logMass.
func (s *sampler) tabulate() (cells []cell, masses []float64) {
	l := s.law
	// With few vertices one bin is a visible step in the statistic's law, so bins are finer.
	share := 1 / max(64, 2048/l.k)
	mean := l.meanDegree()
	scale := func(j float64) float64 { return min(j, max(math.Abs(j-mean), math.Sqrt(mean))) }
	var logWeights, widths []float64
	peak := math.Inf(-1)
	for b := range bins(s.last, share, scale) {
		logWeight, term := l.tilted(s.tilt, b.middle)
		cells = append(cells, cell{degree: b.middle, term: term})
		logWeights, widths = append(logWeights, logWeight), append(widths, b.width)
		peak = max(peak, logWeight)
	}
	total := 0.0
	for i, logWeight := range logWeights {
		total += widths[i] * math.Exp(logWeight-peak)
	}
	s.logMass = peak + math.Log(total)
	kept := cells[:0]
	for i, c := range cells {
		if q := math.Exp(logWeights[i] - s.logMass); l.k*widths[i]*q > 1e-15 || s.byPairs && i < 2 {
			c.inverse = 1 / q
			kept, masses = append(kept, c), append(masses, widths[i]*q)
		}
	}
	return kept, masses
}

// appendDraws makes count attempts, and appends those whose degrees can sum to n.
func (s *sampler) appendDraws(draws []draw, r *rand.Rand, count int) []draw {
	for range count {
		var d draw
		if s.byPairs {
			d = s.drawByPairs(r)
		} else {
			d = s.drawByRemainder(r)
		}
		if d.weight > 0 {
			draws = append(draws, d)
		}
	}
	return draws
}

func (s *sampler) drawByRemainder(r *rand.Rand) draw {
	sum := s.sum(r, int64(s.law.k)-1, s.crowded)
	remainder := s.law.n - sum.degree
	if remainder < 1 {
		return draw{}
	}
	logWeight, term := s.law.tilted(s.tilt, remainder)
	inverse := math.Exp(s.logMass - logWeight)
	if remainder <= s.last {
		inverse += sum.inverse
	}
	return draw{sum.term + term, s.law.k / inverse}
}

func (s *sampler) drawByPairs(r *rand.Rand) draw {
	q1, q2 := 1/s.one.inverse, 1/s.two.inverse
	large := random.Binomial(r, int64(s.law.k), (1-s.crowded[0].chance)*(1-s.crowded[1].chance))
	sum := s.sum(r, large, s.crowded[2:])
	small := s.law.k - float64(large)
	twos := s.law.n - sum.degree - small
	if twos < 0 || twos > small {
		return draw{}
	}
	weight := distuv.Binomial{N: small, P: q2 / (q1 + q2)}.Prob(twos)
	return draw{sum.term + (small-twos)*s.one.term + twos*s.two.term, weight}
}

// sum draws so many vertices from the given crowded cells and all the others, and adds them up.
func (s *sampler) sum(r *rand.Rand, vertices int64, crowded []crowdedCell) cell {
	var degree, term, inverse float64
	for _, c := range crowded {
		count := random.Binomial(r, vertices, c.chance)
		vertices -= count
		times := float64(count)
		degree, term, inverse = degree+times*c.degree, term+times*c.term, inverse+times*c.inverse
	}
	for range vertices {
		i, fraction := bits.Mul64(r.Uint64(), uint64(len(s.aliases)))
		a := s.aliases[i]
		_, keep := bits.Sub64(fraction>>32, uint64(a.keepBelow), 0) // without a branch to mispredict
		c := &s.cells[i&-keep|uint64(a.other)&(keep-1)]
		degree, term, inverse = degree+c.degree, term+c.term, inverse+c.inverse
	}
	return cell{degree, term, inverse}
}

// An alias is a column of Walker's table: it gives its own index with probability keepBelow/2³².
type alias struct {
	keepBelow, other uint32
}

func newAliases(masses []float64, total float64) []alias {
	aliases := make([]alias, len(masses))
	heights := make([]float64, len(masses))
	var low, high []uint32
	for i, mass := range masses {
		aliases[i].other = uint32(i)
		if heights[i] = mass / total * float64(len(masses)); heights[i] < 1 {
			low = append(low, uint32(i))
		} else {
			high = append(high, uint32(i))
		}
	}
	for len(low) > 0 && len(high) > 0 {
		short, tall := low[len(low)-1], high[len(high)-1]
		low = low[:len(low)-1]
		aliases[short] = alias{uint32(heights[short] * math.MaxUint32), tall}
		if heights[tall] -= 1 - heights[short]; heights[tall] < 1 {
			low, high = append(low, tall), high[:len(high)-1]
		}
	}
	return aliases
}

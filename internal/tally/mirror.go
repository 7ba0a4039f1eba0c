package tally

import (
	"math"

	"github.com/netep/netep/internal/word"
)

// A mirror finds out whether every row is matched by its reverse.
type mirror struct {
	balance uint64 // Σ h(u,v) − h(v,u) over the rows that are not loops
	between bool   // there is such a row
	parity  uint64 // the loops' hashes, by exclusive or: 0 if each is listed an even number of times
	sample  pairSample

	hashes, stamped [BatchRows]uint64
}

// add takes a batch whose Numbers identify every label, and the rows in it that are loops.
func (m *mirror) add(b *Batch, kept []int64, loops []uint16) {
	sources := b.Source.Numbers
	targets, hashes := b.Target.Numbers[:len(sources)], m.hashes[:len(sources)]
	balance, least := hashPairs(sources, targets, hashes)
	whole, listing := hashes, len(sources)
	if b.Listed != nil || b.Stamps != nil {
		whole = m.stamped[:len(sources)]
		balance, listing = stamp(b, hashes, whole)
	}
	for _, row := range loops {
		if whole[row] != 0 {
			balance -= whole[row]
			m.parity ^= whole[row]
			listing--
		}
	}
	m.balance += balance
	m.between = m.between || listing > 0

	limit := m.sample.limit
	if least > limit {
		return
	}
	for row, hash := range hashes {
		if hash > limit || whole[row] == 0 {
			continue
		}
		backward := b2u(sources[row] > targets[row])
		if slot := m.sample.slot(hash); slot != nil {
			slot.loop = sources[row] == targets[row]
			slot.balance += whole[row] * (1 - 2*backward)
			slot.rows++
			slot.edges[backward&1] += weightOf(kept, row)
		}
	}
}

// hashPairs hashes each row's unordered pair, and returns the sum of the hashes, those of rows that
// run backwards negated, and the least of them.
func hashPairs(sources, targets, hashes []uint64) (balance, least uint64) {
	least = math.MaxUint64
	targets, hashes = targets[:len(sources)], hashes[:len(sources)]
	for row, u := range sources {
		v := targets[row]
		hash := word.Mix(word.Mix(min(u, v), max(u, v)), 0)
		hashes[row], least = hash, min(least, hash)
		if u > v {
			hash = -hash
		}
		balance += hash
	}
	return balance, least
}

// stamp mixes each row's weight and stamp into its hash. A row that lists no edge gets 0. It returns
// the sum as hashPairs does, and the number of rows that list an edge.
func stamp(b *Batch, hashes, out []uint64) (balance uint64, listing int) {
	weights, stamps, sources, targets := b.Listed, b.Stamps, b.Source.Numbers[:len(hashes)], b.Target.Numbers[:len(hashes)]
	for row, hash := range hashes {
		weight, stamp := weightOf(weights, row), uint64(0)
		if stamps != nil {
			stamp = stamps[row]
		}
		// The factor is odd, and is 1 for a row of one edge with no stamp, as in a batch with neither.
		hash *= 2*(word.Mix(stamp, uint64(weight))-word.Mix(0, 1)) + 1
		if weight == 0 {
			hash = 0
		}
		out[row], listing = hash, listing+int(min(weight, 1))
		if sources[row] > targets[row] {
			hash = -hash
		}
		balance += hash
	}
	return balance, listing
}

// Symmetry says how far the rows are matched by their reverses.
type Symmetry struct {
	// Mirrored is true if every row between two vertices is matched, and there is such a row.
	Mirrored bool
	// Matched is the share of sampled rows whose pair is listed exactly once each way.
	Matched float64
	// LoopsTwice is true if every loop is listed an even number of times.
	LoopsTwice bool
}

// Symmetry may be called once all workers are released.
func (t *Tally) Symmetry() Symmetry {
	var balance, parity uint64
	var between bool
	for _, w := range t.workers {
		balance += w.mirror.balance
		parity ^= w.mirror.parity
		between = between || w.mirror.between
	}
	var rows, matched int64
	for _, p := range t.pairs().slots {
		if p.loop {
			continue
		}
		rows += p.rows
		if p.rows == 2 && p.balance == 0 {
			matched += 2
		}
	}
	return Symmetry{Mirrored: between && balance == 0, Matched: float64(matched) / float64(max(rows, 1)), LoopsTwice: parity == 0}
}

// pairs merges the workers' samples. The result does not depend on how the rows were shared out.
func (t *Tally) pairs() *pairSample {
	var merged pairSample
	merged.start(t.config.Pairs)
	for _, w := range t.workers {
		if w.mirror.sample.slots != nil {
			merged.limit = min(merged.limit, w.mirror.sample.limit)
		}
	}
	for _, w := range t.workers {
		for i := range w.mirror.sample.slots {
			if p := &w.mirror.sample.slots[i]; p.rows > 0 {
				merged.add(p)
			}
		}
	}
	return &merged
}

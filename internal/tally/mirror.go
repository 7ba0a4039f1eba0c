package tally

import (
	"github.com/netep/netep/internal/word"
)

// A mirror finds out whether every row is matched by its reverse.
type mirror struct {
	balance uint64 // Σ h(u,v) − h(v,u) over the rows that are not loops
	between bool   // there is such a row
	parity  uint64 // the loops' hashes, by exclusive or: 0 if each is listed an even number of times
	sample  pairSample
}

// add takes a batch whose Numbers identify every label.
func (m *mirror) add(b *Batch, kept []int64) {
	sources := b.Source.Numbers
	targets := b.Target.Numbers[:len(sources)]
	var hashes [BatchRows]uint64
	var sampled [BatchRows]uint16
	count, limit := 0, m.sample.limit
	for row, u := range sources {
		v := targets[row]
		hash := word.Mix(word.Mix(min(u, v), max(u, v)), 0)
		hashes[row%BatchRows], sampled[count%BatchRows] = hash, uint16(row)
		if hash <= limit {
			count++
		}
	}
	var stamped [BatchRows]uint64
	whole := hashes[:len(sources)]
	if b.Listed != nil || b.Stamps != nil {
		whole = stamp(b, whole, stamped[:len(sources)])
	}
	var balance, parity, between uint64
	for row, hash := range whole {
		u, v := sources[row], targets[row]
		var forward, backward uint64
		if u < v {
			forward = hash
		}
		if u > v {
			backward = hash
		}
		balance += forward - backward
		between |= forward | backward
		parity ^= hash ^ forward ^ backward
	}
	m.balance += balance
	m.parity ^= parity
	m.between = m.between || between != 0

	for _, row := range sampled[:count] {
		if whole[row] == 0 {
			continue
		}
		p, direction := pair{hash: hashes[row], balance: whole[row], loop: sources[row] == targets[row]}, 0
		if sources[row] > targets[row] {
			p.balance, direction = -p.balance, 1
		}
		p.rows, p.edges[direction] = 1, weightOf(kept, int(row))
		m.sample.add(&p)
	}
}

// stamp mixes each row's weight and stamp into its hash. A row that lists no edge gets 0.
func stamp(b *Batch, hashes, out []uint64) []uint64 {
	for row, hash := range hashes {
		weight, stamp := weightOf(b.Listed, row), uint64(0)
		if b.Stamps != nil {
			stamp = b.Stamps[row]
		}
		// An odd multiplier leaves a row of one edge, with no stamp, as it is in a batch with neither.
		out[row] = hash * (2*(word.Mix(stamp, uint64(weight))-word.Mix(0, 1)) + 1)
		if weight == 0 {
			out[row] = 0
		}
	}
	return out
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

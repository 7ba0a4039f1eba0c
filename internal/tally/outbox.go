package tally

import (
	"math"
	"slices"

	"github.com/netep/netep/internal/word"
)

const outboxSize = BatchRows / 2

// An outbox gathers a worker's additions to one partition's numbers, until there are enough for their cache misses to overlap.
type outbox struct {
	additions [outboxSize]addition
	count     uint
}

// postRows counts a batch with no ids at all, if a numberTable can hold all that it says, and reports whether it did.
func (w *Worker) postRows(b *Batch) bool {
	sources, targets, config := b.Source.Numbers, b.Target.Numbers, w.tally.config
	switch {
	case config.Grouped || config.Timeline || b.Opens != nil || b.Kept != nil || b.OneWay:
		return false
	case !mostlyBeyond(sources, 2*w.direct) || !mostlyBeyond(targets, 2*w.direct):
		return false // widen must see nearer numbers in the dictionary
	case slices.Contains(sources, word.NotNumber) || slices.Contains(targets, word.NotNumber),
		len(b.Listed) > 0 && slices.Max(b.Listed) > math.MaxUint32,
		len(findLoops(sources, targets, &w.rows)) > 0:
		return false
	}
	additions := w.posting[:len(sources)]
	for end, numbers := range [...][]uint64{source: sources, target: targets} {
		for row, number := range numbers[:len(additions)] {
			additions[row] = addition{^number, bothEnds(weightOf(b.Listed, row)) << (32 * uint(end) & 63)}
		}
		w.post(additions)
	}
	w.usage.lookups += 2 * uint64(len(sources))
	return true
}

// postNumbers posts those ids of a range that a numberTable can hold, and returns the others.
func (w *Worker) postNumbers(first, end uint32) (others []uint32) {
	plain := w.plain() && !w.tally.config.Grouped
	others, additions := w.flushing.ids[:0], w.posting[:0]
	for id := first; id < end; id++ {
		k := w.keys.at(id)
		if !plain || k.size != 0 || w.loops.low.get(id) != 0 {
			others = append(others, id)
			continue
		}
		ends := w.ends.low.ends(id)
		additions = append(additions, addition{^k.a, bothEnds(ends[source]) | bothEnds(ends[target])<<32})
		if *ends = [2]uint32{}; len(additions) == BatchRows {
			w.post(additions)
			additions = additions[:0]
		}
	}
	w.post(additions)
	return others
}

// post puts additions in the outboxes, and delivers those that fill.
func (w *Worker) post(additions []addition) {
	if w.outboxes == nil && len(additions) > 0 {
		w.outboxes = make([]outbox, partitions)
	}
	for i := range additions {
		home := partitionOf(hashNumber(^additions[i].label))
		box := &w.outboxes[home]
		box.additions[box.count%outboxSize] = additions[i]
		if box.count++; box.count == outboxSize {
			w.deliver(home)
		}
	}
}

func (w *Worker) deliver(home uint32) {
	p, box := &w.tally.partitions[home], &w.outboxes[home]
	p.Lock()
	defer p.Unlock()
	before := p.size()
	p.addNumbers(box.additions[:box.count], &w.lookup)
	box.count = 0
	w.tally.stored.Add(int64(p.size() - before))
}

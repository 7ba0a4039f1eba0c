package tally

import "slices"

// finish moves all but the direct counts of ungrouped numbers into the shared partitions.
func (w *Worker) finish() {
	if w.tally.config.Grouped {
		w.flushBlocks()
	}
	w.flush(0)
	for home := range w.outboxes {
		w.deliver(uint32(home))
	}
}

// flush moves the counts of the dictionary's ids from first on towards the shared partitions. It takes
// as many at a time as stay in the cache.
func (w *Worker) flush(first uint32) {
	for ; first < w.count; first += smallKeys {
		if ids := w.postNumbers(first, min(first+smallKeys, w.count)); len(ids) > 0 {
			w.flushKeys(ids)
		}
	}
}

// flushKeys sorts up to smallKeys ids by partition, and moves their counts there.
func (w *Worker) flushKeys(ids []uint32) {
	order, homes := w.flushing.order[:len(ids)], w.flushing.homes[:len(ids)]
	for i, id := range ids {
		homes[i] = partitionOf(w.keys.at(id).hash())
	}
	var starts [partitions + 1]uint32
	for _, home := range homes {
		starts[home+1]++
	}
	for i := range partitions {
		starts[i+1] += starts[i]
	}
	next := starts
	for i, home := range homes {
		order[next[home]] = ids[i]
		next[home]++
	}

	// Partitions that another worker holds are left for a second round.
	busy := make([]int, 0, partitions)
	for i := range partitions {
		if p := &w.tally.partitions[i]; p.TryLock() {
			w.flushTo(p, order[starts[i]:starts[i+1]])
			p.Unlock()
		} else {
			busy = append(busy, i)
		}
	}
	for _, i := range busy {
		p := &w.tally.partitions[i]
		p.Lock()
		w.flushTo(p, order[starts[i]:starts[i+1]])
		p.Unlock()
	}
}

func (w *Worker) flushTo(p *partition, ids []uint32) {
	before := p.size()
	for batch := range slices.Chunk(ids, BatchRows) {
		p.take(w, batch)
	}
	w.tally.stored.Add(int64(p.size() - before))
}

package tally

// fullFlushEvery is how often a flush leaves nothing behind, in case other vertices have become frequent.
const fullFlushEvery = 16

// makeRoom empties the later part of the dictionary, if it is full. The earlier part holds the frequent vertices,
// which would only come back.
func (w *Worker) makeRoom() {
	if w.count+2*BatchRows <= w.capacity && len(w.long) <= longLabelBytes/len(w.tally.workers) {
		return
	}
	w.widen()
	keep := w.count * 5 / 8
	if w.flushes++; w.flushes%fullFlushEvery == 0 {
		keep = 0
	}
	w.flush(keep)
	w.truncate(keep)
}

// finish moves all but the direct counts of ungrouped numbers into the shared partitions.
func (w *Worker) finish() {
	if w.tally.config.Grouped {
		w.flushBlocks()
	}
	w.flush(0)
}

// flush moves the counts of the dictionary's ids from first on into the shared partitions.
func (w *Worker) flush(first uint32) {
	const partitions = 1 << partitionBits
	count := int(w.count - first)
	w.order = extend(w.order[:0], 2*count)
	order, homes := w.order[:count], w.order[count:]
	var starts [partitions + 1]uint32
	for i := range homes {
		homes[i] = uint32(w.keys.at(first+uint32(i)).hash() >> (64 - partitionBits))
	}
	for _, home := range homes {
		starts[home+1]++
	}
	for i := range partitions {
		starts[i+1] += starts[i]
	}
	next := starts
	for i, home := range homes {
		order[next[home]] = first + uint32(i)
		next[home]++
	}

	// Partitions that another worker holds are left for a second round.
	var busy []int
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
	before, l := p.count, &w.lookup
	for len(ids) > 0 {
		batch := ids[:min(len(ids), BatchRows)]
		ids = ids[len(batch):]
		for i, id := range batch {
			l.keys[i] = *w.keys.at(id)
		}
		l.hashKeys(len(batch))
		known := p.count
		p.intern(l, len(batch), w.long)
		p.grow(int(p.count), w.tally.config.Timeline)
		clear(p.ends.low[2*known:]) // see touched
		w.moveEach(batch, &p.columns, l.ids[:len(batch)])
	}
	w.tally.stored.Add(int64(p.count - before))
}

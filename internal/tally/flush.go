package tally

// fullFlushEvery is how often a flush leaves nothing behind, in case other vertices have become frequent.
const fullFlushEvery = 16

// makeRoom empties the later part of a full dictionary. The earlier part holds the frequent vertices,
// which would only come back.
func (w *Worker) makeRoom() {
	w.widen()
	keep := w.count * 5 / 8
	if w.flushes++; w.flushes%fullFlushEvery == 0 {
		keep = 0
	}
	w.flush(keep)
	w.truncate(keep)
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
		for i := range batch {
			l.tags[i] = l.keys[i].tag(l.keys[i].hash())
		}
		known := p.count
		p.intern(l, len(batch), w.long)
		p.grow(int(p.count), w.tally.config.Timeline)
		clear(p.ends.low[2*known:]) // see touched
		w.moveEach(batch, &p.columns, l.ids[:len(batch)])
	}
	w.tally.stored.Add(int64(p.count - before))
}

// widen counts more numbers directly, if most keys in the dictionary would then need none. The
// arrays of all workers may take 32 bytes for each vertex that is known to exist.
func (w *Worker) widen() {
	t := w.tally
	if t.config.Grouped || t.config.Timeline {
		return
	}
	const maxDirect = 1 << 30 // ids have 31 bits
	known := uint64(t.stored.Load()) + uint64(w.count)
	direct := min((directNumbers+4*known)/uint64(len(t.workers)), maxDirect)
	if direct < w.direct+w.direct/2 {
		return
	}
	covered := uint32(0)
	for id := range w.count {
		if k := w.keys.at(id); k.size == 0 && k.a < direct {
			covered++
		}
	}
	if 2*covered > w.count {
		w.direct = direct
		w.grow(int(w.capacity)+int(direct), false)
	}
}

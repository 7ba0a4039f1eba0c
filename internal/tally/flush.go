package tally

// flush empties the worker's dictionary into the shared partitions.
func (w *Worker) flush() {
	const partitions = 1 << partitionBits
	count := len(w.keys)
	w.order = extend(w.order[:0], 2*count)
	order, homes := w.order[:count], w.order[count:]
	var starts [partitions + 1]uint32
	for id := range w.keys {
		homes[id] = uint32(w.keys[id].hash() >> (64 - partitionBits))
		starts[homes[id]+1]++
	}
	for i := range partitions {
		starts[i+1] += starts[i]
	}
	next := starts
	for id, home := range homes {
		order[next[home]] = uint32(id)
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
	w.empty()
}

func (w *Worker) flushTo(p *partition, ids []uint32) {
	before, l := len(p.keys), &w.lookup
	for len(ids) > 0 {
		batch := ids[:min(len(ids), BatchRows)]
		ids = ids[len(batch):]
		for i, id := range batch {
			l.keys[i] = w.keys[id]
		}
		for i := range batch {
			l.tags[i] = l.keys[i].tag(l.keys[i].hash())
		}
		p.intern(l, len(batch), w.long)
		p.grow(len(p.keys), w.tally.config.Timeline)
		for i, id := range batch {
			var r record
			w.moveTo(&r, id)
			p.columns.add(l.ids[i], &r)
		}
	}
	w.tally.stored.Add(int64(len(p.keys) - before))
}

// widen counts more numbers directly, if most keys in the dictionary would then need none. The
// arrays of all workers may take 32 bytes for each vertex that is known to exist.
func (w *Worker) widen() {
	t := w.tally
	if t.config.Grouped || t.config.Timeline {
		return
	}
	const maxDirect = 1 << 30 // ids have 31 bits
	known := uint64(t.stored.Load()) + uint64(len(w.keys))
	direct := min((directNumbers+4*known)/uint64(len(t.workers)), maxDirect)
	if direct < w.direct+w.direct/2 {
		return
	}
	covered := 0
	for i := range w.keys {
		if k := &w.keys[i]; k.size == 0 && k.a < direct {
			covered++
		}
	}
	if 2*covered > len(w.keys) {
		w.direct = direct
		w.grow(int(w.capacity)+int(direct), false)
	}
}

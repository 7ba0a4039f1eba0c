package tally

// placeDirect sets the ids of those of the rows whose labels are counted directly, and returns the others.
func (w *Worker) placeDirect(places []uint64, rows []uint16, ids []uint32) []uint16 {
	count, direct, largest := uint(0), w.direct, uint64(0)
	for _, row := range rows {
		place := places[row]
		w.rows[count%BatchRows], ids[row] = row, w.capacity+uint32(place)
		count, largest = count+uint(b2u(place >= direct)), max(largest, place&-b2u(place < direct))
	}
	w.reach(largest)
	return w.rows[:count]
}

// reach makes room for numbers up to a bound, which are about to be counted directly. If they rise in small
// steps they are dense, and their memory is written first, as in touched.
func (w *Worker) reach(largest uint64) {
	const smallStep = 1 << 20
	if largest >= fewNumbers {
		w.grow(int(w.capacity)+int(w.direct), w.tally.config.Timeline)
	}
	if largest > w.largest && largest-w.largest < min(smallStep, uint64(w.total)) {
		w.ends.low.touch(2*(w.capacity+uint32(w.largest)+1), 2*(w.capacity+uint32(largest)+1))
	}
	w.largest = max(w.largest, largest)
}

// directIDs sets the ids that the labels have if all are counted directly. No place is above bound.
func directIDs(places []uint64, base uint32, ids []uint32) (bound uint64) {
	ids = ids[:len(places)]
	for row, place := range places {
		ids[row], bound = base+uint32(place), bound|place
	}
	return bound
}

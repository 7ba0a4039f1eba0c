package tally

import (
	"slices"

	"github.com/netep/netep/internal/word"
)

// With groups, each of the first groups has a block of the direct ids, for its numbers below 2^blockBits.
const blockBits = 15

// identify finds the id of each label, and replaces word.NotNumber by the label's hash.
func (w *Worker) identify(b *Batch, end End, ids []uint32) {
	places, l := end.Numbers[:len(ids)], &w.lookup
	if b.Groups != nil {
		places = groupPlaces(places, b.Groups, l.loaded[:])
	}
	if len(places) == 0 {
		return
	}
	if places[0] >= w.direct && slices.Min(places) >= w.direct {
		w.lookUp(b, end, everyRow[:len(ids)])
		copy(ids, l.ids[:])
		return
	}
	if bound := directIDs(places, w.capacity, ids); bound < w.direct {
		w.reach(bound)
		return
	}
	count, direct, largest := uint(0), w.direct, uint64(0)
	for row, place := range places {
		w.rows[count%BatchRows] = uint16(row)
		count, largest = count+uint(b2u(place >= direct)), max(largest, place&-b2u(place < direct))
	}
	w.reach(largest)
	w.lookUp(b, end, w.rows[:count])
	for i, row := range w.rows[:count] {
		ids[row] = l.ids[i]
	}
}

// reach records a bound on the numbers about to be counted directly. If the numbers rise in small steps they are
// dense, and their memory is written first, as in touched.
func (w *Worker) reach(largest uint64) {
	const smallStep = 1 << 20
	if largest >= fewNumbers {
		w.grow(int(w.capacity)+int(w.direct), w.tally.config.Timeline)
	}
	if largest > w.largest && largest-w.largest < min(smallStep, uint64(w.total)) {
		clear(w.ends.low[2*(uint64(w.capacity)+w.largest+1) : 2*(uint64(w.capacity)+largest+1)])
	}
	w.largest = max(w.largest, largest)
}

func (w *Worker) lookUp(b *Batch, end End, rows []uint16) {
	if w.slots == nil {
		w.reserve(int(w.capacity)) // all at once, as truncate needs
		clear(w.ends.low[:2*w.capacity])
	}
	w.lookup.load(b, end, rows)
	w.intern(&w.lookup, len(rows), b.Text)
}

// directIDs sets the ids that the labels have if all are counted directly. No place is above bound.
func directIDs(places []uint64, base uint32, ids []uint32) (bound uint64) {
	ids = ids[:len(places)]
	for row, place := range places {
		ids[row], bound = base+uint32(place), bound|place
	}
	return bound
}

// groupPlaces returns where each number lies in its group's block, or a place beyond all blocks.
func groupPlaces(numbers []uint64, groups []uint32, places []uint64) []uint64 {
	groups, places = groups[:len(numbers)], places[:len(numbers)]
	for row, number := range numbers {
		places[row] = uint64(groups[row])<<blockBits | number | -b2u(number>>blockBits != 0)
	}
	return places
}

// flushBlocks moves the counts in the groups' blocks to the partitions, by way of the dictionary.
func (w *Worker) flushBlocks() {
	var ids []uint32
	var numbers []uint64
	var groups []uint32
	for place := uint64(0); place <= w.largest; place++ {
		if id := w.capacity + uint32(place); w.hasEdge(id) {
			ids, numbers, groups = append(ids, id), append(numbers, place&(1<<blockBits-1)), append(groups, uint32(place>>blockBits))
		}
		if len(ids) == BatchRows || place == w.largest {
			w.makeRoom()
			w.lookUp(&Batch{Text: make([]byte, 0, word.Padding), Groups: groups}, End{Numbers: numbers}, everyRow[:len(ids)])
			w.moveEach(ids, &w.columns, w.lookup.ids[:len(ids)])
			ids, numbers, groups = ids[:0], numbers[:0], groups[:0]
		}
	}
	w.largest = 0
}

// open counts the worker's whole share of numbers directly, once its first few are densely used or
// there are many vertices. A few scattered numbers would each make a page of the arrays resident.
func (w *Worker) open() {
	const manyVertices, step = 1 << 19, 1 << 10
	stored := uint64(w.tally.stored.Load())
	keys := stored + uint64(w.count)
	if keys <= w.openAt {
		return
	}
	if w.openAt = keys + step; stored >= manyVertices || w.numbersInUse() >= fewNumbers/16 {
		w.direct = w.share
	}
}

// numbersInUse returns about how many vertices the worker has counted directly.
func (w *Worker) numbersInUse() (count uint64) {
	for ends := w.ends.low[2*w.capacity : 2*(uint64(w.capacity)+w.largest+1)]; len(ends) >= 2; ends = ends[2:] {
		count += b2u(ends[source]|ends[target] != 0)
	}
	return count
}

// widen counts more numbers directly, if many keys in the dictionary would then need none, and if
// enough vertices are known to exist to pay for the arrays of all workers.
func (w *Worker) widen() {
	const (
		maxDirect = 1 << 30 // ids have 31 bits
		// The numbers that a vertex pays for, at 8 bytes each, if it is counted directly or is stored.
		perDirect, perStored = 7, 4
		perLoopPage          = 1 << 10 // the counts of loops in a page of memory
	)
	t, wider := w.tally, w.direct+w.direct/2
	if t.config.Grouped || t.config.Timeline || wider > maxDirect {
		return
	}
	covered := uint32(0)
	for id := w.count * 7 / 8; id < w.count; id++ { // the latest eighth
		k := w.keys.at(id)
		covered += uint32(b2u(k.size == 0 && k.a >= w.direct && k.a < wider))
	}
	if covered < w.count/64 {
		return
	}
	// A refusal is not reconsidered until many more vertices are stored, since counting is slow.
	stored := uint64(t.stored.Load())
	if stored < w.widenAt {
		return
	}
	cost := wider * uint64(max(len(t.workers), 2)) // a lone worker's old arrays are as large as another's
	if w.looped > w.direct/perLoopPage && uint64(len(w.loops.low)) > uint64(w.capacity)+w.direct/2 {
		cost *= 2 // the loops' array is resident too, and leaves garbage of its own as it grows
	}
	if directNumbers+perDirect*w.numbersInUse()+perStored*stored < cost {
		w.widenAt = stored + w.direct/16
		return
	}
	w.direct = wider
}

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
	rows := everyRow[:len(ids)]
	switch {
	case b.Groups == nil && w.count > 0 && w.usage.small == 0 && allBetween(places, w.direct, word.NotNumber):
		w.takeShortcut(b, end, ids)
		return
	case places[0] < w.direct || slices.Min(places) < w.direct:
		rows = w.placeDirect(places, ids)
	}
	if len(rows) == 0 {
		return
	}
	w.lookUp(b, end, rows)
	if len(rows) == len(ids) {
		copy(ids, l.ids[:])
		return
	}
	for i, row := range rows {
		ids[row] = l.ids[i]
	}
}

// allBetween reports whether all numbers are from least up to end.
func allBetween(numbers []uint64, least, end uint64) bool {
	for _, number := range numbers {
		if number-least >= end-least {
			return false
		}
	}
	return true
}

// placeDirect sets the ids of the labels that are counted directly, and returns the other rows.
func (w *Worker) placeDirect(places []uint64, ids []uint32) []uint16 {
	if bound := directIDs(places, w.capacity, ids); bound < w.direct {
		w.reach(bound)
		return nil
	}
	count, direct, largest := uint(0), w.direct, uint64(0)
	for row, place := range places {
		w.rows[count%BatchRows] = uint16(row)
		count, largest = count+uint(b2u(place >= direct)), max(largest, place&-b2u(place < direct))
	}
	w.reach(largest)
	return w.rows[:count]
}

// reach records a bound on the numbers about to be counted directly. If the numbers rise in small steps they are
// dense, and their memory is written first, as in touched.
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

func (w *Worker) lookUp(b *Batch, end End, rows []uint16) {
	if w.slots == nil {
		w.reserve(int(w.capacity), &w.lookup) // all at once, as truncate needs
		w.ends.low.touch(0, 2*w.capacity)
	}
	w.usage.lookups += uint64(len(rows))
	w.lookup.load(b, end, rows)
	if w.usage.blind {
		w.list(&w.lookup, len(rows), arena{b.Text})
	} else {
		w.intern(&w.lookup, len(rows), arena{b.Text})
	}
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
			w.moveEach(ids, &w.columns, w.lookup.ids[:len(ids)], &w.lookup)
			ids, numbers, groups = ids[:0], numbers[:0], groups[:0]
		}
	}
	w.largest = 0
}

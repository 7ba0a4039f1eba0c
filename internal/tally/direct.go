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
	rows, shortened := everyRow[:len(ids)], b.Groups == nil && w.count > 0 && w.usage.small == 0 && mostlyBeyond(places, w.direct)
	switch {
	case shortened:
		rows = w.placeDirect(places, w.takeShortcut(places, ids), ids)
	case places[0] < w.direct || slices.Min(places) < w.direct:
		if bound := directIDs(places, w.capacity, ids); bound < w.direct {
			w.reach(bound)
			return
		}
		rows = w.placeDirect(places, rows, ids)
	}
	if len(rows) == 0 {
		return
	}
	if w.lookUp(b, end, rows); len(rows) == len(ids) && !shortened {
		copy(ids, l.ids[:])
		return
	}
	for i, row := range rows {
		if ids[row] = l.ids[i]; shortened && l.keys[i].size == 0 {
			w.shortcut[l.ids[i]] = ^l.keys[i].a
		}
	}
}

// mostlyBeyond reports whether most of the first labels are numbers from least on.
func mostlyBeyond(numbers []uint64, least uint64) bool {
	count := uint64(0)
	for _, number := range numbers[:min(len(numbers), 8)] {
		count += b2u(number-least < word.NotNumber-least)
	}
	return count >= 6
}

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

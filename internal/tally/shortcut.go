package tally

import "github.com/netep/netep/internal/word"

// A shortcut finds the ids of frequent numbers with a quarter of the cache lines that their keys take.
type shortcut []uint64 // by id: the complement of the number, or 0

// forget drops the ids from first up to end.
func (s shortcut) forget(first, end uint32) {
	if s != nil {
		clear(s[first:end])
	}
}

// takeShortcut finds the ids of many labels that are numbers in no group, and returns the other rows.
func (w *Worker) takeShortcut(numbers []uint64, ids []uint32) []uint16 {
	if w.shortcut == nil {
		w.shortcut = touched[uint64](int(w.capacity))
	}
	rows := w.shortcut.find(w.slots, numbers, ids, &w.lookup, &w.rows)
	w.usage.lookups += uint64(len(ids) - len(rows))
	return rows
}

// find sets the ids of the numbers that lie in the first slot of their search, as the frequent ones do
// since they came first. It returns the other rows.
func (s shortcut) find(slots []uint32, numbers []uint64, ids []uint32, l *lookup, others *[BatchRows]uint16) []uint16 {
	mask, loaded := uint32(len(slots)-1), l.loaded[:len(numbers)]
	ids = ids[:len(numbers)]
	for row, number := range numbers {
		ids[row] = slots[tagOf(hashNumber(number), 0)&mask] & mask
	}
	for row, id := range ids {
		loaded[row] = s[id]
	}
	left := uint(0)
	for row, number := range numbers {
		others[left%BatchRows] = uint16(row)
		left += uint(b2u(loaded[row] != ^number) | b2u(number == word.NotNumber))
	}
	return others[:left]
}

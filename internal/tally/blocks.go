package tally

import "github.com/netep/netep/internal/word"

// With groups, each of the first groups has a block of the direct ids, for its numbers below 2^blockBits.
const blockBits = 15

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

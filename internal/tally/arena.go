package tally

const arenaBlock = 32 << 10

// An arena holds the text of long labels, in blocks, so that it grows with no copying and no garbage.
// A place in it is a block's index in the high half of a word, and an offset in the low half.
type arena [][]byte

// text returns the label of a long key.
func (a arena) text(k *key) []byte { return a[k.c>>32][uint32(k.c):][:k.a] }

// add stores a label, and returns its place.
func (a *arena) add(label []byte) uint64 {
	last := len(*a) - 1
	if last < 0 || len((*a)[last])+len(label) > cap((*a)[last]) {
		if last++; last < cap(*a) && cap((*a)[:last+1][last]) >= len(label) {
			*a = (*a)[:last+1] // a block that truncate left
		} else {
			*a = append(*a, make([]byte, 0, max(arenaBlock, len(label))))
		}
	}
	block := &(*a)[last]
	place := uint64(last)<<32 | uint64(len(*block))
	*block = append(*block, label...)
	return place
}

// truncate forgets the labels from a place on. Blocks of the usual size are kept for reuse.
func (a *arena) truncate(place uint64) {
	last := int(place >> 32)
	for i, block := range (*a)[last+1:] {
		if (*a)[last+1+i] = block[:0]; cap(block) > arenaBlock {
			(*a)[last+1+i] = nil
		}
	}
	(*a)[last] = (*a)[last][:uint32(place)]
	*a = (*a)[:last+1]
}

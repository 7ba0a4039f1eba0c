package tally

import (
	"math/bits"
)

// blockKeys is the number of keys in a block of a keyList.
const blockKeys = 1 << 10

// A keyList holds keys in blocks, so that it grows with no copying and no garbage.
// The blocks are slices, since the nil check of a pointer would load one more cache line.
type keyList [][]key

func (l keyList) at(id uint32) *key { return &l[id/blockKeys][id%blockKeys] }

// A dictionary numbers keys from 0 in order of first appearance. Frequent vertices come early, so
// they lie together in every array indexed by id.
type dictionary struct {
	slots []uint64 // tag<<32 | id, or 0, as tags are odd; linear probing from the tag's top bits
	shift uint32   // tag>>shift is a slot's index
	keys  keyList
	count uint32
	long  []byte // the text of long labels
}

// intern finds the ids of the first count keys, adding those that are new. Long labels lie in text.
func (d *dictionary) intern(l *lookup, count int, text []byte) {
	d.reserve(int(d.count) + count)
	l.guess(d.slots, d.shift, count)
	unsettled := everyRow[:count]
	if d.count > 0 {
		unsettled = l.verify(d.keys, count)
	}
	if len(d.long) > 0 {
		unsettled = l.verifyLong(d, unsettled, text)
	}
	for _, i := range unsettled {
		l.ids[i] = d.probe(&l.keys[i], l.tags[i], l.at[i], text)
	}
}

// probe finds or adds a key, given a slot before which it is known not to be.
func (d *dictionary) probe(k *key, tag, from uint32, text []byte) uint32 {
	mask := uint32(len(d.slots) - 1)
	for i := from; ; i = (i + 1) & mask {
		slot := d.slots[i]
		if slot == 0 {
			d.slots[i] = uint64(tag)<<32 | uint64(d.count)
			return d.insert(k, text)
		}
		if uint32(slot>>32) != tag {
			continue
		}
		known := d.keys.at(uint32(slot))
		if k.differs(known) != 0 {
			continue
		}
		if k.size <= inlineBytes && k.c == known.c || k.size > inlineBytes && sameText(k.longText(text), known.longText(d.long)) {
			return uint32(slot)
		}
	}
}

func (d *dictionary) insert(k *key, text []byte) uint32 {
	id := d.count
	if d.count++; int(id) == len(d.keys)*blockKeys {
		d.keys = append(d.keys, touched[key](blockKeys))
	}
	stored := d.keys.at(id)
	if *stored = *k; k.size > inlineBytes {
		stored.c = uint64(len(d.long))
		d.long = append(d.long, k.longText(text)...)
	}
	return id
}

// reserve makes room for count keys with at most 5/8 of the slots in use.
func (d *dictionary) reserve(count int) {
	if 8*count < 5*len(d.slots) {
		return
	}
	old := d.slots
	size := bits.Len(uint(count*8/5 + 1))
	d.slots, d.shift = touched[uint64](1<<size), uint32(32-size)
	mask := uint32(len(d.slots) - 1)
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		i := uint32(slot>>32) >> d.shift
		for d.slots[i] != 0 {
			i = (i + 1) & mask
		}
		d.slots[i] = slot
	}
}

// truncate forgets all but the first count keys. The slots must not have grown since those were
// added, so that no later key lies between one of them and the slot that its tag names.
func (d *dictionary) truncate(count uint32) {
	for i, slot := range d.slots {
		d.slots[i] = slot & -b2u(uint32(slot) < count)
	}
	for id := count; id < d.count && len(d.long) > 0; id++ {
		if k := d.keys.at(id); k.size > inlineBytes {
			d.long = d.long[:k.c]
			break
		}
	}
	d.count = count
}

// touched is make for memory that will be read before it is written. A fresh page that is first read
// faults twice, and the second fault interrupts every other core.
func touched[T key | pair | uint64](length int) []T {
	s := make([]T, length)
	clear(s)
	return s
}

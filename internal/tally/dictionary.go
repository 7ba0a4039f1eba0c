package tally

import (
	"bytes"
	"math/bits"
)

// A dictionary numbers keys from 0 in order of first appearance. Frequent vertices come early, so
// they get the slot that their hash names, and lie together in every array indexed by id.
type dictionary struct {
	slots []uint64 // tag<<32 | id+1, or 0; linear probing from the tag's top bits
	shift uint32   // tag>>shift is a slot's index
	keys  []key
	long  []byte // the text of long labels
}

// A lookup is a batch of keys on their way to ids.
type lookup struct {
	keys [BatchRows]key
	tags [BatchRows]uint32
	ids  [BatchRows]uint32
}

// intern finds the ids of the first count keys, adding those that are new. Long labels lie in text.
func (d *dictionary) intern(l *lookup, count int, text []byte) {
	d.reserve(len(d.keys) + count)
	keys, tags, ids := l.keys[:count], l.tags[:count], l.ids[:count]
	slots, shift := d.slots, d.shift&31

	// Neither of the first two loops branches on what it loads, so their cache misses overlap.
	for i, tag := range tags {
		slot := slots[tag>>shift]
		id := uint32(slot) - 1
		if uint32(slot>>32) != tag || slot == 0 {
			id = 0
		}
		ids[i] = id
	}
	var unsettled [BatchRows]uint16
	left := 0
	if known := d.keys; len(known) == 0 {
		for left = range count {
			unsettled[left] = uint16(left)
		}
		left = count
	} else {
		for i := range keys {
			k, candidate := &keys[i], &known[ids[i]]
			unsettled[left%BatchRows] = uint16(i)
			difference := k.differs(candidate) | (k.c ^ candidate.c) | uint64((inlineBytes-k.size)>>31)
			left += int((difference | -difference) >> 63)
		}
	}
	for _, i := range unsettled[:left] {
		ids[i] = d.probe(&keys[i], tags[i], text)
	}
}

func (d *dictionary) probe(k *key, tag uint32, text []byte) uint32 {
	mask := uint32(len(d.slots) - 1)
	for i := tag >> d.shift; ; i = (i + 1) & mask {
		slot := d.slots[i]
		if slot == 0 {
			d.slots[i] = uint64(tag)<<32 | uint64(len(d.keys)+1)
			d.keys = append(d.keys, *k)
			if k.size > inlineBytes {
				d.keys[len(d.keys)-1].c = uint64(len(d.long))
				d.long = append(d.long, k.longText(text)...)
			}
			return uint32(len(d.keys) - 1)
		}
		if uint32(slot>>32) != tag {
			continue
		}
		id := uint32(slot) - 1
		known := &d.keys[id]
		if k.differs(known) != 0 {
			continue
		}
		if k.size <= inlineBytes && k.c == known.c || k.size > inlineBytes && bytes.Equal(k.longText(text), known.longText(d.long)) {
			return id
		}
	}
}

// reserve makes room for count keys with at most 5/8 of the slots in use.
func (d *dictionary) reserve(count int) {
	if 8*count < 5*len(d.slots) {
		return
	}
	old := d.slots
	size := bits.Len(uint(count*8/5 + 1))
	d.slots, d.shift = make([]uint64, 1<<size), uint32(32-size)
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

func (d *dictionary) empty() {
	clear(d.slots)
	d.keys, d.long = d.keys[:0], d.long[:0]
}

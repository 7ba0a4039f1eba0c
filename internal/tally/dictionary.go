package tally

import "math/bits"

// blockKeys is the number of keys in a block of a keyList.
const blockKeys = 1 << 10

// A keyList holds keys in blocks, so that it grows with no copying and no garbage.
// The blocks are slices, since the nil check of a pointer would load one more cache line.
type keyList [][]key

func (l keyList) at(id uint32) *key { return &l[id/blockKeys][id%blockKeys] }

// A dictionary numbers keys from 0 in order of first appearance. Frequent vertices come early, so
// they lie together in every array indexed by id.
type dictionary struct {
	// A key's search starts at the slot that the low bits of its tag name, and goes on linearly. A slot
	// holds an id in those bits and the rest of the tag above them, or is 0.
	slots     []uint32
	keys      keyList
	count     uint32
	long      arena
	longBytes int // in it
}

func (d *dictionary) idMask() uint32 { return uint32(len(d.slots) - 1) }

// intern finds the ids of the first count keys, adding those that are new. Long labels lie in text.
// There must be room for all.
func (d *dictionary) intern(l *lookup, count int, text arena) {
	unsettled := everyRow[:count]
	if l.guess(d.slots, count); d.count > 0 {
		unsettled = l.verify(d.keys, count)
	}
	if d.longBytes > 0 {
		unsettled = l.verifyLong(d, unsettled, text)
	}
	d.addBlocks(len(unsettled))
	slots, mask := d.slots, d.idMask()
	for _, i := range unsettled {
		k, tag, at := &l.keys[i%BatchRows], l.tags[i%BatchRows], l.at[i%BatchRows]
		if slots[at] != 0 {
			at = d.probe(k, tag, at, text)
		}
		if slots[at] == 0 {
			slots[at] = tag&^mask | d.count
			if d.push(k); k.size == longSize {
				d.storeText(text)
			}
		}
		l.ids[i%BatchRows] = slots[at] & mask
	}
}

// list gives each of the first count keys a new id, with no search. No later search finds them.
func (d *dictionary) list(l *lookup, count int, text arena) {
	d.addBlocks(count)
	for i := range l.keys[:count] {
		l.ids[i] = d.count
		if d.push(&l.keys[i]); l.keys[i].size == longSize {
			d.storeText(text)
		}
	}
}

func (d *dictionary) addBlocks(keys int) {
	if int(d.count)+keys > len(d.keys)*blockKeys {
		d.keys = append(d.keys, touched[key](blockKeys))
	}
}

func (d *dictionary) push(k *key) {
	*d.keys.at(d.count) = *k
	d.count++
}

// storeText copies the long label of the last key.
func (d *dictionary) storeText(text arena) {
	k := d.keys.at(d.count - 1)
	k.c = d.long.add(text.text(k))
	d.longBytes += int(k.a)
}

// holds reports whether an id's key is k, whose text lies in text if it is long.
func (d *dictionary) holds(id uint32, k *key, text arena) bool {
	known := d.keys.at(id)
	if k.differs(known) != 0 {
		return false
	}
	return k.size < longSize && k.c == known.c || k.size == longSize && string(text.text(k)) == string(d.long.text(known))
}

// probe returns a key's slot, or the empty one where it belongs, given a slot before which it is known not to be.
func (d *dictionary) probe(k *key, tag, at uint32, text arena) uint32 {
	for mask := d.idMask(); d.slots[at] != 0; at = (at + 1) & mask {
		if d.slots[at]^tag <= mask && d.holds(d.slots[at]&mask, k, text) {
			break
		}
	}
	return at
}

// reserve makes room for count keys with at most half of the slots in use. It overwrites the lookup's tags.
func (d *dictionary) reserve(count int, l *lookup) {
	if 2*count <= len(d.slots) {
		return
	}
	d.slots = touched[uint32](1 << bits.Len(uint(2*count-1)))
	slots, mask := d.slots, d.idMask()
	for first := uint32(0); first < d.count; first += BatchRows {
		keys := d.keys[first/blockKeys][first%blockKeys:][:min(BatchRows, d.count-first)]
		l.hashKeys(keys)
		l.loadSlots(slots, len(keys))
		for i, tag := range l.tags[:len(keys)] {
			at := tag & mask
			for slots[at] != 0 {
				at = (at + 1) & mask
			}
			slots[at] = tag&^mask | (first + uint32(i))
		}
	}
}

// truncate forgets all but the first count keys. No later key lies between one of those and the slot
// where its search starts.
func (d *dictionary) truncate(count uint32) {
	if count == 0 {
		clear(d.slots)
	} else {
		mask := d.idMask()
		for i, slot := range d.slots {
			d.slots[i] = slot & -uint32(b2u(slot&mask < count))
		}
	}
	var earliest *key
	for ; d.count > count && d.longBytes > 0; d.count-- {
		if k := d.keys.at(d.count - 1); k.size == longSize {
			earliest, d.longBytes = k, d.longBytes-int(k.a)
		}
	}
	if earliest != nil {
		d.long.truncate(earliest.c)
	}
	d.count = count
}

package tally

import (
	"bytes"
	"math/bits"

	"github.com/netep/netep/internal/word"
)

// A dictionary numbers keys from 0 in order of first appearance. Frequent vertices come early, so
// they get the slot that their hash names, and lie together in every array indexed by id.
type dictionary struct {
	slots []uint64 // tag<<32 | id, or 0, as tags are odd; linear probing from the tag's top bits
	shift uint32   // tag>>shift is a slot's index
	keys  []key
	long  []byte // the text of long labels
}

// A lookup is a batch of keys on their way to ids.
type lookup struct {
	keys [BatchRows]key
	tags [BatchRows]uint32
	ids  [BatchRows]uint32

	loaded    [BatchRows]uint64
	unsettled [BatchRows]uint16
}

// load takes the keys of one end of some rows, and replaces word.NotNumber by the label's hash.
func (l *lookup) load(b *Batch, end End, rows []uint16) {
	text, numbers, spans := word.View(b.Text), end.Numbers, end.Spans
	for i, row := range rows[:min(len(rows), BatchRows)] {
		k := &l.keys[i]
		if number := numbers[row]; number != word.NotNumber {
			*k = key{a: number}
			l.tags[i] = uint32(hashNumber(number)) | 1
			continue
		}
		var hash uint64
		if span := spans[row]; span.Len() <= inlineBytes {
			mask := &inlineMasks[span.Len()]
			*k = key{a: text.Word(span.Start) & mask[0], b: text.Word(span.Start+8) & mask[1], c: text.Word(span.Start+16) & mask[2], size: span.Len()}
			hash = k.hashInline()
		} else {
			hash = k.setLong(b.Text, span)
		}
		numbers[row], l.tags[i] = hash, uint32(hash)|1
	}
	if b.Groups != nil {
		for i, row := range rows {
			l.keys[i].group = b.Groups[row]
			l.tags[i] = l.keys[i].tag(uint64(l.tags[i]))
		}
	}
}

// intern finds the ids of the first count keys, adding those that are new. Long labels lie in text.
//
// Most of its time is cache misses. They overlap only within a short loop in which no branch, and no
// address that is written to, depends on what is loaded. So each step is a loop of its own.
func (d *dictionary) intern(l *lookup, count int, text []byte) {
	d.reserve(len(d.keys) + count)
	unsettled := everyRow[:count]
	if len(d.keys) > 0 {
		l.guess(d.slots, d.shift, count)
		unsettled = l.verify(d.keys, count)
	}
	for _, i := range unsettled {
		l.ids[i] = d.probe(&l.keys[i], l.tags[i], text)
	}
}

// guess takes each id from the slot that its tag names, or 0 if that slot has another tag.
func (l *lookup) guess(slots []uint64, shift uint32, count int) {
	for i, tag := range l.tags[:count] {
		l.loaded[i] = slots[tag>>(shift&31)]
	}
	for i, slot := range l.loaded[:count] {
		l.ids[i] = uint32(slot) & -uint32(b2u(uint32(slot>>32) == l.tags[i]))
	}
}

// verify returns the keys that are not surely the known ones of their ids.
func (l *lookup) verify(known []key, count int) []uint16 {
	for i, id := range l.ids[:count] {
		l.loaded[i] = known[id].c
	}
	for i, id := range l.ids[:count] {
		k := &l.keys[i]
		l.loaded[i] = k.differs(&known[id]) | (k.c ^ l.loaded[i]) | uint64((inlineBytes-k.size)>>31)
	}
	left := uint(0)
	for i, difference := range l.loaded[:count] {
		l.unsettled[left%BatchRows] = uint16(i)
		left += uint(b2u(difference != 0))
	}
	return l.unsettled[:left]
}

func (d *dictionary) probe(k *key, tag uint32, text []byte) uint32 {
	mask := uint32(len(d.slots) - 1)
	for i := tag >> d.shift; ; i = (i + 1) & mask {
		slot := d.slots[i]
		if slot == 0 {
			d.slots[i] = uint64(tag)<<32 | uint64(len(d.keys))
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
		id := uint32(slot)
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

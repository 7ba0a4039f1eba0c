package tally

import (
	"encoding/binary"

	"github.com/netep/netep/internal/word"
)

// A lookup is a batch of keys on their way to ids.
//
// Most of its time is cache misses. They overlap only within a short loop in which no branch, and no
// address that is written to, depends on what is loaded. So each step is a loop of its own.
type lookup struct {
	keys [BatchRows]key
	tags [BatchRows]uint32
	ids  [BatchRows]uint32

	// text says that some key may not be a number.
	text bool

	at        [BatchRows]uint32 // the slot where each key's search stopped
	loaded    [BatchRows]uint64
	unsettled [BatchRows]uint16
}

// everyRow lists the rows of a full batch.
var everyRow = func() (rows [BatchRows]uint16) {
	for row := range rows {
		rows[row] = uint16(row)
	}
	return rows
}()

// load takes the keys of one end of some rows, and replaces word.NotNumber by the label's hash.
func (l *lookup) load(b *Batch, end End, rows []uint16) {
	text, numbers, spans := word.View(b.Text), end.Numbers, end.Spans
	l.text = false
	for i, row := range rows[:min(len(rows), BatchRows)] {
		k := &l.keys[i]
		if number := numbers[row]; number != word.NotNumber {
			*k = key{a: number}
			l.tags[i] = tagOf(hashNumber(number), numberTag)
			continue
		}
		var hash uint64
		if span := spans[row]; span.Len() <= inlineBytes {
			mask := &inlineMasks[span.Len()]
			a, b, c := text.Word(span.Start)&mask[0], text.Word(span.Start+8)&mask[1], text.Word(span.Start+16)&mask[2]
			k.a, k.b, k.c, k.size, k.group = a, b, c, span.Len(), 0
			hash = hashInline(a, b, c, span.Len())
		} else if span.Len() == uuidBytes && k.setUUID(text, span.Start) {
			hash = hashInline(k.a, k.b, uuidMark, uuidSize)
		} else {
			hash = k.setLong(b.Text, span)
		}
		numbers[row], l.tags[i], l.text = hash, tagOf(hash, textTag), true
	}
	if b.Groups != nil {
		for i, row := range rows {
			l.keys[i].group = b.Groups[row]
			l.tags[i] += b.Groups[row] * groupStep
		}
	}
}

// hashKeys sets the tags of the first count keys.
func (l *lookup) hashKeys(count int) {
	l.text = false
	for i := range l.keys[:count] {
		k, kind := &l.keys[i], uint32(numberTag)
		if k.size != 0 {
			kind, l.text = textTag, true
		}
		l.tags[i] = tagOf(k.hash(), kind) + k.group*groupStep
	}
}

// guess takes each id from the first slot that has its tag, or 0 if there is none.
func (l *lookup) guess(slots []uint64, shift uint32, count int) {
	for i, tag := range l.tags[:count] {
		l.at[i] = tag >> (shift & 31)
		l.loaded[i] = slots[l.at[i]]
	}
	left := uint(0)
	for i, slot := range l.loaded[:count] {
		l.ids[i], l.unsettled[left%BatchRows] = uint32(slot), uint16(i)
		left += uint(b2u(uint32(slot>>32) != l.tags[i]) & b2u(slot != 0))
	}
	mask := uint32(len(slots) - 1)
	for _, i := range l.unsettled[:left] {
		tag := l.tags[i%BatchRows]
		at := (l.at[i%BatchRows] + 1) & mask
		for slots[at] != 0 && uint32(slots[at]>>32) != tag {
			at = (at + 1) & mask
		}
		l.ids[i%BatchRows], l.at[i%BatchRows] = uint32(slots[at]), at
	}
}

// verify returns the keys that are not surely the known ones of their ids.
func (l *lookup) verify(blocks keyList, count int) []uint16 {
	for i, id := range l.ids[:count] {
		l.loaded[i] = blocks.at(id).a
	}
	if l.text {
		for i, id := range l.ids[:count] {
			k, known := &l.keys[i], blocks.at(id)
			l.loaded[i] = k.differs(known) | (k.c ^ known.c) | uint64((inlineBytes-k.size)>>31)
		}
	} else {
		// An id other than 0 came with the key's tag, which settles the kind and, given the number, the group.
		for i, id := range l.ids[:count] {
			l.loaded[i] = l.loaded[i] ^ l.keys[i].a | b2u(id == 0)
		}
	}
	left := uint(0)
	for i, difference := range l.loaded[:count] {
		l.unsettled[left%BatchRows] = uint16(i)
		left += uint(b2u(difference != 0))
	}
	return l.unsettled[:left]
}

// verifyLong settles those of the unsettled keys that are long labels with the right ids.
func (l *lookup) verifyLong(d *dictionary, unsettled []uint16, text []byte) []uint16 {
	blocks, long, last := d.keys, d.long, uint64(len(d.long))-1
	for _, i := range unsettled {
		l.loaded[i%BatchRows] = min(blocks.at(l.ids[i%BatchRows]).c, last)
	}
	for _, i := range unsettled { // only to bring the text into the cache
		start := l.loaded[i%BatchRows]
		l.loaded[i%BatchRows] = uint64(long[start] ^ long[min(start+inlineBytes+8, last)])
	}
	left := 0
	for _, i := range unsettled {
		k, known := &l.keys[i%BatchRows], blocks.at(l.ids[i%BatchRows])
		if k.size <= inlineBytes || k.differs(known) != 0 || !sameText(k.longText(text), known.longText(long)) {
			l.unsettled[left] = i
			left++
		}
	}
	return l.unsettled[:left]
}

// sameText is bytes.Equal, without its call, for texts of one length that is at least 8.
func sameText(a, b []byte) bool {
	last := len(a) - 8
	difference := binary.LittleEndian.Uint64(a[last:]) ^ binary.LittleEndian.Uint64(b[last:])
	for i := 0; i < last; i += 8 {
		difference |= binary.LittleEndian.Uint64(a[i:i+8]) ^ binary.LittleEndian.Uint64(b[i:i+8])
	}
	return difference == 0
}

func b2u(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

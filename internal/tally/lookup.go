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
	for i, row := range rows[:min(len(rows), BatchRows)] {
		k := &l.keys[i]
		if number := numbers[row]; number != word.NotNumber {
			*k = key{a: number}
			l.tags[i] = tagOf(hashNumber(number), 0)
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
		numbers[row], l.tags[i] = hash, tagOf(hash, 0)
	}
	if b.Groups != nil {
		for i, row := range rows {
			l.keys[i].group = b.Groups[row]
			l.tags[i] = tagOf(uint64(l.tags[i]), b.Groups[row])
		}
	}
}

// hashKeys sets the tags of some keys.
func (l *lookup) hashKeys(keys []key) {
	for i := range keys[:min(len(keys), BatchRows)] {
		l.tags[i] = tagOf(keys[i].hash(), keys[i].group)
	}
}

// loadSlots puts in ids the slot where each key's search starts.
func (l *lookup) loadSlots(slots []uint32, count int) {
	mask := uint32(len(slots) - 1)
	for i, tag := range l.tags[:count] {
		l.ids[i] = slots[tag&mask]
	}
}

// guess takes each id from the first slot that has its tag, or 0 if there is none.
func (l *lookup) guess(slots []uint32, count int) {
	l.loadSlots(slots, count)
	mask, left := uint32(len(slots)-1), uint(0)
	for i, slot := range l.ids[:count] {
		tag := l.tags[i]
		l.ids[i], l.at[i], l.unsettled[left%BatchRows] = slot&mask, tag&mask, uint16(i)
		left += uint(b2u(slot != 0) - b2u(slot^tag <= mask))
	}
	for left > 0 {
		round := l.unsettled[:left]
		left = 0
		for _, i := range round {
			tag, at := l.tags[i%BatchRows], (l.at[i%BatchRows]+1)&mask
			slot := slots[at]
			l.ids[i%BatchRows], l.at[i%BatchRows], l.unsettled[left%BatchRows] = slot&mask, at, i
			left += uint(b2u(slot != 0) - b2u(slot^tag <= mask))
		}
	}
}

// verify returns the keys that are not surely the known ones of their ids.
func (l *lookup) verify(blocks keyList, count int) []uint16 {
	for i, id := range l.ids[:count] {
		l.loaded[i] = blocks.at(id).c
	}
	left := uint(0)
	for i, id := range l.ids[:count] {
		k := &l.keys[i]
		l.unsettled[left%BatchRows] = uint16(i)
		left += uint(b2u(k.differs(blocks.at(id))|(k.c^l.loaded[i])|uint64((inlineBytes-k.size)>>31) != 0))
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

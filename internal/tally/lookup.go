package tally

import "github.com/netep/netep/internal/word"

// A lookup is a batch of keys on their way to ids.
//
// Most of its time is cache misses. They overlap only within a short loop in which no branch, and no
// address that is written to, depends on what is loaded. So each step is a loop of its own.
// An index modulo BatchRows is always in range: the remainder only spares a bounds check.
type lookup struct {
	keys [BatchRows]key
	tags [BatchRows]uint32
	ids  [BatchRows]uint32

	at        [BatchRows]uint32 // the slot where each key's search stopped
	loaded    [BatchRows]uint64
	unsettled [BatchRows]uint16
	alike     [BatchRows]uint16 // long keys whose text remains to be compared with these labels
	labels    [BatchRows][]byte
}

// b2u is 1 for true. It compiles to no branch, so a loop can keep some rows by writing all and adding b2u to its count.
func b2u(b bool) uint64 {
	if b {
		return 1
	}
	return 0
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
			k.a, k.b, k.c, k.size, k.few, k.group = a, b, c, uint16(span.Len()), [2]uint8{}, 0
			hash = hashInline(a, b, c, k.size)
		} else if k.setHex(text, span) {
			hash = hashInline(k.a, k.b, k.c, k.size)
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
		left += uint(b2u(k.differs(blocks.at(id))|(k.c^l.loaded[i])|uint64(k.size&longSize) != 0))
	}
	return l.unsettled[:left]
}

// verifyLong settles those of the unsettled keys that are long labels with the right ids.
func (l *lookup) verifyLong(d *dictionary, unsettled []uint16, text arena) []uint16 {
	blocks, long := d.keys, d.long
	left, alike := uint(0), uint(0)
	for _, i := range unsettled {
		k := &l.keys[i%BatchRows]
		same := uint(b2u(k.differs(blocks.at(l.ids[i%BatchRows]))|uint64(k.size^longSize) == 0))
		l.unsettled[left%BatchRows], l.alike[alike%BatchRows] = i, i
		left, alike = left+1-same, alike+same
	}
	for j, i := range l.alike[:alike] {
		l.labels[j] = long.text(blocks.at(l.ids[i%BatchRows]))
	}
	for j, label := range l.labels[:alike] { // only to bring the text into the cache
		l.loaded[j] = uint64(label[0] ^ label[len(label)/2] ^ label[len(label)-1])
	}
	for j, i := range l.alike[:alike] {
		if string(l.labels[j]) != string(text.text(&l.keys[i%BatchRows])) {
			l.unsettled[left] = i
			left++
		}
	}
	return l.unsettled[:left]
}

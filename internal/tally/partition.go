package tally

import (
	"math"
	"sync"
)

const (
	partitionBits = 6
	partitions    = 1 << partitionBits
)

func partitionOf(hash uint64) uint32 { return uint32(hash >> (64 - partitionBits)) }

// A partition holds the vertices whose hashes start with its number. A number may have counts both
// in its dictionary and among its numbers.
type partition struct {
	sync.Mutex
	dictionary
	columns // only as far as the last id whose counts its key could not hold
	numbers numberTable
}

func (p *partition) size() int { return int(p.count) + p.numbers.count }

// idsOf returns the ids of the lookup's first count keys.
func (p *partition) idsOf(l *lookup, count int, text arena) []uint32 {
	p.reserve(int(p.count)+count, l)
	l.hashKeys(l.keys[:count])
	p.intern(l, count, text)
	return l.ids[:count]
}

// take moves the counts of up to BatchRows of a worker's ids, which it overwrites. Counts go in the
// keys while they fit, and otherwise in the columns.
func (p *partition) take(w *Worker, ids []uint32) {
	l := &w.lookup
	for i, id := range ids {
		l.keys[i] = *w.keys.at(id)
	}
	own := p.idsOf(l, len(ids), w.long)
	left, plain, end := 0, w.plain(), uint32(0)
	for i, id := range ids {
		few, ends := &p.keys.at(own[i]).few, w.ends.low.ends(id)
		sources, targets := uint64(few[source])+uint64(ends[source]), uint64(few[target])+uint64(ends[target])
		if plain && sources|targets <= math.MaxUint8 && w.loops.low.get(id) == 0 {
			few[source], few[target], *ends = uint8(sources), uint8(targets), [2]uint32{}
			continue
		}
		w.ends.add(2*id+source, int64(few[source]))
		w.ends.add(2*id+target, int64(few[target]))
		ids[left], own[left], *few, end = id, own[i], [2]uint8{}, max(end, own[i]+1)
		left++
	}
	before := p.ends.low.len()
	p.grow(int(end), w.tally.config.Timeline)
	p.ends.low.touch(uint32(before), 2*end)
	w.moveEach(ids[:left], &p.columns, own[:left], l)
}

// entry returns the counts that the key and the columns hold for an id.
func (p *partition) entry(id uint32) record {
	r := p.keys.at(id).record()
	if 2*int(id) < p.ends.low.len() {
		p.addTo(&r, id)
	}
	return r
}

// addNumbers makes up to BatchRows additions. Those that pass 32 bits go to the dictionary.
func (p *partition) addNumbers(additions []addition, l *lookup) {
	p.numbers.reserve(p.numbers.count+len(additions), l)
	for _, refused := range p.numbers.add(additions, l) {
		r := refused.ends.record()
		l.keys[0] = refused.key()
		id := p.idsOf(l, 1, nil)[0]
		p.grow(int(id)+1, false)
		p.add(id, &r)
	}
}

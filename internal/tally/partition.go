package tally

import "sync"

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
	columns
	numbers numberTable
}

func (p *partition) size() int { return int(p.count) + p.numbers.count }

// idsOf returns the ids of the lookup's first count keys, with room for them in the columns.
func (p *partition) idsOf(l *lookup, count int, text []byte, timed bool) []uint32 {
	known := p.count
	p.reserve(int(known)+count, l)
	l.hashKeys(l.keys[:count])
	p.intern(l, count, text)
	p.grow(int(p.count), timed)
	p.ends.low.touch(2*known, 2*p.count)
	return l.ids[:count]
}

// addNumbers makes up to BatchRows additions.
func (p *partition) addNumbers(additions []addition, l *lookup) {
	p.numbers.reserve(p.numbers.count+len(additions), l)
	for _, refused := range p.numbers.add(additions, l) {
		r := refused.record()
		l.keys[0] = refused.key()
		p.add(p.idsOf(l, 1, nil, false)[0], &r)
	}
}

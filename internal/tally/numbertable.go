package tally

import "math/bits"

const bucketCells = 4

// bothEnds is a count of sources in the low half of a word, and of targets in the high half.
type bothEnds uint64

func (e bothEnds) record() record {
	return record{ends: [2]int64{source: int64(uint32(e)), target: int64(e >> 32)}}
}

// A bucket is one cache line. Its cells fill in order and are never freed.
type bucket struct {
	labels [bucketCells]uint64 // the complement of each number, so that 0 marks a free cell
	ends   [bucketCells]bothEnds
}

// takes returns the cell's bit if the cell has the label or is free.
func (b *bucket) takes(cell int, label uint64) uint64 {
	return b2u(min(b.labels[cell], b.labels[cell]^label) == 0) << cell
}

// A numberTable holds numbers beside their counts, so that a count costs one cache miss where a
// dictionary and its columns cost three. It has no room for groups, times, loops or counts of over 32 bits.
type numberTable struct {
	buckets []bucket // a number is in the first, from its home on, that had room
	count   int
}

// An addition is a cell on its way to a numberTable.
type addition struct {
	label uint64
	ends  bothEnds
}

func (a addition) key() key { return key{a: ^a.label} }

// home scales the hash's bits after those that name the partition, so that the buckets keep their order as they grow.
func (t *numberTable) home(label uint64) uint32 {
	home, _ := bits.Mul64(hashNumber(^label)<<partitionBits, uint64(len(t.buckets)))
	return uint32(home)
}

func (t *numberTable) next(bucket uint32) uint32 { return (bucket + 1) & uint32(len(t.buckets)-1) }

// add makes up to BatchRows additions, which it overwrites, and returns those whose sums would not fit.
// There must be room for all.
func (t *numberTable) add(additions []addition, l *lookup) (refused []addition) {
	buckets, homes := t.buckets, l.at[:len(additions)]
	for i := range additions {
		homes[i] = t.home(additions[i].label)
	}
	for len(homes) > 0 {
		for i, home := range homes { // only to bring the buckets into the cache
			l.loaded[i%BatchRows] = buckets[home].labels[0]
		}
		left := 0
		for i, home := range homes {
			a, b := &additions[i], &buckets[home]
			cell := uint(bits.TrailingZeros64(b.takes(0, a.label) | b.takes(1, a.label) | b.takes(2, a.label) | b.takes(3, a.label) | 1<<bucketCells))
			if cell >= bucketCells {
				additions[left], homes[left] = *a, t.next(home)
				left++
				continue
			}
			sum := b.ends[cell] + a.ends
			if uint32(sum) < uint32(a.ends) || sum < a.ends {
				refused = append(refused, *a)
				continue
			}
			t.count += int(b2u(b.labels[cell] == 0))
			b.labels[cell], b.ends[cell] = a.label, sum
		}
		homes = homes[:left]
	}
	return refused
}

// reserve makes room for count numbers with at most 3/4 of the cells in use.
func (t *numberTable) reserve(count int, l *lookup) {
	const perBucket = bucketCells * 3 / 4
	if count <= perBucket*len(t.buckets) {
		return
	}
	old := *t
	*t = numberTable{buckets: touched[bucket](1 << bits.Len(uint(count/perBucket)))}
	for additions := range old.all {
		t.add(additions, l)
	}
}

// all yields the cells that have an edge, up to BatchRows at a time.
func (t *numberTable) all(yield func([]addition) bool) {
	var additions [BatchRows]addition
	for first := 0; first < len(t.buckets); first += BatchRows / bucketCells {
		buckets, count := t.buckets[first:min(first+BatchRows/bucketCells, len(t.buckets))], uint64(0)
		for i := range buckets {
			for cell, ends := range &buckets[i].ends {
				additions[count%BatchRows] = addition{buckets[i].labels[cell], ends}
				count += b2u(ends != 0)
			}
		}
		if !yield(additions[:count]) {
			return
		}
	}
}

// moveTo adds a number's counts to r, and leaves them 0.
func (t *numberTable) moveTo(r *record, number uint64) {
	for at := t.home(^number); t.count > 0; at = t.next(at) {
		b := &t.buckets[at]
		for cell := range bucketCells {
			if b.takes(cell, ^number) != 0 {
				moved := b.ends[cell].record()
				r.add(&moved)
				b.ends[cell] = 0
				return
			}
		}
	}
}

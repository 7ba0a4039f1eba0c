package graphgen

import (
	"math"
	"math/bits"
)

// An aliasTable draws from fixed weights with one random number and one load (Walker's method).
// A cell holds its alias in the low bits, and in the rest the chance of keeping its own index, so a
// probability is off by about 2⁻⁶³ for each cell that names it.
type aliasTable struct {
	cells     []uint64
	aliasBits uint64
}

// newAliasTable builds the table for the weights tails[i] − tails[i+1], with no working memory.
func newAliasTable(tails []float64) aliasTable {
	size := len(tails) - 1
	t := aliasTable{make([]uint64, size), 1<<bits.Len(uint(size)) - 1}
	for i := range t.cells {
		t.cells[i] = uint64(i)
	}
	scale := float64(size) / (tails[0] - tails[size])
	height := func(i int) float64 { return (tails[i] - tails[i+1]) * scale }
	nextTall := func(i int) int {
		for i < size && height(i) < 1 {
			i++
		}
		return i
	}
	topUp := func(i int, own float64, alias int) {
		t.cells[i] = uint64(int64(own*(1<<63)))<<1&^t.aliasBits | uint64(alias)
	}

	// A tall column fills short ones until it is short itself, and the next tall one fills it.
	tall := nextTall(0)
	if tall == size {
		return t
	}
	left := height(tall)
	for i := range size {
		h := height(i)
		if h >= 1 {
			continue
		}
		topUp(i, h, tall)
		for left -= 1 - h; left < 1; {
			next := nextTall(tall + 1)
			if next == size {
				left = math.Inf(1) // only rounding made the last one short, and it stays whole
				break
			}
			topUp(tall, left, next)
			tall, left = next, height(next)-(1-left)
		}
	}
	return t
}

// pick maps 64 random bits to an index.
func (t aliasTable) pick(random uint64) int64 {
	index, fraction := bits.Mul64(random, uint64(len(t.cells)))
	cell := t.cells[index]
	picked := cell & t.aliasBits
	if fraction < cell-picked {
		picked = index
	}
	return int64(picked)
}

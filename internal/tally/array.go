package tally

import "slices"

const (
	pageSize  = 1 << 16
	flatLimit = 5 << 20 // holds a worker's dictionary and share of numbers
)

// An array holds counts. A short one grows by copying. A long one gains pages, since copies of it would
// take longer than counting, and twice the memory. An array that is mostly 0 uses include in place of grow.
type array struct {
	flat  []uint32   // all the counts, or nil if they are in several pieces
	pages [][]uint32 // after grow, only the last is short
}

func (a *array) at(i uint32) *uint32 { return &a.pages[i/pageSize][i%pageSize] }

// ends returns the counts at 2·id + source and 2·id + target.
func (a *array) ends(id uint32) *[2]uint32 {
	return (*[2]uint32)(a.pages[2*id/pageSize][2*id%pageSize:])
}

// from returns the counts from an index to the end of its page, or none beyond the end.
func (a *array) from(i uint32) []uint32 {
	if page := i / pageSize; int(page) < len(a.pages) && int(i%pageSize) < len(a.pages[page]) {
		return a.pages[page][i%pageSize:]
	}
	return nil
}

// get returns a count, which is 0 beyond the end.
func (a *array) get(i uint32) uint32 {
	if counts := a.from(i); len(counts) > 0 {
		return counts[0]
	}
	return 0
}

func (a *array) len() int {
	last := len(a.pages) - 1
	if last < 0 {
		return 0
	}
	return last*pageSize + len(a.pages[last])
}

// grow adds zeros up to a length.
func (a *array) grow(length int) {
	switch last := len(a.pages) - 1; {
	case length <= a.len():
	case length <= max(flatLimit, cap(a.flat)):
		a.flat = extend(a.flat, length)
		a.pages = slices.AppendSeq(a.pages[:0], slices.Chunk(a.flat, pageSize))
	default:
		if a.flat = nil; last >= 0 {
			a.pages[last] = extend(a.pages[last], pageSize)
		}
		missing := (length+pageSize-1)/pageSize - len(a.pages)
		a.pages = slices.AppendSeq(a.pages, slices.Chunk(make([]uint32, missing*pageSize), pageSize))
	}
}

// include makes room for one count, in its page alone. Only the first page starts short.
func (a *array) include(i uint32) {
	page := int(i / pageSize)
	for len(a.pages) <= page {
		a.pages = append(a.pages, nil)
	}
	if length := min(int(i)+1, pageSize); length > len(a.pages[page]) {
		a.pages[page] = extend(a.pages[page], length)
	}
}

// touch writes the zeros from one index up to another, as touched does.
func (a *array) touch(first, end uint32) {
	for ; first < end; first += pageSize - first%pageSize {
		page := a.from(first)
		clear(page[:min(len(page), int(end-first))])
	}
}

package tally

import "sync"

// open counts the worker's whole share of numbers directly, once its first few are densely used or
// there are many vertices. A few scattered numbers would each make a page of every worker's arrays
// resident, so more workers need denser numbers: one in 16 for two, and one in 4 for eight.
func (w *Worker) open() {
	const manyVertices, step = 1 << 19, 1 << 10
	stored := uint64(w.tally.stored.Load())
	keys := stored + uint64(w.count)
	if keys <= w.openAt {
		return
	}
	w.openAt = keys + step
	if dense := fewNumbers / 32 * uint64(max(len(w.tally.workers), 2)); stored >= manyVertices || w.numbersInUse() >= dense {
		w.setDirect(w.share)
	}
}

// A census estimates how many numbers the workers count directly, from one in each run of censusStep.
type census struct {
	sync.Mutex
	used  []uint64 // a bit for each run
	count uint64
}

const censusStep = 64

// numbersInUse adds the worker's numbers to the census, and returns its estimate.
func (w *Worker) numbersInUse() uint64 {
	c := &w.tally.census
	c.Lock()
	defer c.Unlock()
	runs := (w.largest + 1) / censusStep
	c.used = extend(c.used, int(runs/64+1))
	for run := range runs {
		number := run*censusStep + hashNumber(run)%censusStep // at no fixed place, since ids may come in steps too
		fresh := b2u(w.hasEdge(w.capacity+uint32(number))) << (run % 64) &^ c.used[run/64]
		c.used[run/64] |= fresh
		c.count += b2u(fresh != 0)
	}
	return c.count * censusStep
}

// widen counts more numbers directly, if many keys in the dictionary would then need none, and if
// enough vertices are known to exist to pay for the arrays of all workers.
func (w *Worker) widen() {
	const (
		maxDirect = 1 << 30 // ids have 31 bits
		// The numbers that a vertex pays for, at 8 bytes each, if it is counted directly or is stored.
		perDirect, perStored = 7, 4
		perLoopPage          = 1 << 10 // the counts of loops in a page of memory
	)
	t, wider := w.tally, w.direct+w.direct/2
	if t.config.Grouped || t.config.Timeline || wider > maxDirect {
		return
	}
	covered := uint32(0)
	for id := w.count * 7 / 8; id < w.count; id++ { // the latest eighth
		k := w.keys.at(id)
		covered += uint32(b2u(k.size == 0 && k.a >= w.direct && k.a < wider))
	}
	if covered <= w.count/64 {
		return
	}
	// A refusal is not reconsidered until many more vertices are stored, since counting is slow.
	stored := uint64(t.stored.Load())
	if stored < w.widenAt {
		return
	}
	cost := wider * uint64(max(len(t.workers), 2)) // a lone worker's old arrays are as large as another's
	if w.looped > w.direct/perLoopPage && uint64(w.loops.low.len()) > uint64(w.capacity)+w.direct/2 {
		cost *= 2 // the loops' array is resident too
	}
	if directNumbers+perDirect*w.numbersInUse()+perStored*stored < cost {
		w.widenAt = stored + w.direct/16
		return
	}
	w.setDirect(wider)
}

// setDirect moves the end of the direct numbers. The shortcut forgets all, or a number could have its old id
// at one end of a loop and its direct id at the other.
func (w *Worker) setDirect(direct uint64) {
	w.direct = direct
	clear(w.shortcut)
}

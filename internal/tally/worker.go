package tally

import (
	"github.com/netep/netep/degree"
)

// Budgets for all the workers together.
const (
	dictionaryKeys = 1 << 18 // keys in their dictionaries
	longLabelBytes = 6 << 20 // text of the long labels in them
	directNumbers  = 4 << 20 // numbers that they count without a dictionary, before they widen
)

// cachedKeys is the most in one dictionary. Beyond it, a key is in no cache and is found sooner in its partition.
const cachedKeys = 1 << 16

// fewNumbers is how many numbers a worker counts directly at the start, and has room for until it meets a larger one.
const fewNumbers = 1 << 17

// A Worker counts batches. One goroutine uses it at a time.
type Worker struct {
	tally *Tally
	// Ids below capacity come from the dictionary. A number below direct has the id capacity+number.
	dictionary
	columns
	capacity uint32
	usage    usage
	shortcut shortcut
	direct   uint64
	share    uint64 // of directNumbers
	openAt   uint64 // the number of keys at which open next looks
	widenAt  uint64 // the number of stored vertices at which widen next counts
	largest  uint64 // no number counted directly is above it

	edges    []int64 // by group
	total    int64   // edges, or members of hyperedges: no count is above it
	dropped  int64   // loops left out
	looped   uint64  // rows that are loops
	mirror   mirror
	timeline recorder

	lookup lookup
	ids    [2][BatchRows]uint32
	kept   [BatchRows]int64
	rows   [BatchRows]uint16

	posting  [BatchRows]addition
	outboxes []outbox // by partition
	flushing struct{ ids, homes, order [smallKeys]uint32 }
}

// Release makes the worker idle again.
func (w *Worker) Release() { w.tally.idle <- w }

// start allocates on first use, so that a small input pays for one worker only.
func (w *Worker) start() {
	workers, config := len(w.tally.workers), w.tally.config
	w.capacity = uint32(min(cachedKeys, dictionaryKeys/workers) / BatchRows * BatchRows) // so that no run of numbers spans two pages
	w.direct, w.share = fewNumbers, uint64(directNumbers/workers)
	if config.Timeline {
		w.share /= 4 // first times take 16 more bytes for each
	}
	if config.Grouped {
		w.direct = w.share
	}
	w.grow(int(w.capacity)+fewNumbers, config.Timeline)
	w.mirror.sample.start(config.Pairs)
}

// Add counts a batch.
func (w *Worker) Add(b *Batch) error {
	if w.capacity == 0 {
		w.start()
	}
	if w.direct < w.share {
		w.open()
	}
	w.makeRoom()
	sources, targets := w.identifyEnds(b)
	kept := w.keep(b, sources, targets)
	if err := w.countEdges(b, kept); err != nil {
		return err
	}
	loops := findLoops(sources, targets, &w.rows)
	if b.Opens == nil && !b.Unpaired {
		w.mirror.add(b, kept, loops)
	}
	w.ends.addEach(sources, source, kept, w.total)
	w.ends.addEach(targets, target, kept, w.total)
	w.looped += uint64(len(loops))
	for _, row := range loops {
		w.loops.add(sources[row], weightOf(kept, int(row)))
	}
	if b.Times != nil && w.tally.config.Timeline {
		w.recordTimes(b, sources, targets, kept)
	}
	return nil
}

// keep returns how many edges to count for each row, or nil for one each.
func (w *Worker) keep(b *Batch, sources, targets []uint32) []int64 {
	kept := b.Kept
	if kept == nil {
		kept = b.Listed
	}
	if targets == nil || !b.DropLoops && !b.OneWay {
		return kept
	}
	for row := range sources {
		weight := weightOf(kept, row)
		switch {
		case b.DropLoops && sources[row] == targets[row]:
			w.dropped, weight = min(w.dropped+weight, degree.MaxEndpoints), 0
		case b.OneWay && b.Source.Numbers[row] > b.Target.Numbers[row]:
			weight = 0
		}
		w.kept[row] = weight
	}
	return w.kept[:len(sources)]
}

// weightOf returns a row's weight, where nil stands for ones.
func weightOf(weights []int64, row int) int64 {
	if weights == nil {
		return 1
	}
	return weights[row]
}

// findLoops lists the rows whose two ends are equal.
func findLoops[T uint32 | uint64](sources, targets []T, rows *[BatchRows]uint16) []uint16 {
	count := uint(0)
	sources = sources[:len(targets)]
	for row, v := range targets {
		rows[count%BatchRows] = uint16(row)
		count += uint(b2u(sources[row] == v))
	}
	return rows[:count]
}

func (w *Worker) countEdges(b *Batch, kept []int64) error {
	rows := len(b.Source.Numbers)
	w.edges = extend(w.edges, 1)
	if kept == nil && b.Groups == nil && b.Opens == nil {
		w.edges[0] += int64(rows)
		w.total += int64(rows)
		return nil
	}
	for row := range rows {
		weight, group := weightOf(kept, row), 0
		if b.Groups != nil {
			group = int(b.Groups[row])
			w.edges = extend(w.edges, group+1)
		}
		if b.Opens == nil || b.Opens[row] {
			w.edges[group] += weight
		}
		w.total += weight
	}
	if w.total > degree.MaxEndpoints {
		return degree.ErrTooLarge
	}
	return nil
}

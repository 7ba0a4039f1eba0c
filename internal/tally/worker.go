package tally

import (
	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/word"
)

// Budgets for all the workers together.
const (
	dictionaryKeys = 5 << 16 // keys in their dictionaries
	longLabelBytes = 8 << 20 // text of the long labels in them
	directNumbers  = 4 << 20 // numbers that they count without a dictionary, at the start
)

// A Worker counts batches. One goroutine uses it at a time.
type Worker struct {
	tally *Tally
	// Ids below capacity come from the dictionary. A number below direct has the id capacity+number.
	dictionary
	columns
	capacity uint32
	direct   uint64
	largest  uint64 // of the numbers counted directly

	edges    []int64 // by group
	total    int64
	dropped  int64 // loops left out
	mirror   mirror
	timeline recorder

	lookup lookup
	ids    [2][BatchRows]uint32
	kept   [BatchRows]int64
	order  []uint32 // ids by partition, while the dictionary is emptied
}

// Release makes the worker idle again.
func (w *Worker) Release() { w.tally.idle <- w }

// start allocates on first use, so that a small input pays for one worker only.
func (w *Worker) start() {
	workers, config := len(w.tally.workers), w.tally.config
	w.capacity = uint32(dictionaryKeys/workers - 1)
	w.keys = make([]key, 0, w.capacity)
	switch {
	case config.Grouped:
	case config.Timeline:
		w.direct = uint64(directNumbers / 4 / workers)
	default:
		w.direct = uint64(directNumbers / workers)
	}
	w.grow(int(w.capacity)+int(w.direct), config.Timeline)
	w.mirror.sample.start(config.Pairs)
}

// Add counts a batch.
func (w *Worker) Add(b *Batch) error {
	if w.capacity == 0 {
		w.start()
	}
	if len(w.keys)+2*BatchRows > int(w.capacity) || len(w.long) > longLabelBytes/len(w.tally.workers) {
		w.widen()
		w.flush()
	}
	rows := len(b.Source.Numbers)
	sources, targets := w.ids[source][:rows], w.ids[target][:rows]
	w.identify(b, b.Source, sources)
	if b.Opens != nil {
		targets = nil
	} else {
		w.identify(b, b.Target, targets)
	}
	kept := w.keep(b, sources, targets)
	if targets != nil && !b.Unpaired {
		w.mirror.add(b, kept)
	}
	w.countEnds(sources, targets, kept)
	if b.Times != nil && w.tally.config.Timeline {
		w.recordTimes(b, sources, targets, kept)
	}
	return w.countEdges(b, kept)
}

// identify finds the id of each label, and replaces word.NotNumber by the label's hash.
func (w *Worker) identify(b *Batch, end End, ids []uint32) {
	var rowOf [BatchRows]uint16
	numbers, direct, base, largest := end.Numbers[:len(ids)], w.direct, w.capacity, w.largest
	pending := 0
	for row, number := range numbers {
		if number < direct {
			ids[row], largest = base+uint32(number), max(largest, number)
			continue
		}
		rowOf[pending%BatchRows] = uint16(row)
		pending++
	}
	w.largest = largest
	if pending == 0 {
		return
	}
	l, text := &w.lookup, word.View(b.Text)
	for i, row := range rowOf[:pending] {
		k, number := &l.keys[i], numbers[row]
		switch {
		case number != word.NotNumber:
			k.a, k.b, k.c, k.size = number, 0, 0, 0
		case end.Spans[row].Len() <= inlineBytes:
			k.setInline(text, end.Spans[row])
		default:
			k.setLong(b.Text, end.Spans[row])
		}
		k.group = 0
		if b.Groups != nil {
			k.group = b.Groups[row]
		}
		hash := k.hash()
		l.tags[i] = k.tag(hash)
		if number == word.NotNumber {
			numbers[row] = hash
		}
	}
	w.intern(l, pending, b.Text)
	for i, row := range rowOf[:pending] {
		ids[row] = l.ids[i]
	}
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

func weightOf(weights []int64, row int) int64 {
	if weights == nil {
		return 1
	}
	return weights[row]
}

func (w *Worker) countEnds(sources, targets []uint32, kept []int64) {
	if targets == nil {
		for row, id := range sources {
			w.ends.add(2*id+source, weightOf(kept, row))
		}
		return
	}
	targets = targets[:len(sources)]
	for row, u := range sources {
		v, weight := targets[row], weightOf(kept, row)
		w.ends.add(2*u+source, weight)
		w.ends.add(2*v+target, weight)
		if u == v {
			w.loops.add(u, weight)
		}
	}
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

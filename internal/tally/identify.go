package tally

import (
	"slices"

	"github.com/netep/netep/internal/word"
)

// identifyEnds returns the ids that are still to be counted: none if the rows could be posted, and no targets of hyperedges.
func (w *Worker) identifyEnds(b *Batch) (sources, targets []uint32) {
	if w.usage.blind && w.postRows(b) {
		return nil, nil
	}
	rows := len(b.Source.Numbers)
	sources, targets = w.ids[source][:rows], w.ids[target][:rows]
	if w.identify(b, b.Source, sources); b.Opens != nil {
		return sources, nil
	}
	if w.identify(b, b.Target, targets); w.usage.blind {
		w.joinLoops(b, sources, targets)
	}
	return sources, targets
}

// identify finds the id of each label, and replaces word.NotNumber by the label's hash. Each of three steps
// takes the rows that the one before leaves: the shortcut, the direct ids, and the dictionary.
func (w *Worker) identify(b *Batch, end End, ids []uint32) {
	places, l := end.Numbers[:len(ids)], &w.lookup
	if b.Groups != nil {
		places = groupPlaces(places, b.Groups, l.loaded[:])
	}
	if len(places) == 0 {
		return
	}
	rows := everyRow[:len(ids)]
	byShortcut := b.Groups == nil && w.count > 0 && w.usage.small == 0 && mostlyBeyond(places, w.direct)
	switch {
	case byShortcut:
		rows = w.placeDirect(places, w.takeShortcut(places, ids), ids)
	case slices.ContainsFunc(places, func(place uint64) bool { return place < w.direct }):
		if bound := directIDs(places, w.capacity, ids); bound < w.direct {
			w.reach(bound)
			return
		}
		rows = w.placeDirect(places, rows, ids)
	}
	if len(rows) == 0 {
		return
	}
	if w.lookUp(b, end, rows); len(rows) == len(ids) && !byShortcut {
		copy(ids, l.ids[:])
		return
	}
	for i, row := range rows {
		if ids[row] = l.ids[i]; byShortcut && l.keys[i].size == 0 {
			w.shortcut[l.ids[i]] = ^l.keys[i].a
		}
	}
}

// mostlyBeyond reports whether most of the first labels are numbers from least on.
func mostlyBeyond(numbers []uint64, least uint64) bool {
	count := uint64(0)
	for _, number := range numbers[:min(len(numbers), 8)] {
		count += b2u(number-least < word.NotNumber-least)
	}
	return count >= 6
}

// lookUp puts the dictionary's ids of some rows in the worker's lookup.
func (w *Worker) lookUp(b *Batch, end End, rows []uint16) {
	if w.slots == nil {
		w.reserve(int(w.capacity), &w.lookup) // all at once, as truncate needs
		w.ends.low.touch(0, 2*w.capacity)
	}
	w.usage.lookups += uint64(len(rows))
	w.lookup.load(b, end, rows)
	if w.usage.blind {
		w.list(&w.lookup, len(rows), arena{b.Text})
	} else {
		w.intern(&w.lookup, len(rows), arena{b.Text})
	}
}

// joinLoops gives both ends of each loop one id, as a search would have. Equal Numbers may be equal
// hashes, so the keys decide.
func (w *Worker) joinLoops(b *Batch, sources, targets []uint32) {
	for row, number := range b.Source.Numbers {
		if number != b.Target.Numbers[row] {
			continue
		}
		if u, v := sources[row], targets[row]; max(u, v) < w.capacity && w.holds(u, w.keys.at(v), w.long) {
			targets[row] = u
		}
	}
}

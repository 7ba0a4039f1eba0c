package tally

import (
	"cmp"
	"context"
	"slices"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/parallel"
)

// A ledger collects the finished records of some of the vertices.
type ledger struct {
	shape    *Shape
	whole    sheet
	groups   []sheet // in the order of Shape.Groups
	vertices []degree.Vertex
	growth   growth
}

// DroppedLoops returns the number of listed loops that Batch.DropLoops left out.
func (t *Tally) DroppedLoops() (loops int64) {
	for _, w := range t.workers {
		loops += w.dropped
	}
	return loops
}

// Finish returns the summary. It may be called once, when all workers are released.
func (t *Tally) Finish(ctx context.Context, shape Shape) (degree.Summary, error) {
	started := slices.DeleteFunc(slices.Clone(t.workers), func(w *Worker) bool { return w.capacity == 0 })
	if err := parallel.Each(ctx, len(started), func(i int) error { started[i].finish(); return nil }); err != nil {
		return degree.Summary{}, err
	}
	shape.rankGroups()
	bins, overlaps := t.bins(), &overlapSample{}
	if shape.Timeline && !shape.Bipartite {
		overlaps = t.overlaps()
	}
	rowsAt := overlaps.vertices()
	ledgers := make([]*ledger, len(t.workers))
	for i := range ledgers {
		ledgers[i] = &ledger{shape: &shape, groups: make([]sheet, len(shape.Groups)), growth: newGrowth(bins, rowsAt)}
	}
	// Partitions go first, because they take over the direct counts of the numbers that they hold.
	for _, enter := range []func(*ledger, []*Worker, int){t.enterPartitions, t.enterNumbers} {
		if err := parallel.Each(ctx, len(ledgers), func(i int) error { enter(ledgers[i], started, i); return nil }); err != nil {
			return degree.Summary{}, err
		}
	}
	all := ledgers[0]
	for _, l := range ledgers[1:] {
		all.merge(l)
	}
	out, err := t.summary(all)
	if err == nil && shape.Timeline {
		out.Timeline, err = all.growth.timeline(&shape, bins, overlaps)
	}
	return out, err
}

// enterPartitions enters the vertices in one share of the partitions.
func (t *Tally) enterPartitions(l *ledger, workers []*Worker, share int) {
	for i := share; i < len(t.partitions); i += len(t.workers) {
		p := &t.partitions[i]
		if t.config.Grouped {
			l.enterGroups(p)
			continue
		}
		for id := range p.count {
			r, k := p.entry(id), p.keys.at(id)
			if k.size == 0 {
				p.numbers.moveTo(&r, k.a)
				moveDirect(workers, &r, k.a)
			}
			l.enter(&r, k, p.long)
		}
		for additions := range p.numbers.all {
			for _, a := range additions {
				r, k := a.ends.record(), a.key()
				moveDirect(workers, &r, k.a)
				l.enter(&r, &k, nil)
			}
		}
	}
}

// moveDirect takes over the workers' direct counts of a number.
func moveDirect(workers []*Worker, r *record, number uint64) {
	for _, w := range workers {
		if number <= w.largest {
			w.moveTo(r, w.capacity+uint32(number))
		}
	}
}

// enterNumbers enters one share of the vertices that were counted directly.
func (t *Tally) enterNumbers(l *ledger, workers []*Worker, share int) {
	const run = BatchRows / 2
	var end uint64
	for _, w := range workers {
		end = max(end, w.largest+1)
	}
	var records [run]record
	runs, shares := (end+run-1)/run, uint64(len(t.workers))
	for i := runs * uint64(share) / shares; i < runs*uint64(share+1)/shares; i++ {
		first := i * run
		for _, w := range workers {
			if first <= w.largest {
				w.addRun(records[:min(run, w.largest+1-first)], w.capacity+uint32(first))
			}
		}
		for j := range records {
			if r := &records[j]; r.ends[source]|r.ends[target] != 0 {
				l.enter(r, &key{a: first + uint64(j)}, nil)
				*r = record{}
			}
		}
	}
}

func (l *ledger) enter(r *record, k *key, long arena) {
	if r.ends[source]|r.ends[target] == 0 {
		return
	}
	degrees, loops := l.shape.degrees(r)
	l.whole.add(degrees, loops, 1)
	if l.shape.Vertices {
		l.vertices = append(l.vertices, degree.Vertex{Label: k.label(l.shape.Numbers, long), Degree: degrees})
	}
	if l.shape.Timeline {
		l.growth.enter(l.shape, r, k)
	}
}

func (l *ledger) merge(other *ledger) {
	l.whole.merge(&other.whole)
	for i := range l.groups {
		l.groups[i].merge(&other.groups[i])
	}
	l.vertices = append(l.vertices, other.vertices...)
	l.growth.merge(&other.growth)
}

func (t *Tally) summary(l *ledger) (degree.Summary, error) {
	var edges []int64
	var listed int64
	for _, w := range t.workers {
		edges = extend(edges, len(w.edges))
		for group, count := range w.edges {
			edges[group] += count
			listed += count
		}
	}
	out, err := l.whole.summary(l.shape, listed)
	if err != nil {
		return degree.Summary{}, err
	}
	if out.Groups, err = l.groupSummaries(edges); err != nil {
		return degree.Summary{}, err
	}
	slices.SortFunc(l.vertices, func(a, b degree.Vertex) int { return cmp.Compare(a.Label, b.Label) })
	out.Vertices = l.vertices
	if t.config.Pairs && !l.shape.Hyperedges {
		out.Pairs = t.pairs().summary(l.shape)
	}
	return out, nil
}

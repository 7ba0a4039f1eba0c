package tally

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/parallel"
)

// A ledger collects the finished records of some of the vertices.
type ledger struct {
	shape     *Shape
	whole     sheet
	groups    []sheet // in the order of Shape.Groups
	vertices  []degree.Vertex
	bins      []uint64        // the earliness of the end of each bin of time
	arrivals  []degree.BySide // by bin
	incidence degree.Histogram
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
	if err := parallel.Each(ctx, len(started), func(i int) error { started[i].flush(); return nil }); err != nil {
		return degree.Summary{}, err
	}
	shape.rankGroups()
	bins := t.bins()
	ledgers := make([]*ledger, len(t.workers))
	for i := range ledgers {
		ledgers[i] = newLedger(&shape, bins)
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
	return t.summary(all, bins)
}

func newLedger(shape *Shape, bins []*bin) *ledger {
	l := &ledger{shape: shape, groups: make([]sheet, len(shape.Groups)), arrivals: make([]degree.BySide, len(bins))}
	for _, b := range bins {
		l.bins = append(l.bins, earliness(b.last))
	}
	return l
}

// enterPartitions enters the vertices in one share of the partitions.
func (t *Tally) enterPartitions(l *ledger, workers []*Worker, share int) {
	for i := share; i < len(t.partitions); i += len(t.workers) {
		p := &t.partitions[i]
		if t.config.Grouped {
			l.enterGroups(p)
			continue
		}
		for id := range p.keys {
			var r record
			k := &p.keys[id]
			p.addTo(&r, uint32(id))
			for _, w := range workers {
				if k.size == 0 && k.a < w.direct {
					w.moveTo(&r, w.capacity+uint32(k.a))
				}
			}
			l.enter(&r, k, p.long)
		}
	}
}

// enterNumbers enters one share of the vertices that were counted directly.
func (t *Tally) enterNumbers(l *ledger, workers []*Worker, share int) {
	var end uint64
	for _, w := range workers {
		end = max(end, w.largest+1)
	}
	shares := uint64(len(t.workers))
	for number := end * uint64(share) / shares; number < end*uint64(share+1)/shares; number++ {
		var r record
		for _, w := range workers {
			if number < w.direct {
				w.addTo(&r, w.capacity+uint32(number))
			}
		}
		l.enter(&r, &key{a: number}, nil)
	}
}

func (l *ledger) enter(r *record, k *key, long []byte) {
	if r.ends[source]|r.ends[target] == 0 {
		return
	}
	degrees, loops := l.shape.degrees(r)
	l.whole.add(degrees, loops, 1)
	if l.shape.Vertices {
		l.vertices = append(l.vertices, degree.Vertex{Label: k.label(long), Degree: degrees})
	}
	if !l.shape.Timeline {
		return
	}
	if degrees.All > 0 {
		l.incidence.Add(degrees.All-loops, 1)
		l.arrival(max(r.first[source], r.first[target])).All++
	}
	if degrees.Source > 0 {
		l.arrival(r.first[source]).Source++
	}
	if degrees.Target > 0 {
		l.arrival(r.first[target]).Target++
	}
}

func (l *ledger) arrival(early uint64) *degree.BySide {
	return &l.arrivals[sort.Search(len(l.bins), func(i int) bool { return l.bins[i] <= early })]
}

func (l *ledger) merge(other *ledger) {
	l.whole.merge(&other.whole)
	for i := range l.groups {
		l.groups[i].merge(&other.groups[i])
	}
	for i, a := range other.arrivals {
		l.arrivals[i] = sum(l.arrivals[i], a)
	}
	l.vertices = append(l.vertices, other.vertices...)
	l.incidence.Merge(&other.incidence)
}

func sum(a, b degree.BySide) degree.BySide {
	return degree.BySide{All: a.All + b.All, Source: a.Source + b.Source, Target: a.Target + b.Target}
}

func (t *Tally) summary(l *ledger, bins []*bin) (degree.Summary, error) {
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
	if l.shape.Timeline {
		out.Timeline, err = l.timeline(bins)
	}
	return out, err
}

func (l *ledger) timeline(bins []*bin) (*degree.Timeline, error) {
	incidence, err := l.incidence.Spectrum()
	timeline := &degree.Timeline{Incidence: incidence}
	var edges, loops int64
	var vertices degree.BySide
	for i, b := range bins {
		edges, loops, vertices = edges+b.edges, loops+b.loops, sum(vertices, l.arrivals[i])
		checkpoint := degree.Checkpoint{Time: b.last, Edges: edges, Vertices: vertices}
		if l.shape.Mirrored {
			checkpoint.Edges = (edges-loops+1)/2 + l.shape.loops(loops)
		}
		timeline.Checkpoints = append(timeline.Checkpoints, checkpoint)
	}
	return timeline, err
}

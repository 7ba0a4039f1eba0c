package tally

import (
	"errors"
	"sort"

	"github.com/netep/netep/degree"
)

// A recorder is what a worker keeps for the timeline, beside its columns.
type recorder struct {
	sketch
	overlaps overlapSample
}

// recordTimes notes when the rows came. targets is nil in a batch of hyperedges.
func (w *Worker) recordTimes(b *Batch, sources, targets []uint32, kept []int64) {
	overlaps := &w.timeline.overlaps
	for row, u := range sources {
		if targets == nil && b.Opens[row] {
			overlaps.endHyperedge()
		}
		weight := weightOf(kept, row)
		if weight == 0 {
			continue
		}
		early, surplus := earliness(b.Times[row]), weight-1
		w.first[2*u+source] = max(w.first[2*u+source], early)
		entry := bin{last: b.Times[row], edges: amount{all: weight}, rows: amount{all: 1}}
		if targets == nil {
			if !b.Opens[row] {
				entry.edges.all = 0
			}
			if len(overlaps.members) > 0 {
				entry.rows.all = 0
			}
			if !overlaps.join(nameOf(b.Source.Numbers[row])) {
				surplus = weight
			}
		} else {
			v := targets[row]
			w.first[2*v+target] = max(w.first[2*v+target], early)
			overlaps.add(nameOf(b.Source.Numbers[row]), nameOf(b.Target.Numbers[row]), 1)
			w.surplus[target].add(v, surplus)
			if u == v {
				entry.edges.loops, entry.rows.loops = weight, 1
				w.surplus[loop].add(u, surplus)
			}
		}
		w.surplus[source].add(u, surplus)
		w.timeline.add(early, entry)
	}
}

// shareUnit is the fixed point of a sum of shares, which must not depend on the order of its terms.
const shareUnit = 1 << 24

// A growth collects the part of a timeline that comes from some of the vertices.
type growth struct {
	bins      []uint64        // the earliness of the end of each bin of time
	arrivals  []degree.BySide // by bin
	incidence sheet
	paired    int64           // in shareUnits: Σ over vertices of the share of their rows that are not loops
	rowsAt    map[name]*int64 // common to all growths; each vertex is entered in one
}

func newGrowth(bins []*bin, rowsAt map[name]*int64) growth {
	g := growth{arrivals: make([]degree.BySide, len(bins)), rowsAt: rowsAt}
	for _, b := range bins {
		g.bins = append(g.bins, earliness(b.last))
	}
	return g
}

func (g *growth) enter(shape *Shape, r *record, k *key) {
	rows, loops := shape.degrees(&record{
		ends:  [2]int64{r.ends[source] - r.surplus[source], r.ends[target] - r.surplus[target]},
		loops: r.loops - r.surplus[loop],
	})
	rows.All -= loops
	g.incidence.add(rows, 0, 1)
	if rows.All > 0 {
		g.arrival(max(r.first[source], r.first[target])).All++
		g.paired += int64(shareUnit * float64(rows.All-loops) / float64(rows.All))
		if place := g.rowsAt[k.name()]; place != nil {
			*place = rows.All
		}
	}
	if rows.Source > 0 {
		g.arrival(r.first[source]).Source++
	}
	if rows.Target > 0 {
		g.arrival(r.first[target]).Target++
	}
}

func (g *growth) arrival(early uint64) *degree.BySide {
	return &g.arrivals[sort.Search(len(g.bins), func(i int) bool { return g.bins[i] <= early })]
}

func (g *growth) merge(other *growth) {
	for i, a := range other.arrivals {
		g.arrivals[i] = sum(g.arrivals[i], a)
	}
	g.incidence.merge(&other.incidence)
	g.paired += other.paired
}

func sum(a, b degree.BySide) degree.BySide {
	return degree.BySide{All: a.All + b.All, Source: a.Source + b.Source, Target: a.Target + b.Target}
}

func (g *growth) timeline(shape *Shape, bins []*bin, overlaps *overlapSample) (*degree.Timeline, error) {
	all, errAll := seen(&g.incidence.all)
	sources, errSources := seen(&g.incidence.source)
	targets, errTargets := seen(&g.incidence.target)
	timeline := &degree.Timeline{
		Incidence: all, SourceIncidence: sources, TargetIncidence: targets,
		Overlaps: overlaps.summary(shape, g.rowsAt, float64(g.paired)/shareUnit),
	}
	var total bin
	var vertices degree.BySide
	for i, b := range bins {
		total.add(b)
		vertices = sum(vertices, g.arrivals[i])
		checkpoint := degree.Checkpoint{Time: b.last, Edges: total.edges.counted(shape), Rows: total.rows.counted(shape), Vertices: vertices}
		timeline.Checkpoints = append(timeline.Checkpoints, checkpoint)
	}
	return timeline, errors.Join(errAll, errSources, errTargets)
}

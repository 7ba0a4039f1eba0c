package tally

import (
	"cmp"
	"slices"

	"github.com/netep/netep/degree"
)

// enterGroups enters a partition whose keys are pairs of a group and a vertex.
func (l *ledger) enterGroups(p *partition) {
	var vertices dictionary
	var batch lookup
	vertices.reserve(int(p.count), &batch)
	vertexOf := make([]uint32, 0, p.count)
	for first := uint32(0); first < p.count; first += BatchRows {
		count := min(p.count-first, BatchRows)
		for i := range count {
			k := &batch.keys[i]
			*k = *p.keys.at(first + i)
			k.group = 0
		}
		batch.hashKeys(batch.keys[:count])
		vertices.intern(&batch, int(count), p.long)
		vertexOf = append(vertexOf, batch.ids[:count]...)
	}

	rankOf := func(id uint32) uint32 { return l.shape.ranks[p.keys.at(id).group] }
	order := make([]uint32, p.count)
	for id := range order {
		order[id] = uint32(id)
	}
	if l.shape.Cumulative {
		slices.SortFunc(order, func(a, b uint32) int { return cmp.Compare(rankOf(a), rankOf(b)) })
	}
	totals := make([]record, vertices.count)
	for _, id := range order {
		r := p.entry(id)
		if r.ends == [2]int64{} {
			continue
		}
		group, total := &l.groups[rankOf(id)], &totals[vertexOf[id]]
		if l.shape.Cumulative {
			// The sheet records the change: the vertex leaves its old degree for its new one.
			degrees, loops := l.shape.degrees(total)
			group.add(degrees, loops, -1)
		}
		total.add(&r)
		if l.shape.Cumulative {
			r = *total
		}
		degrees, loops := l.shape.degrees(&r)
		group.add(degrees, loops, 1)
	}
	for id := range totals {
		l.enter(&totals[id], vertices.keys.at(uint32(id)), vertices.long)
	}
}

// rankGroups records where each group stands in the order of reporting.
func (s *Shape) rankGroups() {
	s.ranks = make([]uint32, max(len(s.Groups), 1))
	for rank, group := range s.Groups {
		s.ranks[group.ID] = uint32(rank)
	}
}

// groupSummaries returns the groups that have an edge. edges is indexed by the groups' numbers.
func (l *ledger) groupSummaries(edges []int64) ([]degree.Group, error) {
	var groups []degree.Group
	var running sheet
	var listed int64
	edges = extend(edges, len(l.shape.Groups))
	for rank, group := range l.shape.Groups {
		if edges[group.ID] == 0 {
			continue
		}
		if !l.shape.Cumulative {
			running, listed = sheet{}, 0
		}
		running.merge(&l.groups[rank])
		listed += edges[group.ID]
		summary, err := running.summary(l.shape, listed)
		if err != nil {
			return nil, err
		}
		groups = append(groups, degree.Group{Name: group.Name, Summary: summary})
	}
	return groups, nil
}

package tally

import "math"

// The two ends of an edge, as indices.
const (
	source = iota
	target
)

// loop indexes a surplus, after the two ends.
const loop = 2

// columns hold what is counted for each vertex, by id.
type columns struct {
	ends  counter  // at 2·id + source and 2·id + target
	loops sparse   // loops are in ends too
	first []uint64 // the earliness of the first edge, indexed as ends; nil without times

	// surplus is how far each vertex's sources, targets and loops exceed the rows that list them. It is
	// empty without both times and weights.
	surplus [3]sparse
}

// A record is one vertex's entry in the columns.
type record struct {
	ends    [2]int64
	loops   int64
	first   [2]uint64
	surplus [3]int64
}

func (r *record) add(other *record) {
	for end := range r.ends {
		r.ends[end] += other.ends[end]
		r.first[end] = max(r.first[end], other.first[end])
	}
	r.loops += other.loops
	for kind, amount := range other.surplus {
		r.surplus[kind] += amount
	}
}

func (c *columns) grow(ids int, timed bool) {
	c.ends.low.grow(2 * ids)
	if timed {
		c.first = extend(c.first, 2*ids)
	}
}

// plain reports whether the counts all fit in 32 bits, and there are no times. Loops are never more than ends.
func (c *columns) plain() bool { return c.ends.high.len() == 0 && c.first == nil }

func (c *columns) hasEdge(id uint32) bool {
	return c.ends.get(2*id+source)|c.ends.get(2*id+target) != 0
}

// addTo adds a vertex's entry to r, and reports whether it has an edge.
func (c *columns) addTo(r *record, id uint32) bool {
	sources, targets := c.ends.get(2*id+source), c.ends.get(2*id+target)
	if sources|targets == 0 {
		return false
	}
	r.ends[source] += sources
	r.ends[target] += targets
	if sources != 0 && targets != 0 {
		r.loops += c.loops.get(id)
	}
	if c.first != nil {
		r.first[source] = max(r.first[source], c.first[2*id+source])
		r.first[target] = max(r.first[target], c.first[2*id+target])
		for kind := range c.surplus {
			r.surplus[kind] += c.surplus[kind].get(id)
		}
	}
	return true
}

// addRun is addTo for the ids from first on, which lie in one page.
func (c *columns) addRun(records []record, first uint32) {
	if !c.plain() {
		for i := range records {
			c.addTo(&records[i], first+uint32(i))
		}
		return
	}
	ends, loops := c.ends.low.from(2*first), c.loops.low.from(first)
	for i := range records {
		records[i].ends[source] += int64(ends[2*i+source])
		records[i].ends[target] += int64(ends[2*i+target])
	}
	for i, count := range loops[:min(len(loops), len(records))] {
		records[i].loops += int64(count)
	}
}

// moveTo is addTo that leaves the entry empty.
func (c *columns) moveTo(r *record, id uint32) {
	if !c.addTo(r, id) {
		return
	}
	c.ends.reset(2*id + source)
	c.ends.reset(2*id + target)
	if r.loops != 0 {
		c.loops.reset(id)
	}
	if c.first != nil {
		c.first[2*id+source], c.first[2*id+target] = 0, 0
		for kind := range c.surplus {
			c.surplus[kind].reset(id)
		}
	}
}

// moveEach adds the entries of some ids to those of other ids in other columns, and leaves them empty.
func (c *columns) moveEach(ids []uint32, to *columns, toIDs []uint32, l *lookup) {
	if !c.plain() {
		for i, id := range ids {
			var r record
			c.moveTo(&r, id)
			to.add(toIDs[i], &r)
		}
		return
	}
	// Plain counts are moved in loops whose cache misses overlap.
	from, into, toIDs := &c.ends.low, &to.ends.low, toIDs[:len(ids)]
	for i, id := range toIDs { // only to bring the counts into the cache
		l.loaded[i%BatchRows] = uint64(*into.at(2 * id))
	}
	for i, id := range ids {
		moved, ends := from.ends(id), into.ends(toIDs[i])
		ends[source] += moved[source]
		ends[target] += moved[target]
		if ends[source] < moved[source] || ends[target] < moved[target] {
			to.ends.carry(2*toIDs[i]+source, uint32(b2u(ends[source] < moved[source])))
			to.ends.carry(2*toIDs[i]+target, uint32(b2u(ends[target] < moved[target])))
		}
		*moved = [2]uint32{}
	}
	if c.loops.low.len() == 0 {
		return
	}
	for i, id := range ids {
		if loops := c.loops.low.get(id); loops != 0 {
			c.loops.reset(id)
			to.loops.add(toIDs[i], int64(loops))
		}
	}
}

func (c *columns) add(id uint32, r *record) {
	c.ends.add(2*id+source, r.ends[source])
	c.ends.add(2*id+target, r.ends[target])
	c.loops.add(id, r.loops)
	if c.first != nil {
		c.first[2*id+source] = max(c.first[2*id+source], r.first[source])
		c.first[2*id+target] = max(c.first[2*id+target], r.first[target])
		for kind, amount := range r.surplus {
			c.surplus[kind].add(id, amount)
		}
	}
}

// earliness maps times to integers above 0 in reverse order, so that 0 can mean "never".
func earliness(time float64) uint64 {
	if time == 0 {
		time = 0 // not −0
	}
	b := math.Float64bits(time)
	if b>>63 != 0 {
		return b
	}
	return ^b &^ (1 << 63)
}

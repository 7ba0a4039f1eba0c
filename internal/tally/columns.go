package tally

import "math"

// A counter is an array of 64-bit counts that takes 32 bits for each until one needs more.
type counter struct {
	low, high []uint32
}

func (c *counter) add(i uint32, amount int64) {
	amount += int64(c.low[i])
	if c.low[i] = uint32(amount); amount > math.MaxUint32 {
		c.carry(i, amount)
	}
}

// addEach adds each row's weight at 2·id + end. No count is above total, so most need no carry.
func (c *counter) addEach(ids []uint32, end uint32, weights []int64, total int64) {
	switch low := c.low[end:]; {
	case total > math.MaxUint32:
		for row, id := range ids {
			c.add(2*id+end, weightOf(weights, row))
		}
	case weights == nil:
		for _, id := range ids {
			low[2*id]++
		}
	default:
		for row, id := range ids {
			low[2*id] += uint32(weights[row])
		}
	}
}

//go:noinline
func (c *counter) carry(i uint32, sum int64) {
	c.high = extend(c.high, len(c.low))
	c.high[i] += uint32(sum >> 32)
}

func (c *counter) get(i uint32) int64 {
	if int(i) < len(c.high) {
		return int64(c.high[i])<<32 | int64(c.low[i])
	}
	return int64(c.low[i])
}

func (c *counter) reset(i uint32) {
	c.low[i] = 0
	if int(i) < len(c.high) {
		c.high[i] = 0
	}
}

// extend lengthens a slice with zeros. Pages that nothing writes to are never made resident.
func extend[T uint32 | uint64 | int64](s []T, length int) []T {
	if length <= cap(s) {
		return s[:max(length, len(s))]
	}
	longer := make([]T, length, max(length, len(s)+len(s)/2))
	for i, value := range s {
		if value != 0 {
			longer[i] = value
		}
	}
	return longer
}

// The two ends of an edge, as indices.
const (
	source = iota
	target
)

// loop indexes a surplus, after the two ends.
const loop = 2

// A surplus is how far each vertex's sources, targets and loops exceed the rows that list them.
type surplus [3]counter

func (s *surplus) add(id uint32, kind int, amount int64) {
	if amount != 0 {
		s[kind].low = extend(s[kind].low, int(id)+1)
		s[kind].add(id, amount)
	}
}

func (s *surplus) addTo(r *record, id uint32) {
	for kind := range s {
		if int(id) < len(s[kind].low) {
			r.surplus[kind] += s[kind].get(id)
		}
	}
}

func (s *surplus) reset(id uint32) {
	for kind := range s {
		if int(id) < len(s[kind].low) {
			s[kind].reset(id)
		}
	}
}

// columns hold what is counted for each vertex, by id.
type columns struct {
	ends  counter  // at 2·id + source and 2·id + target
	loops counter  // loops are in ends too
	first []uint64 // the earliness of the first edge, indexed as ends; nil without times

	surplus surplus // empty without both times and weights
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
	c.ends.low, c.loops.low = extend(c.ends.low, 2*ids), extend(c.loops.low, ids)
	if timed {
		c.first = extend(c.first, 2*ids)
	}
}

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
		c.surplus.addTo(r, id)
	}
	return true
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
		c.surplus.reset(id)
	}
}

// moveEach adds the entries of some ids to those of other ids in other columns, and leaves them empty.
func (c *columns) moveEach(ids []uint32, to *columns, toIDs []uint32) {
	if c.ends.high != nil || c.first != nil {
		for i, id := range ids {
			var r record
			c.moveTo(&r, id)
			to.add(toIDs[i], &r)
		}
		return
	}
	// Counts that fit in 32 bits, with no times, are moved in loops whose cache misses overlap.
	var moved [BatchRows][2]uint32
	for i, id := range ids {
		ends := (*[2]uint32)(c.ends.low[2*id:])
		moved[i], *ends = *ends, [2]uint32{}
	}
	for i, id := range toIDs {
		ends := (*[2]uint32)(to.ends.low[2*id:])
		ends[source] += moved[i][source]
		ends[target] += moved[i][target]
		if ends[source] < moved[i][source] || ends[target] < moved[i][target] {
			to.ends.carry(2*id+source, int64(b2u(ends[source] < moved[i][source]))<<32)
			to.ends.carry(2*id+target, int64(b2u(ends[target] < moved[i][target]))<<32)
		}
	}
	for i, id := range ids {
		if loops := c.loops.low[id]; loops != 0 {
			c.loops.reset(id)
			to.loops.add(toIDs[i], int64(loops))
		}
	}
}

func (c *columns) add(id uint32, r *record) {
	c.ends.add(2*id+source, r.ends[source])
	c.ends.add(2*id+target, r.ends[target])
	if r.loops != 0 {
		c.loops.add(id, r.loops)
	}
	if c.first != nil {
		c.first[2*id+source] = max(c.first[2*id+source], r.first[source])
		c.first[2*id+target] = max(c.first[2*id+target], r.first[target])
		for kind, amount := range r.surplus {
			c.surplus.add(id, kind, amount)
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

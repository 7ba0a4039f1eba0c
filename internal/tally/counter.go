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

// A sparse counter has room only up to the last count that is not 0.
type sparse struct{ counter }

func (s *sparse) add(id uint32, amount int64) {
	if amount != 0 {
		s.low = extend(s.low, int(id)+1)
		s.counter.add(id, amount)
	}
}

func (s *sparse) get(id uint32) int64 {
	if int(id) >= len(s.low) {
		return 0
	}
	return s.counter.get(id)
}

func (s *sparse) reset(id uint32) {
	if s.get(id) != 0 {
		s.counter.reset(id)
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

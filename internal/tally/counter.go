package tally

import "math"

// A counter is an array of 64-bit counts that takes 32 bits for each until one needs more. Its high
// halves have only the pages that are not all 0.
type counter struct {
	low, high array
}

func (c *counter) add(i uint32, amount int64) {
	low := c.low.at(i)
	amount += int64(*low)
	if *low = uint32(amount); amount > math.MaxUint32 {
		c.carry(i, uint32(amount>>32))
	}
}

// addEach adds each row's weight at 2·id + end. No count is above total, so most need no carry.
func (c *counter) addEach(ids []uint32, end uint32, weights []int64, total int64) {
	switch low := c.low.flat; {
	case total > math.MaxUint32:
		for row, id := range ids {
			c.add(2*id+end, weightOf(weights, row))
		}
	case low == nil:
		for row, id := range ids {
			*c.low.at(2*id + end) += uint32(weightOf(weights, row))
		}
	case weights == nil:
		low = low[end:]
		for _, id := range ids {
			low[2*id]++
		}
	default:
		for row, id := range ids {
			low[2*id+end] += uint32(weights[row])
		}
	}
}

//go:noinline
func (c *counter) carry(i, amount uint32) {
	c.high.include(i)
	*c.high.at(i) += amount
}

func (c *counter) get(i uint32) int64 { return int64(c.high.get(i))<<32 | int64(c.low.get(i)) }

func (c *counter) reset(i uint32) {
	if c.low.get(i) != 0 {
		*c.low.at(i) = 0
	}
	if c.high.get(i) != 0 {
		*c.high.at(i) = 0
	}
}

// A sparse counter has only the pages that are not all 0.
type sparse struct{ counter }

func (s *sparse) add(id uint32, amount int64) {
	if amount != 0 {
		s.low.include(id)
		s.counter.add(id, amount)
	}
}

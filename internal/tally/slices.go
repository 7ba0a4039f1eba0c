package tally

// extend lengthens a slice with zeros.
func extend[T uint32 | uint64 | int64](s []T, length int) []T {
	if length <= cap(s) {
		return s[:max(length, len(s))]
	}
	longer := make([]T, length, max(length, len(s)+len(s)/2))
	for i, value := range s {
		if value != 0 { // memory that nothing writes to is never made resident
			longer[i] = value
		}
	}
	return longer
}

// touched is make for memory that will be read before it is written. A fresh page that is first read
// faults twice, and the second fault interrupts every other core.
func touched[T key | pair | bucket | uint32 | uint64](length int) []T {
	s := make([]T, length)
	clear(s)
	return s
}

package degree

// denseDegrees bounds the degrees that a Histogram counts in a slice; few vertices lie above it.
const denseDegrees = 1 << 8

// A Histogram collects degrees one at a time on their way to a [Spectrum]. Its zero value is empty.
type Histogram struct {
	small []int64
	large map[int64]int64
}

// Add records count vertices of the given degree. A negative count takes vertices away.
func (h *Histogram) Add(degree, count int64) {
	if uint64(degree) < uint64(len(h.small)) {
		h.small[degree] += count
		return
	}
	h.addBeyond(degree, count)
}

func (h *Histogram) addBeyond(degree, count int64) {
	if uint64(degree) < denseDegrees {
		h.small = append(h.small, make([]int64, int(degree)+1-len(h.small))...)
		h.small[degree] = count
		return
	}
	if h.large == nil {
		h.large = map[int64]int64{}
	}
	if h.large[degree] += count; h.large[degree] == 0 {
		delete(h.large, degree)
	}
}

// Count returns the number of vertices of one degree.
func (h *Histogram) Count(degree int64) int64 {
	if uint64(degree) < uint64(len(h.small)) {
		return h.small[degree]
	}
	return h.large[degree]
}

// Merge adds all that another histogram holds.
func (h *Histogram) Merge(other *Histogram) {
	other.each(h.Add)
}

// Spectrum returns the spectrum of the degrees added so far.
func (h *Histogram) Spectrum() (Spectrum, error) {
	classes := make([]Class, 0, len(h.small)+len(h.large))
	h.each(func(degree, count int64) { classes = append(classes, Class{degree, count}) })
	return NewSpectrum(classes)
}

func (h *Histogram) each(visit func(degree, count int64)) {
	for degree, count := range h.small {
		if count != 0 {
			visit(int64(degree), count)
		}
	}
	for degree, count := range h.large {
		visit(degree, count)
	}
}

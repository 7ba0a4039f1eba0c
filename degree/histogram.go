package degree

// denseDegrees bounds the degrees that a Histogram counts in a slice; few vertices lie above it.
const denseDegrees = 1 << 12

// A Histogram collects degrees one at a time on their way to a [Spectrum]. Its zero value is empty.
type Histogram struct {
	small []int64
	large []Class
}

// Add records count vertices of the given degree.
func (h *Histogram) Add(degree, count int64) {
	if uint64(degree) < uint64(len(h.small)) {
		h.small[degree] += count
		return
	}
	h.addBeyond(degree, count)
}

func (h *Histogram) addBeyond(degree, count int64) {
	if uint64(degree) >= denseDegrees {
		h.large = append(h.large, Class{degree, count})
		return
	}
	h.small = append(h.small, make([]int64, int(degree)+1-len(h.small))...)
	h.small[degree] = count
}

// Spectrum returns the spectrum of the degrees added so far.
func (h *Histogram) Spectrum() (Spectrum, error) {
	var classes []Class
	for degree, count := range h.small {
		if count != 0 {
			classes = append(classes, Class{int64(degree), count})
		}
	}
	return NewSpectrum(append(classes, h.large...))
}

package degree

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// MaxEndpoints is the largest sum of degrees: above 2⁵³ a float64 no longer holds every count.
const MaxEndpoints = 1 << 53

// ErrTooLarge reports a sum of degrees above [MaxEndpoints].
var ErrTooLarge = errors.New("the degrees sum to more than 2^53, the largest count that netep can hold exactly")

// A Class is one row of a spectrum: Count vertices have this Degree.
type Class struct {
	Degree, Count int64
}

// A Spectrum holds S_{n,j}, the number of vertices of each degree j. It is all that the
// Ewens–Pitman likelihood needs of a network. A Spectrum never changes; its zero value is empty.
type Spectrum struct {
	classes  []Class
	n        int64
	vertices int64
	isolated int64
}

// NewSpectrum builds a spectrum from classes in any order. Classes of one degree add up, and
// degree 0 counts the isolated vertices.
func NewSpectrum(classes []Class) (Spectrum, error) {
	sorted := slices.Clone(classes)
	slices.SortFunc(sorted, func(a, b Class) int { return cmp.Compare(a.Degree, b.Degree) })
	s := Spectrum{classes: sorted[:0]}
	for _, c := range sorted {
		switch last := len(s.classes) - 1; {
		case c.Degree < 0 || c.Count < 0:
			return Spectrum{}, fmt.Errorf("degree %d with count %d: neither may be negative", c.Degree, c.Count)
		case c.Count == 0:
			continue
		case c.Degree == 0:
			if c.Count > MaxEndpoints-s.isolated {
				return Spectrum{}, errors.New("more than 2^53 isolated vertices")
			}
			s.isolated += c.Count
			continue
		case c.Count > (MaxEndpoints-s.n)/c.Degree:
			return Spectrum{}, ErrTooLarge
		case last >= 0 && s.classes[last].Degree == c.Degree:
			s.classes[last].Count += c.Count
		default:
			s.classes = append(s.classes, c)
		}
		s.n += c.Degree * c.Count
		s.vertices += c.Count
	}
	s.classes = slices.Clip(s.classes)
	return s, nil
}

// FromDegrees builds a spectrum from one degree per vertex.
func FromDegrees(degrees []int64) (Spectrum, error) {
	var h Histogram
	for _, d := range degrees {
		h.Add(d, 1)
	}
	return h.Spectrum()
}

// N returns the number of endpoints n, which is the sum of the degrees.
func (s Spectrum) N() int64 { return s.n }

// Vertices returns K, the number of vertices of degree 1 or more.
func (s Spectrum) Vertices() int64 { return s.vertices }

// Isolated returns the number of vertices known to have degree 0. An edge list shows none.
func (s Spectrum) Isolated() int64 { return s.isolated }

// Classes returns the degrees from 1 up that occur, in rising order. The slice is the
// spectrum's own and must not be changed.
func (s Spectrum) Classes() []Class { return s.classes }

// Count returns S_{n,j}, the number of vertices of degree j.
func (s Spectrum) Count(j int64) int64 {
	if j == 0 {
		return s.isolated
	}
	i, found := slices.BinarySearchFunc(s.classes, j, func(c Class, j int64) int { return cmp.Compare(c.Degree, j) })
	if !found {
		return 0
	}
	return s.classes[i].Count
}

// MaxDegree returns the largest degree, or 0 for an empty spectrum.
func (s Spectrum) MaxDegree() int64 {
	if len(s.classes) == 0 {
		return 0
	}
	return s.classes[len(s.classes)-1].Degree
}

// Equal reports whether two spectra hold the same counts, isolated vertices included.
func (s Spectrum) Equal(other Spectrum) bool {
	return s.isolated == other.isolated && slices.Equal(s.classes, other.classes)
}

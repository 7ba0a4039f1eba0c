package structural

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sort"
	"strconv"

	"github.com/netep/netep/degree"
)

// Vertices lists each vertex's degree, and at most one covariate. The covariate must come from
// outside the degrees: grouping by degree gives the plug-in estimate again, and ids that were given
// in order of first appearance leak degree too.
type Vertices struct {
	Degrees []int64
	Group   []string  // a label for each vertex, or nil
	Order   []float64 // a number for each vertex, or nil; only its ranks matter
}

func (v Vertices) validate() error {
	switch {
	case v.Group != nil && v.Order != nil:
		return errors.New("give a group or an ordering for each vertex, not both")
	case v.Group != nil && len(v.Group) != len(v.Degrees):
		return fmt.Errorf("%d degrees but %d group labels", len(v.Degrees), len(v.Group))
	case v.Order != nil && len(v.Order) != len(v.Degrees):
		return fmt.Errorf("%d degrees but %d values of the ordering covariate", len(v.Degrees), len(v.Order))
	}
	if i := slices.IndexFunc(v.Order, math.IsNaN); i >= 0 {
		return fmt.Errorf("the ordering covariate is NaN at index %d", i)
	}
	return nil
}

// A partition puts each vertex within the scope in a named cell. No cell is empty.
type partition struct {
	names  []string
	cellOf []int32 // meaningless for a vertex outside the scope
}

func (s Scope) includes(j int64) bool { return j > 0 || s == AllVertices }

// byGroup makes a cell of each label, in the labels' order.
func (v Vertices) byGroup(scope Scope) partition {
	index := map[string]int32{}
	for i, label := range v.Group {
		if scope.includes(v.Degrees[i]) {
			index[label] = 0
		}
	}
	p := partition{slices.Sorted(maps.Keys(index)), make([]int32, len(v.Group))}
	for cell, label := range p.names {
		index[label] = int32(cell)
	}
	for i, label := range v.Group {
		p.cellOf[i] = index[label]
	}
	return p
}

// byOrder cuts the ordering into at most count runs of about equal size. Tied vertices stay
// together, so the order in which they are listed, which may well follow degree, plays no part.
func (v Vertices) byOrder(count int, scope Scope) partition {
	sorted := make([]float64, 0, len(v.Order))
	for i, x := range v.Order {
		if scope.includes(v.Degrees[i]) {
			sorted = append(sorted, x)
		}
	}
	slices.Sort(sorted)
	p := partition{cellOf: make([]int32, len(v.Order))}
	var tops []float64
	for start, left := 0, count; start < len(sorted); left-- {
		size := max(1, (len(sorted)-start)/left)
		target := start + size
		// End the run before or after the ties at the target, whichever is nearer.
		tied := sorted[target-1]
		end := sort.Search(len(sorted), func(i int) bool { return sorted[i] > tied })
		if before := sort.SearchFloat64s(sorted, tied); before-start > size/2 && target-before < end-target {
			end = before
		}
		tops = append(tops, sorted[end-1])
		p.names = append(p.names, rangeName(sorted[start], sorted[end-1]))
		start = end
	}
	for i, x := range v.Order {
		cell, _ := slices.BinarySearch(tops, x)
		p.cellOf[i] = int32(cell)
	}
	return p
}

func rangeName(lo, hi float64) string {
	name := strconv.FormatFloat(lo, 'f', -1, 64)
	if hi > lo {
		name += " to " + strconv.FormatFloat(hi, 'f', -1, 64)
	}
	return name
}

// spectra returns the spectrum of each cell. It sorts the degrees by cell first, so that one
// histogram is in use at a time.
func (p partition) spectra(degrees []int64, scope Scope) ([]degree.Spectrum, error) {
	members := make([][]int64, len(p.names))
	for i, j := range degrees {
		if scope.includes(j) {
			members[p.cellOf[i]] = append(members[p.cellOf[i]], j)
		}
	}
	cells := make([]degree.Spectrum, len(members))
	for i := range cells {
		var err error
		if cells[i], err = degree.FromDegrees(members[i]); err != nil {
			return nil, err
		}
	}
	return cells, nil
}

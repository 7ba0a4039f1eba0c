package layout

import (
	"math"
	"strconv"
)

// A profile is what the sample shows of one column.
type profile struct {
	Column
	values []string
	labels map[string]struct{}
	words  bool
	// numbers are the values, if all are whole.
	numbers []float64
}

func (t *Table) profile(number int) *profile {
	values := t.Values(number)
	return &profile{t.column(number), values, labelSet(values), t.holds(number, isWord), wholeNumbers(values)}
}

// overlap returns the Jaccard index of two columns' labels.
func (p *profile) overlap(other *profile) float64 {
	shared := 0
	for label := range p.labels {
		if _, found := other.labels[label]; found {
			shared++
		}
	}
	return float64(shared) / float64(max(len(p.labels)+len(other.labels)-shared, 1))
}

// shares reports whether two columns seem to hold the same vertices.
func (p *profile) shares(other *profile) bool {
	if p.words && other.words {
		return p.overlap(other) >= someOverlap
	}
	return p.overlap(other) >= minOverlap
}

// isRowNumber reports whether the column counts up by one, over enough rows for that to be no accident.
func (p *profile) isRowNumber() bool {
	if len(p.values) < 3 {
		return false
	}
	first, err := strconv.Atoi(p.values[0])
	return err == nil && (first <= 1 || len(p.values) >= 5) && isCounting(p.values, first)
}

// isKey reports whether the column names the rows: it counts them, or is called id and never repeats.
func (p *profile) isKey() bool {
	return p.isRowNumber() || Normal(p.Name) == "id" && len(p.labels) == len(p.values)
}

// isRising reports whether the column holds numbers that never fall.
func (p *profile) isRising() bool {
	previous := math.Inf(-1)
	for _, value := range p.values {
		x, err := strconv.ParseFloat(value, 64)
		if err != nil || x < previous {
			return false
		}
		previous = x
	}
	return true
}

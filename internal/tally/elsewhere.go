package tally

import "github.com/netep/netep/degree"

// Summarise returns the summary of degrees that were counted elsewhere, from rows that list that many edges.
func (s *Shape) Summarise(all, source, target *degree.Histogram, listed, loops int64) (degree.Summary, error) {
	counted := sheet{loops: loops}
	counted.all.Merge(all)
	counted.source.Merge(source)
	counted.target.Merge(target)
	return counted.summary(s, listed)
}

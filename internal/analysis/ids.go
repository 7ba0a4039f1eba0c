package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netep/netep/degree"
)

// A spelling is a way to name a network's vertices. The zero value names them by their ids.
type spelling struct {
	attribute string            // of the vertices that the file declares
	names     map[string]string // its value for each id
}

func (s spelling) of(id string) string {
	if name, ok := s.names[id]; ok {
		return name
	}
	return id
}

// spellings lists the ways in which a user may know the vertices, the likeliest first. networkx and
// igraph keep a vertex's own name in an attribute. In GML and Pajek files that comes first, because
// the ids there are serial numbers, which can match other numbers by accident.
func spellings(s *degree.Summary) []spelling {
	var named []spelling
	for _, attribute := range []string{"label", "name"} {
		if names := namesIn(s.Attributes, attribute); names != nil {
			named = append(named, spelling{attribute, names})
		}
	}
	if s.Reading.Format == "gml" || s.Reading.Format == "pajek" {
		return append(named, spelling{})
	}
	return append([]spelling{{}}, named...)
}

// namesIn maps ids to an attribute, or returns nil unless each vertex has a value of its own.
func namesIn(t *degree.Table, attribute string) map[string]string {
	if t == nil {
		return nil
	}
	column := slices.Index(t.Columns, attribute)
	if column < 1 {
		return nil
	}
	names, taken := make(map[string]string), map[string]bool{"": true}
	for _, row := range t.Rows {
		if taken[row[column]] {
			return nil
		}
		names[row[0]], taken[row[column]] = row[column], true
	}
	return names
}

// match joins a user's table to the network, under the first spelling that finds every vertex.
func (t vertexTable) match(network Network, opts StructuralOptions) (*joinedTable, error) {
	var firstErr error
	for _, t.spelling = range spellings(network.Summary) {
		joined, err := t.joinPastRowNumbers(network, opts)
		if err == nil {
			return joined, nil
		} else if firstErr == nil {
			firstErr = err
		}
	}
	return nil, firstErr
}

// joinPastRowNumbers allows for the nameless first column that pandas and R write, which holds
// either the ids or mere row numbers.
func (t vertexTable) joinPastRowNumbers(network Network, opts StructuralOptions) (*joinedTable, error) {
	joined, err := t.join(network, opts.seenOnly())
	if len(t.Columns) < 2 || t.Columns[0] != "" || t.Columns[1] == "" || strings.EqualFold(t.Columns[1], opts.covariate()) {
		return joined, err
	}
	t.idColumn = 1
	second, secondErr := t.join(network, opts.seenOnly())
	switch {
	case secondErr != nil:
		return joined, err
	case err == nil && !slices.Equal(joined.Degrees, second.Degrees):
		return nil, fmt.Errorf("the ids in %s could be its nameless first column or %q: remove the first if it holds row numbers, or else name it",
			t.name, t.Columns[1])
	}
	return second, nil
}

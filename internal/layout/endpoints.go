package layout

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// endpoints returns the columns of the source and the target.
func (t *Table) endpoints(hints Hints) (source, target int, err error) {
	if hints.Columns != nil {
		return t.findEndpoints(hints.Columns)
	}
	if t.Keyed || t.Generated || t.konect != "" {
		return 1, 2, nil
	}
	// From and to may also name the ends of a period.
	if source, target = namedEnds(t.Names, slices.Concat(endNames, shortEndNames)); source > 0 && !t.isAttribute(source) {
		return source, target, nil
	}
	if err := t.checkRagged(); err != nil {
		return 0, 0, err
	}
	candidates := t.candidates(hints)
	vertices := slices.DeleteFunc(slices.Clone(candidates), t.isAttribute)
	switch {
	case len(candidates) < 2:
		return 0, 0, t.noEndpoints()
	case len(candidates) == 2:
		source, target = candidates[0], candidates[1]
	case len(vertices) < 2:
		return 0, 0, t.noEndpoints()
	case len(vertices) == 2:
		source, target = vertices[0], vertices[1]
		err = t.checkRemaining(source, target, candidates)
	default:
		source, target, err = t.guessEndpoints(vertices)
	}
	if err != nil {
		return 0, 0, err
	}
	return source, target, t.checkEndpoints(source, target)
}

// checkRemaining refuses the two columns that are left once the attributes are set aside, unless they are
// the first two candidates, or something else speaks for them.
func (t *Table) checkRemaining(source, target int, candidates []int) error {
	a, b := t.profile(source), t.profile(target)
	if target == candidates[1] || a.shares(b) || namesVertices(a.Name, b.Name) || t.holds(source+1, isMark) {
		return nil
	}
	return fmt.Errorf("columns %v and %v share few labels, and one before them holds a time or another attribute, so it is not clear "+
		"which hold the endpoints: name them, as with --columns %d,%d", a.Column, b.Column, source, target)
}

// noEndpoints says what a table without two columns of vertices may be instead.
func (t *Table) noEndpoints() error {
	if tallies := t.Named(tallyNames...); len(tallies) > 0 {
		return fmt.Errorf("column %v holds counts, so the rows are not edges: give --format degrees --columns %d for a degree "+
			"for each vertex, --format spectrum for a count for each degree, or --columns if they are edges", t.column(tallies[0]), tallies[0])
	}
	if t.Width() < 2 {
		return errors.New("the rows have one field, and an edge has two: give --format degrees for a degree a line, " +
			"--format labels for an observation a line, or --delimiter")
	}
	return errors.New("no two columns can be the endpoints: name them with --columns")
}

func (t *Table) findEndpoints(columns []string) (source, target int, err error) {
	if len(columns) != 2 {
		return 0, 0, fmt.Errorf("--columns takes the two columns of an edge's endpoints, not %d", len(columns))
	}
	if source, err = t.Find("--columns", columns[0]); err != nil {
		return 0, 0, err
	}
	if target, err = t.Find("--columns", columns[1]); err == nil && source == target {
		err = errors.New("--columns names the same column twice")
	}
	return source, target, err
}

// candidates returns the columns that could hold endpoints, as far as their names and the hints go.
func (t *Table) candidates(hints Hints) []int {
	const maxCandidates = 16
	taken, width := t.Named(slices.Concat(weightNames, timeNames, tallyNames)...), t.Width()
	// A table that was saved twice has two columns of row names.
	for number := 1; number <= len(t.Names)-2 && t.holdsRowNames(number); number++ {
		taken = append(taken, number)
	}
	for _, hint := range []string{hints.Weight, hints.Time} {
		if number, err := t.Find("", hint); hint != "" && err == nil {
			taken = append(taken, number)
		}
	}
	var candidates []int
	for number := 1; number <= min(width, maxCandidates); number++ {
		isFilled := func(row []string) bool { return number <= len(row) && row[number-1] != "" }
		if !slices.Contains(taken, number) && (width == 2 || slices.ContainsFunc(t.Rows, isFilled)) {
			candidates = append(candidates, number)
		}
	}
	return candidates
}

// holdsRowNames reports whether a column is one that pandas, Polars or R adds to name the rows.
func (t *Table) holdsRowNames(number int) bool {
	name := t.Names[number-1]
	if name == "" && number == 1 || strings.HasPrefix(name, "Unnamed: 0") || name == "...1" {
		return true
	}
	return slices.Contains(rowNames, Normal(name)) && (isCounting(t.Values(number), 0) || isCounting(t.Values(number), 1))
}

package layout

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/netep/netep/internal/delimited"
)

// minOverlap is the Jaccard index from which two columns are taken to hold the same vertices. Public
// files that start with a time or a row number score 0.54 or more, and others 0.18 or less.
const minOverlap = 0.4

// endpoints returns the columns of the source and the target.
func (t *Table) endpoints(hints Hints) (source, target int, err error) {
	if hints.Columns != nil {
		return t.findEndpoints(hints.Columns)
	}
	if t.Keyed || t.Generated || t.konect != "" {
		return 1, 2, nil
	}
	if source, target = namedEnds(t.Names, slices.Concat(endNames, shortEndNames)); source > 0 {
		return source, target, nil
	}
	if err := t.checkRagged(); err != nil {
		return 0, 0, err
	}
	candidates := t.candidates(hints)
	switch {
	case len(candidates) < 2 && len(t.Named(tallyNames...)) > 0:
		column := t.column(t.Named(tallyNames...)[0])
		return 0, 0, fmt.Errorf("column %v holds counts, so the rows are not edges: give --format degrees --columns %d for a degree "+
			"for each vertex, --format spectrum for a count for each degree, or --columns if they are edges", column, column.Number)
	case len(candidates) < 2 && t.Width() < 2:
		return 0, 0, errors.New("the rows have one field, and an edge has two: give --format degrees for a degree a line, " +
			"--format labels for an observation a line, or --delimiter")
	case len(candidates) < 2:
		return 0, 0, errors.New("no two columns can be the endpoints: name them with --columns")
	case len(candidates) == 2:
		source, target = candidates[0], candidates[1]
	default:
		if source, target, err = t.guessEndpoints(candidates); err != nil {
			return 0, 0, err
		}
	}
	for _, number := range []int{source, target} {
		if t.isMeasurement(number) && !t.isMeasurement(source+target-number) {
			return 0, 0, fmt.Errorf("column %v holds fractions, and so seems not to hold vertices: name the endpoints with --columns", t.column(number))
		}
	}
	return source, target, nil
}

// isMeasurement reports whether a column holds numbers, most of which are not whole.
func (t *Table) isMeasurement(number int) bool {
	values := cells(t.Rows, number-1)
	fractions := slices.DeleteFunc(slices.Clone(values), isWhole)
	return mostly(values, delimited.IsNumber) && 2*len(fractions) > len(values)
}

func isWhole(cell string) bool {
	_, spelling := WholeNumber(cell)
	return spelling != NotWhole
}

// strayLabel returns a note if the endpoints are whole numbers but for a few.
func (t *Table) strayLabel(source, target int) []string {
	values := slices.Concat(t.Values(source), t.Values(target))
	if i := slices.IndexFunc(values, isWord); i >= 0 && mostly(values, isWhole) {
		return []string{fmt.Sprintf("The label %.40q is text among whole numbers. It is counted as a vertex.", values[i])}
	}
	return nil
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
	taken := t.Named(slices.Concat(weightNames, timeNames, tallyNames)...)
	if len(t.Names) > 2 && (t.Names[0] == "" || Normal(t.Names[0]) == "unnamed0" || t.isRowNumber(1) && t.namesRows(1)) {
		taken = append(taken, 1)
	}
	for _, hint := range []string{hints.Weight, hints.Time} {
		if number, err := t.Find("", hint); hint != "" && err == nil {
			taken = append(taken, number)
		}
	}
	var candidates []int
	for number := 1; number <= min(t.Width(), 16); number++ {
		if !slices.Contains(taken, number) && (number <= 2 && t.Width() == 2 || len(t.Values(number)) > 0) {
			candidates = append(candidates, number)
		}
	}
	return candidates
}

func (t *Table) namesRows(number int) bool {
	return slices.Contains(t.Named("id", "index", "row", "rowid", "edge", "edgeid", "no", "x"), number)
}

// guessEndpoints chooses among three or more columns by the labels that they share.
func (t *Table) guessEndpoints(candidates []int) (source, target int, err error) {
	first, second, third := candidates[0], candidates[1], candidates[2]
	for i := 1; i < len(candidates); i++ {
		if stem, paired := pairedStem(t.column(candidates[i-1]).Name, t.column(candidates[i]).Name); paired && isKind(stem) && len(stem) > 3 &&
			!slices.Contains([]string{"var", "col", "column"}, stem) {
			return candidates[i-1], candidates[i], nil
		}
	}
	sets := map[int]map[string]struct{}{first: t.labels(first), second: t.labels(second), third: t.labels(third)}
	leading, following := overlap(sets[first], sets[second]), overlap(sets[second], sets[third])
	if following >= minOverlap && following > leading {
		return second, third, nil
	}
	ask := func(reason string, a, b int) error {
		return fmt.Errorf("%s, so it is not clear which columns hold the endpoints: name them, as with --columns %d,%d or --columns %d,%d",
			reason, a, b, first, second)
	}
	switch {
	case t.isRowNumber(first):
		return 0, 0, ask(fmt.Sprintf("column %v looks like a row number", t.column(first)), second, third)
	case t.isCalendar(first) && !t.isCalendar(second), following > minOverlap/2 && following > 2*leading && t.isRising(first):
		return 0, 0, ask(fmt.Sprintf("column %v looks like a time", t.column(first)), second, third)
	case leading >= minOverlap/8:
		return first, second, nil
	}
	// The first two columns share next to nothing. They may be attributes, if a richer pair does.
	for i, b := range candidates[2:] {
		if sets[b] == nil {
			sets[b] = t.labels(b)
		}
		for _, a := range candidates[:i+2] {
			if min(len(sets[a]), len(sets[b])) > max(len(sets[first]), len(sets[second]))/2 && overlap(sets[a], sets[b]) >= minOverlap &&
				len(sets[b]) >= 20 && !t.isCalendar(b) {
				return 0, 0, ask(fmt.Sprintf("columns %v and %v share their labels, and the first two do not", t.column(a), t.column(b)), a, b)
			}
		}
	}
	return first, second, nil
}

// isRowNumber reports whether a column counts up by one, over enough rows for that to be no accident.
func (t *Table) isRowNumber(number int) bool {
	values := t.Values(number)
	if len(values) < 5 && (len(values) == 0 || !t.namesRows(number)) {
		return false
	}
	first, err := strconv.Atoi(values[0])
	return err == nil && isCounting(values, first)
}

// isRising reports whether a column holds numbers that never fall.
func (t *Table) isRising(number int) bool {
	values, previous := t.Values(number), 0.0
	for i, value := range values {
		x, err := strconv.ParseFloat(value, 64)
		if err != nil || i > 0 && x < previous {
			return false
		}
		previous = x
	}
	return len(values) >= 20
}

// checkRagged refuses rows of different lengths whose further fields could be vertices too.
func (t *Table) checkRagged() error {
	if !t.ragged || t.Names != nil {
		return nil
	}
	numeric := t.WholeNumbers(1) && t.WholeNumbers(2)
	var further []string
	for _, row := range t.Rows {
		if len(row) > 2 && !strings.HasPrefix(row[2], "#") && !strings.HasPrefix(row[2], "%") {
			further = append(further, row[2])
		}
	}
	isVertex := isWord
	if numeric {
		isVertex = func(cell string) bool { _, spelling := WholeNumber(cell); return spelling == Digits }
	}
	if !mostly(further, isVertex) || mostly(further, isCalendarTime) {
		return nil
	}
	if t.Shape.Delimiter != delimited.Blanks && !numeric && len(further) == len(t.Rows) && overlap(t.labels(3), t.labels(2)) == 0 {
		return nil // every row has a third field, and it is of another kind
	}
	return errors.New("the rows differ in length: give --format hyperedges if each lists the members of one edge, or --columns 1,2 " +
		"if only its first two fields are endpoints; labels that hold the separator need quotes, and an adjacency list must be saved as edges")
}

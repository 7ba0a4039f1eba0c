package layout

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/netep/netep/internal/delimited"
)

// checkEndpoints refuses columns that were taken for endpoints by their place, and seem to be none.
func (t *Table) checkEndpoints(source, target int) error {
	for _, number := range []int{source, target} {
		if t.isMeasurement(number) && !t.isMeasurement(source+target-number) {
			return fmt.Errorf("column %v holds fractions, and so seems not to hold vertices: name the endpoints with --columns", t.column(number))
		}
	}
	if t.holds(source, func(cell string) bool { return strings.Contains("([{", cell[:1]) && !strings.ContainsAny(cell, ")]}") }) {
		return errors.New("the rows are in brackets, which would become part of the labels: save the edges without them")
	}
	if slices.ContainsFunc(cells(t.Rows, target-1), func(cell string) bool { return cell == "{}" || strings.HasPrefix(cell, "{'") }) {
		return errors.New("some rows have attributes in place of a target, as in networkx's multi-line adjacency list: save the edges with write_edgelist")
	}
	return nil
}

// isMeasurement reports whether a column holds numbers, most of which are not whole.
func (t *Table) isMeasurement(number int) bool {
	values := cells(t.Rows, number-1)
	fractions := slices.DeleteFunc(slices.Clone(values), isWhole)
	return mostly(values, delimited.IsNumber) && 2*len(fractions) > len(values)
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
		isVertex = isDigits
	}
	if !mostly(further, isVertex) || mostly(further, isCalendarTime) {
		return nil
	}
	if t.Shape.Delimiter != delimited.Blanks && !numeric && len(further) == len(t.Rows) && t.profile(3).overlap(t.profile(2)) == 0 {
		return nil // every row has a third field, and it is of another kind
	}
	return errors.New("the rows differ in length: give --format hyperedges if each lists the members of one edge, or --columns 1,2 " +
		"if only its first two fields are endpoints; labels that hold the separator need quotes, and an adjacency list must be saved as edges")
}

// checkKinds refuses to make one vertex of user 7 and movie 7.
func (t *Table) checkKinds(plan *Plan, hints Hints) error {
	if hints.Bipartite || t.Bipartite || !plan.Numeric || !namesTwoKinds(plan.Source.Name, plan.Target.Name) ||
		t.profile(plan.Source.Number).overlap(t.profile(plan.Target.Number)) == 0 {
		return nil
	}
	doubt := fmt.Sprintf("%v and %v seem to be two kinds of vertex that have numbers in common", plan.Source, plan.Target)
	if hints.Columns != nil {
		plan.Notes = append(plan.Notes, fmt.Sprintf("Columns %s. Equal numbers are counted as one vertex (--bipartite would part them).", doubt))
		return nil
	}
	return fmt.Errorf("columns %s: give --bipartite, or --columns %d,%d if equal numbers are one vertex", doubt, plan.Source.Number, plan.Target.Number)
}

// strayLabel returns a note if the endpoints are whole numbers but for a few.
func (t *Table) strayLabel(source, target int) []string {
	values := slices.Concat(t.Values(source), t.Values(target))
	if i := slices.IndexFunc(values, isWord); i >= 0 && mostly(values, isWhole) {
		return []string{fmt.Sprintf("The label %.40q is text among whole numbers. It is counted as a vertex.", values[i])}
	}
	return nil
}

// twinLabels returns a note if two labels differ only in letter case, or in how Unicode spells them.
func (t *Table) twinLabels(source, target int) []string {
	spellings := map[string]string{}
	for _, label := range slices.Concat(t.Values(source), t.Values(target)) {
		key := strings.ToLower(norm.NFKC.String(label))
		if other, seen := spellings[key]; seen && other != label {
			return []string{fmt.Sprintf("The labels %+.40q and %+.40q are spelled nearly alike. They are counted as two vertices.", other, label)}
		}
		spellings[key] = label
	}
	return nil
}

// doubtFirstRow looks again at a first row that was taken for an edge. If it may well be a header it is
// refused, and if it only might be one it gets a note.
func (t *Table) doubtFirstRow(plan *Plan, hints Hints) error {
	source, target := plan.Source.Number-1, plan.Target.Number-1
	if t.Names != nil || hints.NoHeader || t.Generated || t.konect != "" || len(t.Rows) < 3 || max(source, target) >= len(t.Rows[0]) {
		return nil
	}
	first := t.Rows[0]
	labels := fmt.Sprintf("%.40q and %.40q", first[source], first[target])
	const settle = "give --header yes or --header no"
	switch {
	case plan.Numeric && t.startsWithSizes():
		return fmt.Errorf("%s, in the first row, could be the numbers of vertices and edges: %s", labels, settle)
	case plan.Numeric && t.numbered == doubtful:
		return fmt.Errorf("%s, in the first row, could be the names that pandas gives to columns: %s", labels, settle)
	case plan.Numeric && t.numbered == likelyEdge:
	case !isWord(first[source]) || recurs(t.Rows[1:], first, source, target):
		return nil
	case !strings.ContainsFunc(first[source]+first[target], unicode.IsDigit) && 100*max(t.loneEdges(source, target), 1) <= len(t.Rows):
		return fmt.Errorf("%s, in the first row, are in no other and could be a header: %s", labels, settle)
	}
	plan.Notes = append(plan.Notes, fmt.Sprintf("The first row, with %s, is counted as an edge; if it is a header, give --header yes.", labels))
	return nil
}

// loneEdges counts the rows whose labels, in these columns from 0, are in no other row.
func (t *Table) loneEdges(source, target int) (count int) {
	uses := map[string]int{}
	for _, label := range slices.Concat(t.Values(source+1), t.Values(target+1)) {
		uses[label]++
	}
	for _, row := range t.Rows {
		if max(source, target) < len(row) && uses[row[source]] == 1 && uses[row[target]] == 1 {
			count++
		}
	}
	return count
}

// startsWithSizes reports whether the first row reads as "n m" above m edges among vertices up to n.
func (t *Table) startsWithSizes() bool {
	first, body := t.Rows[0], t.Rows[1:]
	vertices, _ := strconv.Atoi(first[0])
	edges, _ := strconv.Atoi(first[1])
	goesOn := len(t.Rows) == SampleRows && edges > max(len(body), vertices)
	if len(first) != 2 || edges != len(body) && !goesOn {
		return false
	}
	return !slices.ContainsFunc(body, func(row []string) bool {
		return slices.ContainsFunc(row, func(cell string) bool {
			id, _ := strconv.Atoi(cell)
			return id > vertices
		})
	})
}

package layout

import (
	"fmt"
	"slices"

	"github.com/netep/netep/internal/when"
)

const (
	// minOverlap is the Jaccard index from which two columns of numbers are taken to hold the same
	// vertices. Public files that start with a time or a row number score 0.54 or more, and others 0.18
	// or less.
	minOverlap = 0.4
	// someOverlap is enough for words, which unlike small numbers do not coincide by chance.
	someOverlap = 0.05
	// manyLabels is how many it takes for the overlap of two columns of numbers to be no accident.
	manyLabels = 20
	// weighedLabels is how many it takes for overlap alone to choose among columns of numbers.
	weighedLabels = 100
)

// guessEndpoints chooses among three or more columns, by their names and by the labels that they share.
func (t *Table) guessEndpoints(candidates []int) (source, target int, err error) {
	for i := 1; i < len(candidates); i++ {
		if stem, paired := pairedStem(t.column(candidates[i-1]).Name, t.column(candidates[i]).Name); paired && isAmong(stem, agentNames, thingNames, otherKinds) {
			return candidates[i-1], candidates[i], nil
		}
	}
	first, second, third := t.profile(candidates[0]), t.profile(candidates[1]), t.profile(candidates[2])
	leading, following := first.overlap(second), second.overlap(third)
	key, dated := first.isKey(), t.holds(first.Number, isCalendarTime) && !t.holds(second.Number, isCalendarTime)
	numbersRows := key && (first.Name != "" || !couldBeSources(first, second, third))
	few := len(second.labels) < weighedLabels && !second.words
	ask := func(reason string, columns ...any) (int, int, error) {
		return 0, 0, unclear(fmt.Sprintf(reason, columns...), second, third, first, second)
	}
	const leadsRows = "column %v could hold vertices, or a row number, a time or a layer"
	switch {
	case key && namesVertices(second.Name, third.Name):
		return second.Number, third.Number, nil
	case !key && !dated && few && (namesVertices(first.Name, second.Name) || len(third.labels) == 1 && first.numbers != nil && len(candidates) == 3):
		return first.Number, second.Number, nil
	case !key && !dated && third.isRowNumber(): // it counts the steps, unless by chance
		if len(t.Rows) >= manyLabels {
			return first.Number, second.Number, nil
		}
	case key && len(t.Rows) >= manyLabels && len(second.labels) > 1 && second.shares(third) && following > leading:
		return second.Number, third.Number, nil
	case few && !dated && second.numbers != nil && third.numbers != nil:
		switch t.weigh(first, second, third, numbersRows) {
		case lastTwo:
			return second.Number, third.Number, nil
		case either:
			return ask(leadsRows, first.Column)
		case firstTwo:
		}
	case few && !dated && !numbersRows && first.numbers != nil && third.numbers == nil && !third.words: // the third holds fractions
	case second.shares(third) && following > leading:
		if leading > 0 && listsNeighbours(first, second) {
			return ask("column %v shares labels with both its neighbours", second.Column)
		}
		return second.Number, third.Number, nil
	case numbersRows:
		return ask("column %v looks like a row number", first.Column)
	case dated:
		return ask("column %v looks like a time", first.Column)
	case first.isRising() && second.words && third.words && len(t.Rows) < manyLabels:
		return ask(leadsRows, first.Column)
	case leading == 0 && following >= someOverlap && (len(second.labels) < manyLabels || first.isRising()), following > max(2*leading, minOverlap/2):
		return ask("columns %v and %v share more labels than the first two", second.Column, third.Column)
	}
	if leading >= someOverlap {
		return first.Number, second.Number, nil
	}
	columns := []*profile{first, second, third}
	for _, number := range candidates[3:] {
		columns = append(columns, t.profile(number))
	}
	return first.Number, second.Number, t.checkOtherPairs(columns)
}

// unclear is the refusal to choose between columns a and b, and columns c and d.
func unclear(reason string, a, b, c, d *profile) error {
	return fmt.Errorf("%s, so it is not clear which columns hold the endpoints: name them, as with --columns %d,%d or --columns %d,%d",
		reason, a.Number, b.Number, c.Number, d.Number)
}

// checkOtherPairs refuses the first two columns, which share next to no labels, if two others would do as well.
func (t *Table) checkOtherPairs(columns []*profile) error {
	first, second, third := columns[0], columns[1], columns[2]
	if a, b := t.richerPair(columns); a != nil {
		return unclear(fmt.Sprintf("columns %v and %v share their labels, and the first two do not", a.Column, b.Column), a, b, first, second)
	}
	if len(second.labels) == 1 && second.words && third.words && len(third.labels) > 1 { // as in a likes b
		return unclear(fmt.Sprintf("column %v is the same in every row", second.Column), first, third, first, second)
	}
	if len(t.Rows) > glimpseRows || namesVertices(first.Name, second.Name) {
		return nil
	}
	// In few rows, even the true endpoints may share little.
	for i := 3; i < len(columns); i++ {
		a, b := columns[i-1], columns[i]
		if a.words && b.words && len(t.Rows) < manyLabels || a.numbers != nil && b.numbers != nil && oddsOfEdges(a, b) > oddsOfEdges(first, second)+1 {
			return unclear("the rows are few, and the first two columns share no labels", a, b, first, second)
		}
	}
	return nil
}

// richerPair returns two columns that share their labels and have nearly as many as the first two, which
// may then be mere attributes. It returns nils if there are none.
func (t *Table) richerPair(columns []*profile) (a, b *profile) {
	least := max(len(columns[0].labels), len(columns[1].labels)) / 2
	for i, b := range columns[2:] {
		if len(b.labels) <= least || !b.words && len(b.labels) < manyLabels || t.holds(b.Number, isCalendarTime) {
			continue
		}
		for _, a := range columns[:i+2] {
			if len(a.labels) > least && a.shares(b) {
				return a, b
			}
		}
	}
	return nil, nil
}

// couldBeSources reports whether a, which counts the rows, joins each vertex to the next or each to an earlier
// one, as in a ring or a tree, or has so few rows, none a loop, that it may count by chance.
func couldBeSources(a, b, next *profile) bool {
	if a.numbers == nil || len(a.numbers) != len(b.numbers) {
		return false
	}
	// Ids that are numbered as they appear also stay below the row's number, so the next column must hold no ids.
	tree := len(next.labels) <= manyLabels/2 || next.numbers == nil && !next.words
	ring, chance := true, len(a.numbers) < 5 && a.overlap(b) >= minOverlap
	for i, x := range a.numbers {
		y := b.numbers[i]
		tree = tree && y < x && y >= a.numbers[0]-1
		chance = chance && x != y
		ring = ring && (y == x+1 || i == len(a.numbers)-1 && y == a.numbers[0])
	}
	return tree || ring || chance
}

// listsNeighbours reports whether each label of a has many rows, all with different labels of b, as the
// sources of a weighted graph do.
func listsNeighbours(a, b *profile) bool {
	if 4*len(a.labels) > len(a.values) || len(a.values) != len(b.values) {
		return false
	}
	seen := map[[2]string]bool{}
	for i := range a.values {
		pair := [2]string{a.values[i], b.values[i]}
		if seen[pair] {
			return false
		}
		seen[pair] = true
	}
	return true
}

// isAttribute reports whether a column's name or content shows that it says something of an edge, and
// holds no vertices.
func (t *Table) isAttribute(number int) bool {
	isDate := func(cell string) bool { return when.IsDate(cell) || isClock(cell) }
	return slices.Contains(attributeNames, Normal(t.column(number).Name)) || t.holds(number, isDate) || t.holds(number, isMark)
}

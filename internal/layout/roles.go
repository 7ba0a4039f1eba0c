package layout

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/when"
)

// isCalendarTime reports whether a cell is a date, or an epoch number from 1980 to 2100.
func isCalendarTime(cell string) bool {
	x, err := ParseDecimal(cell)
	if err != nil {
		return when.IsDate(cell)
	}
	seconds := when.FromEpoch(x)
	return seconds >= 315532800 && seconds < 4102444800
}

// spare returns those of the columns that have no role yet.
func (p *Plan) spare(numbers []int) []int {
	return slices.DeleteFunc(numbers, func(n int) bool { return n == p.Source.Number || n == p.Target.Number || n == p.Time.Number })
}

func (t *Table) numbers() []int {
	numbers := make([]int, min(t.Width(), 64))
	for i := range numbers {
		numbers[i] = i + 1
	}
	return numbers
}

func (t *Table) chooseTime(plan *Plan, hint string) (err error) {
	number := 0
	switch hint {
	case None:
	case "":
		number = t.guessTime(plan)
	default:
		if number, err = t.Find("--time", hint); err != nil {
			return err
		}
	}
	plan.Time, plan.Times = t.column(number), t.Values(number)
	if t.holds(number+1, isClock) && t.holds(number, func(cell string) bool { return !delimited.IsNumber(cell) && !strings.Contains(cell, ":") }) {
		plan.Clock = t.column(number + 1)
		t.joinClock(plan)
	}
	return nil
}

// guessTime returns the column of times, or 0.
func (t *Table) guessTime(plan *Plan) int {
	named := plan.spare(t.Named(timeNames...))
	if len(named) > 1 { // as date and time: a time of day alone is of no use
		named = slices.DeleteFunc(named, func(n int) bool { return !t.holds(n, isMeasure) })
	}
	switch {
	case len(named) > 0:
		return named[0]
	case t.konect != "" && t.Width() >= 4:
		return 4
	case t.konect != "":
		return 0
	case t.Names == nil && plan.Source.Number == 2 && t.startsWithTime():
		return 1
	}
	dated := slices.DeleteFunc(plan.spare(t.numbers()), func(n int) bool {
		name := Normal(t.column(n).Name)
		return slices.Contains(weightNames, name) || strings.HasSuffix(name, "id") || !t.holds(n, isCalendarTime)
	})
	if len(dated) == 1 {
		return dated[0]
	}
	return 0
}

// startsWithTime reports whether a first column that holds no endpoints holds times.
func (t *Table) startsWithTime() bool {
	first := profile{values: t.Values(1)}
	return t.holds(1, isCalendarTime) || len(first.values) > 0 && first.isRising() && !first.isRowNumber()
}

// joinClock gives the time the rest of the row, if that is one date with spaces in it.
func (t *Table) joinClock(plan *Plan) {
	number := plan.Time.Number
	if t.Shape.Delimiter != delimited.Blanks || t.Keyed || number < max(plan.Source.Number, plan.Target.Number) {
		return
	}
	times := make([]string, len(t.Rows))
	for i, row := range t.Rows {
		times[i] = strings.Join(row[min(number-1, len(row)):], " ")
	}
	if mostly(times[:min(len(times), glimpseRows)], when.IsDate) {
		plan.Times, plan.Clock = times, Column{}
		plan.Shape.Rest, plan.Shape.MinWidth = number, min(plan.Shape.MinWidth, number)
	}
}

func (t *Table) chooseWeight(plan *Plan, hint string) error {
	if hint == None {
		return nil
	}
	if hint != "" {
		number, err := t.Find("--weight", hint)
		if err == nil {
			t.countBy(plan, t.column(number))
		}
		return err
	}
	if t.konect == "dynamic" {
		return errors.New("in KONECT's dynamic networks a row with -1 in column 3 is an edge's removal, which the model has no place for: " +
			"take those rows out, and give --weight none to count each of the rest as an edge")
	}
	var counts []Column
	candidates := t.weightCandidates(plan)
	for _, column := range candidates {
		if obstacle := t.notCounts(column.Number); obstacle != "" {
			plan.Notes = append(plan.Notes, fmt.Sprintf("The weights in %s are not counts (one is %s), so each row is one edge.", t.place(column), obstacle))
		} else {
			counts = append(counts, column)
		}
	}
	if len(counts) > 1 && !slices.Equal(t.Values(counts[0].Number), t.Values(counts[1].Number)) {
		return fmt.Errorf("%s and %s could each be a number of repeated edges: choose with --weight, or give --weight none",
			t.place(counts[0]), t.place(counts[1]))
	}
	switch {
	case len(counts) > 0:
		plan.Notes = nil
		t.countBy(plan, counts[0])
	case len(candidates) > 0:
		plan.NotCounts, plan.Strength = true, candidates[0]
	case t.Keyed:
		// A weight may yet turn up.
		plan.Weight, plan.Counts = Column{t.Width() + 1, "weight"}, Counts{Optional: true}
		fallthrough
	case t.konect != "unweighted":
		plan.Notes = append(plan.Notes, t.uncounted(plan)...)
	}
	return nil
}

// uncounted returns a note on a column of numbers that could be taken for weights and is not, if there is one.
func (t *Table) uncounted(plan *Plan) []string {
	spare := slices.DeleteFunc(plan.spare(t.numbers()), func(n int) bool { return n == plan.Group.Number || !t.holds(n, delimited.IsNumber) })
	if i := slices.IndexFunc(spare, func(n int) bool { return Normal(t.column(n).Name) == "value" }); i >= 0 {
		value := t.column(spare[i])
		return []string{fmt.Sprintf("Each row is one edge: %s is not read as a count of repeats, though in GML it is (--weight %s would).", t.place(value), value.Name)}
	}
	if i := slices.IndexFunc(spare, func(n int) bool { return n > plan.Source.Number }); i >= 0 && !t.Keyed {
		return []string{fmt.Sprintf("Each row is one edge: %s is not read as a count of repeats (--weight would).", t.place(t.column(spare[i])))}
	}
	return nil
}

// weightCandidates returns the columns that are said to hold weights.
func (t *Table) weightCandidates(plan *Plan) []Column {
	numbers := plan.spare(t.Named(weightNames...))
	if last := len(t.Names); last > 2 && t.Names[last-1] == "0" && isWord(plan.Source.Name) {
		numbers = append(numbers, last) // pandas's name for the sizes of groups
	}
	if (t.konect == "positive" || t.konect == "posweighted") && t.Width() >= 3 {
		numbers = plan.spare([]int{3})
	}
	columns := make([]Column, len(numbers))
	for i, number := range numbers {
		columns[i] = t.column(number)
	}
	return columns
}

// notCounts returns a value which shows that a column does not hold counts, or "". A rare word among
// counts is no such value: it is a bad row.
func (t *Table) notCounts(number int) string {
	values := t.Values(number)
	counts, words := InferCounts(values), mostly(values, isWord)
	for _, value := range values {
		if _, err := counts.Parse(value); errors.Is(err, ErrNotCount) || err != nil && words {
			return fmt.Sprintf("%.20s", value)
		}
	}
	if len(values) == 0 && len(t.Rows) > 0 {
		return "empty"
	}
	return ""
}

func (t *Table) countBy(plan *Plan, column Column) {
	plan.Weight, plan.Weighted, plan.Counts = column, true, InferCounts(t.Values(column.Number))
	plan.Counts.Optional = t.Keyed || t.konect != "" || t.ragged && t.Shape.Delimiter == delimited.Blanks
	plan.Notes = append(plan.Notes, fmt.Sprintf("The weights in %s are counted as repeated edges (--weight none would count each row once).", t.place(column)))
}

func (t *Table) place(column Column) string {
	if t.Keyed {
		return fmt.Sprint("attribute ", column)
	}
	return fmt.Sprint("column ", column)
}

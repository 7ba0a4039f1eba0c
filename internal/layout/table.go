package layout

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/netep/netep/internal/delimited"
)

// A Table is the first rows of a table, with the names of its columns.
type Table struct {
	Names []string // a name for each column, where there is a header
	Rows  [][]string
	Keyed bool // as in Plan
	Declared
	Notes []string

	// The rest describes text.
	Shape    delimited.Shape
	Start    int      // the offset of the first byte after the header
	Line     int64    // the number of the line there
	ragged   bool     // the rows differ in width
	numbered firstRow // what a first row 0, 1, … seems to be
	konect   string   // the kind of weights in KONECT's banner
}

// Width returns the number of columns.
func (t *Table) Width() int {
	width := len(t.Names)
	for _, row := range t.Rows {
		width = max(width, len(row))
	}
	return width
}

// Values returns the cells of a column, from 1, that are not empty.
func (t *Table) Values(number int) []string {
	values := make([]string, 0, len(t.Rows))
	for _, row := range t.Rows {
		if number >= 1 && number <= len(row) && row[number-1] != "" {
			values = append(values, row[number-1])
		}
	}
	return values
}

func (t *Table) column(number int) Column {
	if number >= 1 && number <= len(t.Names) {
		return Column{number, t.Names[number-1]}
	}
	return Column{Number: number}
}

// Named returns the numbers of the columns that have one of these names, which are in normal form.
func (t *Table) Named(names ...string) []int {
	var numbers []int
	for i, name := range t.Names {
		if slices.Contains(names, Normal(name)) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// Find returns the number of the column that a flag names.
func (t *Table) Find(flag, column string) (int, error) {
	number, err := strconv.Atoi(column)
	if err == nil && number >= 1 && number <= max(t.Width(), t.Shape.MaxWidth) {
		return number, nil
	}
	if i := slices.Index(t.Names, column); i >= 0 {
		return i + 1, nil
	}
	if i := slices.IndexFunc(t.Names, func(name string) bool { return strings.EqualFold(name, column) }); i >= 0 {
		return i + 1, nil
	}
	names := slices.DeleteFunc(slices.Clone(t.Names), func(name string) bool { return name == "" })
	switch {
	case err == nil:
		return 0, fmt.Errorf("%s: there is no column %d, as the columns are numbered from 1 to %d", flag, number, t.Width())
	case len(names) > 0:
		return 0, fmt.Errorf("%s: there is no column named %q among %.40q", flag, column, names[:min(len(names), 20)])
	case t.Keyed:
		return 0, fmt.Errorf("%s: the edges have no attribute named %q", flag, column)
	}
	return 0, fmt.Errorf("%s: there is no column named %q, as the file has no header: give the column's number", flag, column)
}

// mostly reports whether nine in ten of the values that are not missing pass a test, and there is one.
func mostly(values []string, test func(string) bool) bool {
	passed, all := 0, 0
	for _, value := range values {
		if value != "" && !IsMissing(value) {
			all++
			if test(value) {
				passed++
			}
		}
	}
	return passed > 0 && 10*passed >= 9*all
}

// WholeNumbers reports whether a column holds whole numbers and nothing else but missing values.
func (t *Table) WholeNumbers(number int) bool {
	whole := false
	for _, value := range t.Values(number) {
		if isWhole(value) {
			whole = true
		} else if !IsMissingNumber(value) {
			return false
		}
	}
	return whole
}

func (t *Table) hasNegative(number int) bool {
	return slices.ContainsFunc(cells(t.Rows, number-1), func(cell string) bool { return strings.HasPrefix(cell, "-") && isWhole(cell) })
}

// holds reports whether the first cells of a column mostly pass a test.
func (t *Table) holds(number int, test func(string) bool) bool {
	return mostly(cells(t.Rows, number-1), test)
}

// cells returns a column, from 0, of the first rows of a body, which are enough to tell words from numbers.
func cells(body [][]string, column int) []string {
	return (&Table{Rows: body[:min(len(body), glimpseRows)]}).Values(column + 1)
}

const glimpseRows = 200

// labelSet returns the set of the values, with one spelling for each whole number.
func labelSet(values []string) map[string]struct{} {
	set := map[string]struct{}{}
	for _, value := range values {
		if plain, spelling := WholeNumber(value); spelling == Respelled {
			value = plain
		}
		set[value] = struct{}{}
	}
	return set
}

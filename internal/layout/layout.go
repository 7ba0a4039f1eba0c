// Package layout decides, from the first rows of a table, which columns hold a network's endpoints,
// weights and times. Where the rows can be read in two ways it refuses, and names the flag that
// settles the matter.
package layout

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/netep/netep/internal/delimited"
)

// SampleRows is how many rows decide a layout.
const SampleRows = 10_000

// None is the hint that there is no such column.
const None = "none"

// Hints are what the user has settled. A column is a name, or a number from 1.
type Hints struct {
	Delimiter           byte
	Header, NoHeader    bool
	Columns             []string
	Weight, Time, Group string
	// Vertices says that the rows are vertices, each with its id first, and not edges.
	Vertices bool
	// Bipartite says that sources and targets are different vertices.
	Bipartite bool
	// Bare says that there is neither a title nor a header.
	Bare bool
}

// A Column is a column with a role. The zero value says that no column has the role.
type Column struct {
	Number int // from 1
	Name   string
}

// String names the column for a person.
func (c Column) String() string {
	if c.Name != "" {
		return strconv.Quote(c.Name)
	}
	return strconv.Itoa(c.Number)
}

// Label is the column's name, or "column 3" where it has none.
func (c Column) Label() string {
	if c.Name != "" || c.Number == 0 {
		return c.Name
	}
	return fmt.Sprint("column ", c.Number)
}

// A Plan says how to turn a table's rows into edges.
type Plan struct {
	Shape                               delimited.Shape
	Source, Target, Weight, Time, Group Column
	// Keyed says that the columns after the endpoints are attributes, which a row gives by name or
	// leaves out. In text they are a Python dictionary, in the third field.
	Keyed bool
	// Numeric says that the endpoints are whole numbers: 7.0 is 7, and NA is a missing value.
	Numeric bool
	// Negative says that some of those numbers are below 0.
	Negative bool
	// Weighted says that the weights are counts, and NotCounts that there are weights but they are not.
	Weighted, NotCounts bool
	Counts              Counts
	// Strength is the column of weights that are not counts.
	Strength Column
	// Times is a sample of the time column.
	Times []string
	// Clock is a column with the time of day, which the time column lacks.
	Clock Column
	Declared
	// Notes say what was decided, in sentences.
	Notes []string
}

// Declared is what a file says of its own network.
type Declared struct {
	Bipartite, Undirected, Hyperedges bool
	// Generated says that netep wrote the file.
	Generated bool
}

// Decide returns the plan for a table of edges.
func Decide(t *Table, hints Hints) (Plan, error) {
	if hints.Columns == nil && t.isMatrix() {
		return Plan{}, errors.New("the table seems to be an adjacency matrix: save it as edges or in the Matrix Market format " +
			"(if it is an edge list after all, name the endpoints with --columns)")
	}
	source, target, err := t.endpoints(hints)
	if err != nil {
		return Plan{}, err
	}
	plan, err := DecideRoles(t, source, target, hints)
	if err != nil {
		return Plan{}, err
	}
	plan.Numeric = t.WholeNumbers(source) && t.WholeNumbers(target)
	plan.Negative = plan.Numeric && (t.hasNegative(source) || t.hasNegative(target))
	plan.Shape.MinWidth = max(plan.Shape.MinWidth, source, target)
	plan.Notes = append(append([]string{t.describe(&plan)}, t.Notes...), plan.Notes...)
	if !plan.Numeric {
		plan.Notes = append(plan.Notes, t.strayLabel(source, target)...)
		plan.Notes = append(plan.Notes, t.twinLabels(source, target)...)
	}
	if err := t.checkKinds(&plan, hints); err != nil {
		return Plan{}, err
	}
	err = t.doubtFirstRow(&plan, hints)
	return plan, err
}

// DecideRoles returns the plan for a table whose endpoints are known to be in these columns. A target
// of 0 is none.
func DecideRoles(t *Table, source, target int, hints Hints) (Plan, error) {
	plan := Plan{Shape: t.Shape, Source: t.column(source), Target: t.column(target), Keyed: t.Keyed, Declared: t.Declared}
	if err := t.chooseTime(&plan, hints.Time); err != nil {
		return Plan{}, err
	}
	if hints.Group != "" {
		number, err := t.Find("--by", hints.Group)
		if err != nil {
			return Plan{}, err
		}
		plan.Group = t.column(number)
	}
	return plan, t.chooseWeight(&plan, hints.Weight)
}

func (t *Table) describe(plan *Plan) string {
	text := "An edge list"
	if name, known := delimiterNames[t.Shape.Delimiter]; known {
		text += " separated by " + name
	}
	text += fmt.Sprintf(", with endpoints in columns %v and %v", plan.Source, plan.Target)
	if plan.Time.Number != 0 {
		text += fmt.Sprintf(" and times in column %v", plan.Time)
		if plan.Clock.Number != 0 {
			text += fmt.Sprintf(" (without the time of day in column %v)", plan.Clock)
		}
	}
	return text + "."
}

var delimiterNames = map[byte]string{'\t': "tabs", ' ': "spaces", ',': "commas", ';': "semicolons", '|': "bars"}

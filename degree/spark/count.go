package spark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/remote"
	"github.com/netep/netep/internal/tally"
)

// The faults that are settled here, and never reach the reader.
const (
	title = remote.Width + 1 + iota
	multiline
	otherHeader
	roundedID
)

// maxOddities bounds the distinct cells that are brought back.
const maxOddities = 10_000

// The spellings that Spark reads by itself: whole numbers, as integer and floating-point columns print them.
const (
	plainWeight = `r'^\d{1,15}(\.0)?\z'`
	plainLabel  = `r'^-?\d+\z'`
	floatLabel  = `r'^-?\d{1,15}\.0+\z'`
)

func (e *engine) isOdd(label string) string {
	if e.numeric {
		return fmt.Sprintf("NOT %s RLIKE %s", label, plainLabel)
	}
	return label + " = ''"
}

func (e *engine) Survey(_ context.Context, table *layout.Table, plan *layout.Plan) ([]remote.Oddity, error) {
	if e.numeric = plan.Numeric; e.types != nil {
		e.cells = e.typedCells(plan)
	} else {
		e.cells = e.textCells(table, plan)
	}
	label := func(end string) string { // one id stands for all those like 7.0
		return fmt.Sprintf("if(fault = 0 AND %s, %d, 0), if(%s RLIKE %s, '7.0', %[3]s)", e.isOdd(end), remote.Label, end, floatLabel)
	}
	weight := fmt.Sprintf("if(fault = 0 AND NOT w RLIKE %s, %d, 0), w", plainWeight, remote.Weight)
	rows, err := e.cells.project("text", fmt.Sprintf("stack(4, fault, '', %s, %s, %s) AS (kind, cell)", label("u"), label("v"), weight)).
		where("kind > 0").aggregate([]string{"kind", "cell"}, "min(text) AS example", "count(*) AS rows").
		project("cast(kind AS bigint)", "cell", "example", "rows").limit(maxOddities + 1).collect()
	if err != nil {
		return nil, err
	}
	var oddities []remote.Oddity
	for _, row := range rows {
		odd := remote.Oddity{Kind: remote.Kind(number(row, 0)), Cell: narrow(row, 1), Row: narrow(row, 2)}
		switch odd.Kind {
		case title:
			if number(row, 3) != e.titles {
				err = errors.New("a title, or a header that could be a row, comes more than once, and Spark cannot tell which are rows: start such lines with #")
			}
		case multiline:
			err = errors.New("a quoted field does not end on its line, which --spark cannot read: save the table as Parquet")
		case otherHeader:
			err = errors.New("the files do not all have their columns in one order")
		case roundedID:
			err = errors.New("an id is too large for its floating-point type, so that different vertices may share it: save the ids as text or as integers")
		default:
			oddities = append(oddities, odd)
		}
		if err != nil {
			return nil, &netfile.RowError{Name: e.source, Row: odd.Row, Err: err}
		}
	}
	e.unsurveyed = len(rows) > maxOddities
	slices.SortFunc(oddities, func(a, b remote.Oddity) int { return cmp.Or(cmp.Compare(a.Row, b.Row), cmp.Compare(a.Cell, b.Cell)) })
	return oddities, nil
}

// edges returns u, v and w, of which a bad row has a null, and t.
func (e *engine) edges(meanings remote.Meanings) frame {
	f := e.cells
	if e.unsurveyed { // and yet none of those that were seen is an error
		f.err = fmt.Errorf("over %d different ids or weights are not spelled as plain whole numbers: mend them, or save the table as Parquet", maxOddities)
	}
	label := func(end string) string {
		return fmt.Sprintf("CASE WHEN NOT (%s) THEN %s WHEN %[2]s RLIKE %s THEN substring_index(%[2]s, '.', 1) ELSE nullif(labels[%[2]s], '') END AS %[2]s",
			e.isOdd(end), end, floatLabel)
	}
	return f.where(fmt.Sprintf("fault != %d", title)).bind("labels", dictionary(meanings.Labels)).bind("weights", dictionary(meanings.Weights)).
		project(label("u"), label("v"), "t",
			"cast(CASE WHEN fault > 0 THEN NULL WHEN w RLIKE "+plainWeight+" THEN substring_index(w, '.', 1) ELSE nullif(weights[w], '') END AS bigint) AS w")
}

func (e *engine) Symmetry(_ context.Context, meanings remote.Meanings) (tally.Symmetry, error) {
	rows, err := e.edges(meanings).where("u IS NOT NULL AND v IS NOT NULL AND w > 0").
		project("least(u, v) AS a", "greatest(u, v) AS b", "w", "t", "if(u < v, 1, -1) AS direction").
		aggregate([]string{"a", "b", "w", "t"}, "count(*) AS rows", "sum(direction) AS balance").
		aggregate([]string{"a", "b"}, "sum(rows) AS rows", "bool_and(if(a = b, rows % 2 = 0, balance = 0)) AS paired").
		aggregate(nil, "sum(if(a = b, 0, rows))", "sum(if(a != b AND rows = 2 AND paired, 2, 0))",
			"count_if(a != b AND NOT paired)", "count_if(a = b AND NOT paired)").collect()
	if err != nil || len(rows) == 0 {
		return tally.Symmetry{}, err
	}
	between, matched, unmatched, oddLoops := number(rows[0], 0), number(rows[0], 1), number(rows[0], 2), number(rows[0], 3)
	return tally.Symmetry{Mirrored: between > 0 && unmatched == 0, Matched: float64(matched) / float64(max(between, 1)), LoopsTwice: oddLoops == 0}, nil
}

func (e *engine) Degrees(_ context.Context, meanings remote.Meanings, shape tally.Shape, dropLoops bool) (*remote.Degrees, error) {
	all, source, target, loops := "sources + targets", "sources", "targets", "loops"
	switch {
	case shape.Bipartite:
		all, loops = "0L", "0L"
	case shape.Mirrored:
		if shape.LoopsTwice {
			loops = "(loops + 1) DIV 2"
		}
		all, source, target = "greatest(sources, targets) - loops + 2 * ("+loops+")", "0L", "0L"
	case shape.Undirected:
		source, target = "0L", "0L"
	}
	// Bad rows are gathered under the null vertex, so that one pass counts everything.
	rows, err := e.edges(meanings).project("u", "v", "w", "u IS NULL OR v IS NULL OR w IS NULL AS bad").
		project("if(bad, NULL, u) AS u", "if(bad, NULL, v) AS v", "if(bad, 0L, w) AS w", "if(bad, 1L, 0L) AS bad").
		project("u", "v", "bad", fmt.Sprintf("if(%t AND u = v, 0L, w) AS w", dropLoops), "w AS listed").
		project("stack(2, u, w, 0L, if(u = v, w, 0L), listed - w, bad, v, 0L, w, 0L, 0L, 0L) AS (vertex, sources, targets, loops, dropped, bad)").
		aggregate([]string{"vertex"}, "sum(sources) AS sources", "sum(targets) AS targets", "sum(loops) AS loops", "sum(dropped) AS dropped", "sum(bad) AS bad").
		project(fmt.Sprintf("posexplode(array(%s, %s, %s, sources, %s, dropped, bad)) AS (part, degree)", all, source, target, loops)).
		where("degree > 0").project("cast(part AS bigint) AS part", "if(part < 3, degree, 0L) AS degree", "if(part < 3, 1L, degree) AS amount").
		aggregate([]string{"part", "degree"}, "sum(amount)").collect()
	d := &remote.Degrees{}
	histograms, totals := [...]func(degree, count int64){d.All.Add, d.Source.Add, d.Target.Add}, [...]*int64{&d.Edges, &d.Loops, &d.DroppedLoops, &d.SkippedRows}
	for _, row := range rows {
		if part := int(number(row, 0)); part < len(histograms) {
			histograms[part](number(row, 1), number(row, 2))
		} else {
			*totals[part-len(histograms)] = number(row, 2)
		}
	}
	return d, err
}

package netfile

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/layout"
)

// ReadTable reads a delimited, xlsx or Parquet table with a row for each vertex, under the same rules as an
// edge list. The ids come first in the result. Of the options it obeys Member, Delimiter, Header, SkipBadRows, Stdin and Progress.
// By may name a column that is expected, which helps to tell the header.
func ReadTable(ctx context.Context, path string, opts Options) (*degree.Table, error) {
	var out *degree.Table
	err := openPath(ctx, path, &opts, func(in *Input) error {
		in, done, err := asText(in, &opts)
		if err != nil {
			return err
		}
		defer done()
		hints := layout.Hints{Delimiter: opts.Delimiter, Header: opts.Header == Yes, NoHeader: opts.Header == No, Group: opts.By, Vertices: true}
		head := delimited.NewHead(in)
		table, err := layout.ReadText(head, hints, layout.SampleRows)
		if err != nil {
			return named(in.Name, err)
		}
		first := table.IDColumn()
		table.Shape.MinWidth = min(table.Shape.MinWidth, table.Width())
		if table.Shape.Delimiter != delimited.Blanks {
			table.Shape.MinWidth = first
		}
		numeric, sink := table.WholeNumbers(first), &Sink{reading: &reading{opts: &opts}, name: in.Name}
		all := layout.Table{Names: table.Names}
		err = sink.eachRow(ctx, head, table, func(fields []string) error {
			row := make([]string, len(fields), max(len(fields), len(all.Names)))
			for i, field := range fields {
				row[i] = strings.Clone(field)
			}
			plain, spelling := layout.WholeNumber(cell(row, first))
			switch {
			case cell(row, first) == "" || numeric && layout.IsMissingNumber(row[first-1]):
				return errors.New("the vertex's id is missing")
			case numeric && spelling == layout.Rounded:
				return errRounded(row[first-1])
			case numeric && spelling == layout.Respelled:
				row[first-1] = plain
			}
			all.Rows = append(all.Rows, row)
			return nil
		})
		if err == nil && len(all.Rows) == 0 {
			err = named(in.Name, errors.New("the table is empty: it has no row for a vertex"))
		}
		if last := len(all.Rows) - 1; last > 1 && isTotal(all.Rows[last], all.Rows[:last], first) {
			all.Rows = all.Rows[:last]
		}
		out = vertexTable(&all, first)
		return err
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}

// isTotal reports whether a row is the total that a spreadsheet puts below others: it is so named, and holds a sum.
func isTotal(row []string, above [][]string, idColumn int) bool {
	number := func(row []string, column int) float64 {
		x, _ := layout.ParseDecimal(cell(row, column)) // text adds nothing
		return x
	}
	if !slices.Contains([]string{"total", "totals", "grandtotal", "sum"}, layout.Normal(cell(row, idColumn))) {
		return false
	}
	for column := 1; column <= len(row); column++ {
		sum := 0.0
		for _, other := range above {
			sum += number(other, column)
		}
		if sum != 0 && math.Abs(number(row, column)/sum-1) < 1e-6 {
			return true
		}
	}
	return false
}

// vertexTable returns a table with the ids' column first, without the nameless ones before it, and with every row as
// long as the longest.
func vertexTable(t *layout.Table, idColumn int) *degree.Table {
	width, from := max(t.Width(), idColumn), 0
	for from < idColumn-1 && cell(t.Names, from+1) == "" {
		from++
	}
	arrange := func(row []string) []string {
		row = append(row, make([]string, width-len(row))...)
		id := row[idColumn-1]
		copy(row[from+1:idColumn], row[from:])
		row[from] = id
		return row[from:]
	}
	out := &degree.Table{Columns: arrange(t.Names), Rows: t.Rows}
	for i, row := range out.Rows {
		out.Rows[i] = arrange(row)
	}
	return out
}

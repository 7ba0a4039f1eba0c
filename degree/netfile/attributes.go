package netfile

import (
	"context"
	"errors"
	"strings"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/layout"
)

// ReadTable reads a delimited, xlsx or Parquet table with a row for each vertex, its id first, under the same rules as
// an edge list. Of the options it obeys Member, Delimiter, Header, SkipBadRows, Stdin and Progress.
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
		out = vertexTable(&all, first)
		return err
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}

// vertexTable returns a table from the ids' column on, with every row as long as the longest.
func vertexTable(t *layout.Table, first int) *degree.Table {
	width := max(t.Width(), first)
	pad := func(row []string) []string { return append(row, make([]string, width-len(row))...)[first-1:] }
	out := &degree.Table{Columns: pad(t.Names), Rows: t.Rows}
	for i, row := range out.Rows {
		out.Rows[i] = pad(row)
	}
	return out
}

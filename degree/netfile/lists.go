package netfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/layout"
)

// The delimited formats other than edge lists.
const (
	spectrumFormat   = "spectrum"
	degreesFormat    = "degrees"
	labelsFormat     = "labels"
	hyperedgesFormat = "hyperedges"
)

func init() {
	for _, name := range []string{degreesFormat, labelsFormat, hyperedgesFormat} {
		RegisterFormat(Format{Name: name, Tabular: true, Decode: decodeDelimited})
	}
}

// readList reads delimited text in one of those formats.
func (s *Sink) readList(ctx context.Context, head *delimited.Head, format string) error {
	hints := s.opts.hints()
	if format == labelsFormat && hints.Columns == nil && hints.Delimiter == 0 {
		hints.Delimiter = delimited.Whole
	}
	// Any word may be a label, so only the user can say that the first is not one.
	hints.Bare = (format == labelsFormat || format == hyperedgesFormat) && hints.Columns == nil && !hints.Header
	table, err := layout.ReadText(head, hints, layout.SampleRows)
	if err != nil {
		return named(s.name, err)
	}
	s.format = format
	if len(table.Rows) == 0 {
		return s.refuseRows(ctx, head, table)
	}
	switch format {
	case spectrumFormat:
		err = s.readSpectrumTable(ctx, head, table)
	case degreesFormat:
		err = s.readDegrees(ctx, head, table)
	case labelsFormat:
		err = s.readObservations(ctx, head, table)
	default:
		err = s.readHyperedges(ctx, head, table)
	}
	return named(s.name, err)
}

// onlyColumn returns the column that --columns names, or the only one that the table has.
func (s *Sink) onlyColumn(table *layout.Table, what string) (int, error) {
	switch columns, degrees := s.opts.Columns, table.Named("degree"); {
	case len(columns) == 1:
		return table.Find("--columns", columns[0])
	case len(columns) > 1:
		return 0, fmt.Errorf("--columns takes the one column that holds the %s", what)
	case what == degreesFormat && len(degrees) == 1 && !table.IsSpectrum():
		return degrees[0], nil
	case len(table.Names) == 2 && table.Names[0] == "":
		return 2, nil // after row names
	case table.Width() > 1 && table.Shape.MaxWidth != 0:
		return 0, fmt.Errorf("the rows have %d fields: name the one that holds the %s with --columns", table.Width(), what)
	}
	table.Shape.MaxWidth = 1
	return 1, nil
}

func (s *Sink) readDegrees(ctx context.Context, head *delimited.Head, table *layout.Table) error {
	if err := s.opts.refuseEdgeFlags("a list of degrees"); err != nil {
		return err
	}
	column, err := s.onlyColumn(table, degreesFormat)
	if err != nil {
		return err
	}
	counts := layout.InferCounts(table.Values(column))
	s.degrees = &degree.Histogram{}
	s.Note("A list of degrees, one for each vertex.")
	if values := table.Values(column); table.Names == nil && s.opts.Header == Auto && slices.Index(values, "0") == 0 && !slices.Contains(values[1:], "0") {
		s.Note("The first row, 0, is counted as a vertex with no edge; if it is the header that pandas writes, give --header yes.")
	}
	return s.eachRow(ctx, head, table, func(fields []string) error {
		d, err := counts.Parse(cell(fields, column))
		if err != nil {
			return fmt.Errorf("the degree %w", err)
		}
		s.degrees.Add(d, 1)
		return nil
	})
}

// readObservations reads the labels format, in which a label's degree is its number of rows.
func (s *Sink) readObservations(ctx context.Context, head *delimited.Head, table *layout.Table) error {
	column, err := s.onlyColumn(table, labelsFormat)
	if err != nil {
		return err
	}
	plan, err := layout.DecideRoles(table, column, 0, s.opts.hints())
	if err != nil {
		return err
	}
	plan.Hyperedges, plan.Numeric = true, table.WholeNumbers(column)
	s.observations = true
	s.Note("A list of observations: each row adds 1 to the degree of its label.")
	if !plan.Numeric && table.Names == nil && s.opts.Header == Auto {
		s.Note(fmt.Sprintf("The first row, %.40q, is counted; if it is a header, give --header yes.", cell(table.Rows[0], column)))
	}
	return s.countRows(ctx, head.From(table.Start), table.Line, plan)
}

// readSpectrumTable reads a table of degrees and counts that has none of netep's comments.
func (s *Sink) readSpectrumTable(ctx context.Context, head *delimited.Head, table *layout.Table) error {
	if err := s.opts.refuseEdgeFlags("a spectrum"); err != nil {
		return err
	}
	columns := s.opts.Columns
	degrees, counts := table.Named("degree"), table.Named("count", "freq", "frequency")
	switch {
	case columns == nil && len(degrees) == 1 && len(counts) == 1:
		columns = []string{strconv.Itoa(degrees[0]), strconv.Itoa(counts[0])}
	case columns == nil && len(table.Names) == 3 && table.Names[0] == "":
		columns = []string{"2", "3"}
	case columns == nil && table.Width() == 2 && (slices.Equal(degrees, []int{2}) || slices.Equal(counts, []int{1})):
		columns = []string{"2", "1"}
	case columns == nil && table.Width() == 2:
		columns = []string{"1", "2"}
	case len(columns) != 2:
		return errors.New("a spectrum has a column of degrees and one of counts: name the two with --columns")
	}
	degreeColumn, degreeErr := table.Find("--columns", columns[0])
	countColumn, countErr := table.Find("--columns", columns[1])
	if err := cmp.Or(degreeErr, countErr); err != nil {
		return err
	}
	rows := spectrumRows{degrees: layout.InferCounts(table.Values(degreeColumn)), counts: layout.InferCounts(table.Values(countColumn))}
	if err := s.eachRow(ctx, head, table, func(fields []string) error { return rows.add(cell(fields, degreeColumn), cell(fields, countColumn)) }); err != nil {
		return err
	}
	spectrum, err := degree.NewSpectrum(rows.classes)
	s.summary = &degree.Summary{All: spectrum, Reading: degree.Reading{Format: spectrumFormat}, Notes: []string{"A table of degrees and their counts."}}
	return err
}

// cell returns the field in a column, from 1, or "" if the row is too short.
func cell(fields []string, column int) string {
	if column > len(fields) {
		return ""
	}
	return fields[column-1]
}

// eachRow visits a table's rows in order. The fields share memory that the next call reuses. An error
// from visit makes a bad row.
func (s *Sink) eachRow(ctx context.Context, head *delimited.Head, table *layout.Table, visit func(fields []string) error) error {
	return s.eachChunk(ctx, head.From(table.Start), table.Line, table.Shape.Dialect, 1, func() chunkReader {
		return &rowReader{sink: s, shape: &table.Shape, visit: visit}
	})
}

type rowReader struct {
	sink   *Sink
	shape  *delimited.Shape
	visit  func(fields []string) error
	row    delimited.Row
	fields []string
}

func (r *rowReader) read(chunk *delimited.Chunk) error {
	for p := uint32(0); int(p) < len(chunk.Text); p = r.row.Next {
		if !r.shape.Next(chunk.Text, p, &r.row) {
			continue
		}
		r.sink.rowCount.Add(1)
		err := r.shape.Check(&r.row)
		if err == nil {
			r.row.Unescape(chunk.Text)
			r.fields = r.fields[:0]
			for _, field := range r.row.Fields {
				r.fields = append(r.fields, field.Shared(chunk.Text))
			}
			err = r.visit(r.fields)
		}
		if err != nil {
			if err = r.sink.badRow(chunk, p, err); err != nil {
				return err
			}
		}
	}
	return nil
}

func (*rowReader) release() {}

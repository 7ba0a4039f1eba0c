package netfile

import (
	"cmp"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/layout"
)

const edgeListFormat = "edgelist"

func init() {
	RegisterFormat(Format{Name: edgeListFormat, Tabular: true, Decode: decodeDelimited})
}

func decodeDelimited(ctx context.Context, in *Input, out *Sink) error {
	return out.readDelimited(ctx, in)
}

// An edgeList is a delimited file with its layout decided.
type edgeList struct {
	table *layout.Table
	plan  layout.Plan
}

// glanceRows is how many rows show whether a shard is laid out as the first one is.
const glanceRows = 50

// readDelimited reads delimited text of any layout, under the same rules as an edge list in a file.
func (s *Sink) readDelimited(ctx context.Context, in *Input) error {
	head, hints := delimited.NewHead(in), s.opts.hints()
	start, _ := in.Peek(peekBytes) // any error recurs in reading
	if !slices.Contains([]string{edgeListFormat, degreesFormat, labelsFormat, hyperedgesFormat}, s.opts.Format) && sniffSpectrum(in.Name, start) {
		return readSpectrumFile(ctx, in, s)
	}
	switch s.opts.Format {
	case spectrumFormat, degreesFormat, labelsFormat, hyperedgesFormat:
		return s.readList(ctx, head, s.opts.Format)
	}
	if s.opts.Format == "" {
		if err := refuseForeign(in.Name, start); err != nil {
			return named(s.name, err)
		}
	}
	if s.first != nil {
		table, err := layout.ReadText(head, hints, glanceRows)
		if err != nil {
			return named(s.name, err)
		}
		// Shards that were split from one file have a header in the first alone, and a few rows may not show
		// that pandas's 0,1 is one.
		names := s.first.table.Names
		if hints.Header && !slices.Equal(table.Names, names) || table.Names == nil && len(table.Rows) > 0 && slices.Equal(table.Rows[0], names) {
			hints.Header = !hints.Header
			if table, err = layout.ReadText(head, hints, glanceRows); err != nil {
				return named(s.name, err)
			}
		}
		if s.first.resembles(table) {
			plan := s.first.plan
			if plan.Declared = table.Declared; table.Names != nil {
				plan.Shape.Header, plan.Shape.HeaderLine = table.Shape.Header, table.Shape.HeaderLine
			}
			return s.countRows(ctx, head.From(table.Start), table.Line, plan)
		}
	}

	table, err := layout.ReadText(head, hints, layout.SampleRows)
	switch {
	case err != nil:
		return named(s.name, err)
	case table.Hyperedges:
		return s.readList(ctx, head, hyperedgesFormat)
	case table.IsSpectrum() && hints.Columns == nil && s.opts.Format == "":
		return s.readList(ctx, head, spectrumFormat)
	case len(table.Rows) == 0:
		return s.refuseRows(ctx, head, table)
	}
	plan, err := layout.Decide(table, hints)
	if err != nil {
		return named(s.name, err)
	}
	s.list = &edgeList{table, plan}
	table.Rows = nil
	return s.countRows(ctx, head.From(table.Start), table.Line, plan)
}

// resembles reports whether another shard has this one's delimiter and width, and no other header.
func (l *edgeList) resembles(other *layout.Table) bool {
	first := l.table
	return other.Shape.Delimiter == first.Shape.Delimiter && !other.Keyed && !first.Keyed && !other.Hyperedges &&
		(other.Names == nil || slices.Equal(other.Names, first.Names)) &&
		(other.Shape.MaxWidth == first.Shape.MaxWidth || other.Shape.MaxWidth == 0 || first.Shape.MaxWidth == 0)
}

// refuseRows makes sure that a text whose head has no rows has none further on.
func (s *Sink) refuseRows(ctx context.Context, head *delimited.Head, table *layout.Table) error {
	return s.eachRow(ctx, head, table, func([]string) error {
		return errors.New("the first row comes after megabytes of comments or blank lines: remove them")
	})
}

// A fixedLayout says where a format keeps the parts of an edge. Columns are numbered from 1; 0 is none.
type fixedLayout struct {
	// Delimiter is as in [Options].
	Delimiter                    byte
	Source, Target, Weight, Time int
}

// readRows reads rows of a known layout, with no header, to the end of r, which starts at the given line.
// Its weights are counts under the same rules as any format's.
func (s *Sink) readRows(ctx context.Context, r io.Reader, firstLine int64, columns fixedLayout) error {
	head := delimited.NewHead(r)
	table, err := layout.ReadText(head, layout.Hints{Delimiter: columns.Delimiter, Bare: true}, layout.SampleRows)
	if err != nil {
		return named(s.name, err)
	}
	table.Names = make([]string, max(columns.Source, columns.Target, columns.Weight, columns.Time))
	if columns.Weight > 0 {
		table.Names[columns.Weight-1] = "weight"
	}
	if columns.Time > 0 {
		table.Names[columns.Time-1] = "time"
	}
	hints := s.opts.hints()
	if columns.Time == 0 {
		hints.Time = cmp.Or(hints.Time, None)
	}
	plan, err := layout.DecideRoles(table, columns.Source, columns.Target, hints)
	if err != nil {
		return named(s.name, err)
	}
	plan.Numeric = table.WholeNumbers(columns.Source) && table.WholeNumbers(columns.Target)
	return s.countRows(ctx, head.From(0), firstLine, plan)
}

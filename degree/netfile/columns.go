package netfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/columnar"
	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/tally"
	"github.com/netep/netep/internal/word"
)

// readColumns reads a table of typed columns under the same rules as an edge list, several parts at once.
func (s *Sink) readColumns(ctx context.Context, table *columnar.Table) error {
	if !slices.ContainsFunc(table.Parts, func(rows int64) bool { return rows > 0 }) {
		return nil
	}
	if s.list = s.first; s.first == nil || s.first.table.Shape.Delimiter != 0 || !slices.Equal(s.first.table.Names, table.Names) {
		sample, err := sampleColumns(table)
		if err == nil && (len(table.Names) < 2 || sample.IsSpectrum() && s.opts.Columns == nil) {
			err = errors.New("the table is no edge list: save degrees, labels, hyperedges or a spectrum as text")
		}
		if err == nil {
			err = s.decideTyped(sample)
		}
		if err != nil {
			return named(s.name, err)
		}
	}
	s.Note(fmt.Sprintf("A file in the %s format.", s.format))
	rules, err := s.adopt(s.list.plan)
	if err != nil {
		return err
	}
	for _, column := range rules.columns() {
		if column.Number > 0 && table.Lists[column.Number-1] {
			return named(s.name, fmt.Errorf("column %q holds lists: save a row for each edge, or name other columns", column.Name))
		}
	}
	starts := make([]int64, len(table.Parts))
	for part := 1; part < len(starts); part++ {
		starts[part] = starts[part-1] + table.Parts[part-1]
	}
	var next atomic.Int64
	var failure earliestError
	var running sync.WaitGroup
	for range min(s.goroutines, len(starts)) {
		running.Go(func() {
			reader := &partReader{intake: s.newIntake(rules), table: table}
			defer reader.release()
			for failure.get() == nil {
				part := int(next.Add(1) - 1)
				if part >= len(starts) {
					return
				}
				if err := reader.read(ctx, part, starts[part]); err != nil {
					failure.offer(place{offset: starts[part]}, func() error { return err })
				}
			}
		})
	}
	running.Wait()
	return named(s.name, failure.get())
}

// decideTyped settles the layout of a table that has names and types of its own.
func (s *Sink) decideTyped(sample *layout.Table) error {
	if s.opts.Delimiter != 0 || s.opts.Header == No {
		return fmt.Errorf("--delimiter and --header no apply to text, and not to the %s format", s.format)
	}
	hints := s.opts.hints()
	hints.Header = true
	plan, err := layout.Decide(sample, hints)
	if err == nil && !s.opts.Bipartite {
		err = cmp.Or(checkComparable(sample, plan.Source, plan.Target), checkComparable(sample, plan.Target, plan.Source))
	}
	s.list, sample.Rows = &edgeList{sample, plan}, nil
	return err
}

// checkComparable refuses binary ids opposite numbers, which they could never equal. Polars stores Int128 so.
func checkComparable(sample *layout.Table, binary, numbers layout.Column) error {
	isBinary := func(cell string) bool { return strings.Contains(cell, "\x00") }
	if sample.WholeNumbers(numbers.Number) && slices.ContainsFunc(sample.Values(binary.Number), isBinary) {
		return fmt.Errorf("the ids in column %v are raw bytes, and those in column %v are numbers: "+
			"save both with one type, or give --bipartite if they are of two kinds", binary, numbers)
	}
	return nil
}

// sampleColumns returns the rows that decide a layout. A wide table gives fewer.
func sampleColumns(table *columnar.Table) (*layout.Table, error) {
	const maxCells, maxCellBytes = 1 << 19, 256
	return firstRows(table, min(layout.SampleRows, 1+maxCells/max(len(table.Names), 1)), maxCellBytes)
}

// firstRows returns up to that many rows as text, with longer cells cut short.
func firstRows(table *columnar.Table, wanted, maxCellBytes int) (*layout.Table, error) {
	sample := &layout.Table{Names: table.Names}
	var text []byte
	var span [1]word.Span
	fill := func(rows [][]string, part, column int) error {
		if table.Lists[column] {
			for _, row := range rows {
				row[column] = "[…]"
			}
			return nil
		}
		cursor := table.Open(part, column, columnar.Values)
		defer cursor.Close()
		for _, row := range rows {
			_, err := cursor.Ready()
			if err == nil {
				text, err = cursor.Text(text[:0], span[:])
			}
			if err != nil {
				return err
			}
			row[column] = string(text[:min(len(text), maxCellBytes)])
		}
		return nil
	}
	for part := 0; part < len(table.Parts) && len(sample.Rows) < wanted; part++ {
		first := len(sample.Rows)
		for range min(table.Parts[part], int64(wanted-first)) {
			sample.Rows = append(sample.Rows, make([]string, len(table.Names)))
		}
		for column := range table.Names {
			if err := fill(sample.Rows[first:], part, column); err != nil {
				return nil, err
			}
		}
	}
	return sample, nil
}

// A partReader reads one goroutine's share of a table's parts.
type partReader struct {
	rowBatch
	*intake
	table   *columnar.Table
	cursors [allRoles]columnar.Cursor
	first   int64 // the number of rows before the batch
	spans   [allRoles][tally.BatchRows]word.Span
	values  [allRoles][tally.BatchRows]uint64
}

func (p *partReader) locate(row int) (int64, string) { return p.position(row) + 1, "" }

func (p *partReader) position(row int) int64 { return p.first + int64(row) }

func (p *partReader) read(ctx context.Context, part int, first int64) error {
	uses := [allRoles]columnar.Use{sourceRole: columnar.Labels, targetRole: columnar.Labels}
	if !p.timed {
		uses[timeRole] = columnar.Identities
	}
	for role, column := range p.columns() {
		if column.Number > 0 {
			p.cursors[role] = p.table.Open(part, column.Number-1, uses[role])
			defer p.cursors[role].Close()
		}
	}
	p.locator, p.first = p, first
	for end := first + p.table.Parts[part]; p.first < end; p.first += int64(p.rows) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.fill(int(min(end-p.first, tally.BatchRows))); err != nil {
			return err
		}
		if err := p.count(&p.rowBatch); err != nil {
			return err
		}
	}
	p.sink.rowCount.Add(p.table.Parts[part])
	return nil
}

// fill reads up to that many rows into the batch.
func (p *partReader) fill(rows int) error {
	for _, cursor := range p.cursors {
		if cursor != nil {
			ready, err := cursor.Ready()
			if err != nil {
				return err
			}
			rows = min(rows, ready)
		}
	}
	p.rows, p.text = rows, p.text[:0]
	for role, cursor := range p.cursors {
		p.cells[role], p.parsed[role] = nil, nil
		switch numbers := p.values[role][:rows]; {
		case cursor == nil:
		case role == weightRole && cursor.Counts(numbers, degree.MaxEndpoints),
			(role == sourceRole || role == targetRole) && cursor.IDs(numbers, p.sink.numbers):
			p.parsed[role] = numbers
		default:
			var err error
			p.cells[role] = p.spans[role][:rows]
			if p.text, err = cursor.Text(p.text, p.cells[role]); err != nil {
				return err
			}
		}
	}
	p.text = slices.Grow(p.text, word.Padding)
	return nil
}

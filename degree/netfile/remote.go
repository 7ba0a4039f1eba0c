package netfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/remote"
	"github.com/netep/netep/internal/tally"
	"github.com/netep/netep/internal/word"
)

// readRemote is [Read] for an edge list that an engine counts on other machines.
func readRemote(ctx context.Context, engine remote.Engine, name string, opts Options) (degree.Summary, error) {
	if err := opts.validate(); err != nil {
		return degree.Summary{}, err
	}
	s := &Sink{reading: &reading{opts: &opts}, name: name, format: edgeListFormat}
	counted := &remoteTotals{engine: engine, sink: s}
	if err := counted.prepare(ctx); err != nil {
		return degree.Summary{}, named(name, err)
	}
	s.rowCount.Store(1) // the sample has shown that there are rows
	return summariser{s.reading, counted}.join(ctx, []*Sink{s})
}

// remoteTotals stand in for a tally.
type remoteTotals struct {
	engine   remote.Engine
	sink     *Sink
	meanings remote.Meanings
	symmetry tally.Symmetry
	dropped  int64
}

func (t *remoteTotals) Symmetry() tally.Symmetry { return t.symmetry }

func (t *remoteTotals) DroppedLoops() int64 { return t.dropped }

func (t *remoteTotals) Finish(ctx context.Context, shape tally.Shape) (degree.Summary, error) {
	d, err := t.engine.Degrees(ctx, t.meanings, shape, t.sink.rules.dropLoops)
	if err != nil {
		return degree.Summary{}, err
	}
	t.dropped = d.DroppedLoops
	t.sink.skipped.Store(d.SkippedRows)
	return shape.Summarise(&d.All, &d.Source, &d.Target, d.Edges, d.Loops)
}

// prepare makes all the decisions that come before the count.
func (t *remoteTotals) prepare(ctx context.Context) error {
	s := t.sink
	sample, err := t.engine.Sample(ctx)
	switch {
	case err != nil:
	case sample.Table == nil:
		err = s.decideHead(sample.Head)
	case len(sample.Table.Rows) == 0:
		err = ErrEmpty
	default:
		s.format = sample.Format
		err = s.decideTyped(sample.Table)
	}
	if err != nil {
		return err
	}
	rules, err := s.adopt(s.list.plan)
	if err != nil {
		return err
	}
	oddities, err := t.engine.Survey(ctx, s.list.table, &s.list.plan)
	if err != nil {
		return err
	}
	t.meanings = remote.Meanings{Labels: map[string]string{}, Weights: map[string]string{}}
	in := s.newIntake(rules)
	for _, odd := range oddities {
		if err := t.judge(in, odd); err != nil {
			return err
		}
	}
	if !rules.unpaired {
		t.symmetry, err = t.engine.Symmetry(ctx, t.meanings)
	}
	return err
}

// decideHead settles the layout of text, which must be an edge list with a field for each cell.
func (s *Sink) decideHead(head []byte) error {
	if _, packed := compressionOf(head); packed || isTar(head) || isZip(head) {
		return errors.New("Spark reads no archive or workbook, and decompresses a file only by its extension: unpack it first") //nolint:staticcheck // a proper name
	}
	for _, f := range formats {
		if s.opts.Format == "" && f.Sniff != nil && f.Sniff("", head[:min(len(head), peekBytes)]) {
			return fmt.Errorf("--spark reads delimited text, Parquet and tables, and not the %s format", f.Name)
		}
	}
	if s.opts.Format == "" && isMarkup(head[:min(len(head), 64)]) {
		return errors.New("--spark reads delimited text, Parquet and tables, and not JSON, XML or HTML")
	}
	if err := refuseForeign(s.name, head[:min(len(head), peekBytes)]); err != nil && s.opts.Format == "" {
		return err
	}
	table, err := layout.ReadText(delimited.NewHead(bytes.NewReader(head)), s.opts.hints(), layout.SampleRows)
	switch {
	case err != nil:
		return err
	case table.Hyperedges || table.Keyed || table.IsSpectrum() && s.opts.Columns == nil && s.opts.Format == "":
		return errors.New("--spark reads edges in columns, and not hyperedges, attribute dictionaries or a spectrum")
	case len(table.Rows) == 0:
		return ErrEmpty
	}
	plan, err := layout.Decide(table, s.opts.hints())
	s.list = &edgeList{table, plan}
	return err
}

// An oddRow locates a row whose text is known and whose line is not.
type oddRow string

func (r oddRow) locate(int) (int64, string) { return 0, string(r) }

func (oddRow) position(int) int64 { return 0 }

// judge passes an odd cell through the intake, as a batch of one row, and records what it means.
func (t *remoteTotals) judge(in *intake, odd remote.Oddity) error {
	text, cells := slices.Grow([]byte(odd.Cell), word.Padding), []word.Span{{End: uint32(len(odd.Cell))}}
	in.begin(&rowBatch{text: text, rows: 1, locator: oddRow(odd.Row)})
	var meaning string
	meanings := t.meanings.Labels
	switch odd.Kind {
	case remote.Label:
		number := in.readLabels(cells, in.scratch[:1]).Numbers[0]
		if meaning = string(cells[0].In(in.batch.text)); number != word.NotNumber {
			meaning = t.sink.numbers.Spell(number)
		}
	case remote.Weight:
		in.readWeights(cells)
		meaning, meanings = strconv.FormatInt(in.listed[0], 10), t.meanings.Weights
	case remote.Width:
		var row delimited.Row
		in.Shape.Split([]byte(odd.Row+"\n"), 0, &row)
		in.faults = append(in.faults, fault{err: cmp.Or(in.Shape.Check(&row), errors.New("the row is not as wide as the others"))})
	}
	if len(in.faults) > 0 {
		if first := in.faults[0]; first.fatal || !t.sink.opts.SkipBadRows {
			return in.errorAt(0, first.err)
		}
		meaning = ""
	}
	meanings[odd.Cell] = meaning
	return nil
}

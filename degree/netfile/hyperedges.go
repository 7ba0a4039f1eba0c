package netfile

import (
	"context"
	"errors"
	"slices"

	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/tally"
	"github.com/netep/netep/internal/word"
)

// readHyperedges reads rows in which every field is a member of one edge.
func (s *Sink) readHyperedges(ctx context.Context, head *delimited.Head, table *layout.Table) error {
	opts := s.opts
	if opts.Columns != nil || opts.By != "" || opts.Weight != "" && opts.Weight != None || opts.Time != "" && opts.Time != None {
		return errors.New("every field of a hyperedge's row is a vertex, so --columns, --weight, --time and --by do not apply")
	}
	plan := layout.Plan{Shape: table.Shape, Declared: table.Declared, Numeric: table.WholeNumbers(1), Notes: table.Notes}
	plan.Hyperedges, plan.Shape.MinWidth, plan.Shape.MaxWidth, plan.Shape.Numeric = true, 0, 0, nil
	for column := 2; column <= min(table.Width(), 8); column++ {
		plan.Numeric = plan.Numeric && table.WholeNumbers(column)
	}
	if plan.Shape.Delimiter == delimited.Whole && plan.Numeric {
		plan.Shape.Delimiter = delimited.Blanks // the first rows have one member each
	}
	s.Note("A list of hyperedges: each row holds the members of one edge.")
	rules, err := s.adopt(plan)
	if err != nil {
		return err
	}
	return s.eachChunk(ctx, head.From(table.Start), table.Line, plan.Shape.Dialect, s.goroutines, func() chunkReader {
		h := &hyperedgeReader{chunkBatch: chunkBatch{intake: s.newIntake(rules), starts: make([]uint32, tally.BatchRows)}}
		h.locator = &h.chunkBatch
		return h
	})
}

type hyperedgeReader struct {
	chunkBatch
	row     delimited.Row
	members [tally.BatchRows]word.Span
	firsts  [tally.BatchRows]bool
}

func (h *hyperedgeReader) read(chunk *delimited.Chunk) error {
	h.chunk, h.text = chunk, chunk.Text
	rows := int64(0)
	for p := uint32(0); int(p) < len(chunk.Text); p = h.row.Next {
		if !h.Shape.Next(chunk.Text, p, &h.row) {
			continue
		}
		rows++
		if err := h.check(); err != nil {
			if err = errors.Join(h.countMembers(), h.sink.badRow(chunk, p, err)); err != nil {
				return err
			}
			continue
		}
		h.row.Unescape(chunk.Text)
		for i, member := range h.row.Fields {
			h.members[h.rows], h.firsts[h.rows], h.starts[h.rows] = member, i == 0, p
			if h.rows++; h.rows == tally.BatchRows {
				if err := h.countMembers(); err != nil {
					return err
				}
			}
		}
	}
	h.sink.rowCount.Add(rows)
	return h.countMembers()
}

// check finds a missing member here, so that its whole row can be left out.
func (h *hyperedgeReader) check() error {
	if slices.ContainsFunc(h.row.Fields, func(member word.Span) bool {
		return member.Len() == 0 || h.Numeric && h.text[member.Start]-'0' > 9 && layout.IsMissingNumber(member.Shared(h.text))
	}) {
		return errors.New("a member is missing")
	}
	return h.row.Err
}

func (h *hyperedgeReader) countMembers() error {
	h.cells[sourceRole], h.opens = h.members[:h.rows], h.firsts[:h.rows]
	err := h.count(&h.rowBatch)
	h.rows = 0
	return err
}

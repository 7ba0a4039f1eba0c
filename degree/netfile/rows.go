package netfile

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/tally"
	"github.com/netep/netep/internal/word"
)

// A chunkReader takes one goroutine's share of an input's chunks.
type chunkReader interface {
	read(*delimited.Chunk) error
	release()
}

// eachChunk shares delimited text among several readers, and returns the first error in the text.
func (s *Sink) eachChunk(ctx context.Context, r io.Reader, firstLine int64, d delimited.Dialect, goroutines int, newReader func() chunkReader) error {
	chunks := delimited.NewChunks(r, d, firstLine)
	var failure earliestError
	var running sync.WaitGroup
	for range goroutines {
		running.Go(func() {
			var chunk delimited.Chunk
			reader := newReader()
			defer reader.release()
			for failure.get() == nil {
				err := chunks.Next(&chunk)
				if errors.Is(err, io.EOF) {
					return
				}
				if err == nil {
					err = errors.Join(ctx.Err(), chunk.CheckText())
				}
				if err == nil {
					err = reader.read(&chunk)
				}
				if err != nil {
					failure.offer(place{offset: chunk.Offset}, func() error { return err })
				}
			}
		})
	}
	running.Wait()
	return named(s.name, failure.get())
}

// badRow returns the error of the row that starts at p, or counts the row if bad ones are skipped.
func (s *Sink) badRow(chunk *delimited.Chunk, p uint32, cause error) error {
	if s.opts.SkipBadRows {
		s.skipped.Add(1)
		return nil
	}
	return &RowError{Name: s.name, Line: chunk.Line(p), Row: chunk.Excerpt(p), Err: cause}
}

// A chunkBatch is a batch of rows that lie in one chunk.
type chunkBatch struct {
	rowBatch
	*intake
	chunk  *delimited.Chunk
	starts []uint32 // of each row
}

func (c *chunkBatch) locate(row int) (int64, string) {
	return c.chunk.Line(c.starts[row]), c.chunk.Excerpt(c.starts[row])
}

func (c *chunkBatch) position(row int) int64 { return c.chunk.Offset + int64(c.starts[row]) }

// A columnReader reads rows whose cells are in fixed columns: edge lists, and lists of labels.
type columnReader struct {
	chunkBatch
	scanner *delimited.Scanner
	slots   [allRoles]int // each role's column among the scanner's, or −1
	values  [attributeRoles][tally.BatchRows]word.Span
	single  []bool
}

// dictionaryColumn is where networkx puts an edge's attributes, from 0.
const dictionaryColumn = 2

// countRows counts all the rows in r, which starts at the given line.
func (s *Sink) countRows(ctx context.Context, r io.Reader, firstLine int64, plan layout.Plan) error {
	if err := s.flush(); err != nil {
		return err
	}
	rules, err := s.adopt(plan)
	if err != nil {
		return err
	}
	return s.eachChunk(ctx, r, firstLine, plan.Shape.Dialect, s.goroutines, func() chunkReader {
		c := &columnReader{chunkBatch: chunkBatch{intake: s.newIntake(rules)}}
		wanted := []int{plan.Source.Number - 1}
		for role, column := range rules.columns() {
			index := column.Number - 1
			if plan.Keyed {
				index = min(index, dictionaryColumn)
			}
			if index >= 0 && !slices.Contains(wanted, index) {
				wanted = append(wanted, index)
			}
			c.slots[role] = slices.Index(wanted, index)
		}
		c.scanner = delimited.NewScanner(plan.Shape, wanted)
		c.locator, c.starts = &c.chunkBatch, c.scanner.Starts()
		if plan.Target.Number == 0 {
			c.single = slices.Repeat([]bool{true}, tally.BatchRows)
		}
		return c
	})
}

func (c *columnReader) read(chunk *delimited.Chunk) error {
	c.chunk, c.text = chunk, chunk.Text
	for p := uint32(0); int(p) < len(chunk.Text); {
		var fault *delimited.Fault
		c.rows, p, fault = c.scanner.Scan(chunk.Text, p)
		c.sink.rowCount.Add(int64(c.rows))
		for role, slot := range c.slots {
			if c.cells[role] = nil; slot >= 0 {
				c.cells[role] = c.scanner.Column(slot)[:c.rows]
			}
		}
		if c.single != nil {
			c.opens = c.single[:c.rows]
		}
		if c.Keyed {
			if err := c.readDictionaries(); err != nil {
				return err
			}
		}
		if err := c.count(&c.rowBatch); err != nil {
			return err
		}
		if fault != nil {
			c.sink.rowCount.Add(1)
			if err := c.sink.badRow(chunk, fault.Start, fault.Err); err != nil {
				return err
			}
		}
	}
	return nil
}

// readDictionaries replaces each attribute's cells, which hold whole dictionaries, by its values.
func (c *columnReader) readDictionaries() error {
	columns := c.columns()
	var dictionaries []word.Span
	for role := range attributeRoles {
		if columns[role].Number > dictionaryColumn {
			dictionaries, c.cells[role] = c.cells[role], c.values[role][:c.rows]
			clear(c.cells[role])
		}
	}
	for row, dictionary := range dictionaries {
		whole := dictionary.Len() == 0 || layout.Entries(c.text, dictionary, func(key, value word.Span) {
			for role := range attributeRoles {
				if columns[role].Number > dictionaryColumn && string(key.In(c.text)) == columns[role].Name {
					c.values[role][row] = value
				}
			}
		})
		if !whole && c.sink.opts.SkipBadRows {
			c.cells[sourceRole][row] = word.Span{} // which makes it a bad row for the intake
		} else if !whole {
			return c.sink.badRow(c.chunk, c.starts[row], errors.New("the endpoints are not followed by a dictionary, as in the other rows (does a label hold the separator?)"))
		}
	}
	return nil
}

package delimited

import (
	"fmt"
	"slices"

	"github.com/netep/netep/internal/word"
)

// BatchRows is the most rows that a [Scanner] returns at once.
const BatchRows = 512

const (
	maxWanted = 7    // columns that a scanner can keep; the others share one more slot
	mapped    = 1024 // columns whose slots the inner loop can look up; it leaves wider rows to Shape.Next
)

// A Scanner finds chosen columns in chunks of text, a batch of rows at a time.
type Scanner struct {
	shape  Shape
	wanted []int
	slots  [mapped]uint8 // by column
	// A row that starts with an odd byte, or as the header does, is left to Shape.Next.
	odd                    [256]bool
	headerWord, headerMask uint64
	minWidth, maxWidth     uint32
	pads, ends             [256]bool // as Dialect.isPad and endsField
	restColumn             uint32    // from 0; out of reach if there is none
	pairs                  bool      // a row of two fields is whole, and they are the wanted columns

	spans  [maxWanted + 1][BatchRows]word.Span
	starts [BatchRows]uint32
	row    Row
	window window
}

// NewScanner returns a scanner for up to seven different columns, numbered from 0.
func NewScanner(shape Shape, columns []int) *Scanner {
	s := &Scanner{shape: shape, wanted: columns, headerWord: 1, minWidth: uint32(max(shape.MinWidth, 1)), maxWidth: mapped}
	s.restColumn = uint32(shape.Rest) - 1
	if shape.MaxWidth > 0 {
		s.maxWidth = min(uint32(shape.MaxWidth), mapped)
	}
	for c := range s.pads {
		s.pads[c], s.ends[c] = shape.isPad(byte(c)), shape.endsField(byte(c))
	}
	for column := range s.slots {
		s.slots[column] = maxWanted
	}
	for slot, column := range columns {
		s.minWidth = max(s.minWidth, uint32(column+1))
		s.slots[column%mapped] = uint8(slot)
	}
	s.pairs = slices.Equal(columns, []int{0, 1}) && s.minWidth == 2 && s.maxWidth >= 2 && shape.Delimiter != Whole && shape.Rest == 0
	for _, c := range []byte{'#', '%', '\r', '\n', byteOrderMark[0]} {
		s.odd[c] = true
	}
	if shape.Framed {
		for _, c := range "-+=(|" {
			s.odd[c] = true
		}
	}
	if shape.HeaderLine != "" {
		line := append(make([]byte, 0, len(shape.HeaderLine)+word.Padding), shape.HeaderLine...)
		s.headerMask = ^uint64(0) >> (64 - 8*min(len(line), 8))
		s.headerWord = word.View(line).Word(0) & s.headerMask
	}
	return s
}

// Column returns the spans of the i-th wanted column in the last batch, and beyond.
func (s *Scanner) Column(i int) []word.Span { return s.spans[i][:] }

// Starts returns where the rows of the last batch start. The slice is the same for every batch.
func (s *Scanner) Starts() []uint32 { return s.starts[:] }

// A Fault is a row that does not have the table's shape.
type Fault struct {
	Start uint32
	Err   error
}

// Scan reads up to [BatchRows] rows from p on, and returns their number and where it stopped. It
// stops early, after the row, at a fault. A new text starts with p = 0, and p is then where the last call stopped.
// A wanted column that a row lacks is empty.
func (s *Scanner) Scan(text []byte, p uint32) (rows int, next uint32, fault *Fault) {
	if p == 0 {
		s.window.end = 0
	}
	for rows < BatchRows && int(p) < len(text) {
		if s.window.seek(text, p, s.shape.Delimiter) {
			if s.pairs {
				rows, p = s.scanPairs(word.View(text), rows, p)
			}
			if rows, p = s.scanPlain(word.View(text), rows, p); rows == BatchRows || p == s.window.end {
				continue
			}
		}
		start, row := p, &s.row
		isData := s.shape.Next(text, start, row)
		if p = row.Next; !isData {
			continue
		}
		if err := s.shape.Check(row); err != nil {
			return rows, p, &Fault{start, err}
		}
		row.Unescape(text)
		for slot, column := range s.wanted {
			s.spans[slot][rows] = word.Span{}
			if column < len(row.Fields) {
				s.spans[slot][rows] = row.Fields[column]
			}
		}
		s.starts[rows] = start
		rows++
	}
	return rows, p, nil
}

// Check returns what is wrong with a row, if anything.
func (s *Shape) Check(row *Row) error {
	switch {
	case row.Err != nil:
		return row.Err
	case row.Width < s.MinWidth:
		return fmt.Errorf("the row has %s, where %d are expected", fields(row.Width), s.MinWidth)
	case s.MaxWidth > 0 && len(row.Fields) > s.MaxWidth:
		return fmt.Errorf("the row has %s, where %d are expected (a label that holds the separator needs quotes)", fields(len(row.Fields)), s.MaxWidth)
	}
	return nil
}

func fields(count int) string {
	if count == 1 {
		return "1 field"
	}
	return fmt.Sprint(count, " fields")
}

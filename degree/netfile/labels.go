package netfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/tally"
	"github.com/netep/netep/internal/word"
)

// labelFacts record the labels that deserve a note.
type labelFacts struct {
	respelled atomic.Bool   // 7.0 was read as 7
	stray     earliestError // text among whole numbers
	missing   earliestError // NA among text
}

// readEnd returns the batch's sources or its targets.
func (in *intake) readEnd(role int) tally.End {
	if parsed := in.batch.parsed[role]; parsed != nil {
		return tally.End{Numbers: parsed}
	}
	return in.readLabels(in.batch.cells[role], in.numbers[role-sourceRole][:in.batch.rows])
}

// readLabels returns one end of the batch's rows, and records the faults in it.
func (in *intake) readLabels(cells []word.Span, numbers []uint64) tally.End {
	end, text := tally.End{Numbers: numbers, Spans: cells}, in.batch.text
	if in.Generated && in.Shape.Delimiter == ',' { // undo the guard against spreadsheet formulas
		for row, cell := range cells {
			if cell.Len() > 1 && text[cell.Start] == '\'' {
				cells[row].Start++
			}
		}
	}
	var all bool
	if in.Numeric {
		var respelled bool
		if all, respelled = in.wholeNumbers(in.sink.numbers, cells, numbers); respelled && !in.sink.labels.respelled.Load() {
			in.noteRespelling(cells, numbers)
		}
	} else {
		all = in.sink.numbers.Numbers(text, cells, numbers)
	}
	if all {
		return end
	}
	const longestMissing = 4
	noted, view := false, word.View(text)
	for row, cell := range cells {
		switch {
		case !in.Numeric && cell.Len() > 0 && !layout.StartsAsMissing(view.Byte(cell.Start), view.Byte(cell.Start+1)):
		case !in.Numeric && cell.Len() > longestMissing || numbers[row] != word.NotNumber:
		case cell.Len() == 0:
			in.faults = append(in.faults, fault{row: row, err: errors.New("an endpoint is empty")})
			numbers[row] = 0 // a skipped row still reaches the tally, with no weight, and no label there may be empty
		case in.Numeric:
			in.readOddNumber(row, &cells[row], numbers, &noted)
		case !noted && !in.Generated && layout.IsMissing(cell.Shared(text)):
			noted = true
			in.sink.labels.missing.offer(in.placeOf(row), func() error {
				return fmt.Errorf("%s, %q is counted as a vertex like any other label, and not as a missing value", in.where(row), cell.In(text))
			})
		}
	}
	return end
}

func (in *intake) noteRespelling(cells []word.Span, numbers []uint64) {
	for row, cell := range cells {
		if numbers[row] != word.NotNumber && in.shortened[row] != cell {
			in.sink.labels.respelled.Store(true)
			return
		}
	}
}

// readOddNumber reads a label that is not in plain decimal, in a file whose labels are whole numbers.
func (in *intake) readOddNumber(row int, cell *word.Span, numbers []uint64, noted *bool) {
	label := cell.Shared(in.batch.text)
	switch plain, spelling := layout.WholeNumber(label); {
	case spelling == layout.Digits:
	case spelling == layout.Rounded:
		in.faults = append(in.faults, fault{row, errRounded(label), true})
	case spelling == layout.Respelled:
		in.sink.labels.respelled.Store(true)
		digits := append(make([]byte, 0, len(plain)+word.Padding), plain...)
		if !in.sink.numbers.Numbers(digits, []word.Span{{End: uint32(len(plain))}}, numbers[row:]) {
			in.respell(cell, plain)
		}
	case layout.IsMissingNumber(label):
		in.faults = append(in.faults, fault{row: row, err: fmt.Errorf("an endpoint is missing (%s)", label)})
	case !*noted:
		*noted = true
		in.sink.labels.stray.offer(in.placeOf(row), func() error {
			return fmt.Errorf("%s, the label %.40q is text among whole numbers", in.where(row), label)
		})
	}
}

// respell makes a cell hold another label. -1000000 has no room where -1e+06 stands, so such a label
// goes at the end of a copy of the text.
func (in *intake) respell(cell *word.Span, label string) {
	if strings.HasPrefix(cell.Shared(in.batch.text), label) {
		cell.End = cell.Start + uint32(len(label))
		return
	}
	if len(in.longer) == 0 {
		in.longer = append(in.longer, in.batch.text...)
	}
	*cell = word.Span{Start: uint32(len(in.longer)), End: uint32(len(in.longer) + len(label))}
	in.longer = slices.Grow(append(in.longer, label...), word.Padding)
	in.batch.text, in.out.Text = in.longer, in.longer
}

func errRounded(id string) error {
	return fmt.Errorf("the id %s has been rounded, so that different vertices may share it: save the ids as text or as integers", id)
}

// notes returns what there is to say of the labels, or an error if they can be read in two ways.
func (f *labelFacts) notes() ([]string, error) {
	var notes []string
	stray, missing := f.stray.get(), f.missing.get()
	switch {
	case stray != nil && f.respelled.Load():
		return nil, fmt.Errorf("on %w, so it is not clear whether 7.0 and 7 are one vertex: mend the row, or write each id in one way", stray)
	case stray != nil:
		notes = append(notes, fmt.Sprintf("On %v. It is counted as a vertex.", stray))
	case f.respelled.Load():
		notes = append(notes, "Ids such as 7.0 and 1e+05 are read as the whole numbers that they spell.")
	}
	if missing != nil {
		notes = append(notes, fmt.Sprintf("On %v.", missing))
	}
	return notes, nil
}

package netfile

import (
	"errors"
	"fmt"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/random"
	"github.com/netep/netep/internal/tally"
	"github.com/netep/netep/internal/when"
	"github.com/netep/netep/internal/word"
)

// A rowBatch is up to tally.BatchRows rows, as the text of their cells.
type rowBatch struct {
	text  []byte // with word.Padding bytes of spare capacity
	rows  int
	cells [allRoles][]word.Span // nil for a role that no column has
	// parsed stands in for the cells of an endpoint or a weight that came as whole numbers.
	parsed [allRoles][]uint64
	opens  []bool // as in tally.Batch
	locator
}

// A locator knows where the rows of a batch came from.
type locator interface {
	// locate returns a row's line and text, for an error.
	locate(row int) (line int64, text string)
	// position returns a number that rises through the input, and is the same for a hyperedge's members.
	position(row int) int64
}

// An intake turns batches of cells into counts. Each goroutine has its own.
type intake struct {
	*rules
	sink   *Sink
	worker *tally.Worker
	batch  rowBatch
	out    tally.Batch
	faults []fault
	cache  groupCache
	longer []byte // the batch's text and labels added to it, if there are any

	numbers      [2][tally.BatchRows]uint64
	scratch      [tally.BatchRows]uint64
	shortened    [tally.BatchRows]word.Span
	listed, kept [tally.BatchRows]int64
	stamps       [tally.BatchRows]uint64
	seconds      [tally.BatchRows]float64
	groups       [tally.BatchRows]uint32
}

// A fault is a bad row. A fatal one shows that the whole input is being read wrongly, and so cannot
// be skipped.
type fault struct {
	row   int
	err   error
	fatal bool
}

func (s *Sink) newIntake(r *rules) *intake { return &intake{rules: r, sink: s} }

func (in *intake) release() {
	if in.worker != nil {
		in.worker.Release()
		in.worker = nil
	}
}

// begin takes up a batch, and forgets the last.
func (in *intake) begin(b *rowBatch) {
	in.batch, in.faults, in.longer = *b, in.faults[:0], in.longer[:0]
	in.out = tally.Batch{Text: b.text, Opens: b.opens, DropLoops: in.dropLoops, OneWay: in.oneWay, Unpaired: in.unpaired}
}

func (in *intake) count(b *rowBatch) error {
	in.begin(b)
	in.out.Source = in.readEnd(sourceRole)
	if b.opens == nil {
		in.out.Target = in.readEnd(targetRole)
	}
	if b.cells[weightRole] != nil {
		in.readWeights(b.cells[weightRole])
	} else if b.parsed[weightRole] != nil {
		in.out.Listed = in.listed[:b.rows]
		for row, weight := range b.parsed[weightRole] {
			in.listed[row] = int64(weight)
		}
	}
	if in.timed {
		in.readTimes(b.cells[timeRole])
	}
	if err := in.settleFaults(); err != nil {
		return err
	}
	in.filter()
	in.assignGroups()
	if !in.unpaired && b.opens == nil {
		in.stamp()
	}
	if in.worker == nil {
		in.worker = in.sink.tally.Acquire()
	}
	return named(in.sink.name, in.worker.Add(&in.out))
}

func (in *intake) errorAt(row int, err error) error {
	line, text := in.batch.locate(row)
	return &RowError{Name: in.sink.name, Line: line, Row: text, Err: err}
}

// where names a row in a note. Notes are stored with spectra, so they hold no paths.
func (in *intake) where(row int) string {
	line, _ := in.batch.locate(row)
	if line == 0 {
		return "one row"
	}
	if in.sink.shard > 0 {
		return fmt.Sprintf("line %d of input %d", line, in.sink.shard+1)
	}
	return fmt.Sprint("line ", line)
}

func (in *intake) placeOf(row int) place { return place{in.sink.shard, in.batch.position(row)} }

// wholeNumbers is Range.Numbers that also reads 7.0, as fast as a column full of them needs. It reports
// whether all cells are whole numbers that need no further look, as 007 is one, and whether any ends in ".0".
func (in *intake) wholeNumbers(r word.Range, cells []word.Span, out []uint64) (all, respelled bool) {
	text := in.batch.text
	if r.Numbers(text, cells, out) || word.AllDigits(text, cells) {
		return true, false
	}
	const exactBytes = 17 // 15 digits and ".0"
	shortened := in.shortened[:len(cells)]
	for row, cell := range cells {
		if cell.Len()-3 <= exactBytes-3 && text[cell.End-2] == '.' && text[cell.End-1] == '0' {
			cell.End, respelled = cell.End-2, true
		}
		shortened[row] = cell
	}
	return respelled && r.Numbers(text, shortened, out), respelled
}

func (in *intake) readWeights(cells []word.Span) {
	numbers, listed := in.scratch[:len(cells)], in.listed[:len(cells)]
	in.wholeNumbers(word.Unsigned, cells, numbers)
	for row, number := range numbers {
		if listed[row] = int64(number); number <= degree.MaxEndpoints {
			continue
		}
		var err error
		switch listed[row], err = in.Counts.Parse(cells[row].Shared(in.batch.text)); {
		case errors.Is(err, layout.ErrNotCount):
			err = fmt.Errorf("the weight %w, so the weights are not numbers of repeated edges: give --weight none to count each row once", err)
			in.faults = append(in.faults, fault{row, err, true})
		case err != nil:
			in.faults = append(in.faults, fault{row, fmt.Errorf("the weight %w", err), false})
		}
	}
	in.out.Listed = listed
}

func (in *intake) readTimes(cells []word.Span) {
	in.out.Times = in.seconds[:len(cells)]
	if numbers := in.scratch[:len(cells)]; in.times.Order != when.Packed && word.Numbers(in.batch.text, cells, numbers) {
		for row, number := range numbers {
			in.seconds[row] = when.FromEpoch(float64(number))
		}
		return
	}
	for row, cell := range cells {
		var err error
		switch in.seconds[row], err = in.times.Parse(cell.In(in.batch.text)); {
		case err != nil && in.optionalTimes:
			in.sink.untimed.offer(in.placeOf(row), func() error { return fmt.Errorf("on %s, %w", in.where(row), err) })
			in.out.Times = nil
			return
		case err != nil:
			in.faults = append(in.faults, fault{row: row, err: err})
		}
	}
}

// settleFaults returns the batch's first fault, or leaves out the bad rows if that is asked for.
func (in *intake) settleFaults() error {
	if len(in.faults) == 0 {
		return nil
	}
	first := fault{row: math.MaxInt}
	for _, f := range in.faults {
		if f.row < first.row && (f.fatal || !in.sink.opts.SkipBadRows) {
			first = f
		}
	}
	if first.err != nil {
		return in.errorAt(first.row, first.err)
	}
	in.out.Listed = in.weights(in.listed[:], in.out.Listed)
	var bad [tally.BatchRows]bool
	for _, f := range in.faults {
		if !bad[f.row] && (in.batch.opens == nil || in.batch.opens[f.row] || in.batch.cells[sourceRole][f.row].Len() == 0) {
			in.sink.skipped.Add(1)
		}
		bad[f.row], in.listed[f.row] = true, 0
	}
	return nil
}

// weights fills a buffer with the given weights, or with ones if there are none.
func (in *intake) weights(buffer, given []int64) []int64 {
	buffer = buffer[:in.batch.rows]
	if given != nil {
		copy(buffer, given)
		return buffer
	}
	for row := range buffer {
		buffer[row] = 1
	}
	return buffer
}

// filter keeps the edges in the range of times, and a sample of them if one is wanted.
func (in *intake) filter() {
	opts := in.sink.opts
	if opts.From == "" && opts.Until == "" && opts.Sample == 0 {
		return
	}
	kept := in.weights(in.kept[:], in.out.Listed)
	for row, time := range in.out.Times {
		if time < in.from || time >= in.until {
			kept[row] = 0
		}
	}
	if in.out.Kept = kept; opts.Sample == 0 {
		return
	}
	seed := random.Mix(opts.Seed) + uint64(in.sink.shard)
	for row, weight := range kept {
		position := uint64(in.batch.position(row))
		if weight > 1 {
			kept[row] = random.Binomial(random.Stream(seed, position), weight, opts.Sample)
		} else if float64(random.Mix(random.Mix(seed)+position)>>11) >= opts.Sample*(1<<53) {
			kept[row] = 0
		}
	}
}

// stamp hashes each row's time and group, which its mirror image must share.
func (in *intake) stamp() {
	b := &in.batch
	times, groups := b.cells[timeRole], b.cells[groupRole]
	if times == nil && groups == nil {
		return
	}
	in.out.Stamps = in.stamps[:b.rows]
	clear(in.out.Stamps)
	for row, cell := range times {
		in.stamps[row] = word.Hash(b.text, cell)
	}
	for row := range groups {
		in.stamps[row] += random.Mix(uint64(in.groups[row]))
	}
}

// Package when reads times as people and programs write them, and divides time into calendar
// periods. A time is a float64 number of seconds since 1970 UTC.
package when

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"
)

// A DateOrder says how to read a date that is all numbers and does not start with its year.
type DateOrder int8

// The orders. Unsettled reads only dates that can mean one thing, such as 17/05/2004.
const (
	Unsettled DateOrder = iota
	DayFirst
	MonthFirst
	// Packed reads whole numbers as YYYYMMDD, with or without hhmm or hhmmss after it.
	Packed
)

// A Parser reads the cells of one column of times. The zero value reads numbers and unambiguous
// dates, in UTC. It is safe for concurrent use.
type Parser struct {
	Location *time.Location // the zone of dates that name none
	Order    DateOrder

	dated, undated bool      // what the sample showed; an empty one shows neither
	ordered        bool      // some date in the sample is day-first or month-first
	stated         DateOrder // by the user, so that it holds for limits too
}

var (
	errNotTime   = errors.New("it is neither a number nor a date such as 2004-05-17 15:04:05")
	errShortYear = errors.New("its year could be the first number or the last: write the year in full, or give --date-order if it is the last")
	errAmbiguous = errors.New("it could be day-first or month-first: give --date-order dmy or --date-order mdy")
)

// ErrUndated is the error of using the calendar on times that are too small to be epoch numbers.
var ErrUndated = errors.New("the times are small numbers, not dates or epoch times (if they are a spreadsheet's " +
	"day numbers, such as 45292 for 2024-01-01, format the column as dates and save it again)")

// earliestEpoch, in March 1973, parts seconds since 1970 from counts of steps, years or the
// seconds since a study began.
const earliestEpoch = 1e8

// Parse returns the time in a cell. It does not allocate unless it fails.
func (p Parser) Parse(cell []byte) (float64, error) {
	if p.Order != Packed {
		if x, ok := wholeNumber(cell); ok {
			return FromEpoch(float64(x)), nil
		}
	}
	t, err := p.parse(bytes.TrimSpace(cell))
	if err != nil {
		return 0, fmt.Errorf("cannot read the time %.60q: %w", string(cell), err)
	}
	return t, nil
}

func (p Parser) parse(cell []byte) (float64, error) {
	var d date
	switch {
	case p.Order == Packed:
		if !d.scanPacked(cell) {
			return 0, errors.New("the column's other dates are written as YYYYMMDD")
		}
	case !d.scanISO(cell):
		if x, ok := number(cell); ok {
			return FromEpoch(x), nil
		}
		if err := d.scan(cell, p.Order); err != nil {
			return 0, err
		}
	}
	return d.seconds(cmp.Or(p.Location, time.UTC)), nil
}

// Dated reports whether the sample given to [Infer] held calendar times, as dates or as epoch
// numbers, and not small numbers that count steps or years.
func (p Parser) Dated() bool { return p.dated }

// Ordered reports whether that sample held a date with its day and month as numbers before the year.
func (p Parser) Ordered() bool { return p.ordered }

// Limit reads one end of a range of times in this column. Against calendar times, 2004 is the
// start of that year and 20040517 a day. Only a stated order of day and month is assumed.
func (p Parser) Limit(value string) (float64, error) {
	if p.undated && IsDate(value) {
		return 0, fmt.Errorf("%s is a date, and %w", value, ErrUndated)
	}
	alone := Parser{Location: p.Location, Order: p.stated}
	cell := bytes.TrimSpace([]byte(value))
	if _, whole := wholeNumber(cell); whole && p.dated {
		if len(cell) == len("2004") {
			cell = append(cell, "-01"...)
		} else if new(date).scanPacked(cell) {
			alone.Order = Packed
		}
	}
	return alone.Parse(cell)
}

// Infer returns the parser for a column, given a sample of its cells. It refuses dates that could
// be day-first or month-first unless the stated order or others in the sample settle the matter.
// Cells that are not times at all are left for Parse to refuse.
func Infer(sample []string, loc *time.Location, stated DateOrder) (Parser, error) {
	p := Parser{Location: loc, Order: stated, stated: stated}
	var dayFirst, monthFirst, ambiguous string
	var numbers, packed int
	for _, text := range sample {
		cell := bytes.TrimSpace([]byte(text))
		var d date
		if x, ok := number(cell); ok {
			numbers++
			p.dated = p.dated || math.Abs(x) >= earliestEpoch
			if d.scanPacked(cell) {
				packed++
			}
			continue
		}
		switch err := d.scan(cell, Unsettled); {
		case errors.Is(err, errAmbiguous), errors.Is(err, errShortYear) && stated != Unsettled:
			ambiguous = cmp.Or(ambiguous, text)
		case err != nil:
			continue
		case d.shows == DayFirst:
			dayFirst = cmp.Or(dayFirst, text)
		case d.shows == MonthFirst:
			monthFirst = cmp.Or(monthFirst, text)
		}
		p.dated = true
	}
	switch {
	case dayFirst != "" && monthFirst != "":
		return p, fmt.Errorf("the times mix day-first dates (%q) with month-first dates (%q); write dates year first, as 2004-05-17", dayFirst, monthFirst)
	case stated == DayFirst && monthFirst != "", stated == MonthFirst && dayFirst != "":
		return p, fmt.Errorf("the date %q is not in the order that --date-order gives", cmp.Or(dayFirst, monthFirst))
	case dayFirst != "":
		p.Order = DayFirst
	case monthFirst != "":
		p.Order = MonthFirst
	case ambiguous != "" && stated == Unsettled:
		return p, fmt.Errorf("cannot read the time %q: %w", ambiguous, errAmbiguous)
	case packed > 0 && packed == numbers:
		p.Order, p.dated = Packed, true
	}
	p.undated, p.ordered = numbers > 0 && !p.dated, cmp.Or(dayFirst, monthFirst, ambiguous) != ""
	return p, nil
}

// IsDate reports whether a cell is spelled as a date, and not as a plain number.
func IsDate(cell string) bool {
	text := bytes.TrimSpace([]byte(cell))
	if _, ok := number(text); ok {
		return false
	}
	var d date
	err := d.scan(text, Unsettled)
	return err == nil || errors.Is(err, errAmbiguous)
}

// FromEpoch returns an epoch number in seconds. Its magnitude gives its unit: 10¹¹ is the year 5138
// in seconds and 1973 in milliseconds, and so on for micro- and nanoseconds.
func FromEpoch(x float64) float64 {
	switch size := math.Abs(x); {
	case size < 1e11:
		return x
	case size < 1e14:
		return x / 1e3
	case size < 1e17:
		return x / 1e6
	default:
		return x / 1e9
	}
}

// wholeNumber reads 1 to 19 digits, and nothing else.
func wholeNumber(cell []byte) (uint64, bool) {
	if len(cell) == 0 || len(cell) > 19 {
		return 0, false
	}
	var x uint64
	for _, c := range cell {
		if !isDigit(c) {
			return 0, false
		}
		x = 10*x + uint64(c-'0')
	}
	return x, true
}

// number reads a finite decimal number, with a point or a comma.
func number(cell []byte) (float64, bool) {
	var spelling [32]byte
	if len(cell) == 0 || len(cell) > len(spelling) {
		return 0, false
	}
	points := 0
	for i, c := range cell {
		switch {
		case c == '.' || c == ',':
			c = '.'
			points++
		case (c == '-' || c == '+') && (i == 0 || cell[i-1]|0x20 == 'e'):
		case isDigit(c) || c|0x20 == 'e':
		default:
			return 0, false
		}
		spelling[i] = c
	}
	if points > 1 {
		return 0, false
	}
	x, err := strconv.ParseFloat(string(spelling[:len(cell)]), 64)
	return x, err == nil
}

func isDigit(c byte) bool { return c-'0' < 10 }

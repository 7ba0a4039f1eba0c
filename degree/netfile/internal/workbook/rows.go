package workbook

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"time"

	"github.com/netep/netep/degree/netfile/internal/scan"
)

// The size of Excel's grid. Some libraries write more rows, so only a gap is bounded.
const (
	maxColumns = 1 << 14
	maxRowGap  = 1 << 20
)

// Rows reads a sheet as tab-separated text, with a line for each row, empty ones included.
type Rows struct {
	io.Closer
	book *Book
	x    *scan.XML
	err  error

	text, value   []byte
	unread        []byte
	number        int64
	width, filled int // the most columns so far, and the cells with a value
}

// Rows starts to read a sheet.
func (b *Book) Rows(sheet Sheet) (*Rows, error) {
	x, closer, err := b.enter(sheet.part)
	if err != nil {
		return nil, err
	}
	r := &Rows{Closer: closer, book: b, x: x}
	for x.Child() && string(x.Name()) != "sheetData" {
		x.Skip()
	}
	return r, nil
}

func (r *Rows) Read(p []byte) (n int, err error) {
	for n < len(p) && (len(r.unread) > 0 || r.err == nil) {
		if len(r.unread) == 0 {
			r.next()
		}
		copied := copy(p[n:], r.unread)
		n, r.unread = n+copied, r.unread[copied:]
	}
	if n == 0 {
		return 0, r.err
	}
	return n, nil
}

// next spells the next row, or sets err.
func (r *Rows) next() {
	x := r.x
	if r.text = r.text[:0]; x.Child() {
		number, given := scan.Count(x.Attribute("r"))
		if !given {
			number = r.number + 1
		}
		if number > r.number+maxRowGap {
			x.Fail(fmt.Errorf("it has a row %d", number))
			number = r.number
		}
		for r.number++; r.number < number; r.number++ {
			r.text = append(r.text, '\n')
		}
		if r.appendCells(); x.Err() == nil {
			r.unread = r.text
			return
		}
	}
	if r.err = finish(x); r.err == nil {
		r.err = io.EOF
	}
}

func (r *Rows) appendCells() {
	x, start, tabs, column, failed := r.x, len(r.text), 0, 0, false
	for x.Child() {
		if string(x.Name()) != "c" {
			x.Skip()
			continue
		}
		before := column
		if column = columnOf(x.Attribute("r"), column+1); column <= before || column > maxColumns || len(r.text) > r.book.limits.TokenBytes {
			x.Fail(fmt.Errorf("row %d has cells out of order, or is too long", r.number))
			return
		}
		value, isError := r.cell()
		if failed = failed || isError; len(value) == 0 {
			continue
		}
		for ; tabs < column-1; tabs++ {
			r.text = append(r.text, '\t')
		}
		r.text, r.width, r.filled = appendField(r.text, value), max(r.width, column), r.filled+1
	}
	if failed && len(r.text) == start {
		r.text = append(r.text, `"#N/A"`...) // a row of errors is no blank row
	}
	for ; len(r.text) > start && tabs < r.width-1; tabs++ {
		r.text = append(r.text, '\t')
	}
	r.text = append(r.text, '\n')
}

// columnOf returns the column, from 1, of a reference such as AB12.
func columnOf(reference []byte, otherwise int) int {
	column := 0
	for _, c := range reference {
		if c < 'A' || c > 'Z' || column > maxColumns {
			break
		}
		column = 26*column + int(c-'A') + 1
	}
	if column == 0 {
		return otherwise
	}
	return column
}

func appendField(text, value []byte) []byte {
	if !bytes.ContainsAny(value, "\"\t\r\n") {
		return append(text, value...)
	}
	return append(append(append(text, '"'), bytes.ReplaceAll(value, []byte(`"`), []byte(`""`))...), '"')
}

// cell consumes a cell, and returns its stored value. An error such as #REF! has none.
func (r *Rows) cell() (value []byte, isError bool) {
	x, b := r.x, r.book
	var name [len("inlineStr")]byte
	kind := name[:copy(name[:], x.Attribute("t"))]
	style, _ := scan.Count(x.Attribute("s"))
	for r.value = r.value[:0]; x.Child(); {
		switch string(x.Name()) {
		case "v":
			r.value = append(r.value[:0], x.Text()...)
		case "is":
			r.value = appendRuns(r.value[:0], 0, x)
		default:
			x.Skip()
		}
	}
	if len(r.value) == 0 {
		return nil, false
	}
	switch string(kind) {
	case "e":
		return nil, true
	case "b":
		return strconv.AppendBool(r.value[:0], r.value[0] != '0'), false
	case "s":
		i, ok := scan.Count(r.value)
		if !ok || i >= int64(len(b.ends)-1) {
			x.Fail(errors.New("a cell points outside the table of strings"))
			return nil, false
		}
		return b.strings[b.ends[i]:b.ends[i+1]], false
	case "", "n":
		if style >= 0 && style < int64(len(b.isDate)) && b.isDate[style] {
			return b.spellDate(r.value), false
		}
		if point := len(r.value) - 4; point > 0 && r.value[point] == '.' && !bytes.ContainsAny(r.value, "eE") {
			r.value = append(r.value, '0') // 1.125 could have a thousands separator, and 1.1250 cannot
		}
	}
	return r.value, false
}

// spellDate rewrites a number of days as a date or a time, in no zone.
func (b *Book) spellDate(serial []byte) []byte {
	const year10000, millisPerDay = 2958466, 24 * 60 * 60 * 1000
	days, err := strconv.ParseFloat(string(serial), 64)
	if err != nil || !(math.Abs(days) < year10000) {
		return serial
	}
	epoch, form := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC), "2006-01-02T15:04:05.999"
	switch {
	case days >= 0 && days < 1:
		form = "15:04:05.999"
	case b.is1904:
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	case days > 0 && days < 60:
		days++ // Excel counts a 29 February 1900
	}
	if days >= 1 && days == math.Trunc(days) {
		form = time.DateOnly
	}
	return time.UnixMilli(epoch.UnixMilli()+int64(math.Round(days*millisPerDay))).UTC().AppendFormat(serial[:0], form)
}

package parquet

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/internal/columnar"
	"github.com/netep/netep/internal/word"
)

// A page is decoded whole, so its declared size is bounded.
const (
	maxPageBytes  = 512 << 20
	maxPageValues = 1 << 26
)

// A cursor reads one column of one row group, a page at a time.
type cursor struct {
	file    *parquet.File
	part    int
	column  *parquet.Column
	logical format.LogicalTypeValue
	name    string
	use     columnar.Use

	pages parquet.Pages
	page  parquet.Page
	// values are the page's, or the dictionary's if indexes is not nil. Neither has an entry for a null.
	values     values
	indexes    []int32
	levels     []byte // of definition, for each row; nil in a page with no nulls
	rows, next int    // the rows left in the page, and the next value
}

func (c *cursor) Close() {
	parquet.Release(c.page)
	if c.pages != nil {
		_ = c.pages.Close() // it only returns buffers
	}
}

func (c *cursor) Ready() (int, error) {
	for c.rows == 0 {
		if err := c.turnPage(); err != nil {
			return 0, err
		}
	}
	return min(c.rows, netfile.MaxRowBytes/max(c.values.longest, 1)), nil
}

func (c *cursor) turnPage() (err error) {
	defer explain(&err)
	if c.pages == nil {
		if err := c.checkPages(); err != nil {
			return fmt.Errorf("in column %q, %w", c.name, err)
		}
		c.pages = c.file.RowGroups()[c.part].ColumnChunks()[c.column.Index()].Pages()
	}
	parquet.Release(c.page)
	c.page = nil
	page, err := c.pages.ReadPage()
	if err != nil {
		return err
	}
	c.page, c.rows, c.next, c.levels = page, int(page.NumRows()), 0, nil
	filled := c.rows
	if nulls := int(page.NumNulls()); nulls > 0 {
		c.levels, filled = page.DefinitionLevels()[:c.rows], filled-nulls
	}
	data := page.Data()
	if page.Dictionary() == nil {
		c.indexes = nil
		if c.values, err = valuesOf(c.column.Type(), c.logical, data); err == nil && c.values.count < filled {
			err = fmt.Errorf("a page of column %q lacks values", c.name)
		}
		return err
	}
	if c.indexes == nil {
		c.values, err = valuesOf(c.column.Type(), c.logical, page.Dictionary().Page().Data())
	}
	c.indexes = data.Int32()[:filled]
	var largest uint32
	for _, index := range c.indexes {
		largest = max(largest, uint32(index))
	}
	if err == nil && filled > 0 && int64(largest) >= int64(c.values.count) {
		err = fmt.Errorf("a page of column %q points outside its dictionary", c.name)
	}
	return err
}

func firstPage(chunk *format.ColumnMetaData) int64 {
	return cmp.Or(chunk.DictionaryPageOffset, chunk.DataPageOffset)
}

// checkPages reads the headers of the column's pages, since the library allocates whatever they declare.
func (c *cursor) checkPages() error {
	group := &c.file.Metadata().RowGroups[c.part]
	chunk := &group.Columns[c.column.Index()].MetaData
	start := firstPage(chunk)
	if start < 0 || chunk.TotalCompressedSize < 0 || chunk.TotalCompressedSize > c.file.Size()-start {
		return errors.New("the pages lie outside the file")
	}
	section := io.NewSectionReader(c.file, start, chunk.TotalCompressedSize)
	buffered := bufio.NewReaderSize(section, 256)
	decoder := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(buffered))
	var rows, offset int64
	for offset < section.Size() {
		var header format.PageHeader
		if err := decoder.Decode(&header); err != nil {
			return err
		}
		count := int64(header.DataPageHeader.V.NumValues) + int64(header.DataPageHeaderV2.V.NumValues)
		if header.CompressedPageSize < 0 || max(header.CompressedPageSize, header.UncompressedPageSize) > maxPageBytes ||
			max(count, int64(header.DictionaryPageHeader.V.NumValues)) > maxPageValues {
			return fmt.Errorf("a page declares over %d MiB or %d values", maxPageBytes>>20, maxPageValues)
		}
		var err error
		if offset, err = section.Seek(int64(header.CompressedPageSize)-int64(buffered.Buffered()), io.SeekCurrent); err != nil {
			return err
		}
		buffered.Reset(section)
		rows += count
	}
	if offset != section.Size() || rows != group.NumRows {
		return fmt.Errorf("the pages hold %d rows in %d bytes, and not %d in %d", rows, offset, group.NumRows, section.Size())
	}
	return nil
}

func (c *cursor) Counts(out []uint64, limit uint64) bool {
	return c.numbers(out, func(bound uint64) bool { return bound <= limit })
}

func (c *cursor) IDs(out []uint64, numbers word.Range) bool {
	// With its top bit set, a value means the same in the range only if the column has the range's sign.
	v := &c.values
	sameSign := v.unsigned == (numbers == word.Unsigned) && (!v.unsigned || v.kind == parquet.Int64)
	return c.numbers(out, func(bound uint64) bool {
		return bound <= math.MaxInt64 || sameSign && !slices.Contains(out, word.NotNumber)
	})
}

// numbers reads the next cells if they are whole numbers, and the bitwise or of any integers is accepted.
func (c *cursor) numbers(out []uint64, accept func(bound uint64) bool) bool {
	if c.levels != nil || !c.values.plain {
		return false
	}
	var whole bool
	switch v := &c.values; v.kind {
	case parquet.Int32:
		whole = accept(integers(c, out, v.int32s))
	case parquet.Int64:
		whole = accept(integers(c, out, v.int64s))
	case parquet.Float:
		whole = wholeFloats(c, out, v.floats, exactFloat)
	case parquet.Double:
		whole = wholeFloats(c, out, v.doubles, exactDouble)
	}
	if whole {
		c.rows, c.next = c.rows-len(out), c.next+len(out)
	}
	return whole
}

// integers copies the next values, and returns their bitwise or. None is above it, and a negative
// value sets its top bit.
func integers[T int32 | int64](c *cursor, out []uint64, values []T) (bound uint64) {
	if c.indexes == nil {
		for row, value := range values[c.next:][:len(out)] {
			out[row] = uint64(value)
			bound |= uint64(value)
		}
		return bound
	}
	for row, index := range c.indexes[c.next:][:len(out)] {
		out[row] = uint64(values[index])
		bound |= uint64(values[index])
	}
	return bound
}

func wholeFloats[T float32 | float64](c *cursor, out []uint64, values []T, exact float64) bool {
	for row := range out {
		x := float64(values[c.index(c.next+row)])
		if !(x >= 0 && x < exact) || x != math.Trunc(x) {
			return false
		}
		out[row] = uint64(int64(x))
	}
	return true
}

// index returns where the page's i-th value is.
func (c *cursor) index(i int) int {
	if c.indexes != nil {
		return int(c.indexes[i])
	}
	return i
}

func (c *cursor) Text(text []byte, out []word.Span) ([]byte, error) {
	text, err := c.spell(text, out)
	if err == nil && c.values.isText {
		for row := range out {
			unpad(text, &out[row])
		}
	}
	return text, err
}

// unpad leaves out the blanks around a string, as around a field of a CSV file. SQL's CHAR type adds them.
func unpad(text []byte, s *word.Span) {
	for s.Start < s.End && (text[s.Start] == ' ' || text[s.Start] == '\t') {
		s.Start++
	}
	for s.Start < s.End && (text[s.End-1] == ' ' || text[s.End-1] == '\t') {
		s.End--
	}
}

func (c *cursor) spell(text []byte, out []word.Span) ([]byte, error) {
	v, present := &c.values, byte(c.column.MaxDefinitionLevel())
	verbatim := v.kind == parquet.ByteArray && v.plain
	if verbatim && c.levels == nil && c.indexes == nil { // the strings lie end to end, so one copy takes them all
		offsets := v.offsets[c.next:][:len(out)+1]
		shift := uint32(len(text)) - offsets[0]
		for row := range out {
			out[row] = word.Span{Start: offsets[row] + shift, End: offsets[row+1] + shift}
		}
		c.rows, c.next = c.rows-len(out), c.next+len(out)
		return append(text, v.bytes[offsets[0]:offsets[len(out)]]...), nil
	}
	for row := range out {
		start := len(text)
		if c.levels == nil || c.levels[len(c.levels)-c.rows+row] == present {
			i := c.index(c.next)
			c.next++
			switch {
			case verbatim:
				text = append(text, v.bytes[v.offsets[i]:v.offsets[i+1]]...)
			case c.use == columnar.Labels && v.isRounded(i):
				return nil, fmt.Errorf("the id %s in column %q is too large for its floating-point type, so that different vertices may share it: "+
					"save the ids as text or as integers", v.append(nil, i, c.use), c.name)
			default:
				text = v.append(text, i, c.use)
			}
		}
		out[row] = word.Span{Start: uint32(start), End: uint32(len(text))}
	}
	c.rows -= len(out)
	return text, nil
}

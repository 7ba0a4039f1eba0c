// Package parquet lets [github.com/netep/netep/degree/netfile.Read] read edge lists in Apache Parquet files. Import it for its effect:
//
//	import _ "github.com/netep/netep/degree/netfile/parquet"
package parquet

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/columnar"
)

// maxPipedBytes bounds a file that must be held in memory, because its index is at its end.
const maxPipedBytes = 256 << 20

func init() { columnar.OpenParquet = openInput }

// openInput reads the stream only if the bytes are not stored.
func openInput(stream io.Reader, stored *io.SectionReader) (*columnar.Table, error) {
	if stored != nil {
		return open(stored)
	}
	whole, err := io.ReadAll(io.LimitReader(stream, maxPipedBytes+1))
	if err != nil {
		return nil, err
	}
	if len(whole) > maxPipedBytes {
		return nil, fmt.Errorf("a Parquet file of over %d MiB must be read from a file of its own", maxPipedBytes>>20)
	}
	return open(io.NewSectionReader(bytes.NewReader(whole), 0, int64(len(whole))))
}

// explain, when deferred, says of an error that the file is at fault. The library panics on some
// damaged files, and that becomes such an error too.
func explain(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%v", cause)
	}
	if *err != nil {
		*err = fmt.Errorf("the Parquet file is damaged, or uses a feature that is not read: %w", *err)
	}
}

func open(stored *io.SectionReader) (*columnar.Table, error) {
	tail, err := io.ReadAll(io.NewSectionReader(stored, max(stored.Size()-4, 0), 4))
	switch {
	case err != nil:
		return nil, err
	case string(tail) == "PARE":
		return nil, errors.New("encrypted Parquet files are not read")
	case string(tail) != "PAR1":
		return nil, errors.New("the file does not end as Parquet does: it is truncated, or still being written")
	}
	file, err := readFooter(stored)
	if err == nil {
		err = checkAlone(file)
	}
	if err != nil {
		return nil, err
	}
	return tableOf(file)
}

func readFooter(stored *io.SectionReader) (_ *parquet.File, err error) {
	defer explain(&err)
	return parquet.OpenFile(stored, stored.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(32<<10))
}

func tableOf(file *parquet.File) (_ *columnar.Table, err error) {
	defer explain(&err)
	columns := leaves(nil, file.Root())
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = strings.Join(column.Path(), ".")
	}
	order := columnar.Arrange(names, pandasIndex(file))
	var stated []format.LogicalTypeValue // for each leaf
	for _, element := range file.Metadata().Schema {
		if element.Type.Valid {
			stated = append(stated, element.LogicalType.Value)
		}
	}
	table := &columnar.Table{Open: func(part, column int, use columnar.Use) columnar.Cursor {
		leaf := columns[order[column]]
		return &cursor{file: file, part: part, column: leaf, logical: logicalType(leaf, stated), name: names[order[column]], use: use}
	}}
	for _, column := range order {
		table.Names, table.Lists = append(table.Names, names[column]), append(table.Lists, isList(columns[column]))
	}
	var total int64
	for _, group := range file.RowGroups() {
		if group.NumRows() < 0 || group.NumRows() > degree.MaxEndpoints-total {
			return nil, fmt.Errorf("a row group declares %d rows", group.NumRows())
		}
		table.Parts, total = append(table.Parts, group.NumRows()), total+group.NumRows()
	}
	if total != file.NumRows() {
		return nil, errors.New("its row groups do not add up to its number of rows")
	}
	return table, nil
}

// logicalType prefers the library's type, which covers the annotations of old files but not FLOAT16.
func logicalType(leaf *parquet.Column, stated []format.LogicalTypeValue) format.LogicalTypeValue {
	if logical := leaf.Type().LogicalType(); logical != nil {
		return logical.Value
	}
	return stated[leaf.Index()]
}

// checkAlone refuses a footer that describes other files, and files joined end to end. The last footer
// of those points into the first file, so that the first would be read in place of all.
func checkAlone(file *parquet.File) error {
	const searched = 4 << 20 // from the last page on, where the indexes and the first footer lie
	var end int64
	for _, group := range file.Metadata().RowGroups {
		for i := range group.Columns {
			chunk := &group.Columns[i]
			if chunk.FilePath != "" {
				return errors.New("the file only lists other files: name those, as in FOLDER/*.parquet")
			}
			end = max(end, firstPage(&chunk.MetaData)+chunk.MetaData.TotalCompressedSize)
		}
	}
	rest, err := io.ReadAll(io.NewSectionReader(file, min(end, file.Size()), searched))
	if err == nil && bytes.Contains(rest, []byte("PAR1PAR1\x15")) {
		return errors.New("the input is several Parquet files joined end to end: name each as an input")
	}
	return err
}

// leaves appends the columns that have a cell for each row: a struct's fields are columns, and a list or map is one.
func leaves(to []*parquet.Column, parent *parquet.Column) []*parquet.Column {
	for _, column := range parent.Columns() {
		if column.Leaf() || isList(column) {
			to = append(to, column)
		} else {
			to = leaves(to, column)
		}
	}
	return to
}

// isList reports whether a column repeats, or is the group that LIST and MAP put around one that does.
func isList(column *parquet.Column) bool {
	inner := column.Columns()
	return column.Repeated() || len(inner) == 1 && inner[0].Repeated()
}

// pandasIndex returns the names of the columns in which pandas stored a frame's index.
func pandasIndex(file *parquet.File) []string {
	var frame struct {
		Index []string `json:"index_columns"`
	}
	text, _ := file.Lookup("pandas")
	if json.Unmarshal([]byte(text), &frame) != nil {
		return nil // not from pandas, or a range, which is described and not stored
	}
	return frame.Index
}

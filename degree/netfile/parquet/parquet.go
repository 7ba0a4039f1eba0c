// Package parquet lets [netfile.Read] read edge lists in Apache Parquet files. Import it for its effect:
//
//	import _ "github.com/netep/netep/degree/netfile/parquet"
package parquet

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/internal/columnar"
)

// maxPipedBytes bounds a file that must be held in memory, because its index is at its end.
const maxPipedBytes = 256 << 20

func init() {
	netfile.RegisterFormat(netfile.Format{Name: "parquet", Tabular: true, Sniff: sniff, Decode: decode})
	columnar.OpenParquet = openInput
}

func sniff(_ string, head []byte) bool {
	encrypted := bytes.HasPrefix(head, []byte("PARE")) && bytes.IndexByte(head, 0) >= 0
	return encrypted || columnar.IsParquet(head)
}

func decode(ctx context.Context, in *netfile.Input, out *netfile.Sink) error {
	table, err := openInput(in, in.Stored)
	if err != nil {
		return &netfile.RowError{Name: in.Name, Err: err}
	}
	return out.Columns(ctx, table)
}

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

func open(stored *io.SectionReader) (_ *columnar.Table, err error) {
	defer explain(&err)
	file, err := parquet.OpenFile(stored, stored.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(32<<10))
	if err != nil {
		return nil, err
	}
	columns := leaves(nil, file.Root())
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = strings.Join(column.Path(), ".")
	}
	order := columnar.Arrange(names, pandasIndex(file))
	table := &columnar.Table{Open: func(part, column int, use columnar.Use) columnar.Cursor {
		return &cursor{file: file, part: part, column: columns[order[column]], name: names[order[column]], use: use}
	}}
	for _, column := range order {
		table.Names = append(table.Names, names[column])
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

// leaves appends the columns that hold one value for each row. Lists and maps are left out.
func leaves(to []*parquet.Column, parent *parquet.Column) []*parquet.Column {
	for _, column := range parent.Columns() {
		switch {
		case column.Repeated():
		case column.Leaf():
			to = append(to, column)
		default:
			to = leaves(to, column)
		}
	}
	return to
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

package netfile

import (
	"bufio"
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/netep/netep/internal/columnar"
	"github.com/netep/netep/internal/layout"
)

// maxTableCells bounds a Parquet table of vertices, which is held in memory and can declare any size.
const maxTableCells = 1 << 26

// asText returns a table of vertices as delimited text, and settles in opts what its format knows.
func asText(in *Input, opts *Options) (text *Input, done func(), err error) {
	switch head, _ := in.Peek(8); { // a read error comes again later
	case isZip(head):
		text, _, done, err = openSheet(in, opts, func(name string) bool {
			return slices.Contains([]string{"nodes", "nodelist", "vertices", "attributes"}, layout.Normal(name))
		})
		return text, done, err
	case columnar.IsParquet(head):
		opts.Header, opts.Delimiter = Yes, ','
		text, err = parquetText(in)
		return text, func() {}, named(in.Name, err)
	}
	return in, func() {}, nil
}

func parquetText(in *Input) (*Input, error) {
	table, err := openParquet(in)
	if err != nil {
		return nil, err
	}
	var rows int64
	for _, part := range table.Parts {
		rows += part
	}
	if rows > maxTableCells/int64(max(len(table.Names), 1)) {
		return nil, fmt.Errorf("the table has over %d cells: keep only the columns that are needed", maxTableCells)
	}
	all, err := firstRows(table, int(rows), MaxRowBytes)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	for _, row := range append([][]string{all.Names}, all.Rows...) {
		separator := ""
		for i, cell := range row {
			if !table.Lists[i] {
				text.WriteString(separator + `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`) // so that no row is taken for a comment
				separator = ","
			}
		}
		text.WriteByte('\n')
	}
	return &Input{Name: in.Name, Reader: bufio.NewReader(&text)}, nil
}

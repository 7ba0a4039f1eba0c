package netfile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/netep/netep/internal/columnar"
)

func init() {
	RegisterFormat(Format{Name: "parquet", Tabular: true, Sniff: sniffParquet, Decode: decodeParquet})
}

func sniffParquet(_ string, head []byte) bool {
	encrypted := bytes.HasPrefix(head, []byte("PARE")) && bytes.IndexByte(head, 0) >= 0
	return encrypted || columnar.IsParquet(head)
}

func openParquet(in *Input) (*columnar.Table, error) {
	if columnar.OpenParquet == nil {
		return nil, errors.New(`to read Parquet, the program must import _ "github.com/netep/netep/degree/netfile/parquet"`)
	}
	return columnar.OpenParquet(in, in.Stored)
}

func decodeParquet(ctx context.Context, in *Input, out *Sink) error {
	table, err := openParquet(in)
	if err != nil {
		return named(in.Name, err)
	}
	if err := out.readColumns(ctx, table); err != nil {
		return err
	}
	// Spark's partitionBy moves a column into the names of folders. They cannot be taken for one,
	// since n=1000/ may as well name a run.
	for _, folder := range slices.Backward(strings.Split(filepath.ToSlash(filepath.Dir(in.Name)), "/")) {
		name, _, ok := strings.Cut(folder, "=")
		if !ok {
			break
		}
		if !slices.Contains(table.Names, name) {
			out.Note(fmt.Sprintf("Column %q is only in a folder's name, and is not read.", name))
		}
	}
	return nil
}

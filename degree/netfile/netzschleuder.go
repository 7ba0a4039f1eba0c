package netfile

import (
	"bytes"
	"context"
	"errors"
	"io/fs"

	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/layout"
)

func init() {
	RegisterFormat(Format{
		Name:    "netzschleuder",
		Tabular: true,
		Sniff: func(name string, head []byte) bool {
			return baseName(name) == "edges.csv" && bytes.HasPrefix(head, []byte("# source, target"))
		},
		Decode: decodeNetzschleuder,
	})
}

// decodeNetzschleuder reads the edge list edges.csv, and the vertices in any nodes.csv beside it.
func decodeNetzschleuder(ctx context.Context, in *Input, out *Sink) error {
	if err := out.readDelimited(ctx, in); err != nil || in.sibling == nil {
		return err
	}
	const name = "nodes.csv"
	file, err := in.sibling(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()

	head := delimited.NewHead(file)
	table, err := layout.ReadText(head, layout.Hints{Delimiter: ',', Header: true, Vertices: true}, layout.SampleRows)
	if err != nil || len(table.Names) == 0 || table.Names[0] != "index" { // some other table of that name
		return named(name, err)
	}
	rows := &Sink{reading: out.reading, name: name} // so that these rows are not counted as edges
	return rows.eachRow(ctx, head, table, func(fields []string) error {
		for i := 1; i < min(len(fields), len(table.Names)) && out.WantsVertices(); i++ {
			out.VertexAttribute(table.Names[i], []byte(fields[i]))
		}
		out.Vertex([]byte(fields[0]))
		return nil
	})
}

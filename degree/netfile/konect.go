package netfile

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/netep/netep/degree/netfile/internal/scan"
	"github.com/netep/netep/internal/ending"
)

func init() {
	RegisterFormat(Format{
		Name:    "konect",
		Tabular: true,
		Sniff: func(name string, head []byte) bool {
			kind, _ := konectHeader(head)
			return kind != "" && strings.HasPrefix(baseName(name), "out.")
		},
		Decode: decodeKONECT,
	})
}

// konectHeader reads "% sym|asym|bip weights", and the "% edges sources targets" that may follow.
func konectHeader(head []byte) (banner string, sizes []int64) {
	lines := scan.NewLines(scan.BufferOf(head, scanLimits))
	if !lines.Next() || lines.Text()[0] != '%' {
		return "", nil
	}
	words := strings.Fields(string(lines.Text()[1:]))
	if len(words) != 2 || !slices.Contains([]string{"sym", "asym", "bip"}, words[0]) {
		return "", nil
	}
	if lines.Next() && lines.Text()[0] == '%' {
		sizes = countsOn(lines.Text()[1:])
	}
	return strings.Join(words, " "), sizes
}

// decodeKONECT reads the edge list out.NAME, checks it against the sizes that it declares, and adds
// the attributes in any files ent.NAME.ENTITY.ATTRIBUTE beside it.
func decodeKONECT(ctx context.Context, in *Input, out *Sink) error {
	head, _ := in.Peek(1 << 10) // a read error comes again below
	banner, sizes := konectHeader(head)
	if err := out.readDelimited(ctx, in); err != nil {
		return err
	}
	if len(sizes) == 3 {
		// Under "positive" a row may stand for several edges.
		if out.rowsPassed() < sizes[0] && !strings.HasSuffix(banner, " positive") {
			return fmt.Errorf("%s is truncated: it declares %d edges, but holds %d (--format edgelist reads it as it is)", in.Name, sizes[0], out.rowsPassed())
		}
		out.DeclareVertices(max(sizes[1], sizes[2]))
		out.DeclareSides(sizes[1], sizes[2])
	}
	// The sides of a bipartite network share ids, so one table cannot describe both.
	if !out.WantsVertices() || in.sibling == nil || strings.HasPrefix(banner, "bip") {
		return nil
	}
	folder, err := openSiblingLines(in, ".")
	if err != nil {
		return named(in.Name, err)
	}
	defer folder.close()
	const maxFiles = 64 // each is held open, with a buffer
	prefix := "ent." + strings.TrimPrefix(ending.Uncompressed(baseName(in.Name)), "out.") + "."
	var names []string
	for len(names) < maxFiles && folder.Next() {
		name := string(folder.Text())
		if rest, ok := strings.CutPrefix(ending.Uncompressed(name), prefix); ok && strings.Count(rest, ".") == 1 {
			names = append(names, name)
		}
	}
	return readKONECTAttributes(in, names, out)
}

// readKONECTAttributes reads files whose line i holds a value for vertex i.
func readKONECTAttributes(in *Input, names []string, out *Sink) error {
	type column struct {
		*siblingLines
		attribute string
		more      bool
	}
	var columns []column
	for _, name := range names {
		lines, err := openSiblingLines(in, name)
		if err != nil {
			return err
		}
		defer lines.close()
		name = ending.Uncompressed(name)
		if more := lines.Next(); !more || lines.Text()[0] != '%' { // else it is a table of another layout
			columns = append(columns, column{lines, name[strings.LastIndexByte(name, '.')+1:], more})
		}
	}
	var err error
	for vertex := int64(1); slices.ContainsFunc(columns, func(c column) bool { return c.more }); vertex++ {
		described := false
		for i := range columns {
			if c := &columns[i]; c.more && c.Number() == vertex {
				out.VertexAttribute(c.attribute, c.Text())
				c.more, described = c.Next(), true
			}
		}
		if described {
			out.Vertex(strconv.AppendInt(nil, vertex, 10))
		}
	}
	for _, c := range columns {
		err = cmp.Or(err, c.err())
	}
	return err
}

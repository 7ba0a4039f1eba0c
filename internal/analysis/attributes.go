package analysis

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/show"
	"github.com/netep/netep/structural"
)

// A vertexTable is a table of vertices' attributes, with its name for messages.
type vertexTable struct {
	*degree.Table
	name     string
	idColumn int
	spelling spelling // of the ids in it
}

// A joinedTable holds the rows that belong to one side of a network, each with its degree.
type joinedTable struct {
	vertexTable
	structural.Vertices
	notes []string
}

// join gives each row its vertex's degree. Every vertex with an edge must have exactly one row.
func (t vertexTable) join(network Network, seenOnly bool) (*joinedTable, error) {
	rowOf := make(map[string]int, len(t.Rows))
	for i, row := range t.Rows {
		id := row[t.idColumn]
		if id == "" {
			return nil, fmt.Errorf("row %d of %s has an empty id", i+1, t.name)
		}
		if rowOf[id] = i; len(rowOf) <= i {
			return nil, fmt.Errorf("the id %q is repeated in %s: each vertex must have one row", id, t.name)
		}
	}
	joined := &joinedTable{vertexTable: t, Vertices: structural.Vertices{Degrees: make([]int64, len(t.Rows))}}
	if t.spelling.attribute != "" {
		joined.notes = []string{fmt.Sprintf("The ids in %s are matched to the vertices' attribute %q.", t.name, t.spelling.attribute)}
	}
	var (
		missing      []string
		otherSide    []int // rows of vertices whose edges are all on the other side
		unlisted     int64 // such vertices that have no row
		sharedLabels bool
	)
	for _, v := range network.Summary.Vertices {
		id, j := t.spelling.of(v.Label), v.Degree.Of(network.Side)
		switch i, listed := rowOf[id]; {
		case j > 0 && listed:
			joined.Degrees[i] = j
		case j > 0:
			missing = append(missing, id)
		case listed:
			otherSide = append(otherSide, i)
		default:
			unlisted++
		}
		sharedLabels = sharedLabels || v.Degree.Source > 0 && v.Degree.Target > 0
	}
	switch bipartite := network.Summary.Bipartite; {
	case len(missing) > 0:
		return nil, t.missingError(missing, bipartite)
	case bipartite && !sharedLabels && len(otherSide) > 0:
		return joined, joined.dropOtherSide(otherSide, network, seenOnly)
	case !bipartite && unlisted > 0:
		joined.notes = append(joined.notes, fmt.Sprintf("Left out, with no row in %s and no edge as a %s: %s.",
			t.name, network.Side, show.Counted(unlisted, "vertex", "vertices")))
	}
	return joined, nil
}

func (t vertexTable) missingError(labels []string, bipartite bool) error {
	hint := "its first column must hold every id, spelled as in the network and saved in the same encoding"
	if bipartite {
		hint = "if it describes one side of this bipartite network, choose that side with --side"
	}
	return fmt.Errorf("%s is missing %s of the network, such as %q: %s",
		t.name, show.Counted(int64(len(labels)), "vertex", "vertices"), labels[0], hint)
}

// dropOtherSide keeps one side's rows of a table that lists both sides of a bipartite network.
func (j *joinedTable) dropOtherSide(other []int, network Network, seenOnly bool) error {
	edgeless := int64(len(j.Rows)-len(other)) - network.Spectrum.Vertices()
	if edgeless > 0 && !seenOnly {
		return fmt.Errorf("%s lists both sides of a bipartite network, and the side of its %s without edges is unknown: "+
			"give --attributes for one --side, or use --seen-only", j.name, show.Counted(edgeless, "vertex", "vertices"))
	}
	const dropped = -1
	for _, i := range other {
		j.Degrees[i] = dropped
	}
	kept := &degree.Table{Columns: j.Columns}
	for i, row := range j.Rows {
		if j.Degrees[i] != dropped {
			kept.Rows = append(kept.Rows, row)
		}
	}
	j.Table, j.Degrees = kept, slices.DeleteFunc(j.Degrees, func(d int64) bool { return d == dropped })
	j.notes = append(j.notes, fmt.Sprintf("Left out of %s: %s of the other side.", j.name, show.Counted(int64(len(other)), "vertex", "vertices")))
	return nil
}

// column finds a column by its name, in any letter case, or by its number from 1.
func (t vertexTable) column(name string) (int, error) {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		matches := func(column string) bool { return same(column, name) }
		if i := slices.IndexFunc(t.Columns, matches); i >= 0 {
			if slices.ContainsFunc(t.Columns[i+1:], matches) {
				return 0, fmt.Errorf("%s has several columns named %q: give the column's number", t.name, name)
			}
			return i, nil
		}
	}
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= len(t.Columns) {
		return number - 1, nil
	}
	if strings.Join(t.Columns, "") == "" {
		return 0, fmt.Errorf("%s has no column %q: it has no header, so give a number from 1 to %d", t.name, name, len(t.Columns))
	}
	return 0, fmt.Errorf("%s has no column %q: its columns are %s", t.name, name, strings.Join(t.Columns, ", "))
}

// addCovariate fills Group or Order from the column that the options name, if they name one.
func (j *joinedTable) addCovariate(opts StructuralOptions) error {
	if opts.covariate() == "" {
		return nil
	}
	column, err := j.column(opts.covariate())
	if err != nil {
		return err
	}
	cells, empty := make([]string, len(j.Rows)), int64(0)
	for i, row := range j.Rows {
		if cells[i] = row[column]; cells[i] == "" {
			empty++
		}
	}
	if column == j.idColumn {
		j.notes = append(j.notes, "The covariate is the id: ids that were given in order of first appearance leak degree, and bias the estimate.")
	}
	if opts.GroupBy != "" {
		if j.Group = cells; empty > 0 {
			j.notes = append(j.notes, fmt.Sprintf("%s is empty for %s: they form one group.", opts.GroupBy, show.Counted(empty, "vertex", "vertices")))
		}
		return nil
	}
	if j.Order, err = parseOrdering(cells, opts.dates); err != nil {
		where := ""
		if bad, ok := errors.AsType[cellError](err); ok {
			where = fmt.Sprintf(", vertex %q", j.Rows[bad.row][j.idColumn])
		}
		return fmt.Errorf("%s, column %s%s: %w", j.name, opts.OrderBy, where, err)
	}
	return nil
}

// labelled returns the vertices with an edge on the network's side and, on request, the others that
// the file declares. In a bipartite network the side of those is unknown, so they are left out.
func (n Network) labelled(withDeclared bool) []degree.Vertex {
	vertices := slices.DeleteFunc(slices.Clone(n.Summary.Vertices), func(v degree.Vertex) bool { return v.Degree.Of(n.Side) == 0 })
	if !withDeclared || n.Summary.Attributes == nil || n.Summary.Bipartite {
		return vertices
	}
	listed := make(map[string]bool, len(vertices))
	for _, v := range vertices {
		listed[v.Label] = true
	}
	for _, row := range n.Summary.Attributes.Rows {
		if !listed[row[0]] {
			vertices = append(vertices, degree.Vertex{Label: row[0]})
		}
	}
	return vertices
}

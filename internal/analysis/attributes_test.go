package analysis

import (
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/when"
)

func TestOrderingsAsPeopleWriteThem(t *testing.T) {
	for cells, want := range map[string][]float64{
		"2|-1.5|1e3":            {2, -1.5, 1000},
		"2,5|10|0,125":          {2.5, 10, 0.125},
		"1.200,5|3,25":          {1200.5, 3.25},
		"1,200.5|900":           {1200.5, 900},
		"1,200,000|900":         {1200000, 900},
		"1,250|2,100":           {1250, 2100},
		"1970-01-02|1970-01-01": {86400, 0},
		"02/01/1970|13/01/1970": {86400, 12 * 86400},
		"1970-01-02|7":          nil,
		"02/01/1970|03/01/1970": nil,
		"1,250|900":             nil,
		"1,5|2.5":               nil,
		"1||2":                  nil,
		"1|NA":                  nil,
		"1|NaN":                 nil,
	} {
		got, err := parseOrdering(strings.Split(cells, "|"), when.Parser{})
		if !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%s: %v, %v; want %v", cells, got, err, want)
		}
	}
}

func TestJoiningATableToOneSideOfANetwork(t *testing.T) {
	source, target := degree.BySide{Source: 2}, degree.BySide{Target: 2}
	apart := []degree.Vertex{{Label: "ann", Degree: source}, {Label: "club", Degree: target}}
	numbered := []degree.Vertex{{Label: "1", Degree: degree.BySide{Source: 2, Target: 1}}, {Label: "2", Degree: degree.BySide{Target: 1}}}
	for name, c := range map[string]struct {
		vertices  []degree.Vertex
		bipartite bool
		ids       string
		want      []int64
		words     string // of the error or the notes
	}{
		"a target is a zero among sources":   {apart, false, "club ann bob", []int64{0, 2, 0}, ""},
		"a target without a row":             {apart, false, "ann", []int64{2}, "Left out"},
		"one side's table":                   {apart, true, "bob ann", []int64{0, 2}, ""},
		"both sides' table":                  {apart, true, "club ann", []int64{2}, "1 vertex of the other side"},
		"both sides' table with an isolate":  {apart, true, "club ann bob", nil, "is unknown"},
		"the other side's table":             {apart, true, "club", nil, "--side"},
		"sides that are both numbered alike": {numbered, true, "1 2", []int64{2, 0}, ""},
		"a missing vertex":                   {apart, false, "Ann club", nil, `missing 1 vertex of the network, such as "ann"`},
		"a repeated id":                      {apart, false, "ann club ann", nil, `"ann" is repeated`},
		"an empty id":                        {apart, false, "ann  club", nil, "row 2 of people.csv has an empty id"},
	} {
		table := vertexTable{Table: &degree.Table{Columns: []string{"id"}}, name: "people.csv"}
		for id := range strings.SplitSeq(c.ids, " ") {
			table.Rows = append(table.Rows, []string{id})
		}
		spectrum, _ := degree.FromDegrees([]int64{2})
		network := Network{Side: degree.Source, Spectrum: spectrum, Summary: &degree.Summary{Vertices: c.vertices, Bipartite: c.bipartite}}
		var got []int64
		var said string
		if joined, err := table.join(network, false); err != nil {
			said = err.Error()
		} else {
			got, said = joined.Degrees, strings.Join(joined.notes, "\n")
		}
		if !slices.Equal(got, c.want) || !strings.Contains(said, c.words) || (said == "") != (c.words == "") {
			t.Errorf("%s: degrees %v and %q; want %v and %q", name, got, said, c.want, c.words)
		}
	}
}

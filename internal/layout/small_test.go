package layout_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/internal/layout"
)

// randomEdges returns a simple directed graph among about as many vertices as it has edges.
func randomEdges(r *rand.Rand, count int) (edges [][2]int) {
	vertices := 5 + count/3 + r.IntN(count)
	for len(edges) < count {
		if e := [2]int{1 + r.IntN(vertices), 1 + r.IntN(vertices)}; e[0] != e[1] && !slices.Contains(edges, e) {
			edges = append(edges, e)
		}
	}
	return edges
}

// Tables of three columns of small numbers are drawn with known endpoints. Some can be read either way, so
// the test bounds how many in 200 are misread, and how many ordinary ones are refused.
func TestThreeColumnsOfSmallNumbers(t *testing.T) {
	var r *rand.Rand
	for name, c := range map[string]struct {
		sorted, leads    bool
		other            func(row, rows int) int
		misread, refused int
	}{
		"weights":              {other: func(int, int) int { return 1 + r.IntN(5) }, refused: 2},
		"sorted, weights":      {sorted: true, other: func(int, int) int { return 1 + r.IntN(5) }, refused: 4},
		"sorted, big weights":  {sorted: true, other: func(int, int) int { return 1 + r.IntN(50) }, refused: 20},
		"steps last":           {other: func(row, _ int) int { return row / 2 }, refused: 2},
		"row numbers first":    {leads: true, other: func(row, _ int) int { return row }, refused: 200},
		"seconds first":        {leads: true, other: func(row, _ int) int { return 100 + 20*(row/2) }, refused: 200},
		"layers first":         {leads: true, other: func(row, rows int) int { return 1 + 2*row/rows }, misread: 2, refused: 200},
		"layers first, sorted": {leads: true, sorted: true, other: func(row, rows int) int { return 1 + 2*row/rows }, misread: 2, refused: 200},
	} {
		r = rand.New(rand.NewPCG(1, 2))
		misread, refused := 0, 0
		for draw := range 200 {
			edges := randomEdges(r, 12+draw/4)
			if c.sorted {
				slices.SortFunc(edges, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
			}
			format, want := "%d %d %d\n", "ends 1,2"
			if c.leads {
				format, want = "%[3]d %[1]d %[2]d\n", "ends 2,3"
			}
			var text strings.Builder
			for row, e := range edges {
				fmt.Fprintf(&text, format, e[0], e[1], c.other(row, len(edges)))
			}
			if got, err := decide(text.String(), layout.Hints{}); err != nil {
				refused++
			} else if !strings.Contains(got, want) {
				misread++
			}
		}
		if misread > c.misread || refused > c.refused {
			t.Errorf("%s: %d misread and %d refused; want at most %d and %d", name, misread, refused, c.misread, c.refused)
		}
	}
}

// pairs spells the 28 edges i < j among the vertices from first to first+7, in order.
func pairs(first int, format string) string {
	var text strings.Builder
	for i := range 8 {
		for j := i + 1; j < 8; j++ {
			fmt.Fprintf(&text, format, first+i, first+j)
		}
	}
	return text.String()
}

func TestLookalikes(t *testing.T) {
	const matrix, header, columns = "adjacency matrix", "--header yes", "--columns"
	for name, c := range map[string]struct{ text, want string }{
		"a path":                    {"0,1\n1,2\n2,3\n", "rows 3"},
		"a sorted list":             {pairs(0, "%d\t%d\n"), "rows 28"},
		"a weighted ring":           {"1 2 4\n2 3 1\n3 4 1\n4 5 7\n5 6 2\n6 1 1\n", "ends 1,2"},
		"a tree, children first":    {"1 0 9\n2 0 1\n3 1 1\n4 1 7\n5 2 9\n6 2 1\n", "ends 1,2"},
		"a weighted triangle":       {"1 2 3\n2 3 1\n3 1 2\n", "ends 1,2"},
		"unit weights":              {"0,1,1\n0,2,1\n1,2,1\n", "ends 1,2"},
		"a star":                    {"0 1 0.5\n0 2 0.1\n0 3 0.7\n", "ends 1,2"},
		"pandas, sorted":            {"0,1\n" + pairs(0, "%d,%d\n"), "rows 28"},
		"pandas, tabs":              {"0\t1\n" + pairs(0, "%d\t%d\n"), "rows 28"},
		"pandas, large ids":         {"0,1\n" + pairs(100, "%d,%d\n"), "rows 28"},
		"pandas, floats":            {"0,1\n1.0,2.0\n2.0,3.0\n", "rows 2"},
		"pandas, spaces and index":  {" 0 1\n0 5 6\n1 6 7\n2 7 5\n", "ends 2,3 weight 0 time 0 rows 3"},
		"pandas, ids from 1":        {"0,1\n" + pairs(1, "%d,%d\n"), header},
		"pandas, unsorted":          {"0,1\n7,9\n0,9\n" + pairs(2, "%d,%d\n"), header},
		"pandas, few rows":          {"0,1\n0,1\n0,2\n1,2\n", header},
		"a comment above 0,1":       {"# edges\n0,1\n" + pairs(1, "%d,%d\n"), "rows 29"},
		"three row numbers":         {"1 7 8\n2 8 9\n3 9 5\n", "ends 2,3"},
		"a step before names":       {"1 Ann Bo\n1 Cy Di\n2 Ed Flo\n", columns},
		"wide, names last":          {"aa,bb,cc,dd\nwork,Oslo,Ann,Bo\nhome,Rome,Cy,Di\nclub,Bern,Ed,Flo\n", columns},
		"wide, numbers last":        {"aa,bb,cc,dd\nwork,Oslo,1,2\nhome,Rome,2,3\nwork,Bern,3,1\nclub,Oslo,4,1\n", columns},
		"wide, names first":         {"aa,bb,cc,dd\nAnn,Bo,work,2\nBo,Cy,home,3\nDi,Ann,work,1\n", "ends 1,2"},
		"named edges, u and v":      {"key,u,v,w\ne1,0,1,1\ne2,1,0,1\ne3,1,2,0\n", "ends 2,3"},
		"named edges, users":        {"key,user1,user2,w\ne1,5,6,1\ne2,6,7,1\n", "ends 2,3"},
		"R's V1 and V2":             {"V1,V2,V3\n0,2,5\n2,0,3\n5,3,0\n", matrix},
		"2 by 2":                    {"0 3\n3 0\n", matrix},
		"2 by 2, named":             {",a,b\na,1,4\nb,2,7\n", matrix},
		"3 by 3":                    {"0 2 5\n1 0 3\n4 6 0\n", matrix},
		"3 by 3, columns named":     {"a,b,c\n0,2,5\n2,0,3\n5,3,0\n", matrix},
		"3 by 3, rows named":        {"a,0,2,5\nb,2,0,3\nc,5,3,0\n", matrix},
		"3 by 3, from R":            {"a b c\na 1 2 5\nb 7 4 3\nc 5 3 8\n", matrix},
		"3 by 3, from pandas":       {",0,1,2\n0,1,2,5\n1,7,4,3\n2,5,3,8\n", matrix},
		"3 by 3, dashes":            {"-,2,5\n2,-,3\n5,3,-\n", matrix},
		"4 by 4, symmetric":         {"1 2 3 4\n2 5 6 7\n3 6 8 9\n4 7 9 2\n", matrix},
		"two kinds":                 {",bee,fly\nrose,3,1\niris,2,2\nlily,1,5\n", matrix},
		"two kinds, zeros and ones": {"0 1 1\n1 0 0\n1 1 0\n0 0 1\n1 0 1\n", matrix},
	} {
		got, err := decide(c.text, layout.Hints{})
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s; want %s", name, got, c.want)
		}
	}
}

package show

import (
	"math"
	"strings"
	"testing"
)

func TestSpellings(t *testing.T) {
	for _, c := range [][2]string{
		{Count(-123456), "-123,456"}, {Count(999), "999"}, {Counted(1, "edge", "edges"), "1 edge"},
		{Fixed(1234.5678, 2), "1,234.57"}, {Fixed(math.Copysign(0, -1), 1), "0.0"}, {Alpha(math.Inf(-1)), "-inf"}, {Alpha(math.NaN()), "-"},
		{Significant(17236.79, 4), "17,237"}, {Significant(0.012345, 2), "0.012"}, {P(1.23e-9), "p = 1.2e-09"}, {P(0), "p < 1e-300"},
		{Level(0.57), "57%"}, {Level(0.999), "99.9%"}, {Percent(0.0153, 1), "1.5%"},
		{Safe("a\x1b[2J\n\xff\u202eé"), `a\x1b[2J\n\xff\u202eé`},
		{Cell("=1+1"), "'=1+1"}, {Cell("\t@a"), "'\t@a"}, {Cell("-2+3"), "'-2+3"}, {Cell("-inf"), "'-inf"}, {Cell("-5"), "-5"}, {Cell("a=b"), "a=b"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestTable(t *testing.T) {
	var got strings.Builder
	Table(&got, []string{"group", "n", "α"}, [][]string{{"東京", "1,000", "0.5"}, {"b", "too small to fit"}, {"c", "7", "-0.25"}})
	want := "group      n      α\n東京   1,000    0.5\nb      too small to fit\nc          7  -0.25\n"
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}

func TestFactsWrapUnderTheirText(t *testing.T) {
	var facts Facts
	facts.Add("α", "0.5")
	facts.AddAll("note", []string{strings.Repeat("x", 85) + " y", "z"})
	var got strings.Builder
	facts.Print(&got)
	if want := "α     0.5\nnote  " + strings.Repeat("x", 85) + "\n      y\n      z\n"; got.String() != want {
		t.Errorf("got\n%swant\n%s", &got, want)
	}
}

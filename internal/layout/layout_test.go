package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/layout"
)

// rows spells 40 edges among 7 vertices. In the format, 1 is the row's number, 2 and 3 are the
// endpoints, 4 is a count and 5 an epoch time.
func rows(format string) string {
	var text strings.Builder
	for i := range 40 {
		line := format
		for slot, value := range []int{i + 1, i % 7, i * i % 7, 100 + i%3, 1082040961 + 60*i} {
			line = strings.ReplaceAll(line, fmt.Sprint("$", slot+1), fmt.Sprint(value))
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}

func decide(text string, hints layout.Hints) (string, error) {
	table, err := layout.ReadText(delimited.NewHead(strings.NewReader(text)), hints, layout.SampleRows)
	if err != nil {
		return "", err
	}
	plan, err := layout.Decide(table, hints)
	if !plan.Weighted {
		plan.Weight = layout.Column{}
	}
	return fmt.Sprintf("%q ends %d,%d weight %d time %d rows %d", plan.Shape.Delimiter,
		plan.Source.Number, plan.Target.Number, plan.Weight.Number, plan.Time.Number, len(table.Rows)), err
}

func TestDecide(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"bare":                 {rows("$2 $3"), "' ' ends 1,2 weight 0 time 0"},
		"aligned":              {rows("   $2    $3  "), "' ' ends 1,2 weight 0 time 0"},
		"unnamed third":        {rows("$2\t$3\t$4"), `'\t' ends 1,2 weight 0 time 0`},
		"epoch":                {rows("$2,$3,$4,$5"), "',' ends 1,2 weight 0 time 4"},
		"time first":           {rows("$5 $2 $3"), "' ' ends 2,3 weight 0 time 1"},
		"date and clock":       {rows("$2 $3 2004-05-17 10:00:0$2"), "' ' ends 1,2 weight 0 time 3"},
		"date first":           {rows("2004-05-17 10:00:0$2,v$2,v$3"), "',' ends 2,3 weight 0 time 1"},
		"row numbers":          {rows("$1,$2,$3"), "',' ends 2,3 weight 0 time 0"},
		"named, reordered":     {"Weight;TO;From\n" + rows("$4;$2;$3"), "';' ends 3,2 weight 1 time 0"},
		"named with a suffix":  {"when,sender_id,recipient_id\n" + rows("$5,u$2,u$3"), "',' ends 2,3 weight 0 time 1"},
		"words above numbers":  {"who whom\n" + rows("$2 $3"), "' ' ends 1,2 weight 0 time 0"},
		"kinds above text":     {"author,paper\n" + rows("ann$2,opus$3"), "',' ends 1,2 weight 0 time 0"},
		"paired above text":    {"hero1,hero2\n" + rows("ann$2,ann$3"), "',' ends 1,2 weight 0 time 0"},
		"comment header":       {"# A network\n# FromNodeId\tToNodeId\tWeight\n" + rows("$2\t$3\t$4"), `'\t' ends 1,2 weight 3 time 0`},
		"title":                {"My network,,\n,,\nsource,target,n\n" + rows("$2,$3,$4"), "',' ends 1,2 weight 3 time 0"},
		"title, no header":     {"Messages sent in the spring of 2004\n" + rows("$2 $3"), "' ' ends 1,2 weight 0 time 0"},
		"title, odd header":    {"Messages\nwho,whom\n" + rows("$2,$3"), "',' ends 1,2 weight 0 time 0"},
		"Excel's sep":          {"sep=;\nsource;target\n" + rows("$2;$3"), "';' ends 1,2 weight 0 time 0"},
		"decimal commas":       {rows("a$2;a$3;0,5"), "';' ends 1,2 weight 0 time 0"},
		"spaces and commas":    {rows("a$2 a$3 0,5"), "' ' ends 1,2 weight 0 time 0"},
		"spaces in labels":     {rows("Ann Lee$2,Ann Lee$3"), "',' ends 1,2 weight 0 time 0"},
		"commas in labels":     {rows("Lee, A$2;Lee, A$3"), "';' ends 1,2 weight 0 time 0"},
		"bars in a column":     {rows("a$2,a$3,x|y"), "',' ends 1,2 weight 0 time 0"},
		"tab after spaces":     {rows("$2 $3\t$5"), "' ' ends 1,2 weight 0 time 3"},
		"fractions":            {"source,target,weight\n" + rows("$2,$3,$4.5"), "',' ends 1,2 weight 0 time 0"},
		"whole floats":         {"source,target,weight\n" + rows("$2.0,$3.0,$4.0"), "',' ends 1,2 weight 3 time 0"},
		"pandas":               {",source,target\n" + rows("$1,$2,$3"), "',' ends 2,3 weight 0 time 0"},
		"pandas, unnamed":      {",0,1\n" + rows("$1,$2,$3"), "',' ends 2,3 weight 0 time 0"},
		"pandas, text":         {"0,1\n" + rows("a$2,a$3"), "',' ends 1,2 weight 0 time 0"},
		"pandas, sizes":        {"a,b,0\n" + rows("$2,$3,$4"), "',' ends 1,2 weight 3 time 0"},
		"R write.csv":          {`"","V1","V2"` + "\n" + rows(`"$1","a$2","a$3"`), "',' ends 2,3 weight 0 time 0"},
		"R write.table":        {`"V1" "V2"` + "\n" + rows(`"$1" "a $2" "a $3"`), "' ' ends 2,3 weight 0 time 0"},
		"networkx":             {rows("$2 $3 {'kind': 'a, b', 'weight': $4}"), "' ' ends 1,2 weight 4 time 0"},
		"networkx, commas":     {rows("a $2,a $3,{'weight': $4, 'x': 1}"), "',' ends 1,2 weight 3 time 0"},
		"sqlite3":              {rows("$2|$3"), "'|' ends 1,2 weight 0 time 0"},
		"psql":                 {" src | dst \n-----+-----\n" + rows("   $2 |   $3") + "(40 rows)\n\n", "'|' ends 1,2 weight 0 time 0"},
		"mysql":                {"+---+---+\n| a | b |\n+---+---+\n" + rows("| $2 | $3 |") + "+---+---+\n", "'|' ends 2,3 weight 0 time 0"},
		"Markdown":             {"| a | b |\n|---|---|\n" + rows("| $2 | $3 |"), "'|' ends 2,3 weight 0 time 0"},
		"KONECT":               {"% asym positive\n% 40 7 7\n" + rows("$2 $3 $4 $1"), "' ' ends 1,2 weight 3 time 4"},
		"KONECT, signed":       {"% sym signed\n" + rows("$2 $3 $4"), "' ' ends 1,2 weight 0 time 0"},
		"hashtags":             {"# tags that go together\n" + rows("#a$2 #a$3"), "' ' ends 1,2 weight 0 time 0"},
		"row in a comment":     {"#1 2\n" + rows("$2 $3"), "' ' ends 1,2 weight 0 time 0"},
		"date, clock, ends":    {rows("2004-05-17 10:00:0$2 $2 $3"), "' ' ends 3,4 weight 0 time 1"},
		"a clock with PM":      {rows("$2 $3 5/17/2004 3:04 PM"), "' ' ends 1,2 weight 0 time 3"},
		"arrows":               {rows("$2 -> $3"), "' ' ends 1,3 weight 0 time 0"},
		"steps last":           {rows("$2 $3 $1"), "' ' ends 1,2 weight 0 time 0"},
		"triples":              {"head,relation,tail\n" + rows("a$2,r$4,a$3"), "',' ends 1,3 weight 0 time 0"},
		"a year first":         {"year,p,q\n" + rows("2$4,$2,$3"), "',' ends 2,3 weight 0 time 0"},
		"a key first":          {"id,user,item\n" + rows("e$1,u$2,i$3"), "',' ends 2,3 weight 0 time 0"},
		"types before ids":     {"src_kind,dst_kind,src_id,dst_id\n" + rows("a,b,$2,$3"), "',' ends 3,4 weight 0 time 0"},
		"from and to as dates": {"person,friend,from,to\n" + rows("a$2,a$3,2004-05-17,2005-05-17"), "',' ends 1,2 weight 0 time 0"},
		"pandas, twice":        {",Unnamed: 0,p,q\n" + rows("$1,$1,u$2,i$3"), "',' ends 3,4 weight 0 time 0"},
		"pandas, three":        {"0,1,2\n" + rows("a$2,a$3,1"), "',' ends 1,2 weight 0 time 0"},
		"Spark":                {"_c0,_c1\n" + rows("carl$2,carl$3"), "',' ends 1,2 weight 0 time 0"},
		"psql, text":           {" Wer | Wen \n-----+-----\n" + rows(" Ann | Bo$3") + "(40 rows)\n", "'|' ends 1,2 weight 0 time 0"},
		"sqlcmd":               {"p,q\n---,---\n" + rows("$2,$3") + "\n(40 rows affected)\n", "',' ends 1,2 weight 0 time 0"},
		"stray quotes":         {rows("a$2\ta$3\t\"said so"), `'\t' ends 1,2 weight 0 time 0`},
		"lines in quotes":      {rows("a$2\ta$3\t\"said\nso\""), `'\t' ends 1,2 weight 0 time 0`},
	} {
		if got, err := decide(c.text, layout.Hints{}); err != nil || got != c.want+" rows 40" {
			t.Errorf("%s: got %s, %v; want %s rows 40", name, got, err, c.want)
		}
	}
}

func TestAmbiguousTablesAreRefused(t *testing.T) {
	for name, c := range map[string]struct{ text, flag string }{
		"row number, two kinds":       {rows("$1,u$2,i$3"), "--columns 2,3"},
		"time, two kinds":             {rows("$5,u$2,i$3"), "--columns 2,3"},
		"counts":                      {"word,count\n" + rows("w$1,$4"), "--format degrees"},
		"degrees":                     {"node degree\n" + rows("$1 $4"), "--format degrees"},
		"one column":                  {rows("$4"), "--format degrees"},
		"two weights":                 {"from,to,weight,count\n" + rows("$2,$3,$4,$1"), "--weight"},
		"ragged":                      {rows("$2 $3") + rows("$2 $3 $1 $4"), "--format hyperedges"},
		"spaces in labels":            {rows("Ann$2 Bo$3") + rows("Ann Lee$2 Bo$3"), "quotes"},
		"header or edge":              {"who,whom\n" + strings.Repeat(rows("ann,bo$2"), 3), "--header yes"},
		"a tree with names":           {"id,parent_id,title\n" + rows("$1,$2,t$1"), "--columns"},
		"users and movies":            {"userId,movieId\n" + rows("$2,$3"), "--bipartite"},
		"sizes first":                 {"7 40\n" + rows("$2 $3"), "--header yes"},
		"tuples":                      {rows("($2, $3)"), "brackets"},
		"a verb between":              {rows("a$2 likes b$3"), "--columns 1,3"},
		"two-word names":              {rows("A$2 B$2 A$3 B$3 {}"), "--columns"},
		"a multi-line adjacency list": {"a 2\nb {}\nc {}\nb 1\nc {}\nc 0\n", "write_edgelist"},
		"a box":                       {"┌───┬───┐\n│ a │ b │\n" + rows("│ $2 │ $3 │"), "CSV"},
	} {
		if got, err := decide(c.text, layout.Hints{}); err == nil || !strings.Contains(err.Error(), c.flag) {
			t.Errorf("%s: got %s, %v; want a refusal that names %s", name, got, err, c.flag)
		}
	}
}

// In a few rows, small numbers overlap by chance and a header is hard to tell from an edge.
func TestSmallTables(t *testing.T) {
	for text, want := range map[string]string{
		"1 2 5\n2 3 1\n3 4 2\n":                        "ends 1,2 weight 0 time 0 rows 3",
		"4 2 1\n1 3 2\n5 1 3\n2 3 2\n":                 "ends 1,2 weight 0 time 0 rows 4",
		"1|Ann|Bo\n2|Bo|Cy\n3|Di|Ed\n":                 "ends 2,3 weight 0 time 0 rows 3",
		"20 7 8\n20 8 9\n40 7 9\n40 9 7\n":             "ends 2,3 weight 0 time 1 rows 4",
		"28820 1 2\n28820 3 4\n28840 2 5\n28860 6 7\n": "ends 2,3 weight 0 time 1 rows 4",
		"a,b\nAnn,Bob\nBob,Cyd\n":                      "ends 1,2 weight 0 time 0 rows 2",
		"a,b\nc,d\ne,f\n":                              "ends 1,2 weight 0 time 0 rows 3",
		"who,whom\nAnn,Bob\nBob,Cyd\nCyd,Ann\n":        "ends 1,2 weight 0 time 0 rows 3",
		"Ann,Bob\nCyd,Dee\nDee,Eve\n":                  "ends 1,2 weight 0 time 0 rows 3",
	} {
		if got, err := decide(text, layout.Hints{}); err != nil || !strings.HasSuffix(got, want) {
			t.Errorf("%q: got %s, %v; want %s", text, got, err, want)
		}
	}
}

func TestHintsSettleTheLayout(t *testing.T) {
	text := "x:y:z:w\n" + rows("a$2:$4:b$3:$1")
	got, err := decide(text, layout.Hints{Delimiter: ':', Columns: []string{"Z", "1"}, Weight: "y", Time: "4"})
	if want := "':' ends 3,1 weight 2 time 4 rows 40"; err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestCounts(t *testing.T) {
	for cell, want := range map[string]int64{
		"3": 3, "3.0": 3, "3,00": 3, "1e+05": 100000, "1e3": 1000, "0x1p+1": 2, "1 234": 1234, "+2": 2, "9007199254740992": 1 << 53,
		"": -1, "NA": -1, "2.5": -1, "-1": -1, "1,234": -1, "1.000": -1, "x": -1, "9007199254740993": -1, "1e300": -1, "Inf": -1,
	} {
		if got, err := (layout.Counts{}).Parse(cell); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("%q gives %d, %v; want %d", cell, got, err, want)
		}
	}
}

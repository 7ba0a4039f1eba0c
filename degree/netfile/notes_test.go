package netfile_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/netep/netep/degree/netfile"
)

func TestNotesSayWhatWasNotDone(t *testing.T) {
	type options = netfile.Options
	const iso, graphML = "from,to,date\n1,2,2024-01-02\n", `<graphml><key id="v" for="edge" attr.name="value"/><graph><edge source="1" target="2"><data key="v">3</data></edge></graph></graphml>`
	for name, c := range map[string]struct {
		text string
		opts options
		note string
		said bool
	}{
		"a zone, no times":      {"1 2\n", options{Location: time.UTC}, "--timezone", true},
		"a zone, times unused":  {iso, options{Location: time.UTC}, "--timezone", true},
		"a zone on steps":       {"from,to,t\n1,2,5\n", options{Location: time.UTC, From: "1"}, "--timezone", true},
		"a zone on a spectrum":  {"degree,count\n1,2\n", options{Location: time.UTC}, "--timezone", true},
		"a zone in use":         {iso, options{Location: time.UTC, By: "day"}, "--timezone", false},
		"an order, year first":  {iso, options{DateOrder: netfile.DayFirst, By: "day"}, "--date-order", true},
		"an order in the file":  {ambiguousDates, options{DateOrder: netfile.DayFirst, By: "day"}, "--date-order", false},
		"an order in a limit":   {iso, options{DateOrder: netfile.DayFirst, Until: "03/04/2024"}, "--date-order", false},
		"an order in groups":    {ambiguousDates, options{DateOrder: netfile.DayFirst, By: "date"}, "--date-order", false},
		"no bad row":            {"1 2\n", options{SkipBadRows: true}, "No row was bad", true},
		"value in GML":          {"graph [ edge [ source 1 target 2 value 3 ] ]", options{}, "--weight value", true},
		"value in GraphML":      {graphML, options{}, "--weight value", true},
		"value after a year":    {"from,to,year,value\n1,2,2004,3\n", options{}, "--weight value", true},
		"labels in two cases":   {"Ann Bo\nann Cy\n", options{}, `"Ann" and "ann"`, true},
		"accents in two forms":  {"Zo\u00eb Bo\nZoe\u0308 Cy\n", options{}, "nearly alike", true},
		"pandas above degrees":  {"0\n3\n1\n", options{Format: "degrees"}, "--header yes", true},
		"0,1 above a tree":      {"0\t1\n1\t2\n1\t3\n", options{}, "--header yes", true},
		"a layer or the source": {"1 2 5\n2 3 1\n3 4 2\n", options{}, "--columns 2,3", true},
	} {
		if notes := strings.Join(readText(t, c.text, c.opts).Notes, " "); strings.Contains(notes, c.note) != c.said {
			t.Errorf("%s: the notes are %q; want %q in them: %v", name, notes, c.note, c.said)
		}
	}
}

func TestGroupsOfDatesComeInTheOrderOfTime(t *testing.T) {
	const text = "from,to,day\n1,2,01/03/2024\n2,3,02/01/2024\n"
	for order, want := range map[netfile.DateOrder]string{netfile.DayFirst: "02/01/2024", netfile.MonthFirst: "01/03/2024"} {
		if first := readText(t, text, netfile.Options{By: "3", Cumulative: true, DateOrder: order}).Groups[0]; first.Name != want || first.Edges != 1 {
			t.Errorf("order %d: the first group is %s with %d edges; want %s with 1", order, first.Name, first.Edges, want)
		}
	}
	if _, err := netfile.ReadFrom(t.Context(), strings.NewReader(text), netfile.Options{By: "3", Cumulative: true}); err == nil || !strings.Contains(err.Error(), "--date-order") {
		t.Errorf("with no order: got %v; want a refusal that names --date-order", err)
	}
}

func TestShardsFromPandas(t *testing.T) {
	paths := writeFiles(t, "0,1\n"+pathRows(30, "10%d,10%d\n"), "0,1\n7,8\n")
	if summary, err := netfile.Read(t.Context(), netfile.Options{}, paths...); err != nil || summary.Edges != 31 {
		t.Errorf("got %d edges, %v; want 31", summary.Edges, err)
	}
}

func TestTablesOfVerticesAsSpreadsheetsSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"clean":         "name,age\nAnn,30.5\nBo,41.5\n",
		"from column B": ";;\n;name;age\n;Ann;30.5\n;Bo;41.5\n",
		"ids last":      "age,name\n30.5,Ann\n41.5,Bo\n",
		"a total":       "name,age\nAnn,30.5\nBo,41.5\nTotal,72\n",
		"row numbers":   ",name,age\n0,Ann,30.5\n1,Bo,41.5\n",
	} {
		table, err := netfile.ReadTable(t.Context(), writeFiles(t, text)[0], netfile.Options{})
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got, want := fmt.Sprint(table.Columns, table.Rows), "[name age] [[Ann 30.5] [Bo 41.5]]"; got != want {
			t.Errorf("%s: got %s; want %s", name, got, want)
		}
	}
}

func TestASpectrumFileInAWorkbookKeepsItsComments(t *testing.T) {
	book := workbookOf(t, false, sheetRows{"Sheet1": {{"# netep spectrum 1"}, {"# edges: 4"}, {"degree", "count"}, {3, 1}, {5, 1}}})
	if got, want := brief(readText(t, string(book), netfile.Options{})), "4 [{3 1} {5 1}]"; got != want {
		t.Errorf("got %s; want %s", got, want)
	}
}

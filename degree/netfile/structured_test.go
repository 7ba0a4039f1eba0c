package netfile

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
)

// sketch describes a network in a line: its format, kind and edges, and then each vertex's degree, as
// out/in where edges have a direction.
func sketch(s degree.Summary) string {
	kind := "directed"
	if s.Bipartite {
		kind = "bipartite"
	} else if s.Source.N() == 0 {
		kind = "undirected"
	}
	text := fmt.Sprintf("%s %s %d:", s.Reading.Format, kind, s.Edges)
	for _, v := range s.Vertices {
		if kind == "undirected" {
			text += fmt.Sprintf(" %s=%d", v.Label, v.Degree.All)
		} else {
			text += fmt.Sprintf(" %s=%d/%d", v.Label, v.Degree.Source, v.Degree.Target)
		}
	}
	return text
}

func graphMLOf(keys, direction, body string) string {
	return `<?xml version="1.0"?>` + "\n<graphml>" + keys + `<graph edgedefault="` + direction + `">` + "\n" + body + "\n</graph></graphml>"
}

const (
	mtxCoordinate = "%%MatrixMarket matrix coordinate "
	mtxArray      = "%%MatrixMarket matrix array "
	weightKey     = `<key id="d0" for="edge" attr.name="weight"><default>2</default></key>`
	markedNodes   = `<node id="a"><data key="bipartite">0</data></node><node id="b"><data key="bipartite">0</data></node>` +
		`<node id="x"><data key="bipartite">1</data></node>`
)

// structuredSamples are small files with their degrees, which can be checked by eye.
var structuredSamples = []struct{ text, want string }{
	{mtxCoordinate + "pattern symmetric\n% note\n\n4 4 3\n2 1\n3 1\n3 3\n", "mtx undirected 3: 1=2 2=1 3=3"},
	{"%MatrixMarket matrix coordinate integer general\r3 3 2\r 1 2 4\r2 3 1\r", "mtx directed 5: 1=4/0 2=1/4 3=0/1"},
	{mtxCoordinate + "real general\n3 3 2\n1 2 0.5\n2 3 2\n", "mtx directed 2: 1=1/0 2=1/1 3=0/1"},
	{mtxCoordinate + "complex hermitian\n3 3 1\n2 1 3 4\n", "mtx undirected 1: 1=1 2=1"},
	{mtxCoordinate + "pattern general\n2 3 2\n1 1\n1 3\n", "mtx bipartite 2: 1=2/1 3=0/1"},
	{mtxCoordinate + "pattern general\n1000000000000 1000000000000 1\n1 1000000000000\n", "mtx directed 1: 1=1/0 1000000000000=0/1"},
	{mtxArray + "integer general\n2 2\n0\n3\n0\n0\n", "mtx directed 3: 1=0/3 2=3/0"},
	{mtxArray + "real symmetric\n3 3\n0\n1\n0\n0\n2.0e0\n0\n", "mtx undirected 3: 1=1 2=3 3=2"},
	{mtxArray + "real skew-symmetric\n3 3\n1\n0\n1\n", "mtx undirected 2: 1=1 2=2 3=1"},

	{"a title\n*vertices 3\n1 \"a b\" 0.1\n% note\n*Arcs\n*Edges :1 \"x\"\n1 2\n02 3 2 c Blue l \"4 [5]\"\n", "pajek undirected 3: 1=1 2=3 3=2"},
	{"*Network n\r*Vertices 3\r*Arcslist\r1 2 -3\r2\r*Partition p\r*Vertices 3\r7\r7\r9\r", "pajek directed 2: 1=2/0 2=0/1 3=0/1"},
	{"*Vertices 3\n*Arcs\n1 2\n*Edgeslist\n3 1 2\n", "pajek undirected 3: 1=2 2=2 3=2"},
	{"*Vertices 3\n*Matrix\n0 2 0\n0 0\n1\n0 0 0\n", "pajek directed 3: 1=2/0 2=1/2 3=0/1"},
	{"*Vertices 3 2\n*Edges\n3 1\n2 3\n", "pajek bipartite 2: 1=1/0 2=1/0 3=0/2"},
	{"*Vertices 3 1\n*Matrix\n1 2\n", "pajek bipartite 3: 1=3/0 2=0/1 3=0/2"},
	{"*Vertices 1000000000000\n*Arcs\n1 1000000000000\n", "pajek directed 1: 1=1/0 1000000000000=0/1"},

	{"Creator \"x\"\n# note\ngraph[node[id 1 source \"s\" graphics[id 9]]node[id 02]edge[target 2 source 01 value 3]]", "gml undirected 3: 1=3 2=3"},
	{`graph [ edge [ source "a&amp;" target -1 value 9 weight 2.0 graphics [ source 5 ] ] directed 1 ]`, "gml directed 2: -1=0/2 a&=2/0"},
	{`graph [ edge [ id 0 source 0 target 1 weight 0x1.8p+1 ] ]`, "gml undirected 3: 0=3 1=3"}, // as graph-tool writes 3.0
	{`graph [ node [ id 0 bipartite 1 ] node [ id 1 bipartite 0 ] edge [ source 0 target 1 ] ]`, "gml bipartite 1: 0=0/1 1=1/0"},

	{
		graphMLOf(weightKey, "directed", `<edge source="a&lt;" target='b'/><edge target="c" source="b"><data key="d0"> 5 </data></edge>`),
		"graphml directed 7: a<=2/0 b=5/2 c=0/5",
	},
	{
		graphMLOf("", "directed", `<node id="g"><data key="k"><y:edge source="no" target="no"/></data><graph edgedefault="directed">`+
			`<edge source="g::a" target="b"/></graph></node><!-- <edge source="no" target="no"/> --><edge source="g" target="b" directed="false"/>`),
		"graphml undirected 2: b=2 g=1 g::a=1",
	},
	{
		graphMLOf("", "undirected", `<edge source="a" target="b"/><hyperedge><endpoint node="a"/><endpoint node="c"/><endpoint node="d"/></hyperedge>`),
		"graphml undirected 2: a=2 b=1 c=1 d=1",
	},
	{graphMLOf("", "undirected", markedNodes+`<edge source="a" target="x"/><edge source="x" target="b"/>`), "graphml bipartite 2: a=1/0 b=1/0 x=0/2"},
	{graphMLOf("", "undirected", markedNodes+`<edge source="x" target="a"/><edge source="a" target="b"/>`), "graphml undirected 2: a=2 b=1 x=1"},
	{graphMLOf("", "directed", markedNodes+`<edge source="a" target="x"/><edge source="x" target="b"/>`), "graphml directed 2: a=1/0 b=0/1 x=1/1"},

	{
		`<gexf><meta/><graph><nodes><node id="a"><nodes><node id="b"/></nodes></node></nodes><edges>` +
			`<edge source="a" target="b" weight="2.0"><spells><spell start="1"/><spell start="5"/></spells></edge><edge source="b" target="c"/></edges></graph></gexf>`,
		"gexf undirected 3: a=2 b=3 c=1",
	},
	{
		`<gexf><graph defaultedgetype="directed"><attributes class="edge" mode="dynamic"><attribute id="weight" title="Weight"><default>0</default></attribute></attributes>` +
			`<edges><edge source="a" target="b"><attvalues><attvalue for="weight" value="4" start="1"/></attvalues></edge><edge source="a" target="c"/></edges></graph></gexf>`,
		"gexf directed 2: a=2/0 b=0/1 c=0/1",
	},

	{
		`{"graph": {"links": 1}, "nodes": [{"id": [0, 1], "x": NaN}], "links": [{"source": [0, 1], "target": "\u00e9", "weight": 2, "tags": ["x"]}], "directed": false}`,
		"node-link undirected 2: [0,1]=2 é=2",
	},
	{`{"directed": true, "edges": [{"source": 1, "target": 2, "key": 0}, {"source": 1, "target": 2, "key": 1}]}`, "node-link directed 2: 1=2/0 2=0/2"},
	{`[{"source": "a", "target": "b"}]`, "node-link directed 1: a=1/0 b=0/1"},

	{
		`{"nodes": [{"node": "z"}], "edges": [{"edge": 2, "weight": 3}, {"edge": "empty"}], "incidences": [{"edge": 1, "node": "a"}, {"edge": 2, "node": "a", "weight": 9},` +
			`{"edge": 1, "node": "b"}, {"edge": 1, "node": "b"}, {"edge": 1, "node": "c"}]}`,
		"hif undirected 4: a=4 b=1 c=1",
	},
}

func readText(t *testing.T, text string, opts Options) (degree.Summary, error) {
	t.Helper()
	return ReadFrom(t.Context(), strings.NewReader(text), opts)
}

func TestStructuredFormats(t *testing.T) {
	for _, sample := range structuredSamples {
		summary, err := readText(t, sample.text, Options{Vertices: true})
		if got := sketch(summary); got != sample.want || err != nil {
			t.Errorf("%s\n got %s, %v\nwant %s", sample.text, got, err, sample.want)
		}
	}
}

// Pajek is left out, since nothing in it says how many edges there are.
func TestAFileCutShortIsAnError(t *testing.T) {
	for _, sample := range structuredSamples {
		format, _, _ := strings.Cut(sample.want, " ")
		text := strings.TrimSpace(sample.text)
		last := len(text) - 1
		if format == "mtx" {
			last = strings.LastIndexAny(text, "\r\n")
		}
		for length := last; length > 0 && format != "pajek"; length -= 1 + len(text)/8 {
			if summary, err := readText(t, text[:length], Options{Format: format}); err == nil {
				t.Errorf("%q gave %d edges and no error", text[:length], summary.Edges)
			}
		}
	}
}

func TestStructuredErrorsNameTheLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		mtxCoordinate + "pattern general\n3 3 3\n1 2\n2 3\n":                                              "declares 3 entries, but holds 2",
		mtxCoordinate + "pattern general\n3 3 1\n1 2\n2 3\n":                                              "declares 1 entries, but holds 2",
		mtxCoordinate + "pattern symmetric\n3 4 1\n1 2\n":                                                 ":2: a symmetric matrix must be square",
		mtxArray + "real general\n1000000000000 1000000000000\n1\n":                                       "ends inside the matrix",
		"<!DOCTYPE html>\n<html>404 gone</html>":                                                          "holds <html> and not <graphml>",
		"a title\n" + mtxCoordinate + "pattern general\n2 2 1\n1 2\n":                                     ":1: this line must give the matrix's rows",
		`{"links": [{"source": 1, "target": 2, "weight": 2}, {"source": 1, "target": 3, "weight": NaN}]}`: "the weight is missing",
		"*Vertices 2\n1 a\n":                                             "truncated",
		"*Vertices 2\r\n*Arcs\r\n\r\n1 3\r\n":                            `:4: "3" is not the number of a vertex`,
		"*Vertices 3 2\n*Edges\n1 2\n":                                   ":3: in a two-mode network",
		"*Vertices 2\n*Matrix\n0 1\n":                                    "ends inside the matrix",
		"*Vertices 2\n*Arcs\n1 2\n*Network b\n*Vertices 2\n":             ":5: the file holds more than one network",
		"*Vertices 2\n*Events\nAE 1 2\n":                                 "*Events section is not read",
		"graph [\nedge [ source 1 ]\n]":                                  ":2: an edge lacks its source or its target",
		"graph [ ]\ngraph [ ]":                                           ":2: the file holds more than one network",
		graphMLOf("", "directed", `<edge source="a"/>`):                  ":3: an edge lacks its source or its target",
		graphMLOf("", "directed", `</graph><graph>`):                     ":3: the file holds more than one network",
		graphMLOf("", "directed", `<locator href="other.graphml"/>`):     "another file",
		"{\"links\": [\n{\"source\": 1, \"target\": null}]}":             ":2: an edge lacks its source or its target",
		`{"adjacency": [[{"id": 1}]]}`:                                   `no list of "links" or "edges"`,
		`{"links": []} {"links": []}`:                                    "more follows",
		"{\"incidences\": [\n\n{\"edge\": 1 \"node\": 2}]}":              ":3: malformed JSON",
		"<graphml><graph>" + strings.Repeat("<node id='a'><graph>", 200): "limit of 256 levels",
		"<gexf>" + strings.Repeat("<a>", 300):                            "limit of 256 levels",
		"graph [" + strings.Repeat("a [", 300):                           "limit of 256 levels",
		`{"links": [{"source": ` + strings.Repeat("[", 300):              "limit of 256 levels",
	} {
		if _, err := readText(t, text, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", text, err, want)
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	p[0] = 'x'
	for filled := 1; filled < len(p); {
		filled += copy(p[filled:], p[:filled])
	}
	return len(p), nil
}

func TestAnEndlessTokenIsRefused(t *testing.T) {
	for _, start := range []string{"*Vertices 1\n1 ", `graph [ label "`, `<graphml><graph id="`, `{"links": [{"source": "`} {
		_, err := ReadFrom(t.Context(), io.MultiReader(strings.NewReader(start), endless{}), Options{})
		wantErrorWith(t, err, "limit of 64 MiB")
	}
}

func TestStructuredTimes(t *testing.T) {
	for _, text := range []string{
		"*Vertices 3\n*Arcs\n1 2 1 [4-6,30]\n2 3 [10-*]\n",
		"graph [ edge [ source 1 target 2 time 4 ] edge [ source 2 target 3 time 10 ] ]",
		graphMLOf(`<key id="t" attr.name="time"><default>10</default></key>`, "directed",
			`<edge source="1" target="2"><data key="t">4</data></edge><edge source="2" target="3"/>`),
		`<gexf><graph><edges><edge source="1" target="2"><spells><spell start="30"/><spell start="4"/></spells></edge>` +
			`<edge source="2" target="3" timestamps="&lt;[10, 40]&gt;"/></edges></graph></gexf>`,
		`{"links": [{"source": 1, "target": 2, "time": 4}, {"source": 2, "target": 3, "time": 10}]}`,
		`{"incidences": [{"edge": "a", "node": 1}, {"edge": "b", "node": 2}], "edges": [{"edge": "b", "attrs": {"time": 10}}, {"edge": "a", "attrs": {"time": 4}}]}`,
	} {
		summary, err := readText(t, text, Options{Timeline: true})
		if err != nil || summary.Timeline == nil {
			t.Errorf("%s: no timeline: %v", text, err)
		} else if c := summary.Timeline.Checkpoints; len(c) != 2 || c[0].Time != 4 || c[1].Time != 10 {
			t.Errorf("%s: got %+v, want the times 4 and 10", text, c)
		}
	}
}

// column returns one attribute of each declared vertex, as "id=value", sorted.
func column(table *degree.Table, name string) []string {
	if table == nil || !slices.Contains(table.Columns, name) {
		return nil
	}
	values := map[string]bool{}
	for _, row := range table.Rows {
		values[row[0]+"="+row[slices.Index(table.Columns, name)]] = true
	}
	return slices.Sorted(maps.Keys(values))
}

func TestVertexAttributesAndIsolatedVertices(t *testing.T) {
	for _, text := range []string{
		"*Vertices 3\n1 \"a b\"\n2 c\n3 c\n*Arcs\n1 2\n",
		`graph [ node [ id 1 label "a b" ] node [ label "c" id 2 ] node [ id 3 label "c" ] edge [ source 1 target 2 ] ]`,
		graphMLOf(`<key id="d0" for="node" attr.name="label"><default>c</default></key>`, "directed",
			`<node id="1"><data key="d0">a b</data></node><node id="2"/><node id="3"/><edge source="1" target="2"/>`),
		`<gexf><graph><nodes><node id="1" label="a b"/><node id="2" label="c"/><node id="3" label="c"/></nodes><edges><edge source="1" target="2"/></edges></graph></gexf>`,
		`{"nodes": [{"label": "a b", "id": 1}, {"id": 2, "label": "c"}, {"id": 3, "label": "c"}], "edges": [{"source": 1, "target": 2}]}`,
		`{"nodes": [{"node": 1, "attrs": {"label": "a b"}}, {"node": 2, "attrs": {"label": "c"}}, {"node": 3, "attrs": {"label": "c"}}],` +
			`"incidences": [{"edge": 0, "node": 1}, {"edge": 0, "node": 2}]}`,
		zipped("edges.csv", "# source, target\n1,2\r\n", "nodes.csv", "# index, label, _pos\n1,a b,\"array([0, 1])\"\r\n2,c,\r\n3,c,\r\n"),
		tarred("n/ent.n.person.label", "a b\nc\nc\n", "n/out.n", "% sym unweighted\n% 1 3 3\n1 2\n"),
	} {
		summary, err := Read(t.Context(), Options{Vertices: true}, savedAs(t, "network", text))
		if got := column(summary.Attributes, "label"); err != nil || !slices.Equal(got, []string{"1=a b", "2=c", "3=c"}) {
			t.Errorf("%.60q: got the labels %q, %v", text, got, err)
		}
		if notes := strings.Join(summary.Notes, " "); !strings.Contains(notes, "no edge") {
			t.Errorf("%.60q: the notes leave out the isolated vertex: %s", text, notes)
		}
	}
}

func TestSimplices(t *testing.T) {
	read := func(pack func(...string) string, sizes, members, times string) (degree.Summary, error) {
		packed := pack("h/h-nverts.txt", sizes, "h/h-simplices.txt", members, "h/h-times.txt", times, "h/h-node-labels.txt", "1 a")
		return Read(t.Context(), Options{Vertices: true, Timeline: true}, savedAs(t, "h", packed))
	}
	for _, pack := range []func(...string) string{zipped, func(m ...string) string { return gzipped(tarred(m...)) }} {
		summary, err := read(pack, "3\n1\n", "1\n2\n3\n1\n", "9\n5\n")
		if got := sketch(summary); err != nil || got != "simplices undirected 2: 1=2 2=1 3=1" || summary.Timeline.Checkpoints[0].Time != 5 {
			t.Errorf("got %s, %v", got, err)
		}
		_, err = read(pack, "3\n1000000000000\n", "1\n2\n3\n1\n", "9\n5\n")
		wantErrorWith(t, err, "h-simplices.txt is truncated")
		_, err = read(pack, "3\n", "1\n2\n3\n1\n", "9\n5\n")
		wantErrorWith(t, err, "h-nverts.txt is truncated")
		_, err = read(pack, "3\n1\n", "1\n2\n3\n1\n", "9\n")
		wantErrorWith(t, err, "h-times.txt is truncated")
	}
	_, err := Read(t.Context(), Options{}, savedAs(t, "h-simplices.txt", "1\n2\n"))
	wantErrorWith(t, err, "needs h-nverts.txt")
}

func TestMatrixWithoutABanner(t *testing.T) {
	summary, err := Read(t.Context(), Options{Vertices: true}, savedAs(t, "m.mtx", "% note\n3 3 2\n1 2\n1 3\n"))
	if got := sketch(summary); err != nil || got != "mtx directed 2: 1=2/0 2=0/1 3=0/1" {
		t.Errorf("got %s, %v", got, err)
	}
	_, err = Read(t.Context(), Options{}, savedAs(t, "m.mtx", "1 2 7\n1 3 1\n"))
	wantErrorWith(t, err, "--format edgelist")
}

func TestKONECTDeclaresItsEdges(t *testing.T) {
	path := savedAs(t, "out.n", "% asym unweighted\n% 3 4 4\n1 2\n2 3\n")
	_, err := Read(t.Context(), Options{}, path)
	wantErrorWith(t, err, "declares 3 edges, but holds 2")
	if summary, err := Read(t.Context(), Options{Format: "edgelist"}, path); err != nil || summary.Edges != 2 {
		t.Errorf("as a plain edge list: got %d edges, %v", summary.Edges, err)
	}
}

func TestGeneratedGraphMLIsNeverMirrored(t *testing.T) {
	text := graphMLOf("<!-- netep network 1 -->", "directed", `<edge source="a" target="b"/><edge source="b" target="a"/>`)
	if summary, err := readText(t, text, Options{}); err != nil || summary.Edges != 2 {
		t.Errorf("got %d edges, %v", summary.Edges, err)
	}
}

func TestBadEdgesCanBeSkipped(t *testing.T) {
	for _, text := range []string{
		"*Vertices 2\n*Arcs\n1 9 5\n1 2\n",
		"graph [ edge [ source 1 value 5 ] edge [ source 1 target 2 ] ]",
		graphMLOf("", "directed", `<edge source="1"><data key="weight">5</data></edge><edge source="1" target="2"/>`),
		`{"links": [{"source": 1, "weight": 5}, {"source": 1, "target": 2}]}`,
	} {
		if summary, err := readText(t, text, Options{SkipBadRows: true}); err != nil || summary.Edges != 1 || summary.Reading.SkippedRows != 1 {
			t.Errorf("%s: got %d edges and %d skipped, %v", text, summary.Edges, summary.Reading.SkippedRows, err)
		}
	}
}

func TestAWeightThatFirstAppearsLate(t *testing.T) {
	const plain = 10_500
	summary, err := readText(t, "*Vertices 3\n*Arcs\n"+strings.Repeat("1 2\n", plain)+"2 3 7\n", Options{})
	if err != nil || summary.Edges != plain+7 {
		t.Errorf("got %d edges, %v", summary.Edges, err)
	}
}

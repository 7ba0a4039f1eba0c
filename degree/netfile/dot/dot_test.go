package dot

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
)

func read(t *testing.T, text string) (degree.Summary, error) {
	t.Helper()
	return netfile.ReadFrom(t.Context(), strings.NewReader(text), netfile.Options{Vertices: true})
}

// samples are graphs with each vertex's degree, as label=all/out.
var samples = map[string]string{
	`digraph { a -> b -> c; "b":port:n -> d }`:                                        "a=1/1 b=3/2 c=1/0 d=1/0",
	"/* { */ Graph \"g\" {\n# 1 \"x\"\n a--\"x \\\"}\" // }\n -1.5--a; lone }\n;":     `-1.5=1/0 a=2/0 x "}=1/0`,
	`digraph { {a b a} -> subgraph s {c -> d} [label=<<b>}</b>>] }`:                   "a=2/2 b=2/2 c=3/1 d=3/0",
	`digraph { subgraph s {a} subgraph s {b} c -> subgraph s {} }`:                    "a=1/0 b=1/0 c=2/2",
	`graph { a -- b; { edge [weight=3]; b -- c; c -- d [weight="2"] } d -- e }`:       "a=1/0 b=4/0 c=5/0 d=3/0 e=1/0",
	`strict graph { a -- b; b -- a [weight=2]; a -- b; b -- c }`:                      "a=2/0 b=3/0 c=1/0",
	`digraph { rankdir=LR; node [shape=box]; a -> b; a -> b; graph [label="c -> d"]}`: "a=2/2 b=2/0",

	// Graphviz 14.1's gvpr gives the same degrees for those below.
	`digraph "g" + "h" { "a" /**/ + "b" -> <c>; ab -> c [weight=<2>] }`:            "ab=3/3 c=3/0",
	"graph { \xe9 -- \"\ufffd\"; \"\xe9\" -- x [label=<<!-- <b> -->>] }":           "x=1/0 \xe9=2/0 \ufffd=1/0",
	"graph {\r\n\"a\\\r\nb\" -- \"c\\\\\nd\"; \"a\\\nb\" -- x }":                   "ab=2/0 c\\\\\nd=1/0 x=1/0",
	`sTrict gRaph { nOde [a=b] eDge [weight=2] sUbgraph s {a} -- b }`:              "a=2/0 b=2/0",
	`digraph { a -> b [key=1]; a -> b [key=1, weight=3]; a -> b [key=2]; a -> b }`: "a=5/5 b=5/0",
	`graph { a -- b [key=1]; b -- a [key=1] }`:                                     "a=1/0 b=1/0",
	`graph { subgraph p {subgraph s {a}} subgraph q {subgraph s {b} -- c} }`:       "b=1/0 c=1/0",
	`graph { subgraph s {a} edge [weight=3] subgraph s {a -- b} }`:                 "a=3/0 b=3/0",
	`graph { subgraph s {edge [weight=2]} edge [weight=3] subgraph s {a -- b} }`:   "a=2/0 b=2/0",
	`graph { subgraph s {a} -- subgraph s {b}; b -- c }`:                           "a=4/0 b=5/0 c=1/0",
	"digraph {\n\tgraph [bb=\"0,0,54,108\"];\n\ta -> b;\n}\n":                      "a=1/1 b=1/0",
	`strict graph g{ graph [rankdir=LR] a -- b }`:                                  "a=1/0 b=1/0",
	`graph { 1---2; 1.--.5 [weight=1] [weight=2] }`:                                "-2=1/0 .5=2/0 1=1/0 1.=2/0",
}

func TestDegrees(t *testing.T) {
	for text, want := range samples {
		summary, err := read(t, text)
		var got []string
		for _, v := range summary.Vertices {
			got = append(got, fmt.Sprintf("%s=%d/%d", v.Label, v.Degree.All, v.Degree.Source))
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s\n got %s, %v\nwant %s", text, strings.Join(got, " "), err, want)
		}
	}
}

func TestNodeAttributes(t *testing.T) {
	summary, err := read(t, `graph { a; node [team=red]; a -- b; c [team="blue"] }`)
	if got := fmt.Sprint(summary.Attributes.Rows); err != nil || got != "[[a ] [b red] [c blue]]" {
		t.Errorf("got %s, %v", got, err)
	}
}

// The statements are of odd length, so that pieces are cut at each kind of boundary.
func TestALongFileIsCutBetweenStatements(t *testing.T) {
	const repeats = 5000
	body := "digraph { edge [weight=2]\n" + strings.Repeat("a -> b c:p -> subgraph s {d} x = y subgraph t {e} -> f [k=v w=z] [u=v] {g} -> h; i\n", repeats)
	if summary, err := read(t, body+"}"); err != nil || summary.Edges != 2*4*repeats {
		t.Errorf("got %d edges, %v", summary.Edges, err)
	}
	if _, err := read(t, body+"a -> = }"); err == nil || !strings.Contains(err.Error(), fmt.Sprintf(":%d: malformed DOT", repeats+2)) {
		t.Errorf("got %v, want an error on line %d", err, repeats+2)
	}
}

func TestRefusals(t *testing.T) {
	var many strings.Builder
	for i := range 5000 {
		fmt.Fprint(&many, i, " ")
	}
	for text, want := range map[string]string{
		"digraph { a -> b; ":                                        "truncated",
		`digraph { a -> "b }`:                                       "ends inside a string",
		"digraph { a -- b }":                                        "directed edge",
		"graph { a -- b }; graph { c -- d }":                        "a file of its own",
		"graph {\n10.0.0.1 -- 10.0.0.2 }":                           ":2: malformed DOT: 10.0.0.1 is neither a name nor a number",
		"graph my-graph { v-1 -- v-2 }":                             "v-1 is neither",
		"graph { 1e5 -- 2 }":                                        "1e5 is neither",
		"digraph { a -> b, c }":                                     "as {a b}",
		`graph { "a" + b -- c }`:                                    "+ joins only",
		"graph { a -- b\n[bold]\n}":                                 `:2: malformed DOT: "]" is not expected`,
		"graph { a -- b\nb -- \"\" }":                               ":2: an endpoint is empty",
		"graph { a -> b }":                                          "directed edge",
		"graph { a -- b } graph { c -- d }":                         "a file of its own",
		"graph {" + strings.Repeat("{", 1<<20):                      "limit of 256 levels",
		"graph { a" + strings.Repeat("--a", 1<<20):                  "limit of 524288 tokens",
		"graph { {" + many.String() + "}--{" + many.String() + "}}": "imply more than the limit",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzDOT(f *testing.F) {
	for text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		summary, err := netfile.ReadFrom(t.Context(), strings.NewReader(text), netfile.Options{Format: "dot", Vertices: true})
		if err == nil && summary.All.N() != 2*summary.Edges {
			t.Fatalf("%d edges have %d ends", summary.Edges, summary.All.N())
		}
	})
}

func BenchmarkRead(b *testing.B) {
	text := []byte("digraph {\n")
	for i := range 200_000 {
		text = fmt.Appendf(text, "\t\"user %d\" -> \"user %d\" [weight=%d];\n", i*i%50_021, i%30_011, 1+i%3)
	}
	text = append(text, '}')
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := netfile.ReadFrom(b.Context(), bytes.NewReader(text), netfile.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

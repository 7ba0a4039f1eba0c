package netfile

import (
	"slices"
	"strings"
	"testing"
)

func TestLookalikesOfEdgeListsAreRefused(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"road.gr", "c roads\r\nc\r\np sp 3 2\r\nc arcs\r\na 1 2 803\r\na 2 3 5\r\n", "DIMACS"},
		{"clique", "p edge 3 2\ne 1 2\ne 2 3\n", "DIMACS"},
		{"flow", "p max 3 1\nn 1 s\nn 3 t\na 1 3 1\n", "DIMACS"},
		{"gephi", "nodedef>name VARCHAR,label VARCHAR\na,A\nb,B\nedgedef>node1,node2\na,b\n", "GDF"},
		{"ucinet", "DL\nN=3\ndata:\n1 2\n2 3\n", "UCINET"},
		{"yed.tgf", "1 A\n2 B\n#\n1 2\n", "TGF"},
		{"net.lgl", "# a\nb 2\nc 1\n", "LGL"},
		{"out.wiki", "% asym dynamic\n1 2 +1 100\n1 2 -1 102\n", "removal"},
		{"numpy", "0 1 1 0\n1 0 0 0\n1 0 0 1\n0 0 1 0\n", "adjacency matrix"},
		{"pandas", ",a,b,c,d\na,0.0,1.0,1.0,0.0\nb,1.0,0.0,0.0,0.0\nc,1.0,0.0,0.0,1.0\nd,0.0,0.0,1.0,0.0\n", "adjacency matrix"},
	} {
		_, err := Read(t.Context(), Options{}, savedAs(t, c.name, c.text))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got the error %v, want one with %q", c.name, err, c.want)
		}
	}
}

func TestSparkIsGivenNoArchiveOrLookalike(t *testing.T) {
	for head, want := range map[string]string{tarred("a.txt", packedText): "unpack", packings()["xz"]: "unpack", "p sp 2 1\na 1 2 9\n": "DIMACS"} {
		sink := &Sink{reading: &reading{opts: &Options{}}}
		wantErrorWith(t, sink.decideHead([]byte(head)), want)
	}
}

func TestFlagsThatCannotApplyAreRefused(t *testing.T) {
	const pajek = "*Vertices 2\n*Arcs\n1 2\n"
	for _, c := range []struct {
		opts       Options
		text, flag string
	}{
		{Options{Member: "a"}, packedText, "--member"},
		{Options{Member: "a"}, gzipped(packedText), "--member"},
		{Options{Delimiter: ','}, pajek, "--delimiter"},
		{Options{Header: Yes}, pajek, "--header"},
		{Options{Columns: []string{"2", "1"}}, mtxCoordinate + "pattern general\n2 2 1\n1 2\n", "--columns"},
	} {
		_, err := ReadFrom(t.Context(), strings.NewReader(c.text), c.opts)
		wantErrorWith(t, err, c.flag)
	}
}

func TestANoteNamesTheMember(t *testing.T) {
	for packed, member := range map[string]string{
		zipped("d/DATA-DESCRIPTION.txt", "prose", "d/net.txt.gz", gzipped(packedText)): "d/net.txt.gz",
		gzipped(tarred("/home/someone/net.txt", packedText)):                           "net.txt",
	} {
		notes := must(Read(t.Context(), Options{}, savedAs(t, "packed", packed))).Notes
		if want := `The archive's file "` + member + `" is read.`; !slices.Contains(notes, want) {
			t.Errorf("the notes %q lack %q", notes, want)
		}
	}
}

func TestANoteSaysThatD3sValueIsNoWeight(t *testing.T) {
	s := must(ReadFrom(t.Context(), strings.NewReader(`{"links": [{"source": 0, "target": 1, "value": 3}]}`), Options{}))
	if s.Edges != 1 || !strings.Contains(strings.Join(s.Notes, " "), `"value" is not read as a count`) {
		t.Errorf("got %d edges and the notes %q", s.Edges, s.Notes)
	}
}

func TestLoopsAreSaidToBeDoubledOnlyIfThereAreAny(t *testing.T) {
	for text, want := range map[string]bool{"1 2\n2 1\n": false, "1 2\n2 1\n1 1\n1 1\n": true} {
		notes := must(ReadFrom(t.Context(), strings.NewReader(text), Options{})).Notes
		if strings.Contains(strings.Join(notes, " "), "Every loop") != want {
			t.Errorf("%q: got the notes %q", text, notes)
		}
	}
}

package netfile

import (
	"strings"
	"testing"

	"github.com/netep/netep/degree"
)

// checkConsistent fails unless the degrees of the listed vertices add up to the spectra's totals.
func checkConsistent(t *testing.T, summary degree.Summary) {
	t.Helper()
	for _, side := range summary.Sides() {
		var n int64
		for _, vertex := range summary.Vertices {
			n += vertex.Degree.Of(side)
		}
		if spectrum, err := summary.Spectrum(side); err != nil || spectrum.N() != n || n < summary.Edges {
			t.Fatalf("side %s: %d edges, degrees that sum to %d, n = %d, %v", side, summary.Edges, n, spectrum.N(), err)
		}
	}
}

func fuzzFormat(f *testing.F, format string) {
	for _, sample := range structuredSamples {
		if strings.HasPrefix(sample.want, format+" ") {
			f.Add(sample.text, false)
		}
	}
	f.Fuzz(func(t *testing.T, text string, timed bool) {
		for _, known := range formats {
			if known.Sniff != nil {
				known.Sniff("fuzz.mtx", []byte(text))
			}
		}
		if summary, err := readText(t, text, Options{Format: format, Vertices: true, Timeline: timed}); err == nil {
			checkConsistent(t, summary)
		}
	})
}

func FuzzMatrixMarket(f *testing.F) { fuzzFormat(f, "mtx") }
func FuzzPajek(f *testing.F)        { fuzzFormat(f, "pajek") }
func FuzzGML(f *testing.F)          { fuzzFormat(f, "gml") }
func FuzzGraphML(f *testing.F)      { fuzzFormat(f, "graphml") }
func FuzzGEXF(f *testing.F)         { fuzzFormat(f, "gexf") }
func FuzzNodeLink(f *testing.F)     { fuzzFormat(f, "node-link") }
func FuzzHIF(f *testing.F)          { fuzzFormat(f, "hif") }

// FuzzSiblings covers the formats that read the files beside their input.
func FuzzSiblings(f *testing.F) {
	f.Add(uint8(0), "1\n2\n3\n", "2\n1\n", "5\n6\n")
	f.Add(uint8(1), "# source, target\n0,1\n", "# index, name\n0,\"a,\nb\"\n1,c\n", "")
	f.Add(uint8(2), "% sym unweighted\n1 2\n", "a\nb\n", "x\ny\n")
	layouts := [][3]string{
		{"h-simplices.txt", "h-nverts.txt", "h-times.txt"},
		{"edges.csv", "nodes.csv", "gprops.csv"},
		{"out.n", "ent.n.person.name", "ent.n.person.role"},
	}
	f.Fuzz(func(t *testing.T, layout uint8, first, second, third string) {
		names := layouts[int(layout)%len(layouts)]
		path := savedAs(t, "fuzz.tar", tarred(names[0], first, names[1], second, names[2], third))
		if summary, err := Read(t.Context(), Options{Vertices: true, Timeline: third != ""}, path); err == nil && summary.Vertices != nil {
			checkConsistent(t, summary)
		}
	})
}

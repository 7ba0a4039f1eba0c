package graphgen

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/ep"
)

func TestFilesHaveTheSpectrumOfTheStream(t *testing.T) {
	models := []Model{
		{Params: sparse, Edges: 20_000},
		{Params: sparse, Edges: 500, Kind: degree.Directed},
		{Params: sparse, Edges: 500, Kind: degree.Bipartite},
		{Params: sparse, Edges: 500, Simple: true},
		{Params: sparse, Edges: 500, Kind: degree.Hypergraph, Sizes: map[int]float64{1: 1, 2: 1, 6: 1}},
		{Params: sparse, Edges: 500, Kind: degree.Hypergraph, Sizes: map[int]float64{3: 1}},
		{Params: sparse, Edges: 1},
		// Every edge has its reverse here, which in another's file would mean that it is mirrored.
		{Params: ep.Params{Alpha: -50, Theta: 200}, Edges: 500, Kind: degree.Directed, Simple: true},
	}
	for i, m := range models {
		want := must(Summary(t.Context(), m))
		for _, name := range []string{"", "a.tsv", "a.txt.gz", "a.zst", "a.xz", "a.csv", "a.graphml.gz"} {
			if m.Kind == degree.Hypergraph && (name == "a.csv" || name == "a.graphml.gz") {
				continue
			}
			got, err := netfile.ReadFrom(t.Context(), bytes.NewReader(written(t, m, name)), netfile.Options{})
			if err != nil {
				t.Errorf("model %d as %q: %v", i, name, err)
				continue
			}
			sameSpectra(t, fmt.Sprintf("model %d as %q", i, name), got, want)
		}
	}
}

func TestAwkwardLabelsAreReadBack(t *testing.T) {
	labels := []string{"source", "target", "#tag", "% x", "two words", "a,b", "a\tb", "a\nb", `"q"`, "=1+1", "'=1+1", "@ann", "<&>", "NA", "007", "7", "é"}
	m := Model{Params: sparse, Edges: 400, Kind: degree.Directed}
	for _, label := range labels {
		m.Observed = append(m.Observed, degree.Vertex{Label: label, Degree: degree.BySide{All: 9}})
	}
	for m.Seed = range uint64(8) {
		for _, name := range []string{"a.txt", "a.csv", "a.graphml"} {
			var file bytes.Buffer
			if err := netfile.WriteNetwork(t.Context(), &file, must(Batches(m)), netfile.WriteOptions{Name: name, Kind: m.Kind, Label: m.Labels()}); err != nil {
				t.Fatal(err)
			}
			got, err := netfile.ReadFrom(t.Context(), &file, netfile.Options{Vertices: true})
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			sameSpectra(t, name, got, must(Summary(t.Context(), m)))
			for _, v := range got.Vertices {
				if name != "a.graphml" && !strings.HasPrefix(v.Label, "new") && !slices.Contains(labels, v.Label) {
					t.Errorf("%s: a label came back as %q", name, v.Label)
				}
			}
		}
	}
}

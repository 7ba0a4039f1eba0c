package datasets_test

import (
	"errors"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/datasets"
	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	_ "github.com/netep/netep/degree/netfile/parquet" // one network is in that format
	"github.com/netep/netep/internal/fixture"
)

func Example() {
	entry, err := datasets.Lookup("collegemsg")
	if err != nil {
		log.Fatal(err)
	}
	summary, err := entry.Summary()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(entry.Title)
	fmt.Println(summary.Edges, "edges,", summary.All.Vertices(), "vertices:", entry.Kind)
	// Output:
	// Private messages between students at UC Irvine
	// 59835 edges, 1899 vertices: repeats, timed
}

func ExampleLookup() {
	_, err := datasets.Lookup("collegemsgs")
	fmt.Println(err)
	// Output: unknown dataset "collegemsgs": did you mean collegemsg?
}

func TestCatalogue(t *testing.T) {
	previous := ""
	for _, e := range datasets.All() {
		if e.Name <= previous || e.Name != strings.ToLower(e.Name) {
			t.Errorf("%s: names must be in lower case and in order", e.Name)
		}
		previous = e.Name
		if slices.Contains([]string{e.Title, e.Domain, e.Credit, e.Terms}, "") || !strings.HasPrefix(e.URL, "http") {
			t.Errorf("%s is not fully described", e.Name)
		}
		summary, err := e.Summary()
		switch {
		case e.MirrorPath == "":
			if e.Embedded() || !errors.Is(err, datasets.ErrNotFetched) {
				t.Errorf("%s: %v, want ErrNotFetched", e.Name, err)
			}
		case err != nil:
			t.Error(err)
		case summary.Bipartite != e.Kind.Bipartite || (summary.Edges == 0) != e.Kind.CountsOnly:
			t.Errorf("%s is listed as %v, but has %d edges and bipartite = %v", e.Name, e.Kind, summary.Edges, summary.Bipartite)
		}
	}
}

func TestSpectraMatchTheReference(t *testing.T) {
	matched := 0
	for _, row := range fixture.Table(t, "reference/fits.tsv") {
		if e, err := datasets.Lookup(row["name"]); err == nil {
			matched++
			if summary, err := e.Summary(); err != nil || !slices.Equal(summary.All.Classes(), fixture.Spectrum(t, e.Name).Classes()) {
				t.Errorf("%s differs from its reference spectrum (%v)", e.Name, err)
			}
		}
	}
	if matched != 22 {
		t.Errorf("%d of the reference spectra are in the catalogue, want 22", matched)
	}
}

// Every entry's options must read its real file as its built-in spectra, with times if it claims them.
func TestFetchFromTheMirror(t *testing.T) {
	mirror, cache := fixture.Path(t, "data"), datasets.Cache{Dir: t.TempDir()}
	for _, e := range datasets.All() {
		if e.MirrorPath == "" {
			continue
		}
		file, err := cache.Fetch(t.Context(), e, datasets.FetchOptions{Base: mirror})
		if err != nil {
			t.Error(err)
			continue
		}
		opts := e.Options
		opts.Timeline = e.Kind.Timed
		got, err := netfile.Read(t.Context(), opts, file)
		want, _ := e.Summary()
		same := slices.EqualFunc([]degree.Spectrum{got.All, got.Source, got.Target}, []degree.Spectrum{want.All, want.Source, want.Target}, degree.Spectrum.Equal)
		if err != nil || !same || got.Edges != want.Edges || e.Kind.Timed && got.Timeline == nil {
			t.Errorf("%s: error %v, same spectra %v, times %v; run go generate", e.Name, err, same, got.Timeline != nil)
		}
	}
}

func TestSpectraHaveThePublishedCounts(t *testing.T) {
	for _, row := range fixture.Table(t, "data/expected.tsv") {
		for _, e := range datasets.All() {
			if e.MirrorPath != row["file"] {
				continue
			}
			summary, err := e.Summary()
			vertices := summary.Source.Vertices() + summary.Target.Vertices()
			if spectrum, err := summary.Spectrum(degree.Side(row["side"])); err == nil {
				vertices = spectrum.Vertices()
			}
			if err != nil || summary.Edges != row.Int(t, "edges") || vertices != row.Int(t, "vertices") {
				t.Errorf("%s has %d edges and %d vertices (%v), want %s and %s", e.Name, summary.Edges, vertices, err, row["edges"], row["vertices"])
			}
		}
	}
}

// Package datasets is a catalogue of public networks. The degree spectra of most are built in, so
// they can be fitted offline; a [Cache] fetches the edges themselves from their publishers.
//
// The networks belong to the people in each entry's Credit. Cite them when you use one.
package datasets

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/xrash/smetrics"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
)

//go:generate go run ./internal/embedspectra ../../shared/data spectra

//go:embed spectra
var spectra embed.FS

// An Entry describes one public network.
type Entry struct {
	Name   string // as in dataset:NAME
	Title  string // what the vertices and edges are
	Domain string // such as "communication" or "contact"
	Kind   Kind
	Credit string // who collected the data, and who publishes it
	Terms  string // the terms of use, as far as they are known

	// URL is the address of the file. It has not been checked against the live site.
	URL string
	// MirrorPath is where a mirror that has a folder for each publisher keeps the file, if any does.
	MirrorPath string
	// Options say how to read the file.
	Options netfile.Options

	// companions are the files beside it that the reader needs too.
	companions []string
}

// A Kind says what the edges of a network are like.
type Kind struct {
	Repeats    bool // repeated interactions are kept as repeated edges, as the model assumes
	Bipartite  bool
	Timed      bool
	Hyperedges bool // an edge may join any number of vertices
	CountsOnly bool // the file holds degrees and no edges
}

// String describes the kind in a few words, such as "repeats, timed".
func (k Kind) String() string {
	if k.CountsOnly {
		return "counts"
	}
	words := "no repeats"
	if k.Repeats {
		words = "repeats"
	}
	if k.Bipartite {
		words += ", bipartite"
	}
	if k.Hyperedges {
		words += ", hyperedges"
	}
	if k.Timed {
		words += ", timed"
	}
	return words
}

// Lookup returns the entry of that name, in any letter case. Its error offers similar names.
func Lookup(name string) (Entry, error) {
	wanted := strings.ToLower(name)
	likeness := func(known string) float64 {
		if len(wanted) >= 3 && (strings.Contains(known, wanted) || strings.Contains(wanted, known)) {
			return 1
		}
		return smetrics.JaroWinkler(wanted, known, 0.7, 4)
	}
	var near []string
	for _, e := range All() {
		if e.Name == wanted {
			return e, nil
		}
		if likeness(e.Name) >= 0.8 {
			near = append(near, e.Name)
		}
	}
	if near == nil {
		return Entry{}, fmt.Errorf("unknown dataset %q: 'netep datasets list' shows them all", name)
	}
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(likeness(b), likeness(a)) })
	return Entry{}, fmt.Errorf("unknown dataset %q: did you mean %s?", name, strings.Join(near[:min(3, len(near))], " or "))
}

func (e Entry) spectrumPath() string { return "spectra/" + e.Name + ".tsv" }

// Embedded reports whether the network's spectrum is built in.
func (e Entry) Embedded() bool {
	_, err := fs.Stat(spectra, e.spectrumPath())
	return err == nil
}

// Summary returns the built-in spectra of the network's sides, with its number of edges. For a
// network that is not [Entry.Embedded] the error is [ErrNotFetched]: read it through a [Cache].
func (e Entry) Summary() (degree.Summary, error) {
	file, err := spectra.Open(e.spectrumPath())
	if err != nil {
		return degree.Summary{}, e.notFetched()
	}
	defer func() { _ = file.Close() }()
	return netfile.ReadFrom(context.Background(), file, netfile.Options{})
}

package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/show"
)

// A groupTable has a row for each group of one input: its name and size, then a command's cells.
type groupTable struct {
	input string
	rows  [][]string
	notes sharedNotes
}

// add takes the notes on a group's result, beside those on its network.
func (t *groupTable) add(group analysis.Network, notes []string, cells ...string) {
	t.input = group.Name
	size := []string{group.Part(), show.Count(group.Spectrum.Vertices()), show.Count(group.Spectrum.N())}
	t.rows = append(t.rows, append(size, cells...))
	t.notes.add(group.Part(), slices.Concat(group.Notes, notes))
}

// print puts what holds for all groups above the table, and the caption and other notes below it.
func (t *groupTable) print(w io.Writer, ofAll show.Facts, header []string, caption string) {
	facts := show.Facts{{Label: "input", Text: t.input}}
	facts.AddAll("read as", t.notes.ofAll())
	slices.Concat(facts, ofAll).Print(w)
	fmt.Fprintln(w)
	show.Table(w, append([]string{"group", "vertices", "endpoints"}, header...), t.rows)
	fmt.Fprintln(w)
	show.Paragraph(w, caption)
	for _, note := range t.notes.ofSome() {
		show.Paragraph(w, note)
	}
}

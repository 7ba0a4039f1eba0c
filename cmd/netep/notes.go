package main

import (
	"slices"
	"strings"
)

// sharedNotes collects the notes of a table's rows, so that each is printed once.
type sharedNotes struct {
	rows   int
	notes  []string
	labels map[string][]string // of the rows that have each note
}

func (s *sharedNotes) add(label string, notes []string) {
	if s.rows++; s.labels == nil {
		s.labels = map[string][]string{}
	}
	for i, note := range notes {
		if s.labels[note] == nil {
			s.notes = append(s.notes, note)
		}
		if !slices.Contains(notes[:i], note) {
			s.labels[note] = append(s.labels[note], label)
		}
	}
}

// ofAll returns the notes that every row has.
func (s *sharedNotes) ofAll() []string {
	return slices.DeleteFunc(slices.Clone(s.notes), func(note string) bool { return len(s.labels[note]) < s.rows })
}

// ofSome returns the other notes, each after the labels of its rows.
func (s *sharedNotes) ofSome() (notes []string) {
	for _, note := range s.notes {
		if labels := s.labels[note]; len(labels) < s.rows {
			notes = append(notes, strings.Join(labels, "; ")+": "+note)
		}
	}
	return notes
}

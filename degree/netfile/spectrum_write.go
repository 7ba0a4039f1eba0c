package netfile

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/netep/netep/degree"
)

// spectrumBanner starts a spectrum file. The format's version follows it.
const spectrumBanner = "# netep spectrum "

// WriteSpectrum writes a summary's spectra as a spectrum file, which [Read] reads back with the edges,
// the notes and the groups. With no sides named, it writes all that the network has.
func WriteSpectrum(w io.Writer, s degree.Summary, sides ...degree.Side) error {
	if len(sides) == 0 {
		sides = slices.DeleteFunc([]degree.Side{degree.All, degree.Source, degree.Target}, func(side degree.Side) bool {
			_, err := s.Spectrum(side)
			return err != nil
		})
	}
	for _, side := range sides {
		if _, err := s.Spectrum(side); err != nil {
			return err
		}
	}
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, spectrumBanner+"1")
	writeEntry(out, "format", s.Reading.Format)
	writeEntry(out, "weight", s.Reading.Weight)
	writeEntry(out, "time", s.Reading.Time)
	writeFlag(out, "bipartite", s.Bipartite)
	writeFlag(out, "undirected", s.Undirected)
	writeFlag(out, "mirrored", s.Reading.Mirrored)
	writeFlag(out, "loops dropped", s.Reading.LoopsDropped)
	writeCount(out, "skipped rows", s.Reading.SkippedRows)
	for _, note := range s.Notes {
		writeEntry(out, "note", note)
	}
	writeCount(out, "groups", int64(len(s.Groups)))
	writeBlocks(out, &s, sides)
	for i := range s.Groups {
		fmt.Fprintln(out)
		writeEntry(out, "group", s.Groups[i].Name)
		writeBlocks(out, &s.Groups[i].Summary, sides)
	}
	return out.Flush()
}

func writeBlocks(out io.Writer, s *degree.Summary, sides []degree.Side) {
	writeCount(out, "edges", s.Edges)
	writeCount(out, "loops", s.Loops)
	for _, side := range sides {
		spectrum, _ := s.Spectrum(side) // a group may have nothing on one side
		writeEntry(out, "side", string(side))
		writeCount(out, "n", spectrum.N())
		fmt.Fprintln(out, "degree\tcount")
		if spectrum.Isolated() > 0 {
			fmt.Fprintf(out, "0\t%d\n", spectrum.Isolated())
		}
		for _, class := range spectrum.Classes() {
			fmt.Fprintf(out, "%d\t%d\n", class.Degree, class.Count)
		}
	}
}

// writeEntry writes a comment, unless the value is empty. A value is quoted as in Go if it would not
// otherwise come back the same, or could start a formula in a cell of a spreadsheet.
func writeEntry(out io.Writer, key, value string) {
	if value == "" {
		return
	}
	if strings.ContainsFunc(value, func(r rune) bool { return !strconv.IsPrint(r) || r == '\uFFFD' }) || value[0] == '"' ||
		strings.Trim(value, " ,;") != value || formulaGuard.Replace(value) != value {
		value = formulaGuard.Replace(strconv.Quote(value))
	}
	fmt.Fprintf(out, "# %s: %s\n", key, value)
}

var formulaGuard = strings.NewReplacer(
	",=", `\x2c=`, ",+", `\x2c+`, ",-", `\x2c-`, ",@", `\x2c@`, ";=", `\x3b=`, ";+", `\x3b+`, ";-", `\x3b-`, ";@", `\x3b@`)

func writeFlag(out io.Writer, key string, set bool) {
	if set {
		writeEntry(out, key, "yes")
	}
}

func writeCount(out io.Writer, key string, count int64) {
	if count != 0 {
		writeEntry(out, key, strconv.FormatInt(count, 10))
	}
}

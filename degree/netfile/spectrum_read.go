package netfile

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/layout"
)

func init() {
	RegisterFormat(Format{Name: spectrumFormat, Tabular: true, Sniff: sniffSpectrum, Decode: decodeDelimited})
}

// sniffSpectrum looks past the first line, above which someone may have put a title.
func sniffSpectrum(_ string, head []byte) bool {
	head = head[:min(len(head), 1024)]
	i := bytes.Index(head, []byte(spectrumBanner))
	return i == 0 || i > 0 && strings.ContainsRune("\r\n\" \t,;", rune(head[i-1]))
}

// spectrumRows collects the rows of one spectrum.
type spectrumRows struct {
	degrees, counts layout.Counts
	classes         []degree.Class
	seen            map[int64]bool
}

func (r *spectrumRows) add(degreeCell, countCell string) error {
	j, err := r.degrees.Parse(degreeCell)
	if err != nil {
		return fmt.Errorf("the degree %w", err)
	}
	count, err := r.counts.Parse(countCell)
	if err != nil {
		return fmt.Errorf("the count %w", err)
	}
	if r.seen[j] {
		return fmt.Errorf("degree %d has a second row, and a spectrum has one for each degree", j)
	}
	if r.seen == nil {
		r.seen = map[int64]bool{}
	}
	r.seen[j], r.classes = true, append(r.classes, degree.Class{Degree: j, Count: count})
	return nil
}

// A spectrumFile is a file from [WriteSpectrum], being read.
type spectrumFile struct {
	whole   degree.Summary
	current *degree.Summary // the whole, or the last group
	started bool
	groups  int64 // as declared

	// The open block.
	side degree.Side
	n    int64 // as declared
	rows spectrumRows
	// The columns are 0 above the first header, where any text is a title.
	degreeColumn, countColumn int
}

func readSpectrumFile(ctx context.Context, in *Input, out *Sink) error {
	if err := out.opts.refuseEdgeFlags(in.Name); err != nil {
		return err
	}
	if out.opts.Columns != nil {
		return fmt.Errorf("--columns needs edges, and %s holds only degrees: give the edge list", in.Name)
	}
	file := &spectrumFile{side: degree.All}
	file.current = &file.whole
	if err := out.eachChunk(ctx, in, 1, delimited.Dialect{}, 1, func() chunkReader { return &spectrumLines{out, file} }); err != nil {
		return err
	}
	err := file.closeBlock()
	if found := int64(len(file.whole.Groups)); err == nil && found < file.groups {
		err = fmt.Errorf("the file is truncated: it declares %d groups, but holds %d", file.groups, found)
	}
	file.whole.Reading.Format = cmp.Or(file.whole.Reading.Format, spectrumFormat)
	out.summary = &file.whole
	out.rowCount.Store(file.whole.All.N() + file.whole.Source.N() + file.whole.Target.N())
	return named(in.Name, err)
}

type spectrumLines struct {
	sink *Sink
	file *spectrumFile
}

func (l *spectrumLines) read(chunk *delimited.Chunk) error {
	var row delimited.Row
	for p := uint32(0); int(p) < len(chunk.Text); p = row.Next {
		delimited.Dialect{Delimiter: delimited.Whole, Rest: 1}.Split(chunk.Text, p, &row)
		if err := l.file.readLine(layout.Comment(string(row.Text.In(chunk.Text))), string(row.Text.In(chunk.Text))); err != nil {
			return &RowError{Name: l.sink.name, Line: chunk.Line(p), Row: chunk.Excerpt(p), Err: err}
		}
	}
	return nil
}

func (*spectrumLines) release() {}

func (f *spectrumFile) readLine(comment, line string) error {
	if version, found := strings.CutPrefix(comment, spectrumBanner); found {
		if f.started {
			return errors.New("a second spectrum file starts here, and spectra cannot be joined")
		}
		if f.started = true; version != "1" {
			return fmt.Errorf("the spectrum is in format %.20q, and this netep reads format 1: use a newer netep", version)
		}
		return nil
	}
	if entry, found := strings.CutPrefix(comment, "#"); found {
		key, value, _ := strings.Cut(strings.TrimSpace(entry), ": ")
		if unquoted, err := strconv.Unquote(value); err == nil && value[0] == '"' {
			value = unquoted
		}
		return f.readEntry(key, value)
	}
	if comment == "" || !f.started {
		return nil
	}
	// A spreadsheet may have saved the rows with another delimiter.
	d := delimited.Dialect{Delimiter: delimited.Blanks}
	for _, delimiter := range []byte(",|;\t") {
		if strings.IndexByte(line, delimiter) >= 0 {
			d.Delimiter = delimiter
		}
	}
	switch row := (layout.Table{Names: d.SplitLine(line)}); {
	case row.IsSpectrum():
		f.degreeColumn, f.countColumn = row.Named("degree")[0], row.Named("count")[0]
	case len(row.Names) > 0 && f.degreeColumn > 0:
		return f.rows.add(cell(row.Names, f.degreeColumn), cell(row.Names, f.countColumn))
	}
	return nil
}

// readEntry obeys a comment. One with an unknown key is only a comment.
func (f *spectrumFile) readEntry(key, value string) error {
	reading := &f.whole.Reading
	texts := map[string]*string{"format": &reading.Format, "weight": &reading.Weight, "time": &reading.Time}
	flags := map[string]*bool{
		"bipartite": &f.whole.Bipartite, "undirected": &f.whole.Undirected, "mirrored": &reading.Mirrored, "loops dropped": &reading.LoopsDropped,
	}
	counts := map[string]*int64{"edges": &f.current.Edges, "loops": &f.current.Loops, "n": &f.n, "groups": &f.groups, "skipped rows": &reading.SkippedRows}
	var err error
	switch {
	case texts[key] != nil:
		*texts[key] = value
	case flags[key] != nil:
		*flags[key] = value == "yes"
	case counts[key] != nil:
		if *counts[key], err = (layout.Counts{}).Parse(value); err != nil {
			return fmt.Errorf("the value of %q %w", key, err)
		}
	case key == "note":
		f.whole.Notes = append(f.whole.Notes, value)
	case key == "side":
		if err = f.closeBlock(); err == nil {
			f.side = degree.Side(value)
			_, err = degree.Summary{}.Spectrum(f.side)
		}
	case key == "group":
		err = f.closeBlock()
		group := degree.Summary{Bipartite: f.whole.Bipartite, Undirected: f.whole.Undirected, Reading: *reading}
		f.whole.Groups = append(f.whole.Groups, degree.Group{Name: value, Summary: group})
		f.current = &f.whole.Groups[len(f.whole.Groups)-1].Summary
	}
	return err
}

func (f *spectrumFile) closeBlock() error {
	spectrum, err := degree.NewSpectrum(f.rows.classes)
	place := sideOf(f.current, f.side)
	switch {
	case err != nil:
		return err
	case f.n != 0 && spectrum.N() != f.n:
		return fmt.Errorf("the file is truncated or was edited: the degrees of side %s sum to %d, and its comment \"# n:\" says %d", f.side, spectrum.N(), f.n)
	case f.rows.classes == nil:
		return nil
	case place.N() > 0:
		return fmt.Errorf("side %s has two blocks", f.side)
	}
	*place, f.rows, f.n = spectrum, spectrumRows{}, 0
	return nil
}

// sideOf returns where a summary keeps one side's spectrum.
func sideOf(s *degree.Summary, side degree.Side) *degree.Spectrum {
	switch side {
	case degree.Source:
		return &s.Source
	case degree.Target:
		return &s.Target
	default:
		return &s.All
	}
}

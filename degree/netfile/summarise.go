package netfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/tally"
)

// nearlyMirrored is the share of matched rows above which a file that is not quite mirrored is refused.
const nearlyMirrored = 0.99

// totals are the result of a count, made here or on a cluster.
type totals interface {
	Symmetry() tally.Symmetry
	Finish(context.Context, tally.Shape) (degree.Summary, error)
	DroppedLoops() int64
}

// A summariser turns a finished reading and its totals into a summary.
type summariser struct {
	*reading
	totals totals
}

func (r *reading) summarise(ctx context.Context, all []*Sink) (degree.Summary, error) {
	return summariser{r, r.tally}.join(ctx, all)
}

// join joins what the shards gave.
func (r summariser) join(ctx context.Context, all []*Sink) (degree.Summary, error) {
	sinks := slices.DeleteFunc(slices.Clone(all), func(s *Sink) bool { return s.rowsPassed() == 0 })
	if len(sinks) == 0 {
		return degree.Summary{}, named(all[0].name, ErrEmpty)
	}
	if err := checkShards(sinks); err != nil {
		return degree.Summary{}, err
	}
	first := sinks[0]
	var summary degree.Summary
	var err error
	switch {
	case first.summary != nil:
		summary = *first.summary
	case first.degrees != nil:
		for _, s := range sinks[1:] {
			first.degrees.Merge(s.degrees)
		}
		summary = degree.Summary{Reading: degree.Reading{Format: first.format}, Notes: first.notes}
		summary.All, err = first.degrees.Spectrum()
	default:
		summary, err = r.summariseEdges(ctx, sinks)
	}
	if err != nil {
		return degree.Summary{}, named(first.name, err)
	}
	if len(all) > 1 {
		summary.Notes = append(summary.Notes, fmt.Sprintf("The %d inputs are shards of one network.", len(all)))
	}
	if skipped := r.skipped.Load(); skipped > 0 {
		summary.Reading.SkippedRows = skipped
		summary.Notes = append(summary.Notes, fmt.Sprintf("Bad rows skipped: %d.", skipped))
	} else if r.opts.SkipBadRows {
		summary.Notes = append(summary.Notes, "No row was bad, so --skip-bad-rows changed nothing.")
	}
	summary.Notes = append(summary.Notes, r.idleTimeFlags(first.rules)...)
	return summary, nil
}

// checkShards refuses inputs that cannot be parts of one network.
func checkShards(sinks []*Sink) error {
	kind := func(s *Sink) string {
		switch {
		case s.summary != nil:
			return "a spectrum"
		case s.degrees != nil:
			return "a list of degrees"
		case s.observations:
			return "a list of labels"
		case s.declared.Bipartite || s.opts.Bipartite:
			return "a bipartite network"
		}
		return "a network"
	}
	for _, s := range sinks[1:] {
		switch first := sinks[0]; {
		case first.summary != nil || s.summary != nil:
			return errors.New("spectra cannot be joined as shards, since they do not say which vertices they share: give one, or the edge lists")
		case kind(s) != kind(first):
			return fmt.Errorf("%s holds %s and %s holds %s, so they are not shards of one network", first.name, kind(first), s.name, kind(s))
		case s.rules != nil && first.rules != nil && (s.rules.Weighted && first.rules.NotCounts || s.rules.NotCounts && first.rules.Weighted):
			return fmt.Errorf("the weights are counts in one of %s and %s but not in the other: give --weight none to count each row once", first.name, s.name)
		}
	}
	return nil
}

func (r summariser) summariseEdges(ctx context.Context, sinks []*Sink) (degree.Summary, error) {
	opts, first := r.opts, sinks[0]
	if err := r.dateGroups(); err != nil {
		return degree.Summary{}, err
	}
	shape := tally.Shape{
		Bipartite: opts.Bipartite || first.declared.Bipartite,
		Vertices:  opts.Vertices, Timeline: opts.Timeline && r.untimed.get() == nil,
		Groups: r.groups.ordered(), Cumulative: opts.Cumulative, Numbers: r.numbers,
	}
	var notes []string
	generated := false
	for _, s := range sinks {
		shape.Undirected = shape.Undirected || s.declared.Undirected || s.declared.Hyperedges && !s.observations
		shape.Hyperedges = shape.Hyperedges || s.declared.Hyperedges
		shape.Timeline = shape.Timeline && !s.untimely
		generated = generated || s.declared.Generated
		notes = append(notes, slices.DeleteFunc(s.notes, func(note string) bool { return slices.Contains(notes, note) })...)
	}
	if first.list == nil && !slices.Contains([]string{labelsFormat, hyperedgesFormat}, first.format) {
		notes = slices.Insert(notes, 0, fmt.Sprintf("A file in the %s format.", first.format))
	}
	labelNotes, err := r.labels.notes()
	if err != nil {
		return degree.Summary{}, err
	}
	mirrorNote, err := r.settleMirroring(&shape, generated)
	if err != nil {
		return degree.Summary{}, err
	}
	summary, err := r.totals.Finish(ctx, shape)
	switch {
	case err != nil:
		return degree.Summary{}, err
	case summary.Edges == 0:
		return degree.Summary{}, fmt.Errorf("%w once the options and the weights are applied", ErrEmpty)
	}
	if shape.LoopsTwice && summary.Loops+r.totals.DroppedLoops() > 0 {
		mirrorNote = append(mirrorNote, "Every loop is listed twice too, and is counted once.")
	}
	summary.Notes = slices.Concat(notes, labelNotes, mirrorNote, r.remarks(&summary, &shape, first))
	summary.Reading = degree.Reading{Format: first.format, Mirrored: mirrorNote != nil, LoopsDropped: opts.DropLoops && !shape.Bipartite && !shape.Hyperedges}
	if first.rules != nil {
		summary.Reading.Time = first.rules.Time.Label()
		if first.rules.Weighted {
			summary.Reading.Weight = first.rules.Weight.Label()
		}
	}
	for i := range summary.Groups {
		summary.Groups[i].Reading = summary.Reading
		if first.observations {
			summary.Groups[i].Edges = 0
		}
	}
	if first.observations {
		summary.Edges = 0
	}
	if len(sinks) > 1 {
		return summary, nil // each shard may declare the same vertices again
	}
	return summary, first.addDeclared(&summary)
}

// settleMirroring decides whether each edge is listed twice, and returns a note if so.
func (r summariser) settleMirroring(shape *tally.Shape, generated bool) ([]string, error) {
	choice := r.opts.Mirrored
	switch {
	case shape.Hyperedges && r.opts.Bipartite:
		return nil, errors.New("--bipartite applies only to edges with two ends")
	case (shape.Hyperedges || shape.Bipartite) && choice == Yes:
		return nil, errors.New("--mirrored yes applies only to edges with two ends of the same kind")
	case shape.Hyperedges || shape.Bipartite || choice == No || choice == Auto && generated:
		return nil, nil
	}
	symmetry := r.totals.Symmetry()
	note := "Every edge is listed in both directions, so each is counted once (--mirrored no would count both)."
	switch {
	case choice == Auto && !symmetry.Mirrored && symmetry.Matched > nearlyMirrored:
		return nil, errors.New("over 99% of the rows are matched by their reverse, but not all: give --mirrored yes if the file lists " +
			"an undirected graph twice, or --mirrored no if it is directed")
	case choice == Auto && !symmetry.Mirrored:
		return nil, nil
	case choice == Auto && r.opts.Sample > 0:
		return nil, errors.New("the file is mirrored, which must be known before its edges are sampled: give --mirrored yes")
	case !symmetry.Mirrored:
		note = "Edges are taken to be listed in both directions. Some rows lack their reverse, so a vertex's degree is the larger of its out- and in-degree."
	}
	// A sample has kept one direction only.
	shape.Undirected, shape.Mirrored = true, r.opts.Sample == 0
	shape.LoopsTwice = symmetry.LoopsTwice
	return []string{note}, nil
}

// remarks returns the notes on what the count found.
func (r summariser) remarks(summary *degree.Summary, shape *tally.Shape, first *Sink) []string {
	var notes []string
	const enough = 50 // vertices for the lack of shared labels to mean something
	switch k := summary.All.Vertices(); {
	case shape.Bipartite:
		notes = append(notes, "The network is bipartite: sources and targets are counted apart.")
	case k >= enough && k == summary.Source.Vertices()+summary.Target.Vertices() && !first.declared.Generated:
		notes = append(notes, "No vertex is both a source and a target. If they are of two kinds, give --bipartite.")
	}
	if r.opts.DropLoops && !shape.Bipartite && !shape.Hyperedges {
		notes = append(notes, fmt.Sprintf("Loops dropped: %d.", r.totals.DroppedLoops()))
	}
	if r.opts.From != "" || r.opts.Until != "" {
		notes = append(notes, fmt.Sprintf("Only edges from %s and before %s are counted.", cmp.Or(r.opts.From, "the start"), cmp.Or(r.opts.Until, "the end")))
	}
	if err := r.untimed.get(); err != nil {
		notes = append(notes, fmt.Sprintf("The times are not used: %v.", err))
	}
	return notes
}

// addDeclared adds the vertices that the input declares but no edge touches.
func (s *Sink) addDeclared(summary *degree.Summary) error {
	if len(s.attributes.Rows) > 0 {
		summary.Attributes = vertexTable(&s.attributes, 2)
	}
	declared := s.vertices
	if !summary.Bipartite {
		total := max(declared.All, s.listed)
		declared = degree.BySide{All: total, Source: total, Target: total}
	}
	for _, side := range []degree.Side{degree.All, degree.Source, degree.Target} {
		spectrum := sideOf(summary, side)
		isolated := declared.Of(side) - spectrum.Vertices()
		if isolated <= 0 || spectrum.N() == 0 {
			continue
		}
		var err error
		if *spectrum, err = degree.NewSpectrum(append(spectrum.Classes(), degree.Class{Count: isolated})); err != nil {
			return err
		}
	}
	if isolated := summary.All.Isolated(); isolated > 0 {
		summary.Notes = append(summary.Notes, fmt.Sprintf("Declared vertices with no edge: %d. They are not among the vertices counted.", isolated))
	}
	return nil
}

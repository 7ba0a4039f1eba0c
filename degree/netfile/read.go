// Package netfile reads network files into degree spectra, and writes networks and spectra.
//
// [Read] recognises a file's compression, archive and format from its content, and counts in one
// streaming pass on all cores. An ordinary file needs no options. One that can be read in two ways is
// refused, with the option that settles it; the summary's notes say how the rest were read.
//
// Formats that need large libraries are in subpackages, which register themselves when imported.
package netfile

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/remote"
	"github.com/netep/netep/internal/tally"
	"github.com/netep/netep/internal/word"
)

// Read returns the summary of the network in a file, or in standard input if the path is "-". Several
// paths are shards of one network.
func Read(ctx context.Context, opts Options, paths ...string) (degree.Summary, error) {
	return read(ctx, &opts, len(paths), func(ctx context.Context, i int, use func(*Input) error) error {
		return openPath(ctx, paths[i], &opts, use)
	})
}

// ReadFrom is [Read] for a stream.
func ReadFrom(ctx context.Context, r io.Reader, opts Options) (degree.Summary, error) {
	if input, ok := r.(remote.Input); ok {
		return readRemote(ctx, input.Engine, input.Name, opts)
	}
	return read(ctx, &opts, 1, func(ctx context.Context, _ int, use func(*Input) error) error {
		return openStream(ctx, r, "input", &opts, use)
	})
}

// A reading is what the shards of one network share.
type reading struct {
	opts   *Options
	tally  *tally.Tally
	groups groupNames
	// first is the first edge list with rows. Later shards that look like it are read as it is.
	first *edgeList

	// numbers are the labels that are counted as numbers, in all shards. The first plan chooses them.
	numbers       word.Range
	chooseNumbers sync.Once

	skipped atomic.Int64
	labels  labelFacts
	// untimed holds the first reason why an optional timeline cannot be had.
	untimed earliestError
}

func read(ctx context.Context, opts *Options, shards int, open func(context.Context, int, func(*Input) error) error) (degree.Summary, error) {
	if shards == 0 {
		return degree.Summary{}, errors.New("no input is named")
	}
	if err := opts.validate(); err != nil {
		return degree.Summary{}, err
	}
	r := &reading{opts: opts, tally: tally.New(tally.Config{Grouped: opts.By != "", Timeline: opts.Timeline, Pairs: opts.Pairs})}
	sinks := make([]*Sink, shards)
	readShard := func(ctx context.Context, i, goroutines int) error {
		sinks[i] = &Sink{reading: r, shard: i, goroutines: goroutines}
		defer func() { sinks[i].queue = edgeQueue{} }() // the sink is kept, and its buffers need not be
		return open(ctx, i, func(in *Input) error { return sinks[i].decode(ctx, in) })
	}

	// The first shard with rows decides the layout, so it is read alone.
	next := 0
	for ; next < shards && (next == 0 || sinks[next-1].rowsPassed() == 0); next++ {
		if err := readShard(ctx, next, tally.Workers()); err != nil {
			return degree.Summary{}, err
		}
		r.first = sinks[next].list
	}
	// The others are read side by side, which lets compressed ones use every core.
	// An error stops none that has begun, so the one reported is that of the first bad shard.
	var group errgroup.Group
	var failure earliestError
	group.SetLimit(tally.Workers())
	for i := next; i < shards && failure.get() == nil; i++ {
		group.Go(func() error {
			err := readShard(ctx, i, max(1, tally.Workers()/(shards-next)))
			if err != nil {
				failure.offer(place{shard: i}, func() error { return err })
			}
			return err
		})
	}
	if group.Wait() != nil {
		return degree.Summary{}, failure.get()
	}
	return r.summarise(ctx, sinks)
}

// decode passes an input to the format that is named, or that its content shows.
func (s *Sink) decode(ctx context.Context, in *Input) error {
	name := s.opts.Format
	if name == "" {
		head, err := in.Peek(peekBytes)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		name = edgeListFormat
		if i := slices.IndexFunc(formats, func(f Format) bool { return f.Sniff != nil && f.Sniff(in.Name, head) }); i >= 0 {
			name = formats[i].Name
		}
	}
	s.name, s.format = in.Name, name
	defer s.release()
	if err := formats[slices.IndexFunc(formats, func(f Format) bool { return f.Name == name })].Decode(ctx, in, s); err != nil {
		return err
	}
	return s.flush()
}

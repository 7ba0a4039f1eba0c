// Package analysis opens the inputs of netep's commands, and composes for each command the
// statistics that it prints. It knows nothing of flags or of how results are laid out.
package analysis

import (
	"context"
	"errors"
	"os"
	"slices"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	_ "github.com/netep/netep/degree/netfile/dot"     // registers the format
	_ "github.com/netep/netep/degree/netfile/parquet" // registers the format
	"github.com/netep/netep/degree/spark"
)

// BothSides is the Input.Side that asks for sources and targets apart.
const BothSides degree.Side = "both"

// Sides lists the values of Input.Side.
func Sides() []degree.Side {
	return []degree.Side{degree.All, degree.Source, degree.Target, BothSides}
}

// A Meter starts a display of progress towards a total, which is 0 if unknown. Advance may be
// called from several goroutines, and finish is called once.
type Meter func(label string, total int64) (advance func(int64), finish func())

// Start calls the meter, if there is one.
func (m Meter) Start(label string, total int64) (advance func(int64), finish func()) {
	if m == nil {
		return func(int64) {}, func() {}
	}
	return m(label, total)
}

// An Input says which network to read, and which parts of it to analyse.
type Input struct {
	Paths   []string // files and "-", which are shards of one network; or one dataset:NAME
	Options netfile.Options
	Side    degree.Side // one of [Sides]; by default, those that describe the network
	Thin    int64       // if above 0, keep this many endpoints, drawn with Options.Seed
	Spark   string      // the address of a Spark Connect server, on which the one path or table is
	Meter   Meter
}

// ErrJoinedDataset refuses a dataset as one shard among several.
var ErrJoinedDataset = errors.New("a dataset is a whole network, and cannot be joined with other inputs")

// Read makes the one pass over the input.
func (in Input) Read(ctx context.Context) (degree.Summary, error) {
	switch {
	case in.Spark != "":
		return in.readOnSpark(ctx)
	case !slices.ContainsFunc(in.Paths, IsDataset):
		return in.readFiles(ctx)
	case len(in.Paths) > 1:
		return degree.Summary{}, ErrJoinedDataset
	}
	return in.readDataset(ctx)
}

// Networks reads the input and splits it into a network for each group and side.
func (in Input) Networks(ctx context.Context) ([]Network, error) {
	summary, err := in.Read(ctx)
	if err != nil {
		return nil, err
	}
	return in.Split(summary)
}

func (in Input) readFiles(ctx context.Context) (summary degree.Summary, err error) {
	advance, finish := in.Meter.Start("reading", storedBytes(in.Paths))
	defer finish()
	in.Options.Progress = advance
	err = readToTheEnd(ctx, in.Paths, in.Options.Stdin, func() (err error) {
		summary, err = netfile.Read(ctx, in.Options, in.Paths...)
		return err
	})
	return summary, err
}

func (in Input) readOnSpark(ctx context.Context) (degree.Summary, error) {
	if len(in.Paths) != 1 || in.Paths[0] == "-" || IsDataset(in.Paths[0]) {
		return degree.Summary{}, errors.New("--spark takes one file, folder or table on the server: put a pattern such as 'edges/*.csv' in quotes")
	}
	_, finish := in.Meter.Start("counting on Spark", 0)
	defer finish()
	return spark.Read(ctx, in.Spark, in.Paths[0], in.Options)
}

// storedBytes returns the total size of some files, or 0 if one is a stream.
func storedBytes(paths []string) (total int64) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == "-" || err != nil || !info.Mode().IsRegular() {
			return 0
		}
		total += info.Size()
	}
	return total
}

package analysis

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/netep/netep/datasets"
	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/parallel"
)

// DefaultCommonSize is the number of endpoints at which a benchmark compares networks. It does not
// depend on the inputs, so that any table can be set beside the catalogue's, most of which is larger.
const DefaultCommonSize = 20_000

// BenchOptions say what a benchmark holds.
type BenchOptions struct {
	Fit ep.FitOptions
	// Catalogue adds the networks whose spectra are built in. With no inputs they are all there is.
	Catalogue bool
}

// A Benchmark has a row for each side of each network.
type Benchmark struct {
	Rows       []BenchRow
	CommonSize int64
}

// A BenchRow is one network's fit and test. Err says why it has no fit.
type BenchRow struct {
	Fitted
	Given  bool // the user named it
	Unread bool // the input could not be read, so Network holds only its name

	Common *ep.Estimate // at the common size; nil if the network is smaller, or then has no estimate
	Test   Attempt[hypotest.Result]
}

// Name is the input's name, without the prefix of a dataset.
func (r BenchRow) Name() string { return strings.TrimPrefix(r.Network.Name, datasetPrefix) }

// Label is the name with the side, if the row is about one.
func (r BenchRow) Label() string { return strings.TrimPrefix(r.Network.Title(), datasetPrefix) }

// Ranked returns the rows that have an estimate, by falling α.
func (b Benchmark) Ranked() []BenchRow {
	rows := slices.DeleteFunc(slices.Clone(b.Rows), func(r BenchRow) bool { return r.Err != nil })
	slices.SortStableFunc(rows, func(a, b BenchRow) int { return cmp.Compare(b.Estimate.Alpha, a.Estimate.Alpha) })
	return rows
}

// Bench fits and tests each path of the input as a network of its own. The input's Thin is the
// common size. One that cannot be read or fitted gets a row that says why.
func Bench(ctx context.Context, in Input, opts BenchOptions) (Benchmark, error) {
	b := Benchmark{CommonSize: cmp.Or(in.Thin, DefaultCommonSize)}
	in.Thin = 0
	if len(in.Paths) == 0 {
		in.Paths = builtIn(nil)
	}
	b.Rows = readRows(ctx, in, true)
	if opts.Catalogue {
		b.Rows = append(b.Rows, readRows(ctx, Input{Paths: builtIn(in.Paths)}, false)...)
	}
	advance, finish := in.Meter.Start("fitting", int64(len(b.Rows)))
	defer finish()
	return b, parallel.Each(ctx, len(b.Rows), func(i int) error {
		defer advance(1)
		row := &b.Rows[i]
		if row.fit(b.CommonSize, opts.Fit); row.Err == nil {
			row.Test = attempt(hypotest.Test(ctx, row.Network.Spectrum, hypotest.Options{Seed: opts.Fit.Seed}))
		}
		return ctx.Err()
	})
}

// builtIn lists as inputs the datasets whose spectra are built in, less some.
func builtIn(except []string) (paths []string) {
	for _, e := range datasets.All() {
		path := datasetPrefix + e.Name
		if e.Embedded() && !slices.ContainsFunc(except, func(other string) bool { return strings.EqualFold(other, path) }) {
			paths = append(paths, path)
		}
	}
	return paths
}

// readRows reads one path at a time, since the reader itself uses every core.
func readRows(ctx context.Context, in Input, given bool) (rows []BenchRow) {
	for _, path := range in.Paths {
		one := in
		one.Paths = []string{path}
		networks, err := one.Networks(ctx)
		if err != nil {
			unread := Network{Name: one.Name(), Side: degree.All, Summary: &degree.Summary{}}
			rows = append(rows, BenchRow{Fitted: Fitted{Network: unread, Err: err}, Given: given, Unread: true})
		}
		for _, network := range networks {
			rows = append(rows, BenchRow{Fitted: Fitted{Network: network}, Given: given})
		}
	}
	return rows
}

func (r *BenchRow) fit(commonSize int64, opts ep.FitOptions) {
	if r.Unread {
		return
	}
	if r.Estimate, r.Err = ep.Fit(r.Network.Spectrum, opts); r.Err == nil {
		r.fitCommon(commonSize, opts)
	}
}

func (r *BenchRow) fitCommon(commonSize int64, opts ep.FitOptions) {
	thinned := r.Network
	if thinned.thin(commonSize, opts.Seed, 0) != nil {
		return
	}
	if common, err := ep.Fit(thinned.Spectrum, opts); err == nil {
		r.Common = &common
	}
}

// Failure returns why the row has no estimate, with the input's name, or nil.
func (r BenchRow) Failure() error {
	if r.Err == nil || r.Unread && strings.Contains(r.Err.Error(), r.Name()) {
		return r.Err
	}
	return fmt.Errorf("%s: %w", r.Network.Title(), r.Err)
}

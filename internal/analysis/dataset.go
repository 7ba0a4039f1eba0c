package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/netep/netep/datasets"
	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
)

const datasetPrefix = "dataset:"

// IsDataset reports whether a path names an entry in the catalogue, and not a file.
func IsDataset(path string) bool { return strings.HasPrefix(path, datasetPrefix) }

// readDataset uses the built-in spectrum where that is enough. Flags that change what is counted
// need the fetched edges; the optional parts of a summary use them if they are there.
func (in Input) readDataset(ctx context.Context) (degree.Summary, error) {
	entry, err := datasets.Lookup(strings.TrimPrefix(in.Paths[0], datasetPrefix))
	if err != nil {
		return degree.Summary{}, err
	}
	o := &in.Options
	flag := flagNeedingEdges(*o)
	builtInServes := flag == "" && entry.Embedded()
	if builtInServes && !o.Vertices && !o.Timeline && !o.Pairs {
		return embeddedDegrees(entry, o)
	}
	path, err := datasets.Cache{}.Path(entry)
	switch {
	case builtInServes && errors.Is(err, datasets.ErrNotFetched):
		summary, err := embeddedDegrees(entry, o)
		if o.Timeline && entry.Kind.Timed || o.Pairs && !entry.Kind.CountsOnly {
			summary.Notes = append(summary.Notes, fmt.Sprintf("Only its degrees are built in: 'netep datasets fetch %s' gets the edges themselves.", entry.Name))
		}
		return summary, err
	case err != nil && flag != "":
		return degree.Summary{}, fmt.Errorf("%s needs edges: %w", flag, err)
	case err != nil:
		return degree.Summary{}, err
	}
	known := entry.Options
	o.Format, o.Member = cmp.Or(o.Format, known.Format), cmp.Or(o.Member, known.Member)
	o.Weight, o.Time = cmp.Or(o.Weight, known.Weight), cmp.Or(o.Time, known.Time)
	o.Delimiter, o.Header = cmp.Or(o.Delimiter, known.Delimiter), cmp.Or(o.Header, known.Header)
	o.Mirrored, o.Bipartite = cmp.Or(o.Mirrored, known.Mirrored), o.Bipartite || known.Bipartite
	if o.Columns == nil {
		o.Columns = known.Columns
	}
	in.Paths = []string{path}
	return in.readFiles(ctx)
}

// embeddedDegrees returns a dataset's built-in degrees, with a note on any flag that only edges could obey.
func embeddedDegrees(entry datasets.Entry, o *netfile.Options) (degree.Summary, error) {
	summary, err := entry.Summary()
	if o.Location != nil || o.DateOrder != 0 || o.SkipBadRows {
		summary.Notes = append(summary.Notes, "Built-in degrees are not affected by --timezone, --date-order or --skip-bad-rows.")
	}
	return summary, err
}

// flagNeedingEdges names a flag that was given and that a spectrum cannot obey, or returns "".
func flagNeedingEdges(o netfile.Options) string {
	for _, flag := range []struct {
		name  string
		given bool
	}{
		{"--backtest", o.Sample > 0}, // first, as it sets Mirrored too
		{"--by", o.By != ""}, {"--from", o.From != ""}, {"--until", o.Until != ""}, {"--loops drop", o.DropLoops},
		{"--weight", o.Weight != ""}, {"--time", o.Time != ""}, {"--columns", o.Columns != nil}, {"--bipartite", o.Bipartite},
		{"--mirrored", o.Mirrored != netfile.Auto}, {"--header", o.Header != netfile.Auto}, {"--delimiter", o.Delimiter != 0},
		{"--format", o.Format != ""}, {"--member", o.Member != ""},
	} {
		if flag.given {
			return flag.name
		}
	}
	return ""
}

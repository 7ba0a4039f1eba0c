package analysis

import (
	"context"
	"errors"
	"strings"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
)

const datasetPrefix = "dataset:"

// IsDataset reports whether a path names an entry in the catalogue, and not a file.
func IsDataset(path string) bool { return strings.HasPrefix(path, datasetPrefix) }

func read(context.Context, netfile.Options, ...string) (degree.Summary, error) {
	return degree.Summary{}, errors.New("the reader is not connected yet")
}

func (in Input) readDataset(ctx context.Context) (degree.Summary, error) {
	return read(ctx, in.Options)
}

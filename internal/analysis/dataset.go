package analysis

import (
	"context"
	"errors"
	"strings"

	"github.com/netep/netep/degree"
)

const datasetPrefix = "dataset:"

// IsDataset reports whether a path names an entry in the catalogue, and not a file.
func IsDataset(path string) bool { return strings.HasPrefix(path, datasetPrefix) }

func (in Input) readDataset(ctx context.Context) (degree.Summary, error) {
	return degree.Summary{}, errors.New("the datasets are not connected yet")
}

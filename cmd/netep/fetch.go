package main

import (
	"errors"
	"fmt"

	"github.com/netep/netep/datasets"
	"github.com/netep/netep/internal/show"
)

// fetchDatasets goes on after a failure, so that one dead address does not hold up the rest.
func fetchDatasets(c *call, entries []datasets.Entry, opts datasets.FetchOptions) error {
	var failures []error
	for _, e := range entries {
		path, err := fetchDataset(c, e, opts)
		if err == nil {
			err = printDatasets(c, []datasets.Entry{e}, func(c *call, _ []datasetResult) {
				fmt.Fprintf(c.out, "dataset:%s is in %s\n", e.Name, show.Safe(path))
				show.Paragraph(c.out, fmt.Sprintf("Credit: %s. Terms: %s.", e.Credit, e.Terms))
			})
		}
		failures = append(failures, err, c.out.Flush())
	}
	return errors.Join(failures...)
}

func fetchDataset(c *call, e datasets.Entry, opts datasets.FetchOptions) (string, error) {
	advance, finish := c.progress("fetching "+e.Name, 0)
	defer func() { finish() }()
	var shown, total int64
	opts.Progress = func(received, size int64) {
		if size > 0 && size != total || received < shown { // a file, or another attempt, has begun
			finish()
			shown, total = 0, max(size, 0)
			advance, finish = c.progress("fetching "+e.Name, total)
		}
		advance(received - shown)
		shown = received
	}
	return datasets.Cache{}.Fetch(c.ctx, e, opts)
}

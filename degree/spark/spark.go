// Package spark has Apache Spark count the degrees of an edge list, through Spark Connect.
//
// Only a sample of rows, the distinct cells that are oddly spelled, and the spectra leave the cluster.
// Package netfile makes the same decisions from them as it does for a local file.
package spark

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/apache/spark-connect-go/spark/sparkerrors"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/internal/remote"
)

// Read returns the summary of an edge list that the server at sc://HOST:PORT can see. The source is a
// file, folder or pattern of delimited text or Parquet, or else the name of a table.
//
// Options that select or group edges, and Vertices, are refused. The summary has no timeline and no
// sample of pairs. Cancelling the context cancels the job.
func Read(ctx context.Context, server, source string, opts netfile.Options) (degree.Summary, error) {
	if err := Check(opts); err != nil {
		return degree.Summary{}, err
	}
	c, job, err := connect(ctx, server)
	if err != nil {
		return degree.Summary{}, err
	}
	defer c.close(ctx)
	extras := opts.Timeline || opts.Pairs
	opts.Timeline, opts.Pairs = false, false
	summary, err := netfile.ReadFrom(job, remote.Input{Engine: &engine{session: c.session, source: source, format: opts.Format}, Name: source}, opts)
	if err != nil && job.Err() != nil {
		return degree.Summary{}, context.Cause(job)
	} else if err != nil {
		return degree.Summary{}, err
	}
	note := "Spark counted the degrees."
	if extras {
		note = "Spark counted the degrees alone, so the edges' times and repeats are not used."
	}
	summary.Notes = append(summary.Notes, note)
	return summary, nil
}

// Check returns an error that names an option which [Read] cannot obey, if there is one.
func Check(opts netfile.Options) error {
	for _, flag := range []struct {
		name string
		set  bool
	}{
		{"--from", opts.From != ""}, {"--until", opts.Until != ""}, {"--by", opts.By != ""}, {"--member", opts.Member != ""},
		{"--format " + opts.Format, opts.Format != "" && opts.Format != textFormat && opts.Format != parquetFormat},
		{"sampling of edges, as in --backtest,", opts.Sample > 0}, {"a result for each vertex, as with --attributes,", opts.Vertices},
	} {
		if flag.set {
			return fmt.Errorf("%s cannot be used with --spark, which brings back one spectrum of a whole edge list", flag.name)
		}
	}
	return nil
}

// A serverError is Spark's own message, without the query plan that follows it.
type serverError struct{ message string }

func (e serverError) Error() string { return "Spark reports: " + e.message }

func describe(err error) error {
	if cause, ok := errors.AsType[*sparkerrors.SparkError](err); ok {
		message, _, _ := strings.Cut(strings.TrimSpace(cause.Message), "\n")
		return serverError{message}
	}
	return err
}

// isClass reports whether Spark gave an error of that class.
func isClass(err error, class string) bool {
	cause, ok := errors.AsType[serverError](err)
	return ok && strings.HasPrefix(cause.message, "["+class)
}

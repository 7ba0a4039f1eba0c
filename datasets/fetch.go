package datasets

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// FetchOptions say where a network comes from and how patiently. The zero value fetches from the publisher.
type FetchOptions struct {
	// Base is an http or https address, or a folder, to fetch from instead. It holds the file
	// under the last part of the entry's URL, or under its MirrorPath.
	Base string
	// Force fetches a network that is in the cache already. The old copy stays if that fails.
	Force bool
	// Timeout is the longest wait for a server to answer or to send more. The default is 30 s.
	Timeout time.Duration
	// Progress, if set, is told the bytes received of the current file and its size, or −1.
	Progress func(received, size int64)

	// pause is the wait before the second attempt, 1 s by default. It doubles before the third and last.
	pause time.Duration
}

// Fetch downloads a network unless it is in the cache already, and returns the path of its file.
// The file must read as the built-in spectrum, where there is one. Nothing is kept otherwise.
//
// To fetch a Parquet file, import the package degree/netfile/parquet.
func (c Cache) Fetch(ctx context.Context, e Entry, opts FetchOptions) (string, error) {
	if file, err := c.Path(e); err == nil && !opts.Force {
		return file, nil
	}
	if err := c.install(ctx, e, opts); err != nil {
		return "", fmt.Errorf("dataset %s: %w", e.Name, err)
	}
	return c.Path(e)
}

func (c Cache) install(ctx context.Context, e Entry, opts FetchOptions) error {
	folder, err := c.folder(e)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(folder), ".partial-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	// The main file goes last, since its presence says that the network has been fetched.
	names := append(slices.Clone(e.companions), path.Base(e.URL))
	for i, name := range names {
		if names[i], err = opts.fetchFirst(ctx, e.sources(name, opts.Base), scratch); err != nil {
			return err
		}
	}
	main := names[len(names)-1]
	if err := e.verify(ctx, filepath.Join(scratch, main)); err != nil {
		cause := strings.ReplaceAll(err.Error(), scratch+string(filepath.Separator), "")
		return errors.Join(fmt.Errorf("the download was not kept: %s", cause), ctx.Err())
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, name := range names {
		if err := os.Rename(filepath.Join(scratch, name), filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	for _, name := range e.fileNames() {
		if name != main {
			err = os.RemoveAll(filepath.Join(folder, name)) // an older copy under the other name
		}
	}
	return err
}

// sources lists the places that may hold one of the entry's files.
func (e Entry) sources(name, base string) []string {
	main := path.Base(e.URL)
	if base == "" {
		return []string{strings.TrimSuffix(e.URL, main) + name}
	}
	base = strings.TrimSuffix(base, "/") + "/"
	switch {
	case e.MirrorPath == "":
		return []string{base + name}
	case name == main:
		return []string{base + name, base + e.MirrorPath}
	}
	return []string{base + name, base + path.Join(path.Dir(e.MirrorPath), name)}
}

package analysis

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/netep/netep/degree"
)

// A spooled input can be read many times: its streams have been copied to temporary files.
type spooled struct {
	paths  []string // the input's, with a copy in place of each named pipe
	stdin  string   // the copy of standard input, if that is read
	remove func()
	before map[string]fs.FileInfo // the input's files, as they were before the first reading
}

// spool copies the input's standard input and pipes. The copies are removed when ctx ends, too, as
// a read that is blocked may never return.
func spool(ctx context.Context, in Input) (spooled, error) {
	s := spooled{paths: slices.Clone(in.Paths), remove: func() {}, before: map[string]fs.FileInfo{}}
	for _, path := range in.Paths {
		if info, err := os.Stat(path); err == nil && !isStream(path) {
			s.before[path] = info
		}
	}
	if !slices.ContainsFunc(in.Paths, isStream) {
		return s, nil
	}
	dir, err := os.MkdirTemp("", "netep-")
	if err != nil {
		return s, fmt.Errorf("--backtest reads a stream twice, and needs a temporary file: %w", err)
	}
	stop := context.AfterFunc(ctx, func() { _ = os.RemoveAll(dir) })
	s.remove = func() {
		stop()
		_ = os.RemoveAll(dir)
	}
	for i, path := range in.Paths {
		if !isStream(path) {
			continue
		}
		copied := filepath.Join(dir, fmt.Sprintf("%d-%s", i, filepath.Base(path)))
		err := readToTheEnd(ctx, []string{path}, in.Options.Stdin, func() error {
			return copyStream(copied, path, in.Options.Stdin)
		})
		if err != nil {
			s.remove()
			return s, fmt.Errorf("copying %s to a temporary file for --backtest: %w", Input{Paths: []string{path}}.Name(), err)
		}
		if path == "-" {
			s.stdin = copied
		} else {
			s.paths[i] = copied
		}
	}
	return s, nil
}

func copyStream(to, from string, stdin io.Reader) error {
	source := stdin
	if from != "-" {
		pipe, err := os.Open(from)
		if err != nil {
			return err
		}
		defer func() { _ = pipe.Close() }()
		source = pipe
	}
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, source)
	return errors.Join(err, file.Close())
}

// read is [Input.Read] from the copies. It fails if a file has changed since the input was spooled.
func (s spooled) read(ctx context.Context, in Input) (degree.Summary, error) {
	in.Paths = s.paths
	if s.stdin != "" {
		file, err := os.Open(s.stdin)
		if err != nil {
			return degree.Summary{}, err
		}
		defer func() { _ = file.Close() }()
		in.Options.Stdin = file
	}
	summary, err := in.Read(ctx)
	for _, path := range s.paths {
		if now, _ := os.Stat(path); s.before[path] != nil && changed(s.before[path], now) {
			return degree.Summary{}, changedError(path)
		}
	}
	return summary, err
}

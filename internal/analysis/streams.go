package analysis

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"
)

// signalLag allows for the time from Ctrl-C to the end of the context.
const signalLag = 10 * time.Millisecond

// readToTheEnd calls read, and fails where a stream's end may not be that of its data: if standard
// input is a file that has changed, or if Ctrl-C has ended the program that feeds a pipe. That
// program's exit can be seen before netep's own signal is.
func readToTheEnd(ctx context.Context, paths []string, stdin io.Reader, read func() error) error {
	before := regularFile(stdin)
	redirected := before != nil && slices.Contains(paths, "-")
	err := read()
	if redirected && changed(before, regularFile(stdin)) {
		return changedError("standard input")
	}
	if slices.ContainsFunc(paths, func(path string) bool { return isStream(path) && (path != "-" || !redirected) }) {
		time.Sleep(signalLag)
	}
	return cmp.Or(ctx.Err(), err)
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return path == "-" || err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0
}

// regularFile describes the regular file that r reads, or returns nil.
func regularFile(r io.Reader) fs.FileInfo {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return info
		}
	}
	return nil
}

// changed compares two descriptions of a file. The second is nil if the file is gone.
func changed(before, now fs.FileInfo) bool {
	return !os.SameFile(now, before) || now.Size() != before.Size() || !now.ModTime().Equal(before.ModTime())
}

func changedError(name string) error {
	return fmt.Errorf("%s changed while it was being read: run again once it is complete", name)
}

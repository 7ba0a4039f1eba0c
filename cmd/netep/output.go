package main

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/internal/outfile"
)

// writeFile has write fill a file, which appears when the whole command has succeeded. It is
// compressed if its name says so. The paths "" and "-" are standard output.
func (c *call) writeFile(path string, write func(*bufio.Writer) error) error {
	destination, err := c.create(path)
	if err != nil {
		return err
	}
	compressor, err := netfile.Compress(untilInterrupted{c.ctx, destination}, path)
	if errors.As(err, new(syscall.Errno)) { // xz writes its header at once
		return err
	} else if err != nil {
		return usageError{err}
	}
	w := bufio.NewWriterSize(compressor, 64<<10)
	if err := write(w); err != nil {
		_ = w.Flush() // results that came before the failure still stand
		return err
	}
	if err := w.Flush(); err != nil {
		return err
	}
	return compressor.Close()
}

func (c *call) create(path string) (io.Writer, error) {
	// Replacing the file behind /dev/stdout would lose what a shell's >> has put there.
	switch info, _ := os.Stat(path); {
	case path == "" || path == "-" || os.SameFile(info, fileBehind(c.std.stdout)):
		return c.std.stdout, nil
	case os.SameFile(info, fileBehind(c.std.stderr)):
		return c.std.stderr, nil
	}
	file, err := outfile.Create(path)
	if err != nil {
		return nil, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.discarded {
		file.Discard()
		return nil, c.ctx.Err()
	}
	c.files = append(c.files, file)
	return file, nil
}

func (c *call) commitFiles() error {
	err := c.ctx.Err()
	for _, file := range c.files {
		if err == nil {
			err = file.Commit()
		}
	}
	return err
}

func (c *call) discardFiles() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.discarded = true
	for _, file := range c.files {
		file.Discard()
	}
}

// fileBehind describes the file that a stream reads or writes, or returns nil.
func fileBehind[Stream any](stream Stream) fs.FileInfo {
	file, ok := any(stream).(*os.File)
	if !ok {
		return nil
	}
	info, _ := file.Stat()
	return info
}

// untilInterrupted stops output at Ctrl-C. That also ends a program that feeds netep through a
// pipe, and a result from the part that arrived must not be printed.
type untilInterrupted struct {
	ctx context.Context
	w   io.Writer
}

func (u untilInterrupted) Write(p []byte) (int, error) {
	if err := u.ctx.Err(); err != nil {
		return 0, err
	}
	return u.w.Write(p)
}

package main

import (
	"bufio"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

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
	if err != nil {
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

func (c *call) noteOpened(path string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.opened = append(c.opened, path)
}

// protectInputs refuses an output that is an input under any name, or is another output.
func (c *call) protectInputs(flags []cli.Flag) error {
	inputs, outputs := slices.Concat(c.args, c.opened), []string(nil)
	for _, flag := range flags {
		switch value := valueOf(flag); {
		case value == nil || value.text == "":
		case value.role == inputFile:
			inputs = append(inputs, value.text)
		case value.role == outputFile && value.text != "-":
			outputs = append(outputs, value.text)
		}
	}
	for i, output := range outputs {
		if slices.ContainsFunc(outputs[:i], func(other string) bool { return samePlace(other, output) }) {
			return usagef("two outputs are named %s", output)
		}
		written, err := os.Stat(output)
		if err != nil || !written.Mode().IsRegular() {
			continue
		}
		for _, input := range inputs {
			read, _ := os.Stat(input)
			if input == "-" {
				read = fileBehind(c.std.stdin)
			}
			if os.SameFile(written, read) {
				return usagef("the output %s is also an input, and would be lost: choose another name", output)
			}
		}
	}
	return nil
}

// samePlace reports whether two paths, which need not exist, are one name in one folder.
func samePlace(a, b string) bool {
	folderA, _ := os.Stat(filepath.Dir(a))
	folderB, _ := os.Stat(filepath.Dir(b))
	return filepath.Base(a) == filepath.Base(b) && os.SameFile(folderA, folderB)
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

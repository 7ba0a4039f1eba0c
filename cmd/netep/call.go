package main

import (
	"bufio"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/internal/outfile"
)

// patience is how long an interrupted command has to stop and tidy up. One that is blocked, as on
// standard input, is then left behind.
const patience = 300 * time.Millisecond

// A call is one run of a command.
type call struct {
	ctx    context.Context
	words  []string               // the command line, after the program's name
	args   []string               // the arguments that are not flags
	isSet  func(flag string) bool // whether the user gave a flag
	json   bool                   // --json
	output string                 // -o
	out    *bufio.Writer          // standard output or -o; it keeps its first error, so printing needs no checks
	std    streams

	mu        sync.Mutex
	files     []*outfile.File
	discarded bool
}

// execute runs the command. Its files take their names only if all of it succeeds.
func (c *call) execute(cmd command, flags []cli.Flag) error {
	switch {
	case cmd.args == "" && len(c.args) > 0:
		return usagef("%s takes flags only, but was given %q", cmd.name, c.args[0])
	case cmd.input != nil:
		if err := cmd.input.complete(c); err != nil {
			return err
		}
	}
	if err := c.protectInputs(flags); err != nil {
		return err
	}
	defer c.discardFiles()
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		err = c.produce(cmd)
	}()
	select {
	case <-done:
		if err != nil {
			return err
		}
		return c.commitFiles()
	case <-c.ctx.Done():
		select {
		case <-done:
		case <-time.After(patience):
		}
		return c.ctx.Err()
	}
}

func (c *call) produce(cmd command) error {
	return c.writeFile(c.output, func(w *bufio.Writer) error {
		c.out = w
		return cmd.run(c)
	})
}

// writeFile has write fill a file, which appears when the whole command has succeeded. The paths
// "" and "-" are standard output.
func (c *call) writeFile(path string, write func(*bufio.Writer) error) error {
	destination, err := c.create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(untilInterrupted{c.ctx, destination}, 64<<10)
	if err := write(w); err != nil {
		_ = w.Flush() // results that came before the failure still stand
		return err
	}
	return w.Flush()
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

// protectInputs refuses an output that is an input under any name, or is another output.
func (c *call) protectInputs(flags []cli.Flag) error {
	inputs, outputs := slices.Clone(c.args), []string(nil)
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
		if slices.ContainsFunc(outputs[:i], func(other string) bool { return filepath.Clean(other) == filepath.Clean(output) }) {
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

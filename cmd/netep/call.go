package main

import (
	"bufio"
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/internal/ending"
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
	json   bool                   // --json, or an -o that ends in .json or .jsonl
	output string                 // -o
	out    *bufio.Writer          // standard output or -o; it keeps its first error, so printing needs no checks
	std    streams

	// partial is why a part of the work failed. The command then fails, but its files are kept.
	partial error

	mu        sync.Mutex
	files     []*outfile.File
	discarded bool
	opened    []string // the files that the reader has opened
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
		cmd.input.Options.Opened = c.noteOpened
	}
	if err := cmp.Or(c.protectInputs(flags), c.refuseTextAsPicture(flags)); err != nil {
		return err
	}
	if ending := ending.Format(c.output); !cmd.noJSON && !c.isSet("json") {
		c.json = ending == ".json" || ending == ".jsonl"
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
		if err := c.protectInputs(flags); err != nil { // again, as a format may read files that were not named
			return err
		}
		return cmp.Or(c.commitFiles(), c.partial)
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

// firstInputFlag names a flag for choosing or reading input that the user gave, less some, or
// returns "". A command that reads nothing refuses it.
func (c *call) firstInputFlag(in *inputFlags, except ...string) string {
	for _, flag := range slices.Concat(in.readingFlags(), in.selectingFlags()) {
		if name := flag.Names()[0]; c.isSet(name) && !slices.Contains(except, name) {
			return name
		}
	}
	return ""
}

package main

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/internal/show"
)

func helpCommand() command {
	return command{
		name:     "help",
		summary:  "show the commands, or one command's flags and examples",
		args:     "[COMMAND]",
		examples: []string{"netep help fit"},
		noJSON:   true,
		run: func(c *call) error {
			if len(c.args) == 0 {
				printOverview(c.out)
				return nil
			}
			if len(c.args) > 1 {
				return usagef("name one command at a time")
			}
			cmd, err := findCommand(c.args[0])
			if err == nil {
				cmd.printHelp(c.out)
			}
			return err
		},
	}
}

func printOverview(w io.Writer) {
	fmt.Fprint(w, `netep estimates and tests how sparse a network is, under the Ewens–Pitman model.

Usage: netep COMMAND [flags] [INPUT...]

An input is a file, - for standard input, or dataset:NAME. Several are parts of one network.

Commands:
`)
	var list show.Facts
	for _, cmd := range commands() {
		list.Add("  "+cmd.name, "%s", cmd.summary)
	}
	list.Print(w)
	fmt.Fprint(w, `
Examples:
  netep fit dataset:collegemsg
  netep fit edges.csv.gz --by month --json
  netep help fit
  netep --version
`)
}

func (cmd command) printHelp(w io.Writer) {
	show.Paragraph(w, "netep "+cmd.name+": "+cmd.summary)
	fmt.Fprintln(w, strings.TrimRight("\nUsage: netep "+cmd.name+" [flags] "+cmd.args, " "))
	for paragraph := range strings.Lines(cmd.about) {
		if paragraph = strings.TrimSpace(paragraph); paragraph != "" {
			fmt.Fprintln(w)
			show.Paragraph(w, paragraph)
		}
	}
	fmt.Fprintf(w, "\nExamples:\n  %s\n", strings.Join(cmd.examples, "\n  "))
	printFlags(w, "Flags", cmd.ownFlags(new(call)))
	if cmd.input != nil {
		printFlags(w, "Choosing what to count", cmd.input.selectingFlags())
		printFlags(w, "Reading (an ordinary file needs none of these)", cmd.input.readingFlags())
	}
}

func printFlags(w io.Writer, title string, flags []cli.Flag) {
	fmt.Fprintf(w, "\n%s:\n", title)
	var list show.Facts
	for _, flag := range flags {
		names, usage, _ := strings.Cut(flag.String(), "\t")
		list.Add("  "+names, "%s", usage)
	}
	list.Print(w)
}

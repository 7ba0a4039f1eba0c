package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"
	"github.com/xrash/smetrics"

	"github.com/netep/netep/internal/analysis"
)

// A command is one of netep's verbs. Each takes -o, and --json unless it says otherwise.
type command struct {
	name     string
	summary  string   // one line for the list of commands
	args     string   // the arguments in the usage line, such as "INPUT..."; empty if it takes none
	about    string   // paragraphs, each on one line
	examples []string // whole command lines
	flags    []cli.Flag
	input    *inputFlags // if set, the command takes the flags for reading, and at least one input
	noJSON   bool
	run      func(*call) error
}

// ownFlags returns the command's flags, and those that every command has, which set fields of c.
func (cmd command) ownFlags(c *call) []cli.Flag {
	flags := slices.Clone(cmd.flags)
	if !cmd.noJSON {
		flags = append(flags, switchFlag("json", "print one JSON object a line", &c.json))
	}
	output := outputFileFlag("output", "write to `FILE`, which appears whole or not at all", &c.output)
	output.Aliases = []string{"o"}
	return append(flags, output)
}

func (cmd command) allFlags(c *call) []cli.Flag {
	if cmd.input == nil {
		return cmd.ownFlags(c)
	}
	return slices.Concat(cmd.ownFlags(c), cmd.input.selectingFlags(), cmd.input.readingFlags())
}

func findCommand(name string) (command, error) {
	var known []string
	for _, cmd := range commands() {
		if cmd.name == name {
			return cmd, nil
		}
		known = append(known, cmd.name)
	}
	if strings.HasPrefix(name, "-") {
		return command{}, usagef("the command comes before %s, as in 'netep fit %[1]s FILE'", name)
	}
	return command{}, usagef("unknown command %q%s", name, suggestion(name, known))
}

// suggestion offers the known word that is most like a mistyped one, if any is close.
func suggestion(typed string, known []string) string {
	likeness := func(word string) float64 {
		return smetrics.JaroWinkler(strings.TrimLeft(typed, "-"), strings.TrimLeft(word, "-"), 0.7, 4)
	}
	nearest := slices.MaxFunc(known, func(a, b string) int { return cmp.Compare(likeness(a), likeness(b)) })
	if likeness(nearest) < 0.8 {
		return ""
	}
	return ". Did you mean " + nearest + "?"
}

// dispatch runs the command that the arguments name, and returns its name as a topic for help.
func dispatch(ctx context.Context, args []string, std streams) (topic string, err error) {
	if len(args) == 0 {
		printOverview(std.stderr)
		return "", usagef("name a command")
	}
	switch args[0] {
	case "--version", "-v", "version":
		_, err := fmt.Fprintln(std.stdout, "netep", analysis.Version)
		return "", err
	case "--help", "-h":
		return dispatch(ctx, []string{"help"}, std)
	case completeWord:
		return "", printCompletions(std.stdout, args[1:])
	}
	cmd, err := findCommand(args[0])
	if err != nil {
		return "", err
	}
	c := &call{ctx: ctx, words: args, std: std}
	flags := cmd.allFlags(c)
	ordered, wantsHelp, err := flagsFirst(flags, args[1:])
	switch {
	case wantsHelp:
		return dispatch(ctx, []string{"help", cmd.name}, std)
	case err != nil:
		return cmd.name, err
	}
	app := &cli.App{
		Name:           "netep " + cmd.name,
		Flags:          flags,
		HideHelp:       true, // or a file named h would print help
		Writer:         std.stdout,
		ErrWriter:      std.stderr,
		ExitErrHandler: func(*cli.Context, error) {}, // the default calls os.Exit
		OnUsageError: func(_ *cli.Context, err error, _ bool) error {
			return usagef("%s", strings.Replace(err.Error(), " for flag -", " for --", 1))
		},
		Action: func(parsed *cli.Context) error {
			c.args, c.isSet = parsed.Args().Slice(), parsed.IsSet
			return c.execute(cmd, flags)
		},
	}
	return cmd.name, app.RunContext(ctx, append([]string{app.Name}, ordered...))
}

// flagsFirst moves flags before the other arguments, since cli takes all that follows the first
// file name for more file names.
func flagsFirst(flags []cli.Flag, args []string) (ordered []string, wantsHelp bool, err error) {
	var operands []string
	for i := 0; i < len(args); i++ {
		spelled, _, hasValue := strings.Cut(args[i], "=")
		switch flag := findFlag(flags, spelled); {
		case args[i] == "--":
			return slices.Concat(ordered, []string{"--"}, operands, args[i+1:]), false, nil
		case args[i] == "-" || !strings.HasPrefix(args[i], "-"):
			operands = append(operands, args[i])
		case spelled == "-h" || spelled == "--help":
			return nil, true, nil
		case flag == nil:
			return nil, false, usagef("unknown flag %s%s", spelled, suggestion(spelled, flagNames(flags)))
		case hasValue || valueOf(flag) == nil:
			ordered = append(ordered, args[i])
		case i+1 == len(args) || strings.HasPrefix(args[i+1], "--") && findFlag(flags, args[i+1]) != nil:
			return nil, false, usagef("%s needs a value", spelled)
		default:
			ordered = append(ordered, args[i], args[i+1])
			i++
		}
	}
	return slices.Concat(ordered, []string{"--"}, operands), false, nil
}

// findFlag returns the flag spelled so, with one dash or two, or nil.
func findFlag(flags []cli.Flag, spelled string) cli.Flag {
	name, dashed := strings.CutPrefix(spelled, "-")
	for _, flag := range flags {
		if dashed && slices.Contains(flag.Names(), strings.TrimPrefix(name, "-")) {
			return flag
		}
	}
	return nil
}

func flagNames(flags []cli.Flag) []string {
	var names []string
	for _, flag := range flags {
		names = append(names, "--"+flag.Names()[0])
	}
	return append(names, "--help")
}

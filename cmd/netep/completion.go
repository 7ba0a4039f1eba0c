package main

import (
	"embed"
	"fmt"
	"io"
	"strings"
)

// completeWord is the hidden command that the completion scripts call. It stands in for cli's own
// hook, which runs the command being completed if its line holds "--".
const completeWord = "__complete"

//go:embed completion/*
var completionScripts embed.FS

var shells = []string{"bash", "zsh", "fish", "powershell"}

func completionCommand() command {
	return command{
		name:    "completion",
		summary: "print the script that lets a shell complete commands and flags",
		args:    strings.Join(shells, "|"),
		about:   "Put the line for your shell in its start-up file.",
		examples: []string{
			`eval "$(netep completion bash)"`,
			`eval "$(netep completion zsh)"`,
			"netep completion fish | source",
			"netep completion powershell | Out-String | Invoke-Expression",
		},
		noJSON: true,
		run: func(c *call) error {
			script, err := completionScripts.ReadFile("completion/netep." + strings.Join(c.args, " "))
			if err != nil {
				return usagef("name one shell: %s", strings.Join(shells, ", "))
			}
			_, err = c.out.Write(script)
			return err
		},
	}
}

// printCompletions prints the words that could finish a command line. The last argument is the
// unfinished word with "=" before it, since PowerShell drops empty arguments. Where nothing is
// printed, the shell offers file names.
func printCompletions(w io.Writer, args []string) error {
	if len(args) == 0 {
		return nil
	}
	last := len(args) - 1
	unfinished := strings.TrimPrefix(args[last], "=")
	for _, word := range candidates(args[:last], unfinished) {
		if strings.HasPrefix(word, unfinished) {
			if _, err := fmt.Fprintln(w, word); err != nil {
				return err
			}
		}
	}
	return nil
}

func candidates(before []string, unfinished string) (words []string) {
	if len(before) == 0 || before[0] == "help" {
		for _, cmd := range commands() {
			words = append(words, cmd.name)
		}
		return words
	}
	cmd, err := findCommand(before[0])
	if err != nil {
		return nil
	}
	flags := cmd.allFlags(new(call))
	if value := valueOf(findFlag(flags, before[len(before)-1])); value != nil {
		return value.choices
	}
	switch {
	case strings.HasPrefix(unfinished, "-"):
		return flagNames(flags)
	case cmd.name == "completion":
		return shells
	}
	return nil
}

package main

import (
	"strings"

	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/report"
)

func reportCommand() command {
	in := &inputFlags{thins: true}
	return command{
		name:    "report",
		summary: "write a web page with the verdict, its plots and its checks",
		args:    "INPUT... -o FILE.html",
		about: `The page gives the verdict, then each plot with how to read it, the network's place among public ones, and the command that made it. It is one file, with no scripts, and loads nothing.
Give -o - to write it to standard output.`,
		examples: []string{
			"netep report dataset:collegemsg -o report.html",
			"netep report ratings.csv --bipartite -o ratings.html",
		},
		input:  in,
		noJSON: true,
		run: func(c *call) error {
			if c.output == "" {
				return usagef("name the page, as in -o report.html")
			}
			r, err := analysis.NewReport(c.ctx, in.Input)
			if err != nil {
				return err
			}
			return report.Write(c.ctx, c.out, r, commandLine(c.words))
		},
	}
}

// commandLine quotes the arguments so that a POSIX shell reads them back as they are.
func commandLine(words []string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:,+="
	line := "netep"
	for _, word := range words {
		if word == "" || strings.Trim(word, plain) != "" {
			word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
		line += " " + word
	}
	return line
}

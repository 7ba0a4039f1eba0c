package main

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"
)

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

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"time"
)

// An entrant is a command line in a race.
type entrant struct {
	name string
	args []string
	pipe string // a file to pass through a pipe to standard input
	// check, on netep's entrant, prints the spectrum that the peers must match.
	check *entrant
}

type result struct {
	elapsed   time.Duration
	peakBytes int64
	output    []byte
}

func (e *entrant) run() (result, error) {
	args := e.args
	if e.pipe != "" {
		args = append([]string{"sh", "-c", `cat "$0" | "$@"`, e.pipe}, args...)
	}
	command := exec.Command(args[0], args[1:]...)
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		return result{}, fmt.Errorf("%s: %w\n%s", e.name, err, &stderr)
	}
	return result{time.Since(start), peakBytes(command.ProcessState), stdout.Bytes()}, nil
}

func median(results []result) result {
	return slices.SortedFunc(slices.Values(results), func(a, b result) int { return cmp.Compare(a.elapsed, b.elapsed) })[len(results)/2]
}

// spectrumRows returns the sorted rows of all the spectra that netep spectrum --json printed.
func spectrumRows(output []byte) ([]string, error) {
	var rows []string
	for line := range bytes.Lines(output) {
		var one struct{ Spectrum [][2]int64 }
		if err := json.Unmarshal(line, &one); err != nil {
			return nil, err
		}
		for _, class := range one.Spectrum {
			if class[0] > 0 {
				rows = append(rows, fmt.Sprintf("%d\t%d", class[0], class[1]))
			}
		}
	}
	slices.Sort(rows)
	return rows, nil
}

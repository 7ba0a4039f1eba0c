// Race times netep against other programs, as whole processes, side by side in one run.
//
//	go run ./bench/race [-dir FOLDER] [-runs N] [-scale F] [NAME...]
//
// It builds netep, makes each race's input if the folder lacks it, checks that the peers find the
// same spectrum, and prints a row of a Markdown table for each race. The peers must be on PATH:
// duckdb, and a python3 with polars and igraph.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

type settings struct {
	dir, netep string
	runs       int
	scale      float64
	alone      bool
}

func main() {
	var s settings
	flag.StringVar(&s.dir, "dir", filepath.Join(os.TempDir(), "netep-race"), "the `folder` that keeps the inputs, about 20 GB for all")
	flag.IntVar(&s.runs, "runs", 3, "the number of runs of each program; the median counts")
	flag.Float64Var(&s.scale, "scale", 1, "multiplies the number of edges")
	flag.BoolVar(&s.alone, "alone", false, "time netep without its peers")
	flag.Parse()
	if err := s.runAll(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "race:", err)
		os.Exit(1)
	}
}

func (s *settings) runAll(names []string) error {
	races := allRaces()
	for _, name := range names {
		if !slices.ContainsFunc(races, func(r race) bool { return r.name == name }) {
			return fmt.Errorf("there is no race named %q", name)
		}
	}
	if err := os.MkdirAll(s.dir, 0o755); err != nil {
		return err
	}
	s.netep = filepath.Join(s.dir, "netep")
	if output, err := exec.Command("go", "build", "-o", s.netep, "./cmd/netep").CombinedOutput(); err != nil {
		return fmt.Errorf("building netep, which needs the checkout's root as the current folder: %w\n%s", err, output)
	}
	fmt.Println("| Race | Input | netep | Peak memory | Peers | Speed-up |\n|---|---|--:|--:|---|--:|")
	for _, r := range races {
		if len(names) > 0 && !slices.Contains(names, r.name) {
			continue
		}
		if err := s.run(r); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	return nil
}

func (s *settings) run(r race) error {
	r.edges = int64(float64(r.edges) * s.scale)
	entrants, err := r.enter(s, &r)
	if err != nil {
		return err
	}
	if s.alone {
		entrants = entrants[:1]
	}
	// An untimed run brings the input into the page cache.
	if _, err := entrants[0].run(); err != nil {
		return err
	}
	if err := forgetPeak(); err != nil {
		return err
	}
	// The programs take turns, so that a change in the machine's load falls on all alike.
	results := make([][]result, len(entrants))
	for range s.runs {
		for i, e := range entrants {
			outcome, err := e.run()
			if err != nil {
				return err
			}
			results[i] = append(results[i], outcome)
		}
	}
	if err := checkAgreement(entrants, results); err != nil {
		return err
	}

	own, speedUp := median(results[0]), ""
	var peers []string
	var times []time.Duration
	for i, e := range entrants[1:] {
		times = append(times, median(results[i+1]).elapsed)
		peers = append(peers, fmt.Sprintf("%s %.2f s", e.name, times[i].Seconds()))
		speedUp = fmt.Sprintf("%.1f×", slices.Min(times).Seconds()/own.elapsed.Seconds())
	}
	fmt.Printf("| `%s` | %gM edges, %s | %.3f s | %d MB | %s | %s |\n", r.name, float64(r.edges)/1e6, r.about,
		own.elapsed.Seconds(), own.peakBytes/1e6, strings.Join(peers, ", "), speedUp)
	return nil
}

// checkAgreement compares the rows of degrees and counts that each peer printed with netep's.
func checkAgreement(entrants []entrant, results [][]result) error {
	if entrants[0].check == nil || len(entrants) == 1 {
		return nil
	}
	own, err := entrants[0].check.run()
	if err != nil {
		return err
	}
	want, err := spectrumRows(own.output)
	for i, e := range entrants[1:] {
		got := slices.DeleteFunc(strings.Split(string(results[i+1][0].output), "\n"), func(row string) bool { return row == "" || row[0] > '9' })
		if slices.Sort(got); err == nil && !slices.Equal(got, want) {
			err = errors.New(e.name + " finds another spectrum than netep")
		}
	}
	return err
}

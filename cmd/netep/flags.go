package main

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/degree"
)

// Each constructor here returns a flag that stores its value in *dest, and leaves *dest alone if
// the flag is not given. A word in backquotes in the usage is the value's name in the help.

// A fileRole says whether a flag names a file that is read or one that is written.
type fileRole int8

const (
	inputFile fileRole = iota + 1
	outputFile
)

// A flagValue is the cli.Generic behind every flag that takes a value.
type flagValue struct {
	text    string
	store   func(text string) error
	choices []string // for shell completion
	role    fileRole
}

func (v *flagValue) String() string { return v.text }

func (v *flagValue) Set(text string) error {
	v.text = text
	return v.store(text)
}

// valueOf returns nil for a switch.
func valueOf(flag cli.Flag) *flagValue {
	if generic, ok := flag.(*cli.GenericFlag); ok {
		return generic.Value.(*flagValue)
	}
	return nil
}

func switchFlag(name, usage string, dest *bool) *cli.BoolFlag {
	return &cli.BoolFlag{Name: name, Usage: usage, Destination: dest, DisableDefaultText: true}
}

// parsedFlag is a flag of any type, given the function that reads it.
func parsedFlag[T any](name, usage string, dest *T, parse func(string) (T, error)) *cli.GenericFlag {
	return &cli.GenericFlag{Name: name, Usage: usage, Value: &flagValue{store: func(text string) (err error) {
		*dest, err = parse(text)
		return err
	}}}
}

func textFlag(name, usage string, dest *string) *cli.GenericFlag {
	return parsedFlag(name, usage, dest, func(text string) (string, error) {
		if text == "" {
			return "", errors.New("it is empty")
		}
		return text, nil
	})
}

// inputFileFlag names a file that the command reads, and so keeps it from being an output.
func inputFileFlag(name, usage string, dest *string) *cli.GenericFlag {
	flag := textFlag(name, usage, dest)
	valueOf(flag).role = inputFile
	return flag
}

// outputFileFlag names a file for [call.writeFile].
func outputFileFlag(name, usage string, dest *string) *cli.GenericFlag {
	flag := textFlag(name, usage, dest)
	valueOf(flag).role = outputFile
	return flag
}

func choiceFlag[T ~string](name, usage string, dest *T, choices ...T) *cli.GenericFlag {
	return wordFlag(name, usage, dest, wordsOf(choices), choices)
}

func wordsOf[T ~string](choices []T) []string {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	return words
}

// joined lists choices for a flag's usage.
func joined[T ~string](choices []T) string { return strings.Join(wordsOf(choices), ", ") }

// wordFlag takes one of the words, in any letter case, and stores the meaning at the same index.
func wordFlag[T any](name, usage string, dest *T, words []string, meanings []T) *cli.GenericFlag {
	flag := parsedFlag(name, usage, dest, func(text string) (T, error) {
		i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, text) })
		if i < 0 {
			return *dest, fmt.Errorf("choose one of %s", strings.Join(words, ", "))
		}
		return meanings[i], nil
	})
	valueOf(flag).choices = words
	return flag
}

// countFlag takes a whole number from 1 to 2⁵³.
func countFlag[T int | int64](name, usage string, dest *T) *cli.GenericFlag {
	return parsedFlag(name, usage, dest, func(text string) (T, error) {
		n, err := parseCount(text)
		if err == nil && n == 0 {
			err = errors.New("it must be 1 or more")
		}
		return T(n), err
	})
}

func numberFlag(name, usage string, dest *float64) *cli.GenericFlag {
	return parsedFlag(name, usage, dest, parseNumber)
}

// optionalNumberFlag is for numbers where 0 differs from not given, which leaves *dest nil.
func optionalNumberFlag(name, usage string, dest **float64) *cli.GenericFlag {
	return parsedFlag(name, usage, dest, func(text string) (*float64, error) {
		x, err := parseNumber(text)
		return &x, err
	})
}

// shareFlag takes a number strictly between 0 and 1, such as a level, or the same as a percentage.
func shareFlag(name, usage string, dest *float64) *cli.GenericFlag {
	return parsedFlag(name, usage, dest, parseShare)
}

// levelFlag is --level for an interval. It refuses a test's level, such as 0.05, given in its place.
func levelFlag(usage string, dest *float64) *cli.GenericFlag {
	return parsedFlag("level", usage, dest, func(text string) (float64, error) {
		level, err := parseShare(text)
		if err == nil && level < 0.5 {
			err = errors.New("an interval's level is its chance of holding the truth, from 0.5 up, such as 0.95")
		}
		return level, err
	})
}

func parseShare(text string) (float64, error) {
	if percent, ok := strings.CutSuffix(text, "%"); ok {
		text = percent + "e-2"
	}
	x, err := parseNumber(text)
	if err != nil || x <= 0 || x >= 1 {
		return 0, errors.New("it must lie between 0 and 1, as 0.95 or 95% does")
	}
	return x, nil
}

func seedFlag(usage string, dest *uint64) *cli.GenericFlag {
	return parsedFlag("seed", usage, dest, func(text string) (uint64, error) {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return 0, errors.New("a seed is a whole number from 0 to 2^64 - 1")
		}
		return seed, nil
	})
}

// listOf reads values that commas separate, for parsedFlag.
func listOf[T any](parse func(string) (T, error)) func(string) ([]T, error) {
	return func(text string) ([]T, error) {
		var list []T
		for item := range strings.SplitSeq(text, ",") {
			value, err := parse(strings.TrimSpace(item))
			if err != nil {
				return nil, err
			}
			list = append(list, value)
		}
		return list, nil
	}
}

func parseNumber(text string) (float64, error) {
	x, err := strconv.ParseFloat(strings.Replace(text, "−", "-", 1), 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, errors.New("it is not a finite number, such as 0.5 or -1e3")
	}
	return x, nil
}

// parseCount reads 0 to 2⁵³ exactly, in decimal whatever zeros lead it: 1000, 1_000, 1e9, 2.5e6.
func parseCount(text string) (int64, error) {
	text = strings.ReplaceAll(text, "_", "")
	x, _, err := big.ParseFloat(text, 10, 256, big.ToNearestEven)
	switch {
	case err != nil || x.Sign() < 0 || !x.IsInt():
		return 0, errors.New("it is not a count, such as 1000 or 1e9")
	case x.Cmp(big.NewFloat(degree.MaxEndpoints)) > 0:
		return 0, errors.New("it is over 2^53, the largest count that netep holds exactly")
	}
	n, _ := x.Int64()
	return n, nil
}

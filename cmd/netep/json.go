package main

import (
	"encoding/json"
	"fmt"
	"io"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/analysis"
)

// printJSON prints a struct as one line. Its floats must be of type number.
func (c *call) printJSON(result any) error {
	encoder := json.NewEncoder(c.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// printEach prints each result as a line of JSON, or as text with a blank line between two.
func printEach[Result, Keys any](c *call, results []Result, keys func(Result) Keys, text func(io.Writer, Result)) error {
	for i, result := range results {
		if c.json {
			if err := c.printJSON(keys(result)); err != nil {
				return err
			}
			continue
		}
		if i > 0 {
			fmt.Fprintln(c.out)
		}
		text(c.out, result)
	}
	return nil
}

// A number is a float that is null in JSON when it is NaN or infinite.
type number float64

func (x number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(x) + 0) // adding 0 turns −0 into 0
}

// networkKeys are the keys of every result about a network. Results embed them.
type networkKeys struct {
	Group    *string     `json:"group,omitempty"`
	Side     degree.Side `json:"side"`
	Edges    *int64      `json:"edges"`
	Vertices int64       `json:"vertices"`
	N        int64       `json:"n"`
	Notes    []string    `json:"notes"`
}

// keysOf returns a network's keys, with the result's own notes after those on reading.
func keysOf(network analysis.Network, notes ...string) networkKeys {
	keys := networkKeys{
		Side:     network.Side,
		Vertices: network.Spectrum.Vertices(),
		N:        network.Spectrum.N(),
		Notes:    append(append([]string{}, network.Notes...), notes...),
	}
	if network.Grouped {
		keys.Group = &network.Group
	}
	if edges, known := network.Edges(); known {
		keys.Edges = &edges
	}
	return keys
}

// intervalKeys are an interval in JSON. An end that is open, or that does not exist, is null.
type intervalKeys struct {
	Method ep.IntervalMethod `json:"method"`
	Level  number            `json:"level"`
	Lower  number            `json:"lower"`
	Upper  number            `json:"upper"`
}

func intervalKeysOf(ci ep.Interval) *intervalKeys {
	return &intervalKeys{ci.Method, number(ci.Level), number(ci.Lower), number(ci.Upper)}
}

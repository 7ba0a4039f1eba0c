package main

import (
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/internal/analysis"
)

func spectrumCommand() command {
	in := &inputFlags{groups: true, thins: true}
	return command{
		name:    "spectrum",
		summary: "count how many vertices have each degree",
		args:    "INPUT...",
		about:   "The spectrum is all that the model needs of a network. It is small, holds no labels, and is an input to the other commands, so a large network need be read only once.",
		examples: []string{
			"netep spectrum edges.csv.gz -o edges.spectrum",
			"netep spectrum dataset:collegemsg --side both",
			"netep spectrum messages.txt --by month --json",
		},
		input: in,
		run: func(c *call) error {
			summary, err := in.Read(c.ctx)
			if err != nil {
				return err
			}
			networks, err := in.Split(summary)
			if err != nil {
				return err
			}
			if !c.json {
				joined, sides := analysis.Join(summary, networks)
				return netfile.WriteSpectrum(c.out, joined, sides...)
			}
			for _, network := range networks {
				if err := c.printJSON(spectrumKeysOf(network)); err != nil {
					return err
				}
			}
			return nil
		},
	}
}

type spectrumKeys struct {
	networkKeys
	Isolated int64      `json:"isolated"`
	Spectrum [][2]int64 `json:"spectrum"`
}

func spectrumKeysOf(network analysis.Network) spectrumKeys {
	keys := spectrumKeys{keysOf(network), network.Spectrum.Isolated(), [][2]int64{}}
	for _, class := range network.Spectrum.Classes() {
		keys.Spectrum = append(keys.Spectrum, [2]int64{class.Degree, class.Count})
	}
	return keys
}

package main

import (
	"math"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/show"
)

// powerFlags are the flags of "netep test --power".
type powerFlags struct {
	asked            bool
	urn              ep.Params
	edges, endpoints int64
	wanted           float64
}

func (p *powerFlags) flags() []cli.Flag {
	return []cli.Flag{
		switchFlag("power", "simulate how often the test rejects α₀, in place of reading an input", &p.asked),
		numberFlag("alpha", "with --power, the true α `X`", &p.urn.Alpha),
		numberFlag("theta", "with --power, the true θ `X`", &p.urn.Theta),
		countFlag("edges", "with --power, the size as `M` edges, each a pair", &p.edges),
		countFlag("endpoints", "with --power, the size as `M` endpoints", &p.endpoints),
		shareFlag("wanted", "with --power, find the size that gives this `POWER`, such as 0.8", &p.wanted),
	}
}

func (p *powerFlags) checkUnused(c *call) error {
	for _, name := range []string{"alpha", "theta", "edges", "endpoints", "wanted"} {
		if c.isSet(name) {
			return usagef("--%s goes with --power; the hypotheses of a test are set by --alpha0 and --alpha1", name)
		}
	}
	return nil
}

func (p *powerFlags) validate(c *call) error {
	sizes := 0
	for _, name := range []string{"edges", "endpoints", "wanted"} {
		if c.isSet(name) {
			sizes++
		}
	}
	switch {
	case len(c.args) > 0:
		return usagef("--power reads no input, but was given %q; 'netep fit' gives a network's α and θ", c.args[0])
	case !c.isSet("alpha") || !c.isSet("theta"):
		return usagef("--power needs the true --alpha and --theta")
	case sizes != 1:
		return usagef("--power needs one of --edges, --endpoints and --wanted")
	case p.edges > degree.MaxEndpoints/2:
		return usageError{degree.ErrTooLarge}
	}
	if err := p.urn.Validate(); err != nil {
		return usageError{err}
	}
	return nil
}

func (p *powerFlags) run(c *call, opts analysis.TestOptions) error {
	if err := p.validate(c); err != nil {
		return err
	}
	if opts.EdgeSparse {
		opts.Alpha0 = new(0.5)
	}
	var e hypotest.PowerEstimate
	var err error
	_, finish := c.progress("simulating", 0) // the draws that it will take are not known
	if p.wanted > 0 {
		e, err = hypotest.SizeForPower(c.ctx, p.urn, p.wanted, opts.Options)
	} else {
		e, err = hypotest.Power(c.ctx, p.urn, 2*p.edges+p.endpoints, opts.Options)
	}
	finish()
	if err != nil {
		return err
	}
	if c.json {
		return c.printJSON(powerKeysOf(e, p.wanted))
	}
	var facts show.Facts
	facts.Add("test", "%s", analysis.TestWords(e.Hypotheses))
	facts.Add("truth", "α = %g, θ = %g", e.Params.Alpha, e.Params.Theta)
	size := show.Count(e.N) + " endpoints"
	if p.endpoints == 0 {
		size = show.Count(e.N/2) + " edges, " + size
	}
	if size += ", about " + show.Count(int64(math.Round(e.Vertices))) + " vertices"; p.wanted > 0 {
		facts.Add("needs", "roughly %s, for a power of %g", size, p.wanted)
	} else {
		facts.Add("size", "%s", size)
	}
	facts.Add("power", "%s ± %s: the share of %s simulated networks in which %s was rejected",
		show.Fixed(e.Power, 3), show.Fixed(e.StdErr, 3), show.Count(int64(e.Draws)), e.Null())
	facts.Print(c.out)
	return nil
}

type powerKeys struct {
	Alpha0   number          `json:"alpha0"`
	Alpha1   number          `json:"alpha1"`
	Method   hypotest.Method `json:"method"`
	Level    number          `json:"level"`
	Alpha    number          `json:"alpha"`
	Theta    number          `json:"theta"`
	Wanted   number          `json:"wanted,omitempty"`
	Edges    number          `json:"edges"`
	N        int64           `json:"n"`
	Vertices number          `json:"expected_vertices"`
	Power    number          `json:"power"`
	StdErr   number          `json:"standard_error"`
	Draws    int             `json:"draws"`
}

func powerKeysOf(e hypotest.PowerEstimate, wanted float64) powerKeys {
	return powerKeys{
		Alpha0: number(e.Alpha0), Alpha1: number(e.Alpha1), Method: e.Method, Level: number(e.Level),
		Alpha: number(e.Params.Alpha), Theta: number(e.Params.Theta), Wanted: number(wanted),
		Edges: number(e.N) / 2, N: e.N, Vertices: number(e.Vertices),
		Power: number(e.Power), StdErr: number(e.StdErr), Draws: e.Draws,
	}
}

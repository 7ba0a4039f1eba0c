package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/graphgen"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/ending"
	"github.com/netep/netep/internal/show"
)

// generateFlags hold the command line of generate.
type generateFlags struct {
	in                         inputFlags
	urn, target                analysis.UrnChoice
	edges                      int64
	sizes                      map[int]float64
	directed, simple, spectrum bool
	like, extend               string
}

func generateCommand() command {
	g := &generateFlags{in: inputFlags{optional: true, seedUsage: "the seed `N` of the network (default: a fresh one, which is printed)"}}
	return command{
		name:    "generate",
		summary: "draw a network with known α and θ, or one like an observed network",
		args:    "[--like INPUT... | --extend INPUT...]",
		about: "Every edge draws its ends from one Ewens–Pitman urn: the Hollywood model. Give --alpha, --edges and one of " +
			"--theta, --population and --vertices; or fit them to a network with --like or --extend. " +
			"With --bipartite each side has an urn of its own.\n" +
			"The name after -o chooses the format: .csv for Gephi, .graphml, or else an edge list; then .gz, .zst or .xz to compress it. " +
			"Without --seed, a fresh seed is drawn and printed.",
		examples: []string{
			"netep generate --alpha 0.6 --theta 1000 --edges 1e6 --seed 1 -o edges.txt.gz",
			"netep generate --alpha 0.3 --vertices 5000 --edges 1e5 --directed --simple -o simple.graphml",
			"netep generate --alpha 0.3 --theta 500 --edges 1e12 --spectrum",
			"netep generate --like messages.csv -o null.txt",
		},
		flags: []cli.Flag{
			optionalNumberFlag("alpha", "α = `X`, below 1: sparse above 0, dense at 0, a finite population below 0", &g.urn.Alpha),
			optionalNumberFlag("theta", "θ = `X`, above −α", &g.urn.Theta),
			countFlag("population", "for α < 0, a population of `N` vertices", &g.urn.Population),
			countFlag("vertices", "solve for the θ at which `N` vertices are expected", &g.urn.Vertices),
			countFlag("edges", "draw `M` edges", &g.edges),
			switchFlag("directed", "make the edges directed", &g.directed),
			parsedFlag("arity", "hyperedges of one `SIZE`, such as 3, or of sizes with frequencies, such as 2:0.7,3:0.3", &g.sizes, parseSizes),
			switchFlag("simple", "drop the loops and repeats among the edges drawn", &g.simple),
			inputFileFlag("like", "take α, θ, the kind of network and its size from a fit to `INPUT`", &g.like),
			inputFileFlag("extend", "draw --edges more edges for `INPUT`, from its fitted urn", &g.extend),
			switchFlag("spectrum", "write the degree spectrum in place of the edges, quickly at any size", &g.spectrum),
			optionalNumberFlag("target-alpha", "with --bipartite, α = `X` for the targets (default: as for the sources)", &g.target.Alpha),
			optionalNumberFlag("target-theta", "θ = `X` for the targets", &g.target.Theta),
			countFlag("target-population", "a population of `N` targets", &g.target.Population),
			countFlag("target-vertices", "expect `N` targets", &g.target.Vertices),
		},
		input:  &g.in,
		noJSON: true,
		run:    g.run,
	}
}

func parseSizes(text string) (map[int]float64, error) {
	sizes := make(map[int]float64)
	for item := range strings.SplitSeq(text, ",") {
		sizeText, frequencyText, weighted := strings.Cut(strings.TrimSpace(item), ":")
		if !weighted {
			frequencyText = "1"
		}
		size, sizeErr := parseCount(sizeText)
		frequency, frequencyErr := parseNumber(frequencyText)
		if _, repeated := sizes[int(size)]; repeated || sizeErr != nil || frequencyErr != nil {
			return nil, errors.New("give a size, such as 3, or different sizes with their frequencies, such as 2:0.7,3:0.3")
		}
		sizes[int(size)] = frequency
	}
	return sizes, nil
}

func (g *generateFlags) run(c *call) error {
	if err := g.check(c); err != nil {
		return err
	}
	model, err := g.model(c)
	if err != nil {
		return err
	}
	if model.Seed = g.in.Options.Seed; !c.isSet("seed") {
		model.Seed = rand.Uint64N(1e15)
		fmt.Fprintln(c.std.stderr, "netep: drawing with --seed", model.Seed)
	}
	collectOften()
	comments := analysis.DescribeModel(model)
	if g.like != "" {
		comments = append(comments, "like: "+show.Safe(g.in.Name()))
	} else if g.extend != "" {
		comments = append(comments, "extends: "+show.Safe(g.in.Name()))
	}
	if g.spectrum {
		return g.writeSpectrum(c, model, comments)
	}
	batches, err := graphgen.Batches(model)
	if err != nil {
		return err
	}
	opts := netfile.WriteOptions{Name: ending.Uncompressed(c.output), Kind: model.Kind, Comments: comments}
	if g.extend != "" {
		opts.Label = model.Labels()
	}
	if c.output != "" && c.output != "-" { // a bar would be drawn over the edges, or over the next command's
		total := model.Edges
		if model.Simple {
			total = 0
		}
		advance, finish := c.progress("generating", total)
		defer finish()
		opts.Progress = advance
	}
	return netfile.WriteNetwork(c.ctx, c.out, batches, opts)
}

// check refuses flags that contradict each other or would have no effect.
func (g *generateFlags) check(c *call) error {
	fitted := g.like != "" || g.extend != ""
	targeted := g.target != analysis.UrnChoice{}
	switch {
	case g.like != "" && g.extend != "":
		return usagef("give --like or --extend, not both")
	case fitted && (targeted || g.urn != analysis.UrnChoice{}):
		return usagef("--like and --extend fit the urn, so its parameters cannot be given too")
	case !fitted && len(c.args) > 0:
		return usagef("%q follows no flag: use --like to read a file, or -o to write one", c.args[0])
	case g.like == "" && g.edges == 0:
		return usagef("give --edges, the number of edges to draw")
	case targeted && !g.in.Options.Bipartite:
		return usagef("the --target- flags need --bipartite")
	case g.in.Side != "" && !g.spectrum:
		return usagef("--side chooses a spectrum, so it needs --spectrum")
	case fitted:
		return nil
	}
	if name := c.firstInputFlag(&g.in, "bipartite", "seed", "side"); name != "" {
		return usagef("--%s says how to read an input, so it needs --like or --extend", name)
	}
	return nil
}

func (g *generateFlags) model(c *call) (m graphgen.Model, err error) {
	input := cmp.Or(g.like, g.extend)
	if input != "" {
		c.args = append([]string{input}, c.args...)
		if err := g.in.complete(c); err != nil {
			return m, err
		}
		if m, err = g.in.FittedModel(c.ctx, g.extend != ""); err != nil {
			return m, err
		}
	} else if g.in.Options.Bipartite {
		m.Kind = degree.Bipartite
	}
	m.Edges, m.Simple = cmp.Or(g.edges, m.Edges), g.simple

	hyperedges := len(g.sizes) > 1 || len(g.sizes) == 1 && !(g.sizes[2] > 0)
	switch {
	case hyperedges && (g.directed || m.Kind == degree.Bipartite):
		return m, usagef("hyperedges from --arity can be neither directed nor bipartite")
	case hyperedges:
		m.Kind, m.Sizes = degree.Hypergraph, g.sizes
	case m.Kind == degree.Bipartite: // its edges lead from sources to targets already
	case g.directed:
		m.Kind, m.Sizes = degree.Directed, nil
	case c.isSet("directed") && m.Kind == degree.Directed, g.sizes != nil && m.Kind == degree.Hypergraph:
		m.Kind, m.Sizes = degree.Undirected, nil
	}

	if input == "" {
		m.Params, err = g.urn.Params(analysis.EndpointsPerUrn(m), "--")
	}
	if err == nil && g.target != (analysis.UrnChoice{}) {
		if m.Target, err = g.target.Or(g.urn).Params(m.Edges, "--target-"); err != nil {
			err = fmt.Errorf("the targets' urn, which takes from the sources' what no --target- flag gives: %w", err)
		}
	}
	if err = cmp.Or(err, m.Validate()); err != nil {
		return m, usageError{err}
	}
	return m, nil
}

func (g *generateFlags) writeSpectrum(c *call, model graphgen.Model, comments []string) error {
	summary, err := graphgen.Summary(c.ctx, model)
	if err != nil {
		return err
	}
	summary.Notes = []string{"generated with " + strings.Join(comments, "; ")}
	var sides []degree.Side // all that the network has
	if g.in.Side == analysis.BothSides {
		sides = []degree.Side{degree.Source, degree.Target}
	} else if g.in.Side != "" {
		sides = []degree.Side{g.in.Side}
	}
	return netfile.WriteSpectrum(c.out, summary, sides...)
}

package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/internal/show"
	"github.com/netep/netep/internal/when"
	"github.com/netep/netep/structural"
)

// StructuralOptions say how to estimate a structural distribution, and what is known of the vertices.
type StructuralOptions struct {
	structural.Options
	Attributes       string // a table with a row for each vertex
	GroupBy, OrderBy string // a column of that table, or of the vertices that the network declares
	TotalVertices    int64
	Normalize        bool // report on the λ scale
	Bootstrap        int  // draws for the bands, or 0 for none
	PerVertex        bool // fill Structure.PerVertex

	dates when.Parser // the zone and the order of the covariate's dates
}

func (o StructuralOptions) covariate() string { return cmp.Or(o.GroupBy, o.OrderBy) }

func (o StructuralOptions) seenOnly() bool { return o.Scope == structural.SeenVertices }

// Validate returns an error if the options contradict each other, whatever the data.
func (o StructuralOptions) Validate() error {
	switch {
	case o.GroupBy != "" && o.OrderBy != "":
		return errors.New("give --group-by or --order-by, not both")
	case o.Method == structural.Grouped && o.covariate() == "":
		return errors.New("--method grouped needs a covariate: give --group-by or --order-by")
	case o.Method == structural.Kernel && o.OrderBy == "":
		return errors.New("--method kernel needs an ordering covariate: give --order-by")
	case o.seenOnly() && o.TotalVertices > 0:
		return errors.New("give --seen-only or --total-vertices, not both")
	case o.Bootstrap == 1 || o.Bootstrap > maxBootstrap:
		return fmt.Errorf("--bootstrap takes from 2 to %s draws", show.Count(maxBootstrap))
	}
	return o.Options.Validate(o.GroupBy != "", o.OrderBy != "")
}

// maxBootstrap bounds the replicates, which are all kept in memory.
const maxBootstrap = 100_000

// A Structure is the structural distribution of one network.
type Structure struct {
	Network Network
	Fit     structural.Result // on the scale of expected degrees

	// Estimate, Observed and Replicates are on the λ scale if Normalized.
	Estimate, Observed structural.Distribution
	Replicates         structural.Replicates
	Normalized         bool

	PerVertex []VertexEstimate
	Notes     []string
}

// A VertexEstimate is a vertex's degree, and the posterior mean of its expected degree.
type VertexEstimate struct {
	Label    string
	Degree   int64
	Expected float64
}

// Structural reads the input, and estimates the structural distribution of each of its networks.
func Structural(ctx context.Context, in Input, opts StructuralOptions) ([]Structure, error) {
	var table *degree.Table
	if opts.Attributes != "" {
		var err error
		if table, err = netfile.ReadTable(ctx, opts.Attributes, netfile.Options{Stdin: in.Options.Stdin, By: opts.covariate()}); err != nil {
			return nil, err
		}
	}
	opts.dates = when.Parser{Location: in.Options.Location, Order: when.DateOrder(in.Options.DateOrder)}
	in.Options.Vertices = table != nil || opts.covariate() != "" || opts.PerVertex
	networks, err := in.Networks(ctx)
	if err != nil {
		return nil, err
	}
	if opts.TotalVertices > 0 && len(networks) > 1 && networks[0].Summary.Bipartite && networks[0].Side != networks[1].Side {
		return nil, errors.New("--total-vertices is the size of one side of a bipartite network: choose it with --side")
	}
	_, finish := in.Meter.Start("estimating", 0)
	defer finish()
	structures := make([]Structure, len(networks))
	for i, network := range networks {
		s := &structures[i]
		s.Network = network
		if err := s.estimate(ctx, table, opts); err != nil {
			return nil, fmt.Errorf("%s: %w", network.Title(), err)
		}
		if table == nil && opts.PerVertex {
			names := spellings(network.Summary)[0]
			for k, v := range s.PerVertex {
				s.PerVertex[k].Label = names.of(v.Label)
			}
		}
		if err := s.present(ctx, opts, in.Options.Seed); err != nil {
			return nil, fmt.Errorf("%s: %w", network.Title(), err)
		}
	}
	return structures, nil
}

func (s *Structure) estimate(ctx context.Context, table *degree.Table, opts StructuralOptions) (err error) {
	summary := s.Network.Summary
	needsTable := table != nil || opts.covariate() != ""
	var joined *joinedTable
	switch {
	case s.Network.Spectrum.N() == 0:
		return structural.ErrNoEdges
	case (needsTable || opts.PerVertex) && summary.Vertices == nil:
		return errors.New("--attributes, --group-by, --order-by and --posterior need each vertex's label, " +
			"and this input holds only degrees: give the network's edges")
	case !needsTable:
		return s.fromSpectrum(ctx, opts)
	case table != nil:
		joined, err = vertexTable{Table: table, name: opts.Attributes}.match(s.Network, opts)
	case summary.Attributes == nil:
		return fmt.Errorf("the file declares no vertices, so the column %q must come from --attributes FILE", opts.covariate())
	default:
		joined, err = vertexTable{Table: summary.Attributes, name: "the file's table of vertices"}.join(s.Network, opts.seenOnly())
	}
	if err != nil {
		return err
	}
	return s.fromTable(ctx, joined, opts)
}

func (s *Structure) fromSpectrum(ctx context.Context, opts StructuralOptions) (err error) {
	spectrum := s.Network.Spectrum
	if opts.TotalVertices > 0 {
		if known := spectrum.Vertices() + spectrum.Isolated(); opts.TotalVertices < known {
			return fmt.Errorf("--total-vertices %d is less than the %s vertices in the input", opts.TotalVertices, show.Count(known))
		}
		zeros := degree.Class{Degree: 0, Count: opts.TotalVertices - spectrum.Vertices()}
		if spectrum, err = degree.NewSpectrum(append(slices.Clone(spectrum.Classes()), zeros)); err != nil {
			return err
		}
		opts.Scope = structural.AllVertices
	}
	if s.Fit, err = structural.FromSpectrum(ctx, spectrum, opts.Options); err != nil || !opts.PerVertex {
		return err
	}
	for _, v := range s.Network.labelled(s.Fit.Scope == structural.AllVertices && s.Network.Spectrum.Isolated() > 0) {
		j := v.Degree.Of(s.Network.Side)
		s.PerVertex = append(s.PerVertex, VertexEstimate{v.Label, j, s.Fit.PosteriorAt(j)})
	}
	if nameless := s.Fit.Vertices - int64(len(s.PerVertex)); nameless > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("The table of vertices leaves out %s without edges or labels, whose posterior expected degree is %s.",
			show.Count(nameless), show.Significant(s.Fit.PosteriorAt(0), 4)))
	}
	return nil
}

func (s *Structure) fromTable(ctx context.Context, joined *joinedTable, opts StructuralOptions) (err error) {
	if size := int64(len(joined.Degrees)); opts.TotalVertices > 0 && opts.TotalVertices != size {
		return fmt.Errorf("--total-vertices is %d, but %s lists %s vertices, which are the full set", opts.TotalVertices, joined.name, show.Count(size))
	}
	if err := joined.addCovariate(opts); err != nil {
		return err
	}
	opts.Scope = cmp.Or(opts.Scope, structural.AllVertices)
	if s.Fit, err = structural.FromVertices(ctx, joined.Vertices, opts.Options); err != nil {
		return err
	}
	s.Notes = joined.notes
	if opts.covariate() != "" && s.Fit.Method != structural.Grouped && s.Fit.Method != structural.Kernel {
		s.Notes = append(s.Notes, fmt.Sprintf("The method %s makes no use of the covariate.", s.Fit.Method))
	}
	if opts.Scope == structural.AllVertices && !slices.Contains(joined.Degrees, 0) && s.Fit.D2 > 0 {
		s.Notes = append(s.Notes, "Every listed vertex has an edge: if vertices without edges exist but are not listed, use --seen-only.")
	}
	if strings.Join(joined.Columns, "") == "" && joined.Degrees[0] == 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("%s is read without a header, so %q counts as a vertex without edges: if it is a heading, change it to id.",
			joined.name, joined.Rows[0][0]))
	}
	if opts.PerVertex {
		for i, expected := range s.Fit.Posterior() {
			s.PerVertex = append(s.PerVertex, VertexEstimate{joined.Rows[i][joined.idColumn], joined.Degrees[i], expected})
		}
	}
	return nil
}

// present adds the bands, and puts the distributions on the scale that was asked for.
func (s *Structure) present(ctx context.Context, opts StructuralOptions, seed uint64) (err error) {
	s.Notes = slices.Concat(s.Fit.Notes, s.Notes)
	s.Estimate, s.Observed = s.Fit.Distribution, s.Fit.Observed
	if opts.Normalize && s.Estimate.Mean() == 0 {
		return errors.New("every expected degree is estimated as 0, so --normalize has no scale of mean 1 to use")
	}
	if opts.Bootstrap > 0 {
		if s.Replicates, err = s.Fit.Bootstrap(ctx, structural.BootstrapOptions{Draws: opts.Bootstrap, Seed: seed}); err != nil {
			return err
		}
		s.Notes = append(s.Notes, "The bands are pointwise, and show the estimate's variability but not its bias.")
	}
	if s.Normalized = opts.Normalize; s.Normalized {
		s.Estimate, s.Observed, s.Replicates = s.Estimate.Normalized(), s.Observed.Normalized(), s.Replicates.Normalized()
	}
	return nil
}

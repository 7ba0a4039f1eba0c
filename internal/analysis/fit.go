package analysis

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/show"
)

// A Fitted is a network with its estimate, or with the reason why it has none.
type Fitted struct {
	Network  Network
	Estimate ep.Estimate
	Err      error

	constrained bool // the estimate is not the best that the model can do
}

// Fit fits each network. One that has no estimate does not stop the others; it is an error only
// if none has.
func Fit(ctx context.Context, networks []Network, opts ep.FitOptions) ([]Fitted, error) {
	return fitEach(ctx, networks, opts, nil)
}

// Fit reads the input and fits each of its networks, with progress shown for both.
func (in Input) Fit(ctx context.Context, opts ep.FitOptions) ([]Fitted, error) {
	networks, err := in.Networks(ctx)
	if err != nil {
		return nil, err
	}
	return fitEach(ctx, networks, opts, in.Meter)
}

func fitEach(ctx context.Context, networks []Network, opts ep.FitOptions, meter Meter) ([]Fitted, error) {
	constrained := opts.Alpha != nil || opts.Theta != nil || opts.Population != 0 || opts.Estimator != "" && opts.Estimator != ep.EstimatorMLE
	advance, finish := meter.Start("fitting", int64(len(networks)))
	defer finish()
	fits, err := parallel.Map(ctx, len(networks), func(i int) (Fitted, error) {
		defer advance(1)
		estimate, err := ep.Fit(networks[i].Spectrum, opts)
		return Fitted{networks[i], estimate, err, constrained}, nil
	})
	if err != nil {
		return nil, err
	}
	return someFitted(fits)
}

// someFitted returns the fits, or an error if none has an estimate.
func someFitted(fits []Fitted) ([]Fitted, error) {
	switch {
	case slices.ContainsFunc(fits, func(f Fitted) bool { return f.Err == nil }):
		return fits, nil
	case len(fits) > 1 && fits[0].Network.Grouped:
		return nil, fmt.Errorf("no group has an estimate; the first is %s: %w", fits[0].Network.Title(), fits[0].Err)
	}
	return nil, fmt.Errorf("%s: %w", fits[0].Network.Title(), fits[0].Err)
}

// EdgeSparse returns whether α > 1/μ, or nil where that is undecided or μ is not defined.
func (f Fitted) EdgeSparse() *bool {
	mu, defined := f.Network.Summary.MeanEdgeSize(f.Network.Side)
	if sparse, decided := f.Estimate.EdgeSparse(mu); defined && decided {
		return &sparse
	}
	return nil
}

// Facts says in words what the estimate means.
func (f Fitted) Facts() show.Facts {
	var facts show.Facts
	if f.Err != nil {
		facts.Add("α", "%v", f.Err)
		return facts
	}
	e := f.Estimate
	alpha := show.Alpha(e.Alpha)
	if e.CI.Exists() {
		alpha += fmt.Sprintf("  (%s %s interval %s)", show.Level(e.CI.Level), e.CI.Method, Span(e.CI, show.Alpha))
	}
	facts.Add("α", "%s", alpha)
	facts.Add("θ", "%s", f.thetaWords())
	facts.Add("regime", "%s", f.regimeWords())
	if e.Alpha < 0 {
		facts.Add("population", "%s", f.populationWords())
	}
	if mu, defined := f.Network.Summary.MeanEdgeSize(f.Network.Side); defined && e.CI.Exists() {
		facts.Add("edge-sparse", "%s", edgeSparseWords(f.EdgeSparse(), mu))
	}
	facts.Add("model fit", "%s", f.distanceWords())
	facts.AddAll("note", e.Notes)
	return facts
}

// Span spells an interval's ends: "0.1414 to 0.1562".
func Span(ci ep.Interval, spell func(float64) string) string {
	return spell(ci.Lower) + " to " + spell(ci.Upper)
}

// Theta spells a value of θ.
func Theta(theta float64) string { return show.Significant(theta, 4) }

func (f Fitted) thetaWords() string {
	e := f.Estimate
	if !e.ThetaCI.Exists() {
		return Theta(e.Theta)
	}
	words := fmt.Sprintf("%s  (%s)", Theta(e.Theta), Span(e.ThetaCI, Theta))
	if e.Alpha > 0 {
		return words + ", a scale that more data will not pin down"
	}
	return words + ", a scale: the larger, the more vertices"
}

func (f Fitted) regimeWords() string {
	switch e := f.Estimate; {
	case !e.CI.Exists():
		return "undecided: there is no interval for α to judge by"
	case e.Regime == ep.Sparse:
		return fmt.Sprintf("sparse: new vertices keep arriving, in the long run like edges^%s", show.Significant(e.Alpha, 2))
	case e.Regime == ep.Finite:
		return "finite: not sparse; the edges are filling up a fixed set of vertices"
	}
	return "undecided: α = 0, a dense network whose vertices grow like log(edges), is not ruled out"
}

func (f Fitted) populationWords() string {
	e := f.Estimate
	whole := func(x float64) string { return show.Fixed(x, 0) }
	words := whole(e.Population()) + " vertices"
	if e.PopulationCI.Exists() {
		words = fmt.Sprintf("about %s  (%s)", words, Span(e.PopulationCI, whole))
	}
	switch seen := float64(e.Vertices); {
	case math.Round(e.Population()) > seen:
		return fmt.Sprintf("%s, of which %s were seen", words, show.Count(e.Vertices))
	case math.Round(e.PopulationCI.Upper) > seen:
		return words + ", perhaps all of them seen"
	}
	return words + ", all of them seen"
}

func edgeSparseWords(sparse *bool, mu float64) string {
	bound := fmt.Sprintf("%.3g", 1/mu)
	switch {
	case sparse == nil:
		return "undecided: Crane and Dempsey's stricter sense needs α above " + bound + ", which is in the interval"
	case *sparse:
		return "yes: α is above " + bound + ", so it is sparse in Crane and Dempsey's stricter sense too"
	}
	return "no: Crane and Dempsey's stricter sense of sparse needs α above " + bound
}

// distanceWords grades the distance, unless chance may explain it: 1.36/√K is the 5% point of a
// Kolmogorov distance, and with fitted parameters that point is lower still.
func (f Fitted) distanceWords() string {
	distance := f.Estimate.Distance
	gap := "the observed and fitted degree CDFs differ by up to " + show.Fixed(distance, 3)
	switch {
	case distance <= hypotest.CloseDistance:
		return "good: " + gap
	case f.constrained:
		return gap + "; the default fit, with α and θ both free, may come closer"
	case distance <= 1.36/math.Sqrt(float64(f.Estimate.Vertices)):
		return "unclear: " + gap + ", which may be chance with so few vertices. 'netep check' tests it"
	case distance <= hypotest.PoorDistance:
		return "rough: " + gap + ". 'netep check' says more"
	}
	return "poor: " + gap + ". Take α as a summary that may change with the network's size, and run 'netep check'"
}

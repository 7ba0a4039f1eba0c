package analysis

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/show"
)

// TestOptions say what to test on each network.
type TestOptions struct {
	hypotest.Options
	// EdgeSparse sets α₀ to 1/μ, where μ is the network's mean number of endpoints in an edge.
	EdgeSparse bool
}

// A Tested is a network with the result of its test, or with the reason why it has none.
type Tested struct {
	Network    Network
	Result     hypotest.Result
	EdgeSparse bool // α₀ is 1/μ
	// Estimate is the default fit, whose interval a verdict points to. It is nil where none exists.
	Estimate *ep.Estimate
	Err      error
}

// Test tests each network. One that cannot be tested does not stop the others; it is an error only
// if none can.
func Test(ctx context.Context, networks []Network, opts TestOptions) ([]Tested, error) {
	tests, err := parallel.Map(ctx, len(networks), func(i int) (Tested, error) {
		t := Tested{Network: networks[i], EdgeSparse: opts.EdgeSparse}
		if t.Result, t.Err = testNetwork(ctx, t.Network, opts); t.Err == nil {
			if e, err := ep.Fit(t.Network.Spectrum, ep.FitOptions{Seed: opts.Seed}); err == nil {
				t.Estimate = &e
			}
		}
		return t, ctx.Err()
	})
	switch {
	case err != nil:
		return nil, err
	case slices.ContainsFunc(tests, func(t Tested) bool { return t.Err == nil }):
		return tests, nil
	case len(tests) > 1 && tests[0].Network.Grouped:
		return nil, fmt.Errorf("no group can be tested; the first is %s: %w", tests[0].Network.Title(), tests[0].Err)
	}
	return nil, fmt.Errorf("%s: %w", tests[0].Network.Title(), tests[0].Err)
}

func testNetwork(ctx context.Context, network Network, opts TestOptions) (hypotest.Result, error) {
	if opts.EdgeSparse && network.Spectrum.N() > 0 {
		mu, defined := network.Summary.MeanEdgeSize(network.Side)
		switch {
		case !defined:
			return hypotest.Result{}, errors.New("edge-sparsity needs the number of edges, and all their endpoints: " +
				"it is not defined for one side of a network, or for degrees alone. For pairs, --alpha0 0.5 is the same test")
		case mu <= 1:
			return hypotest.Result{}, errors.New("each edge has one endpoint, so edge-sparsity would need α above 1, which is impossible")
		}
		opts.Alpha0 = new(1 / mu)
	}
	return hypotest.Test(ctx, network.Spectrum, opts.Options)
}

// Sentence returns the verdict in words.
func (t Tested) Sentence() string {
	r := t.Result
	switch {
	case !t.EdgeSparse:
		return r.Sentence()
	case r.Verdict == hypotest.NullRejected:
		return r.Null() + " is rejected: the network is edge-sparse, in Crane and Dempsey's sense."
	}
	return r.Null() + " is not rejected: there is no evidence that the network is edge-sparse, in Crane and Dempsey's sense."
}

// Facts says in words what was tested and what came of it.
func (t Tested) Facts() show.Facts {
	var facts show.Facts
	if t.Err != nil {
		facts.Add("test", "%v", t.Err)
		return facts
	}
	r := t.Result
	facts.Add("test", "%s", TestWords(r.Hypotheses))
	facts.Add("statistic", "%s = %s", r.StatisticName, show.Significant(r.Statistic, 6))
	facts.Add("null", "%s: %s", r.Null(), probabilityWords(r.PNull))
	if r.PAlternative != nil {
		facts.Add("alternative", "%s: %s", r.Against(), probabilityWords(*r.PAlternative))
	}
	facts.Add("verdict", "%s", t.Sentence())
	if e := t.Estimate; e != nil {
		facts.Add("estimate", "α = %s  (%s %s interval %s)", show.Alpha(e.Alpha), show.Level(e.CI.Level), e.CI.Method, Span(e.CI, show.Alpha))
		facts.Add("model fit", "%s", Fitted{Network: t.Network, Estimate: *e}.distanceWords())
	}
	facts.AddAll("note", r.Notes)
	return facts
}

// TestWords names a test: "α = 0 against α = 1/loglogn (experimental); exact test at the 5% level".
func TestWords(h hypotest.Hypotheses) string {
	against, method := h.Against(), "exact test"
	if h.Experimental() {
		against = fmt.Sprintf("α = %s (experimental)", h.Alternative)
	}
	if h.Method == hypotest.Koriyama {
		method = "Koriyama's z test"
	}
	return fmt.Sprintf("%s against %s; %s at the %s level", h.Null(), against, method, show.Level(h.Level))
}

func probabilityWords(p ep.Probability) string {
	return p.String() + map[ep.TailMethod]string{
		ep.TailSaddlepoint: ", by saddlepoint",
		ep.TailSimulation:  ", by simulation",
		ep.TailNormal:      ", by the normal law",
		ep.TailCertain:     ", as no degrees could favour it more",
	}[p.Method]
}

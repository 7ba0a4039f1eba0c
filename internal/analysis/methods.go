package analysis

import (
	"fmt"
	"strings"
	"time"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/show"
)

// References are the works that [Fitted.Methods] cites.
func References() []string {
	return []string{
		"Crane, H. and Dempsey, W. (2018). Edge exchangeable models for interaction networks. " +
			"Journal of the American Statistical Association 113(523), 1311–1326.",
		"Koriyama, T. (2024). Asymptotic analysis of parameter estimation for Ewens–Pitman partition. Talk, 4 September 2024.",
	}
}

// Methods describes for a paper how the estimate was made from the input, and what it is.
func (f Fitted) Methods(in Input, opts ep.FitOptions) string {
	e, network := f.Estimate, f.Network
	degrees := map[degree.Side]string{degree.All: "degrees", degree.Source: "degrees of the sources", degree.Target: "degrees of the targets"}[network.Side]
	subject := "the network"
	if network.Grouped {
		subject = "the group " + network.Group
		if in.Options.Cumulative {
			subject = "the groups up to " + network.Group
		}
	}
	result := "α = " + show.Alpha(e.Alpha)
	if e.CI.Exists() {
		result += fmt.Sprintf(" (%s %s %s)", show.Level(e.CI.Level), intervalName(e.CI.Method), Span(e.CI, show.Alpha))
	}
	return fmt.Sprintf("We fitted the Ewens–Pitman model (Crane and Dempsey 2018; Koriyama 2024) to the %s in %s (%s; %s) %s, using netep %s, and obtained %s and θ = %s.",
		degrees, subject, network.Size(), strings.Join(countingClauses(network, in), "; "), estimatorWords(e, opts), Version, result, Theta(e.Theta))
}

func intervalName(method ep.IntervalMethod) string {
	switch method {
	case ep.IntervalProfile:
		return "profile-likelihood interval"
	case ep.IntervalKoriyama:
		return "asymptotic interval of Koriyama (2024)"
	case ep.IntervalExact:
		return "exact conditional interval"
	case "bayes":
		return "Bayesian credible interval"
	}
	return string(method) + " interval"
}

func estimatorWords(e ep.Estimate, opts ep.FitOptions) string {
	var fixed []string
	if opts.Alpha != nil {
		fixed = append(fixed, fmt.Sprintf("α fixed at %g", *opts.Alpha))
	}
	if opts.Theta != nil || e.Estimator == ep.EstimatorQuasi {
		fixed = append(fixed, fmt.Sprintf("θ fixed at %g", e.Theta))
	}
	if opts.Population != 0 {
		fixed = append(fixed, "the population fixed at "+show.Fixed(opts.Population, 0))
	}
	switch {
	case e.Estimator == ep.EstimatorNaive:
		return "by taking α as log(vertices)/log(endpoints)"
	case e.Estimator == ep.EstimatorSingleton:
		return "by taking α as the share of vertices of degree 1"
	case e.Estimator == ep.EstimatorQuasi:
		return "by quasi-maximum likelihood with " + fixed[0]
	case len(fixed) == 2:
		return "with " + fixed[0] + " and " + fixed[1]
	case len(fixed) == 1:
		return "by maximum likelihood with " + fixed[0]
	}
	return "by maximum likelihood over both α and θ"
}

// countingClauses say how the rows of the input became degrees.
func countingClauses(network Network, in Input) []string {
	var clauses []string
	add := func(applies bool, format string, args ...any) {
		if applies {
			clauses = append(clauses, fmt.Sprintf(format, args...))
		}
	}
	s, o := network.Summary, in.Options
	hasEdges := s.Edges > 0
	pairs := hasEdges && !s.Bipartite && (network.Side != degree.All || s.All.N() == 2*s.Edges)
	add(!hasEdges, "degrees taken as given")
	add(hasEdges && s.Reading.Weight == "", "no weights used, and repeated edges counted each time")
	add(s.Reading.Weight != "", "weights counted as numbers of repeated edges")
	add(s.Reading.LoopsDropped, "loops dropped")
	add(pairs && !s.Reading.LoopsDropped && network.Side == degree.All, "loops kept, each adding 2 to its vertex's degree")
	add(pairs && !s.Reading.LoopsDropped && network.Side != degree.All, "loops kept")
	add(s.Reading.Mirrored, "mirrored rows, which list an edge in both directions, counted once")
	add(pairs && !s.Reading.Mirrored, "no rows merged as mirrored")
	add(s.Reading.SkippedRows > 0, "%s skipped", show.Counted(s.Reading.SkippedRows, "unreadable row", "unreadable rows"))
	add(o.From != "", "edges from %s on", o.From)
	add(o.Until != "", "edges before %s", o.Until)
	add(o.Location != nil && o.Location != time.UTC, "dates in the time zone %s", o.Location)
	add(network.Thinned, "thinned at random from the endpoints, with seed %d", o.Seed)
	return clauses
}

package analysis

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/netep/netep/datasets"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/parallel"
	"github.com/netep/netep/internal/show"
)

// A Report holds every default analysis of one network.
type Report struct {
	Name   string
	Credit string // of the people who collected a dataset
	Sides  []SideReport
	Places Benchmark // the network's sides, marked Given, and the public networks; without tests
}

// A SideReport is the part of a report that is about one side. If Err is set, it holds no more.
type SideReport struct {
	Fitted
	Test       Tested
	Checks     Checked
	Prediction Attempt[Prediction]
	Structure  Attempt[Structure]
	Methods    string
}

// NewReport reads the input once, and analyses each side. It is an error only if no side has an
// estimate: any other analysis that fails is left out, with its reason.
func NewReport(ctx context.Context, in Input) (Report, error) {
	networks, err := in.ForChecks().Networks(ctx)
	if err != nil {
		return Report{}, err
	}
	_, finish := in.Meter.Start("analysing", 0)
	defer finish()
	opts := ep.FitOptions{Seed: in.Options.Seed}
	fits, err := Fit(ctx, networks, opts)
	if err != nil {
		return Report{}, err
	}
	r := Report{Name: in.Name(), Sides: make([]SideReport, len(fits)), Places: Benchmark{CommonSize: DefaultCommonSize}}
	if name, ok := strings.CutPrefix(r.Name, datasetPrefix); ok {
		entry, _ := datasets.Lookup(name) // it has just been read
		r.Credit = entry.Credit
	}
	var jobs []func()
	for i, fit := range fits {
		if r.Sides[i].Fitted = fit; fit.Err == nil {
			r.Sides[i].Methods = fit.Methods(in, opts)
			r.Places.Rows = append(r.Places.Rows, BenchRow{Fitted: fit, Given: true})
			jobs = append(jobs, r.Sides[i].jobs(ctx, opts.Seed)...)
		}
	}
	r.Places.Rows = append(r.Places.Rows, readRows(ctx, Input{Paths: builtIn(in.Paths)}, false)...)
	// Exact intervals for the smallest public networks would take longer than all the rest.
	quick := ep.FitOptions{Interval: ep.IntervalProfile, Seed: opts.Seed}
	for i := range r.Places.Rows {
		row := &r.Places.Rows[i]
		fit := row.fit
		if row.Given {
			fit = row.fitCommon
		}
		jobs = append(jobs, func() { fit(r.Places.CommonSize, quick) })
	}
	return r, parallel.Each(ctx, len(jobs), func(i int) error {
		jobs[i]()
		return ctx.Err()
	})
}

// jobs returns the analyses of one side, each of which fills fields of its own.
func (s *SideReport) jobs(ctx context.Context, seed uint64) []func() {
	return []func(){
		func() { s.Checks = checkNetwork(ctx, s.Network, hypotest.CheckOptions{Seed: seed}) },
		func() {
			structure, opts := Structure{Network: s.Network}, StructuralOptions{}
			err := structure.estimate(ctx, nil, opts)
			if err == nil {
				err = structure.present(ctx, opts, seed)
			}
			s.Structure = attempt(structure, err)
		},
		func() { s.Prediction = attempt(PredictFitted(ctx, s.Fitted, PredictOptions{Curve: true}, seed)) },
		func() {
			s.Test.Network = s.Network
			s.Test.Result, s.Test.Err = hypotest.Test(ctx, s.Network.Spectrum, hypotest.Options{Seed: seed})
		},
	}
}

// Headline gives the verdict in a few words.
func (s SideReport) Headline() string {
	switch {
	case s.Err != nil:
		return "No estimate of α exists"
	case s.Estimate.Regime == ep.Sparse:
		return "Sparse: new vertices keep arriving"
	case s.Estimate.Regime == ep.Finite:
		return "Not sparse: the vertices come from a finite set"
	}
	return "Undecided: a dense network is not ruled out"
}

// Cautions returns what the checks found that limits the verdict.
func (s SideReport) Cautions() (cautions []string) {
	c := s.Checks
	if d := c.Degrees.Result; d.Rejected && d.Distance > hypotest.CloseDistance {
		cautions = append(cautions, d.Sentence())
	}
	if c.Size.Result.Drifts {
		cautions = append(cautions, c.Size.Result.Sentence())
	}
	if c.TimeOrder.Result.Rejected {
		cautions = append(cautions, c.TimeOrder.Result.Sentence())
	}
	if c.Repeats.Result.Removed {
		cautions = append(cautions, c.Repeats.Result.Sentence())
	}
	return cautions
}

// Standing says, for each side, how many of the public networks have a lower α.
func (r Report) Standing() (sentences []string) {
	rows := r.Places.Ranked()
	public := slices.DeleteFunc(slices.Clone(rows), func(row BenchRow) bool { return row.Given })
	for _, own := range rows {
		if !own.Given {
			continue
		}
		var lower, large, lowerAtCommon int
		for _, other := range public {
			if other.Estimate.Alpha < own.Estimate.Alpha {
				lower++
			}
			if other.Common != nil && own.Common != nil {
				if large++; other.Common.Alpha < own.Common.Alpha {
					lowerAtCommon++
				}
			}
		}
		subject := "The estimate of α"
		if part := own.Network.Part(); part != "" {
			subject += " for the " + part
		}
		sentence := fmt.Sprintf("%s, %s, is above %d of the %d from public data.", subject, show.Alpha(own.Estimate.Alpha), lower, len(public))
		if own.Common != nil {
			sentence += fmt.Sprintf(" With all thinned to %s endpoints it is %s, above %d of the %d that are so large.",
				show.Count(r.Places.CommonSize), show.Alpha(own.Common.Alpha), lowerAtCommon, large)
		}
		sentences = append(sentences, sentence)
	}
	return sentences
}

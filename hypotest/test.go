package hypotest

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/special"
)

// A Verdict says which hypotheses a test rejects.
type Verdict string

// The verdicts. A one-sided test gives the first or the last.
const (
	NullRejected        Verdict = "null_rejected"
	AlternativeRejected Verdict = "alternative_rejected"
	BothRejected        Verdict = "both_rejected"
	NeitherRejected     Verdict = "neither_rejected"
)

// A Result is the outcome of a [Test].
type Result struct {
	Hypotheses
	N, Vertices int64

	// Statistic is the value of the statistic that StatisticName names: T, U or z.
	Statistic     float64
	StatisticName string
	// PNull is the probability under α₀ of a statistic at least as large.
	PNull ep.Probability
	// PAlternative is the probability under α₁ of one at least as small. It is nil in a one-sided test.
	PAlternative *ep.Probability

	Verdict Verdict
	Notes   []string
}

// Test tests α₀ against a larger α. Among tests whose size is their level at every θ, the exact
// test against a single α₁ is the most powerful, and the one-sided test is so near α₀.
//
// Where the spectrum allows no test, the error says why and wraps [ErrUntestable].
func Test(ctx context.Context, s degree.Spectrum, opts Options) (Result, error) {
	if err := opts.Validate(); err != nil {
		return Result{}, err
	}
	if err := checkTestable(s); err != nil {
		return Result{}, err
	}
	h, err := opts.hypotheses(s.N())
	if err != nil {
		return Result{}, err
	}
	r := Result{Hypotheses: h, N: s.N(), Vertices: s.Vertices()}
	if h.Method == Koriyama {
		err = r.testByZ(s)
	} else {
		err = r.testExactly(ctx, s, opts.Seed)
	}
	if err != nil {
		return Result{}, err
	}
	r.Verdict = r.verdict()
	if h.Experimental() {
		r.Notes = append(r.Notes, "This test is experimental: what becomes of it as n grows and α₁ falls to 0 is an open problem.")
	}
	return r, nil
}

func checkTestable(s degree.Spectrum) error {
	switch s.Vertices() {
	case 0:
		return fmt.Errorf("%w: the network is empty, with no edges to count", ErrUntestable)
	case 1:
		return fmt.Errorf("%w: the network has only one vertex (K = 1), so its degree is the same under every α", ErrUntestable)
	case s.N():
		return fmt.Errorf("%w: every vertex has degree 1 (K = n), so given K the degrees are the same under every α", ErrUntestable)
	}
	return nil
}

func (r *Result) testExactly(ctx context.Context, s degree.Spectrum, seed uint64) error {
	statistic := r.statistic()
	r.Statistic, r.StatisticName = statistic.Of(s), "U"
	law, err := statistic.Given(r.N, r.Vertices, r.Alpha0)
	if err != nil {
		return err
	}
	if r.PNull, err = law.AtLeast(ctx, r.Statistic, seed); err != nil || r.OneSided() {
		return err
	}
	if law, err = statistic.Given(r.N, r.Vertices, r.Alpha1); err != nil {
		return err
	}
	p, err := law.AtMost(ctx, r.Statistic, seed)
	r.PAlternative, r.StatisticName = &p, "T"
	return err
}

func (r *Result) testByZ(s degree.Spectrum) error {
	fit, err := ep.MLE(s)
	if err != nil {
		return fmt.Errorf("%w by Koriyama's z: %w", ErrUntestable, err)
	}
	if fit.Alpha <= 0 {
		return fmt.Errorf("%w: Koriyama's z needs an estimate of α above 0, and this is %.4g; the exact test needs none", ErrUntestable, fit.Alpha)
	}
	precision := math.Sqrt(float64(s.Vertices()) * ep.SibuyaInformation(fit.Alpha))
	r.Statistic, r.StatisticName = precision*(fit.Alpha-r.Alpha0), "z"
	r.PNull = ep.Probability{LogP: special.LogNormalCDF(-r.Statistic), Method: ep.TailNormal}
	if !r.OneSided() {
		r.PAlternative = &ep.Probability{LogP: special.LogNormalCDF(precision * (fit.Alpha - r.Alpha1)), Method: ep.TailNormal}
	}
	r.Notes = append(r.Notes, "Koriyama's z ignores the error in θ, and rejects too often where θ is large or α is near 0. The exact test does not.")
	return nil
}

func (r Result) verdict() Verdict {
	null := r.PNull.LogP <= math.Log(r.Level)
	alternative := r.PAlternative != nil && r.PAlternative.LogP <= math.Log(r.Level)
	switch {
	case null && alternative:
		return BothRejected
	case null:
		return NullRejected
	case alternative:
		return AlternativeRejected
	}
	return NeitherRejected
}

// Sentence returns the verdict in words.
func (r Result) Sentence() string {
	null, against := r.Null(), r.Against()
	sparse := ""
	if r.Alpha0 >= 0 {
		sparse = ": the network is sparse"
	}
	switch {
	case r.OneSided() && r.Verdict == NullRejected:
		return fmt.Sprintf("%s is rejected in favour of %s%s.", null, against, sparse)
	case r.OneSided():
		return fmt.Sprintf("%s is not rejected: there is no evidence that %s.", null, against)
	case r.Verdict == NullRejected:
		return fmt.Sprintf("%s is rejected and %s is not%s. The true α may be larger still.", null, against, sparse)
	case r.Verdict == AlternativeRejected:
		return fmt.Sprintf("%s is rejected and %s is not: there is no evidence that α is above %.6g. The true α may be smaller still.", against, null, r.Alpha0)
	case r.Verdict == BothRejected:
		return fmt.Sprintf("Both %s and %s are rejected%s. The true α lies between them, and its interval says where.", null, against, sparse)
	}
	return fmt.Sprintf("Neither %s nor %s is rejected: the network is too small to tell them apart.", null, against)
}

// String returns the p-values and the verdict on one line.
func (r Result) String() string {
	if r.OneSided() {
		return fmt.Sprintf("%s: %s. %s", r.Null(), r.PNull, r.Sentence())
	}
	return fmt.Sprintf("%s: %s; %s: %s. %s", r.Null(), r.PNull, r.Against(), r.PAlternative, r.Sentence())
}

// A Law is the law of a test's statistic under one α, as a histogram: it has a bar of Heights[i]
// from Breaks[i] to Breaks[i+1], and an area of nearly 1.
type Law struct {
	Alpha           float64
	Breaks, Heights []float64
}

// Laws returns the law of an exact test's statistic under α₀ and, unless the test is one-sided,
// under α₁.
func Laws(ctx context.Context, r Result) ([]Law, error) {
	if r.Method != Exact {
		return nil, errors.New("only the exact test has a law of its own to draw: Koriyama's z is taken as standard normal")
	}
	laws := []Law{{Alpha: r.Alpha0}}
	if !r.OneSided() {
		laws = append(laws, Law{Alpha: r.Alpha1})
	}
	for i := range laws {
		law, err := r.statistic().Given(r.N, r.Vertices, laws[i].Alpha)
		if err != nil {
			return nil, err
		}
		if laws[i].Breaks, laws[i].Heights, err = law.Density(ctx, 0); err != nil {
			return nil, err
		}
	}
	return laws, nil
}

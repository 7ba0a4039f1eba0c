package ep

import (
	"fmt"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/confidence"
)

// An IntervalMethod is a way to put an interval on α.
type IntervalMethod string

// The interval methods.
const (
	// IntervalProfile holds each value that the χ² likelihood-ratio test does not reject.
	IntervalProfile IntervalMethod = "profile"
	// IntervalExact holds each value that the test given n and K rejects in neither tail. Its level
	// holds at any size and any θ. Its ends may be simulated, from [FitOptions].Seed.
	IntervalExact IntervalMethod = "exact"
	// IntervalKoriyama is α̂ ± z/√(K I_α), from Koriyama (2024), for 0 < α̂ < 1. It ignores the
	// error in θ̂, and is much too narrow where θ is large.
	IntervalKoriyama IntervalMethod = "koriyama"
	// IntervalBayes is the central credible interval of the [Posterior].
	IntervalBayes IntervalMethod = "bayes"
	// IntervalNone gives no interval: both ends are NaN.
	IntervalNone IntervalMethod = "none"
)

// IntervalMethods lists the values that [FitOptions].Interval may take.
func IntervalMethods() []IntervalMethod {
	return []IntervalMethod{IntervalProfile, IntervalExact, IntervalKoriyama, IntervalBayes, IntervalNone}
}

// An Interval is a range of values for a parameter. An end that the data do not bound is infinite,
// and both are NaN where there is no interval.
type Interval struct {
	Method       IntervalMethod
	Level        float64 // such as 0.95
	Lower, Upper float64
}

func noInterval(method IntervalMethod, level float64) Interval {
	return Interval{Method: method, Level: level, Lower: math.NaN(), Upper: math.NaN()}
}

// Exists reports whether the interval has ends.
func (i Interval) Exists() bool {
	return i.Method != "" && !math.IsNaN(i.Lower) && !math.IsNaN(i.Upper)
}

// Contains reports whether x lies in the interval.
func (i Interval) Contains(x float64) bool { return i.Lower <= x && x <= i.Upper }

// String returns text such as "95% profile interval [0.1414, 0.1562]".
func (i Interval) String() string {
	if !i.Exists() {
		return "no interval"
	}
	return fmt.Sprintf("%.6g%% %s interval [%.4g, %.4g]", 100*i.Level, i.Method, i.Lower, i.Upper)
}

// defaultInterval chooses the method where the options name none.
func defaultInterval(s degree.Spectrum, opts FitOptions) IntervalMethod {
	if !opts.maximizesAlpha() {
		return IntervalNone
	}
	if opts.isJoint() && s.Vertices() < confidence.ExactBelow {
		return IntervalExact
	}
	return IntervalProfile
}

// setInterval gives e its interval for α, by the method in opts, whose defaults have been filled
// in. The path is the one along which α was maximised.
func (e *Estimate) setInterval(l *likelihood, along path, opts FitOptions) error {
	switch opts.Interval {
	case IntervalProfile:
		e.CI = l.span(along, opts.Level, alphaOf)
	case IntervalExact:
		return e.setExactInterval(l.spectrum, opts)
	case IntervalKoriyama:
		e.CI = koriyamaInterval(e.Alpha, l.k, opts.Level)
		if e.CI.Exists() {
			e.note("Koriyama's interval ignores the error in θ, and is too narrow where θ is large.")
		} else {
			e.note("Koriyama's interval is defined only for α above 0; the profile interval is defined for any α.")
		}
	case IntervalBayes:
		e.CI = l.posterior().interval(opts.Level)
	case IntervalNone:
		e.CI = noInterval(IntervalNone, opts.Level)
	default:
		return fmt.Errorf("unknown interval method %q", opts.Interval)
	}
	return nil
}

func koriyamaInterval(alpha, vertices, level float64) Interval {
	if alpha <= 0 {
		return noInterval(IntervalKoriyama, level)
	}
	half := normalQuantile(level) / math.Sqrt(vertices*SibuyaInformation(alpha))
	return Interval{Method: IntervalKoriyama, Level: level, Lower: alpha - half, Upper: alpha + half}
}

// normalQuantile returns the z for which ±z holds this share of the standard normal law.
func normalQuantile(level float64) float64 { return math.Sqrt2 * math.Erfinv(level) }

// SibuyaInformation returns I_α = π/(α sin πα), the Fisher information about 0 < α < 1 in the degree
// of one vertex of a very large network.
func SibuyaInformation(alpha float64) float64 { return math.Pi / (alpha * math.Sin(math.Pi*alpha)) }

package hypotest

import (
	"errors"
	"fmt"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/random"
	"github.com/netep/netep/internal/show"
)

// ErrTooSmallToThin reports that no subsample of a network has an estimate.
var ErrTooSmallToThin = errors.New("a quarter of the network is too little to estimate α from")

// A SizePoint is the estimate of α from N endpoints, with its 95% profile interval.
type SizePoint struct {
	N, Vertices int64
	Alpha       float64
	CI          ep.Interval
}

// A SizeCheck is the result of [CheckSize].
type SizeCheck struct {
	// Points are the fits to n, n/4 and n/16 endpoints, as far as those have an estimate.
	Points []SizePoint
	// Drift is the estimate at the smallest size less that at the full size.
	Drift float64
	// Drifts says that the full estimate lies outside the 97.5% interval of either subsample. Under
	// the model that happens at most about one time in 20.
	Drifts bool
}

// CheckSize refits α to a random quarter and a random sixteenth of the endpoints. Under the model α
// does not depend on size. Where it does, networks can be compared only at a common size.
func CheckSize(s degree.Spectrum, opts CheckOptions) (SizeCheck, error) {
	profile, err := ep.NewProfile(s)
	if err != nil {
		return SizeCheck{}, err
	}
	full := sizePoint(s, profile)
	check := SizeCheck{Points: []SizePoint{full}}
	r := random.Stream(opts.Seed, math.MaxUint64) // apart from the bootstrap's streams
	for range 2 {
		if s, err = ep.Thin(s, s.N()/4, r); err != nil {
			return SizeCheck{}, err
		}
		if profile, err := ep.NewProfile(s); err == nil {
			point := sizePoint(s, profile)
			check.Points = append(check.Points, point)
			check.Drift = point.Alpha - full.Alpha
			check.Drifts = check.Drifts || !profile.Interval(1-checkLevel/2).Contains(full.Alpha)
		}
	}
	if len(check.Points) == 1 {
		return SizeCheck{}, ErrTooSmallToThin
	}
	return check, nil
}

func sizePoint(s degree.Spectrum, profile *ep.Profile) SizePoint {
	return SizePoint{N: s.N(), Vertices: s.Vertices(), Alpha: profile.MLE().Alpha, CI: profile.Interval(1 - checkLevel)}
}

// Sentence says what may still be concluded.
func (c SizeCheck) Sentence() string {
	if !c.Drifts {
		return "α does not change with size by more than chance, so it can be compared with that of smaller networks."
	}
	largest := 0.0
	for _, point := range c.Points {
		if !point.CI.Contains(c.Points[0].Alpha) {
			largest = max(largest, math.Abs(point.Alpha-c.Points[0].Alpha))
		}
	}
	return fmt.Sprintf("α changes with size, by up to %s here, so it holds for this size only. Compare networks at a common size.", show.Significant(largest, 2))
}

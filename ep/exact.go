package ep

import (
	"context"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/conditional"
)

func (e *Estimate) setExactInterval(s degree.Spectrum, opts FitOptions) error {
	lower, upper, err := conditional.Interval(context.Background(), s, opts.Level, e.Alpha, opts.Seed)
	e.CI = Interval{Method: IntervalExact, Level: opts.Level, Lower: lower, Upper: upper}
	if !e.CI.Contains(e.Alpha) {
		e.note("The estimate of α lies outside its exact interval. Maximum likelihood is biased with few vertices: trust the interval.")
	}
	return err
}

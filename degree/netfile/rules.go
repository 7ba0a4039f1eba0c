package netfile

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/when"
)

// The roles that a cell can have in a row.
const (
	weightRole = iota
	timeRole
	groupRole
	sourceRole
	targetRole
	allRoles
	attributeRoles = sourceRole
)

// rules are a plan and the options, made ready to turn one input's rows into edges.
type rules struct {
	layout.Plan
	// timed says that times are parsed. A time that is only wanted for a timeline is optional: if it
	// cannot be read, the timeline is given up and the rest goes on.
	timed, optionalTimes bool
	times                when.Parser
	from, until          float64
	period               when.Period

	dropLoops, oneWay, unpaired bool
}

func (s *Sink) newRules(plan layout.Plan) (*rules, error) {
	opts := s.opts
	bipartite := opts.Bipartite || s.declared.Bipartite
	r := &rules{
		Plan: plan, from: math.Inf(-1), until: math.Inf(1), period: opts.period(),
		dropLoops: opts.DropLoops && !bipartite,
		oneWay:    opts.Mirrored == Yes && opts.Sample > 0,
		unpaired:  !opts.Pairs && (bipartite || opts.Mirrored == No || opts.Mirrored == Auto && s.declared.Generated),
	}
	flag := opts.timeFlag()
	switch {
	case flag != "" && plan.Time.Number == 0:
		return nil, fmt.Errorf("%s needs the edges' times, and no column is known to hold them: name it with --time", flag)
	case flag == "" && (!opts.Timeline || plan.Time.Number == 0):
		return r, nil
	}
	r.optionalTimes = flag == "" && opts.Time == ""
	var err error
	if r.times, err = when.Infer(plan.Times, opts.Location, when.DateOrder(opts.DateOrder)); err != nil && r.optionalTimes {
		s.untimed.offer(place{shard: s.shard}, func() error { return err })
		return r, nil
	} else if err != nil {
		return nil, err
	}
	r.timed = true
	if r.period != 0 && !r.times.Dated() {
		if len(plan.Times) > 0 {
			if _, err := r.times.Parse([]byte(plan.Times[0])); err != nil {
				return nil, fmt.Errorf("%s: in column %v, %w", flag, plan.Time, err)
			}
		}
		return nil, fmt.Errorf("%s needs a calendar, and in column %v %w; --by %d groups by its values", flag, plan.Time, when.ErrUndated, plan.Time.Number)
	}
	if opts.From != "" {
		if r.from, err = r.times.Limit(opts.From); err != nil {
			return nil, fmt.Errorf("--from: %w", err)
		}
	}
	if opts.Until != "" {
		if r.until, err = r.times.Limit(opts.Until); err != nil {
			return nil, fmt.Errorf("--until: %w", err)
		}
	}
	if plan.Clock.Number != 0 && (r.splitsDay(r.from) || r.splitsDay(r.until)) {
		return nil, fmt.Errorf("the time of day is in a column of its own, %v, which is not read: give whole days, or join it to the dates", plan.Clock)
	}
	if r.from >= r.until {
		return nil, errors.New("--from must be earlier than --until, which is the first time left out")
	}
	return r, nil
}

// splitsDay reports whether a limit lies inside a day.
func (r *rules) splitsDay(limit float64) bool {
	if math.IsInf(limit, 0) {
		return false
	}
	midnight, _ := when.Day.Bounds(limit, r.times.Location)
	return limit != midnight
}

// columns returns the column of each role. A time that nothing would use has none.
func (r *rules) columns() [allRoles]layout.Column {
	columns := [allRoles]layout.Column{weightRole: r.Weight, groupRole: r.Group, sourceRole: r.Source, targetRole: r.Target}
	if r.timed || !r.unpaired {
		// A time that is not parsed only tells a reply from a mirror image, and so can a weight that is no count.
		columns[timeRole] = cmp.Or(r.Time, r.Strength)
	}
	return columns
}

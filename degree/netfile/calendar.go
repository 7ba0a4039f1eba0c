package netfile

import (
	"fmt"
	"maps"
	"slices"

	"github.com/netep/netep/internal/when"
)

// groupDates returns the sorted names of the groups, if they are the values of a column of dates.
func (r *reading) groupDates() []string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(r.groups.ids)), func(name string) bool { return name == blankGroup })
	if r.opts.period() != 0 || slices.ContainsFunc(names, func(name string) bool { return !when.IsDate(name) }) {
		return nil
	}
	return names
}

// dateGroups puts groups that are named by dates in the order of time. Only cumulative ones need it.
func (r *reading) dateGroups() error {
	names := r.groupDates()
	parser, err := when.Infer(names, r.opts.Location, when.DateOrder(r.opts.DateOrder))
	for i := 0; i < len(names) && err == nil; i++ {
		r.groups.starts[r.groups.ids[names[i]]], err = parser.Parse([]byte(names[i]))
	}
	if err != nil && (r.opts.Cumulative || r.opts.DateOrder != 0) {
		return fmt.Errorf("--by %s: %w", r.opts.By, err)
	}
	return nil
}

// idleTimeFlags returns a note for each flag on the calendar that was given and had nothing to act on.
// The rules are nil if the input holds no edges.
func (r *reading) idleTimeFlags(rules *rules) (notes []string) {
	opts := r.opts
	if opts.Location == nil && opts.DateOrder == 0 {
		return nil
	}
	var zone, order string // why each is idle
	switch {
	case rules == nil || rules.Time.Number == 0:
		zone = "they have no times"
	case !rules.timed:
		zone = "their times are not used without --from, --until or --by with a period"
	case !rules.times.Dated():
		zone = "their times are small numbers, not dates"
	}
	if rules == nil || !rules.timed {
		order = zone
	} else if !rules.times.Ordered() {
		order = "none of their first dates is spelled like 03/04/2004"
	}
	if others, _ := when.Infer(append(r.groupDates(), opts.From, opts.Until), nil, when.DateOrder(opts.DateOrder)); others.Ordered() {
		order = ""
	}
	if opts.Location != nil && zone != "" {
		notes = append(notes, fmt.Sprintf("The edges are not affected by --timezone, as %s.", zone))
	}
	if opts.DateOrder != 0 && order != "" {
		notes = append(notes, fmt.Sprintf("The edges are not affected by --date-order, as %s.", order))
	}
	return notes
}

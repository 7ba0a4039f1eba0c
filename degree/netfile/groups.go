package netfile

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"github.com/netep/netep/internal/tally"
)

// groupNames numbers the groups of all shards as they turn up.
type groupNames struct {
	mutex  sync.Mutex
	ids    map[string]uint32
	starts []float64 // of each period
}

func (g *groupNames) id(name string, start float64) uint32 {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	id, known := g.ids[name]
	if !known {
		if g.ids == nil {
			g.ids = map[string]uint32{}
		}
		id = uint32(len(g.ids))
		g.ids[name], g.starts = id, append(g.starts, start)
	}
	return id
}

// ordered returns the groups by time, by number or by name, whichever they all have.
func (g *groupNames) ordered() []tally.Group {
	groups, numbers, numeric := make([]tally.Group, 0, len(g.ids)), make([]float64, len(g.ids)), true
	for name, id := range g.ids {
		var err error
		numbers[id], err = strconv.ParseFloat(name, 64)
		groups, numeric = append(groups, tally.Group{ID: id, Name: name}), numeric && (err == nil || name == blankGroup)
	}
	if !numeric {
		clear(numbers)
	}
	slices.SortFunc(groups, func(a, b tally.Group) int {
		return cmp.Or(cmp.Compare(g.starts[a.ID], g.starts[b.ID]), cmp.Compare(numbers[a.ID], numbers[b.ID]), cmp.Compare(a.Name, b.Name))
	})
	return groups
}

// blankGroup names the rows whose cell in the column of groups is empty.
const blankGroup = "(blank)"

// A groupCache spares one goroutine the lock and the calendar for groups that it has seen.
type groupCache struct {
	values map[string]uint32
	days   []knownPeriod // by the day's number, modulo their count
}

type knownPeriod struct {
	start, end float64
	id         uint32
}

func (in *intake) assignGroups() {
	b, cache := in.batch, &in.cache
	switch {
	case in.period != 0:
		const days, secondsPerDay = 1 << 13, 24 * 60 * 60
		if cache.days == nil {
			cache.days = make([]knownPeriod, days)
		}
		for row, time := range in.out.Times {
			known := &cache.days[int64(time*(1.0/secondsPerDay))&(days-1)]
			if time < known.start || time >= known.end {
				known.start, known.end = in.period.Bounds(time, in.sink.opts.Location)
				known.id = in.sink.groups.id(in.period.Name(known.start, in.sink.opts.Location), known.start)
			}
			in.groups[row] = known.id
		}
	case b.cells[groupRole] != nil:
		if cache.values == nil {
			cache.values = map[string]uint32{}
		}
		for row, cell := range b.cells[groupRole] {
			id, known := cache.values[string(cell.In(b.text))]
			if !known {
				name := string(cell.In(b.text))
				id = in.sink.groups.id(cmp.Or(name, blankGroup), 0)
				cache.values[name] = id
			}
			in.groups[row] = id
		}
	default:
		return
	}
	in.out.Groups = in.groups[:b.rows]
}

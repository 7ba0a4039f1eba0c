package when

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"
)

// A Period is a unit of the calendar.
type Period int8

// The periods. Weeks are ISO 8601's, and start on Monday.
const (
	Day Period = iota + 1
	Week
	Month
	Year
)

// ParsePeriod returns the period named "day", "week", "month" or "year", in any letter case.
func ParsePeriod(name string) (Period, bool) {
	for i, known := range [...]string{"day", "week", "month", "year"} {
		if strings.EqualFold(name, known) {
			return Day + Period(i), true
		}
	}
	return 0, false
}

// Bounds returns the period that holds t, so that start ≤ t < end. A nil loc is UTC.
func (p Period) Bounds(t float64, loc *time.Location) (start, end float64) {
	local := localTime(t, loc)
	year, month, day := local.Date()
	var years, months, days int
	switch p {
	case Day:
		days = 1
	case Week:
		day, days = day-daysSinceMonday(local), 7
	case Month:
		day, months = 1, 1
	case Year:
		month, day, years = time.January, 1, 1
	}
	first := time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	return midnight(first, local.Location()), midnight(first.AddDate(years, months, days), local.Location())
}

// Name names the period that holds a time: 2004-05-17, 2004-W21, 2004-05 or 2004.
func (p Period) Name(start float64, loc *time.Location) string {
	local := localTime(start, loc)
	switch p {
	case Day:
		return local.Format(time.DateOnly)
	case Week:
		year, week := local.ISOWeek()
		return fmt.Sprintf("%04d-W%02d", year, week)
	case Month:
		return local.Format("2006-01")
	default:
		return local.Format("2006")
	}
}

func localTime(t float64, loc *time.Location) time.Time {
	return time.Unix(int64(math.Floor(t)), 0).In(cmp.Or(loc, time.UTC))
}

// midnight returns the first moment in loc of a day of the calendar.
func midnight(day time.Time, loc *time.Location) float64 {
	t := afterGap(time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, loc), day.Day())
	if earlier := t.Add(-time.Hour); earlier.Day() == t.Day() { // the clocks went back, and midnight came twice
		t = earlier
	}
	return float64(t.Unix())
}

func daysSinceMonday(t time.Time) int { return (int(t.Weekday()) + 6) % 7 }

package when

import (
	"errors"
	"time"
)

// A date is a time as it was written.
type date struct {
	year, month, day     int
	hour, minute, second int
	fraction             float64

	zoned  bool      // the text gives an offset or names a zone
	offset int       // seconds east of UTC
	zone   string    // the zone's abbreviation, if no offset follows it
	shows  DateOrder // the order of day and month, where the text proves it
}

var errNoSuchDate = errors.New("there is no such date or time of day")

// scanISO is the fast path for 2004-05-17, 2004-05-17 15:04:05 and 2004-05-17T15:04:05Z.
func (d *date) scanISO(b []byte) bool {
	if len(b) < 10 || b[4] != '-' || b[7] != '-' {
		return false
	}
	var hour, minute, second int
	zulu := len(b) == 20 && b[19] == 'Z'
	switch {
	case len(b) == 10:
	case (len(b) == 19 || zulu) && (b[10] == ' ' || b[10] == 'T') && b[13] == ':' && b[16] == ':':
		hour, minute, second = pair(b, 11), pair(b, 14), pair(b, 17)
	default:
		return false
	}
	century, year, month, day := pair(b, 0), pair(b, 2), pair(b, 5), pair(b, 8)
	if century|year|month|day|hour|minute|second < 0 {
		return false
	}
	*d = date{year: 100*century + year, month: month, day: day, hour: hour, minute: minute, second: second, zoned: zulu}
	return d.exists()
}

// scanPacked reads YYYYMMDD, YYYYMMDDhhmm or YYYYMMDDhhmmss, for the years 1800 to 2099.
func (d *date) scanPacked(b []byte) bool {
	if _, ok := wholeNumber(b); !ok || len(b) != 8 && len(b) != 12 && len(b) != 14 {
		return false
	}
	*d = date{year: 100*pair(b, 0) + pair(b, 2), month: pair(b, 4), day: pair(b, 6)}
	if len(b) >= 12 {
		d.hour, d.minute = pair(b, 8), pair(b, 10)
	}
	if len(b) == 14 {
		d.second = pair(b, 12)
	}
	return d.year >= 1800 && d.year < 2100 && d.exists()
}

// pair returns the two digits at b[i:], or −1.
func pair(b []byte, i int) int {
	if !isDigit(b[i]) || !isDigit(b[i+1]) {
		return -1
	}
	return 10*int(b[i]-'0') + int(b[i+1]-'0')
}

// exists allows a leap second, and 24:00 for the end of a day.
func (d *date) exists() bool {
	endOfDay := d.hour == 24 && d.minute == 0 && d.second == 0
	return d.month >= 1 && d.month <= 12 && d.day >= 1 &&
		(d.day <= 28 || d.day <= time.Date(d.year, time.Month(d.month)+1, 0, 0, 0, 0, 0, time.UTC).Day()) &&
		(d.hour < 24 || endOfDay) && d.minute < 60 && d.second <= 60
}

func (d *date) in(loc *time.Location) time.Time {
	return time.Date(d.year, time.Month(d.month), d.day, d.hour, d.minute, d.second, 0, loc)
}

func (d *date) seconds(loc *time.Location) float64 {
	if d.zone != "" {
		// CST is Chicago's time in e-mail, and Shanghai's to one who names that zone.
		if name, offset := d.in(loc).Zone(); name == d.zone {
			d.offset = offset
		}
	}
	if d.zoned {
		return float64(d.in(time.UTC).Unix()-int64(d.offset)) + d.fraction
	}
	t := d.in(loc)
	if loc != time.UTC && d.hour == 0 {
		t = afterGap(t, d.day)
	}
	return float64(t.Unix()) + d.fraction
}

// afterGap moves t forward to the day that was asked for. Where clocks skip midnight, time.Date
// may answer with the last hour of the day before.
func afterGap(t time.Time, day int) time.Time {
	if t.Day() != day {
		return t.Add(time.Hour)
	}
	return t
}

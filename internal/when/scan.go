package when

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"time"
)

var monthNames = [...]string{"january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november", "december"}

var dayNames = [...]string{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"}

// zones are those of RFC 5322, and a few others that have one meaning, with their hours east of UTC.
var zones = [...]struct {
	name  string
	hours int
}{
	{"Z", 0}, {"UT", 0}, {"UTC", 0}, {"GMT", 0}, {"CET", 1}, {"CEST", 2}, {"EET", 2}, {"EEST", 3}, {"JST", 9}, {"KST", 9},
	{"EST", -5}, {"EDT", -4}, {"CST", -6}, {"CDT", -5}, {"MST", -7}, {"MDT", -6}, {"PST", -8}, {"PDT", -7},
}

// A numeral is a run of digits.
type numeral struct{ value, digits int }

// A scanner takes a date apart from left to right. The clock, the zone and a month's name are
// known on sight; the other numbers wait in parts until all are seen.
type scanner struct {
	date
	rest      []byte
	parts     [3]numeral
	count     int
	dashed    bool // dashes separate the parts
	week      bool // an ISO week date
	clockNext bool
	clocked   bool
	hasOffset bool
}

// scan reads any spelling of a date.
func (d *date) scan(text []byte, order DateOrder) error {
	s := scanner{rest: text}
	for len(s.rest) > 0 {
		if !s.token() {
			return errNotTime
		}
	}
	err := s.assignParts(order)
	if err == nil && !s.exists() {
		err = errNoSuchDate
	}
	*d = s.date
	return err
}

func (s *scanner) token() bool {
	switch c := s.rest[0]; {
	case isDigit(c):
		return s.partOrClock()
	case isLetter(c):
		return s.word()
	case (c == '+' || c == '-') && s.clocked && !s.hasOffset && s.offsetFollows():
		return s.zoneOffset()
	case (c == '(' || c == '[') && s.hasOffset: // a comment on the offset, as in "-0700 (PDT)"
		s.rest = nil
	case strings.IndexByte(" \t,./-:_", c) >= 0:
		s.dashed = s.dashed || c == '-'
		s.rest = s.rest[1:]
	default:
		return s.skip("\u00a0") || s.skip("\u202f") // the no-break spaces of spreadsheets
	}
	return true
}

func (s *scanner) skip(prefix string) bool {
	if len(s.rest) < len(prefix) || !bytes.EqualFold(s.rest[:len(prefix)], []byte(prefix)) {
		return false
	}
	s.rest = s.rest[len(prefix):]
	return true
}

// digitsAfter reads the digits that follow one of the marks, if they come next.
func (s *scanner) digitsAfter(marks string) (numeral, bool) {
	if len(s.rest) < 2 || strings.IndexByte(marks, s.rest[0]) < 0 || !isDigit(s.rest[1]) {
		return numeral{}, false
	}
	s.rest = s.rest[1:]
	return s.numeral(), true
}

// numeral reads a run of digits, and keeps the value of its first nine.
func (s *scanner) numeral() numeral {
	var n numeral
	for ; len(s.rest) > 0 && isDigit(s.rest[0]); s.rest = s.rest[1:] {
		if n.digits++; n.digits <= 9 {
			n.value = 10*n.value + int(s.rest[0]-'0')
		}
	}
	return n
}

func (s *scanner) partOrClock() bool {
	n := s.numeral()
	complete := s.count == 3 || s.count == 2 && s.month > 0
	colon := n.digits <= 2 && len(s.rest) > 0 && s.rest[0] == ':'
	switch {
	case !s.clocked && (s.clockNext || complete || colon):
		return s.clock(n)
	case s.count == 0 && n.digits == 8:
		s.parts, s.count = [3]numeral{{n.value / 10000, 4}, {n.value / 100 % 100, 2}, {n.value % 100, 2}}, 3
	case s.week && s.count == 1 && n.digits == 3:
		s.parts[1], s.parts[2], s.count = numeral{n.value / 10, 2}, numeral{n.value % 10, 1}, 3
	case complete || n.digits > 4:
		return false
	default:
		s.parts[s.count] = n
		s.count++
	}
	return true
}

func (s *scanner) clock(first numeral) bool {
	s.clocked = true
	switch first.digits {
	case 1, 2:
		s.hour = first.value
		minute, ok := s.digitsAfter(":.")
		if !ok {
			return s.clockNext || s.halfDay()
		}
		second, _ := s.digitsAfter(":.")
		if minute.digits > 2 || second.digits > 2 {
			return false
		}
		s.minute, s.second = minute.value, second.value
	case 4:
		s.hour, s.minute = first.value/100, first.value%100
	case 6:
		s.hour, s.minute, s.second = first.value/10000, first.value/100%100, first.value%100
	default:
		return false
	}
	if fraction, ok := s.digitsAfter(".,"); ok {
		s.fraction = float64(fraction.value) / math.Pow10(min(fraction.digits, 9))
	}
	s.halfDay()
	return true
}

// halfDay reads AM or PM, if it comes next.
func (s *scanner) halfDay() bool {
	if s.hour > 12 {
		return false
	}
	before := s.rest
	_ = s.skip(" ") || s.skip("\u00a0") || s.skip("\u202f")
	switch {
	case s.skip("am") || s.skip("a.m."):
		s.hour %= 12
	case s.skip("pm") || s.skip("p.m."):
		s.hour = s.hour%12 + 12
	default:
		s.rest = before
		return false
	}
	return true
}

func (s *scanner) offsetFollows() bool { return len(s.rest) > 1 && isDigit(s.rest[1]) }

func (s *scanner) zoneOffset() bool {
	west := s.rest[0] == '-'
	n, _ := s.digitsAfter("+-")
	hours, minutes := n.value, 0
	if n.digits > 2 {
		hours, minutes = n.value/100, n.value%100
	} else if m, ok := s.digitsAfter(":"); ok {
		minutes = m.value
	}
	s.offset = 3600*hours + 60*minutes
	if west {
		s.offset = -s.offset
	}
	s.zoned, s.hasOffset, s.zone = true, true, ""
	return hours < 24 && minutes < 60
}

func (s *scanner) word() bool {
	length := 0
	for length < len(s.rest) && isLetter(s.rest[length]) {
		length++
	}
	word := s.rest[:length]
	s.rest = s.rest[length:]
	is := func(name string) bool { return bytes.EqualFold(word, []byte(name)) }
	abbreviates := func(name string) bool { return length >= 3 && length <= len(name) && is(name[:length]) }
	switch {
	case is("t") || is("at"):
		s.clockNext = true
		return s.count > 0
	case is("w"):
		s.week = true
		return s.count == 1
	case is("st") || is("nd") || is("rd") || is("th") || is("of"):
		return s.count > 0
	case s.hasOffset && s.count == 3: // Go prints "+0530 IST"
		return true
	}
	for _, zone := range zones {
		if is(zone.name) {
			if !s.hasOffset {
				s.zoned, s.zone, s.offset = true, zone.name, 3600*zone.hours
			}
			return true
		}
	}
	for i, name := range monthNames {
		if s.month == 0 && abbreviates(name) {
			s.month = i + 1
			return true
		}
	}
	return slices.ContainsFunc(dayNames[:], abbreviates)
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// assignParts decides which number is the year, the month and the day.
func (s *scanner) assignParts(order DateOrder) error {
	a, b, c := s.parts[0], s.parts[1], s.parts[2]
	named, yearFirst := s.month > 0, a.digits == 4
	switch {
	case named && s.count == 1 && yearFirst: // May 2004
		s.year, s.day = a.value, 1
	case named && s.count == 2 && yearFirst: // 2004-May-17
		s.year, s.day = a.value, b.value
	case named && s.count == 2 && b.isYear(): // 17 May 2004; May 17, 2004
		s.year, s.day = b.year(), a.value
	case named:
		return errNotTime
	case s.week && yearFirst && s.count >= 2:
		return s.weekDate(a.value, b.value, max(c.value, 1))
	case yearFirst && s.count == 3: // 2004/05/17
		s.year, s.month, s.day = a.value, b.value, c.value
	case yearFirst && s.count == 2 && s.dashed && b.digits == 3: // 2004-138
		day := time.Date(a.value, time.January, b.value, 0, 0, 0, 0, time.UTC)
		if day.Year() != a.value {
			return errNoSuchDate
		}
		s.setDay(day)
	case yearFirst && s.count == 2 && b.digits <= 2: // 2004-05
		s.year, s.month, s.day = a.value, b.value, 1
	case s.count == 2 && a.digits <= 2 && b.digits == 4: // 05/2004
		s.year, s.month, s.day = b.value, a.value, 1
	case s.count == 3 && c.digits == 2 && s.dashed && order == Unsettled:
		return errShortYear
	case s.count == 3 && a.digits <= 2 && b.digits <= 2 && c.isYear():
		s.year = c.year()
		return s.dayAndMonth(a.value, b.value, order)
	default:
		return errNotTime
	}
	return nil
}

func (s *scanner) dayAndMonth(first, second int, order DateOrder) error {
	switch {
	case first > 12:
		s.shows = DayFirst
	case second > 12:
		s.shows = MonthFirst
	case first == 0 || second == 0:
		return errNoSuchDate
	case first != second && order == Unsettled:
		return errAmbiguous
	}
	if s.shows != Unsettled && order != Unsettled && s.shows != order {
		return errors.New("its day and month are not in the order of the column's other dates")
	}
	s.day, s.month = first, second
	if s.shows == MonthFirst || order == MonthFirst {
		s.day, s.month = second, first
	}
	return nil
}

// weekDate reads 2004-W21-1. The first week of an ISO year is the one that holds 4 January.
func (s *scanner) weekDate(year, week, weekday int) error {
	fourth := time.Date(year, time.January, 4, 0, 0, 0, 0, time.UTC)
	day := fourth.AddDate(0, 0, 7*(week-1)+weekday-1-daysSinceMonday(fourth))
	if y, w := day.ISOWeek(); y != year || w != week {
		return errNoSuchDate
	}
	s.setDay(day)
	return nil
}

func (s *scanner) setDay(t time.Time) { s.year, s.month, s.day = t.Year(), int(t.Month()), t.Day() }

func (n numeral) isYear() bool { return n.digits == 2 || n.digits == 4 }

// year reads two digits as POSIX does: 69 is 1969, and 68 is 2068.
func (n numeral) year() int {
	switch {
	case n.digits == 4:
		return n.value
	case n.value >= 69:
		return 1900 + n.value
	default:
		return 2000 + n.value
	}
}

package when

import (
	"math"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

// From GNU date: date -ud '2004-05-17' +%s.
const (
	may1      = 1083369600
	may17     = 1084752000
	afternoon = may17 + 15*3600 + 4*60
)

func TestSpellings(t *testing.T) {
	for want, cells := range map[float64][]string{
		may1: {"2004-05", "2004/05", "May 2004", "05/2004"},
		may17: {
			"1084752000", " 1084752000 ", "1084752000000", "1084752000000000", "1084752000000000000", "1.084752e9", "1084752000.0",
			"2004-05-17", "2004/5/17", "2004.05.17", "17 May 2004", "May 17, 2004", "17-MAY-04", "Monday, 17th of May 2004", "17.05.2004",
			"5/17/04", "2004-W21", "2004-W21-1", "2004W211", "2004-138", "2004-05-16T24:00:00", "5/17/2004 12:00 AM", "17May2004",
		},
		afternoon: {"5/17/2004 3:04 PM", "5/17/2004 3:04\u202fpm", "2004-05-17 15:04", "20040517T1504", "May 17, 2004 at 3:04 p.m.", "17.05.2004 15.04"},
		afternoon + 5: {
			"2004-05-17 15:04:05", "2004-05-17T15:04:05Z", "2004-05-17T17:04:05+02:00", "2004-05-17 08:04:05-07", "20040517T150405Z",
			"Mon, 17 May 2004 08:04:05 -0700 (PDT)", "Mon May 17 15:04:05 +0000 2004", "Mon May 17 11:04:05 EDT 2004",
			"17/May/2004:15:04:05 +0000", "2004-05-17 15:04:05 UTC", "2004-05-17 20:34:05 +0530 IST", "Mon May 17 2004 17:04:05 GMT+0200 (CEST)",
		},
		afternoon + 5.25: {"2004-05-17T15:04:05.250Z", "2004-05-17 15:04:05,25", "1084806245,25", "1084806245250"},
		-86400:           {"-86400", "1969-12-31"},
	} {
		for _, cell := range cells {
			if got, err := (Parser{}).Parse([]byte(cell)); err != nil || got != want {
				t.Errorf("%q = %.2f, %v; want %.2f", cell, got, err, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, cell := range []string{"", "NaN", "Inf", "1e999", "0x10", "May", "15:04:05", "2004-02-30", "2004-13", "2004-05-17 25:00:00", "10.1.2.3",
		"1.2.3", "04-05-17", "2004-W54", "2003-366", "2004-05-17 15:04 XYZ", "alice", "17 May"} {
		if got, err := (Parser{}).Parse([]byte(cell)); err == nil || IsDate(cell) {
			t.Errorf("%q was read as %v", cell, got)
		}
	}
	if IsDate("20040517") || !IsDate("03/04/2004") {
		t.Error("a number is not a date, and an ambiguous date is")
	}
}

func TestInfer(t *testing.T) {
	for _, c := range []struct {
		sample  []string
		first   float64
		refusal string
	}{
		{sample: []string{"01/05/2004", "17/05/2004"}, first: may1},
		{sample: []string{"05/01/2004", "NA", "05/17/2004"}, first: may1},
		{sample: []string{"20040501", "20040517"}, first: may1},
		{sample: []string{"20040501", "20040599"}, first: 20040501},
		{sample: []string{"05/05/2004", "05/01/2004"}, refusal: `"05/01/2004": it could be day-first or month-first`},
		{sample: []string{"17/05/2004", "05/17/2004"}, refusal: "mix"},
	} {
		p, err := Infer(c.sample, nil, Unsettled)
		if c.refusal != "" {
			if err == nil || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%q: %v", c.sample, err)
			}
		} else if got, _ := p.Parse([]byte(c.sample[0])); err != nil || got != c.first {
			t.Errorf("%q: %v, %v", c.sample, got, err)
		}
	}
	if _, err := (Parser{Order: DayFirst}).Parse([]byte("05/17/2004")); err == nil {
		t.Error("a month-first date passed in a day-first column")
	}
}

func TestLimit(t *testing.T) {
	dates, _ := Infer([]string{"17/05/2004"}, nil, Unsettled)
	steps, _ := Infer([]string{"1999", "2004"}, nil, Unsettled)
	for _, c := range []struct {
		column Parser
		value  string
		want   float64
	}{{dates, "2004", 1072915200}, {dates, "20040517", may17}, {dates, "1084752000", may17}, {steps, "2004", 2004}} {
		if got, err := c.column.Limit(c.value); err != nil || got != c.want {
			t.Errorf("%s = %v, %v; want %v", c.value, got, err, c.want)
		}
	}
	if _, err := dates.Limit("03/04/2004"); err == nil {
		t.Error("an ambiguous limit passed")
	}
}

func TestParseDoesNotAllocate(t *testing.T) {
	for _, text := range []string{"1084752000", "1084752000.5", "2004-05-17T15:04:05Z", "2004-05-17T15:04:05.25+02:00", "17 May 2004"} {
		cell := []byte(text)
		if n := testing.AllocsPerRun(10, func() { _, _ = Parser{}.Parse(cell) }); n != 0 {
			t.Errorf("%s: %v allocations", text, n)
		}
	}
}

func TestPeriodNames(t *testing.T) {
	for name, want := range map[string]string{"day": "2004-05-17", "Week": "2004-W21", "month": "2004-05", "year": "2004"} {
		period, _ := ParsePeriod(name)
		start, _ := period.Bounds(afternoon, nil)
		if first, _ := (Parser{dated: true}).Limit(want); period.Name(start, nil) != want || start != first {
			t.Errorf("%s: %s starts at %v", name, period.Name(start, nil), start)
		}
	}
}

// São Paulo's clocks skipped midnight, and Havana's repeat it.
func TestPeriodsTileTimeWhereClocksChange(t *testing.T) {
	for _, zone := range []string{"America/Sao_Paulo", "America/Havana", "Asia/Beirut", "Asia/Amman", "Europe/Berlin"} {
		loc, err := time.LoadLocation(zone)
		if err != nil {
			t.Fatal(err)
		}
		for period := Day; period <= Year; period++ {
			for at := 1.5e9; at < 1.54e9; at += 3000 {
				start, end := period.Bounds(at, loc)
				name := period.Name(at, loc)
				if at < start || at >= end || period.Name(start, loc) != name || period.Name(start-1, loc) == name || period.Name(end, loc) == name {
					t.Fatalf("%s: %v lies in [%v, %v)", zone, at, start, end)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("Mon, 17 May 2004 08:04:05 -0700 (PDT)")
	f.Add("2004-W21-1T15:04:05,5Z")
	f.Fuzz(func(t *testing.T, cell string) {
		if x, err := (Parser{}).Parse([]byte(cell)); err == nil && (math.IsNaN(x) || math.IsInf(x, 0)) {
			t.Errorf("%q = %v", cell, x)
		}
	})
}

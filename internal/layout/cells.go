package layout

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/when"
)

var missingValues = append([]string{"NA", "NaN", "nan", "NAN", "NULL", "null", `\N`, "N/A", "n/a", "<NA>", "None"}, delimited.SpreadsheetErrors...)

// missingStarts has a bit for each missing value, at its first byte and at its second.
var missingStarts = func() (starts [2][256]uint32) {
	for i, value := range missingValues {
		starts[0][value[0]] |= 1 << i
		starts[1][value[1]] |= 1 << i
	}
	return starts
}()

// StartsAsMissing reports whether two bytes are the start of some missing value.
func StartsAsMissing(first, second byte) bool {
	return missingStarts[0][first]&missingStarts[1][second] != 0
}

// IsMissing reports whether a cell is how R, pandas, SQL or a spreadsheet writes a missing value.
func IsMissing(cell string) bool {
	return len(cell) > 1 && StartsAsMissing(cell[0], cell[1]) && slices.Contains(missingValues, cell)
}

// IsMissingNumber is [IsMissing] for a cell among numbers, where a dash or a total is no id either.
func IsMissingNumber(cell string) bool {
	return IsMissing(cell) || strings.Trim(cell, "-–—?.") == "" || strings.EqualFold(cell, "total")
}

// ParseDecimal reads a number that has a decimal point or a decimal comma.
func ParseDecimal(cell string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
}

// A Spelling is how a label spells a whole number.
type Spelling int8

// The spellings.
const (
	NotWhole  Spelling = iota
	Digits             // 7, 007 or -7, each a label of its own
	Respelled          // 7.0, 7,0 or 1e+05
	Rounded            // 1.23457E+17, which has lost digits
)

// WholeNumber says whether a label is a whole number, and if so returns it in digits alone.
func WholeNumber(label string) (plain string, spelling Spelling) {
	first := 0
	if strings.HasPrefix(label, "-") {
		first = 1
	}
	end := first
	for end < len(label) && label[end]-'0' < 10 {
		end++
	}
	const exactDigits = 15 // of a float64, and all that R and spreadsheets print
	switch rest := label[end:]; {
	case end == first:
		return "", NotWhole
	case rest == "":
		return label, Digits
	case rest == ",0" || rest == ",00" || rest[0] == '.' && len(rest) > 1 && strings.TrimRight(rest, "0") == ".":
		if end-first > exactDigits && label[first:end] >= "9007199254740992" || end-first > exactDigits+1 {
			return "", Rounded
		}
		return label[:end], Respelled
	case end-first > 1 || !strings.Contains(rest, "+") || !delimited.IsNumber(label):
		return "", NotWhole
	}
	x, err := ParseDecimal(label)
	switch {
	case err != nil || x != math.Trunc(x):
		return "", NotWhole
	case math.Abs(x) >= degree.MaxEndpoints || math.Abs(x) >= 1e11 && strings.Contains(label, "E"):
		return "", Rounded // spreadsheets write six digits of any number from 10¹¹ on
	}
	return strconv.FormatFloat(x, 'f', 0, 64), Respelled
}

func isWhole(cell string) bool {
	_, spelling := WholeNumber(cell)
	return spelling != NotWhole
}

func isDigits(cell string) bool {
	_, spelling := WholeNumber(cell)
	return spelling == Digits
}

func isMeasure(cell string) bool { return delimited.IsNumber(cell) || when.IsDate(cell) }

func isWord(cell string) bool { return cell != "" && !IsMissing(cell) && !isMeasure(cell) }

// isMark reports whether a cell is only a line or an arrow, as in a -> b.
func isMark(cell string) bool { return strings.Trim(cell, "-<>=→") == "" }

// isClock reports whether a cell is a time of day.
func isClock(cell string) bool { return strings.Contains(cell, ":") && when.IsDate("2004-05-17 "+cell) }

// Counts says how a column spells whole numbers that are not negative.
type Counts struct {
	// Optional reads an empty cell as 1.
	Optional bool
	// Decimals says that 1.000 is one, as the column is known to have decimals.
	Decimals bool
}

// ErrNotCount is the error of a number that is a fraction or is negative.
var ErrNotCount = errors.New("is not a whole number of 0 or more")

var (
	grouped = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[1-9]\d{0,2}([.,]\d{3})+$`) })
	spaced  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[1-9]\d{0,2}([ '’\x{a0}\x{202f}]\d{3})+$`) })
)

// isGrouped reports whether a cell could hold thousands separators that could also be decimal marks.
func isGrouped(cell string) bool {
	return len(cell) > 4 && (cell[len(cell)-4] == '.' || cell[len(cell)-4] == ',') && grouped().MatchString(cell)
}

// Parse returns the count in a cell.
func (c Counts) Parse(cell string) (int64, error) {
	if cell == "" && c.Optional {
		return 1, nil
	}
	if cell == "" || IsMissing(cell) {
		return 0, errors.New("is missing")
	}
	if !c.Decimals && isGrouped(cell) {
		return 0, fmt.Errorf("%q may have a thousands separator or a decimal mark: save the numbers without separators", cell)
	}
	text := cell
	if plain, spelling := WholeNumber(cell); spelling == Digits || spelling == Respelled {
		text = plain
	}
	count, err := strconv.ParseInt(text, 10, 64)
	x := float64(count)
	if err != nil {
		if spaced().MatchString(text) {
			text = strings.Map(func(r rune) rune {
				if r < '0' || r > '9' {
					return -1
				}
				return r
			}, text)
		}
		if x, err = ParseDecimal(text); err != nil {
			return 0, fmt.Errorf("%.40q is not a number", strings.Clone(cell))
		}
		count = int64(min(x, 2*degree.MaxEndpoints))
	}
	switch {
	case x < 0 || x != math.Trunc(x) || math.IsInf(x, 0):
		return 0, fmt.Errorf("%s %w", strings.Clone(cell), ErrNotCount)
	case count > degree.MaxEndpoints:
		return 0, fmt.Errorf("%s is above 2^53, the largest count that netep can hold exactly", strings.Clone(cell))
	}
	return count, nil
}

// InferCounts returns how a column spells its counts, given a sample of it.
func InferCounts(values []string) Counts {
	bare, groups := false, false
	for _, value := range values {
		switch {
		case !strings.ContainsAny(value, ".,"):
			bare = true
		case isGrouped(value):
			groups = true
		case delimited.IsNumber(value):
			return Counts{Decimals: true}
		}
	}
	return Counts{Decimals: groups && !bare}
}

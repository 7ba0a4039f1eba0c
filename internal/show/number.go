// Package show spells numbers and lays out text for people to read.
package show

import (
	"math"
	"strconv"
	"strings"
)

// Count spells a whole number with its thousands apart: 59,835.
func Count(n int64) string { return grouped(strconv.FormatInt(n, 10)) }

// Counted spells a count with its noun: "1 vertex", "1,899 vertices".
func Counted(n int64, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return Count(n) + " " + many
}

// Fixed spells x to so many decimals. NaN is "-", and infinities are "inf" and "-inf".
func Fixed(x float64, decimals int) string {
	switch {
	case math.IsNaN(x):
		return "-"
	case math.IsInf(x, 1):
		return "inf"
	case math.IsInf(x, -1):
		return "-inf"
	}
	return grouped(strconv.FormatFloat(x+0, 'f', decimals, 64)) // x+0 turns −0 into 0
}

// Alpha spells a value of α, or a difference of two, to the four decimals used throughout.
func Alpha(x float64) string { return Fixed(x, 4) }

// Significant spells x to so many significant digits, but keeps all those before the point:
// 0.01234, 2.500, 17,237. Very small and very large numbers take an exponent.
func Significant(x float64, digits int) string {
	size := math.Abs(x)
	switch {
	case x == 0 || math.IsNaN(x) || math.IsInf(x, 0):
		return Fixed(x, 0)
	case size < 1e-4 || size >= 1e15:
		return strconv.FormatFloat(x, 'e', digits-1, 64)
	}
	// The exponent is that of the rounded number, or 0.998 would be 1.00 to two digits.
	_, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', digits-1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	return Fixed(x, max(0, digits-1-power))
}

// SmallestP is the least probability that is given as a plain number.
const SmallestP = 1e-300

// PValue spells a probability to two significant digits. One that underflowed is not called 0.
func PValue(p float64) string {
	if p < SmallestP {
		return "< 1e-300"
	}
	return Significant(p, 2)
}

// P spells a p-value as a statement: "p = 0.031" or "p < 1e-300".
func P(p float64) string { return strings.Replace("p = "+PValue(p), "= <", "<", 1) }

// Percent spells a share with so many decimals: 0.0153 is "1.5%" with one.
func Percent(share float64, decimals int) string { return Fixed(100*share, decimals) + "%" }

// Level spells a level of confidence or significance as it was given: "95%", "99.9%".
func Level(level float64) string { return strconv.FormatFloat(100*level, 'g', 12, 64) + "%" }

func grouped(number string) string {
	end := strings.IndexByte(number+".", '.')
	for at := end - 3; at > 0 && number[at-1] != '-'; at -= 3 {
		number = number[:at] + "," + number[at:]
	}
	return number
}

package word

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func slowNumber(r Range, label string) uint64 {
	number, err := strconv.ParseUint(label, 10, 64)
	if r == Signed {
		var signed int64
		signed, err = strconv.ParseInt(label, 10, 64)
		number = uint64(signed)
	}
	if err != nil || r.Spell(number) != label {
		return NotNumber
	}
	return number
}

// The loops hand over to each other wherever the kind of label changes.
func TestNumbersInMixedColumns(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		usual, oddEvery := 1+r.IntN(maxDigits+1), 1<<r.IntN(8)
		numbers := Range(r.IntN(2) == 0)
		var text []byte
		var spans []Span
		var want []uint64
		for range r.IntN(100) {
			label := fmt.Appendf(nil, "%c%010d%010d", "-119"[r.IntN(4)], r.Uint64N(1e10), r.Uint64N(1e10))[:usual]
			if r.IntN(oddEvery) == 0 {
				label[r.IntN(usual)] = "0/: x\xb5"[r.IntN(6)]
			} else if r.IntN(oddEvery) == 0 {
				label = label[:r.IntN(usual)]
			}
			spans = append(spans, Span{uint32(len(text)), uint32(len(text) + len(label))})
			text, want = append(text, label...), append(want, slowNumber(numbers, string(label)))
		}
		got := make([]uint64, len(want))
		if all := numbers.Numbers(slices.Grow(text, Padding), spans, got); !slices.Equal(got, want) || all == slices.Contains(want, NotNumber) {
			t.Fatalf("%q at %v gives %d, %v; want %d", text, spans, got, all, want)
		}
	}
}

func FuzzNumbers(f *testing.F) {
	for _, seed := range []string{
		"", "0", "7", "007", "00", "-7", "+7", "7.0", "12345678", "123456789", "1234567890123456", "9999999999999999999",
		"10000000000000000000", "12345678x", "1234567:", "/2345678", "1\xb0", "0x1", "-", "-0", "-1", "-2", "--2", "-07",
		"18446744073709551614", "18446744073709551615", "18446744073709551616", "18446744073800000000", "99999999999999999999",
		"9223372036854775807", "9223372036854775808", "-9223372036854775808", "-9223372036854775809", "-18446744073709551614",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, label string) {
		text := slices.Grow([]byte("9"+label+"9"), Padding)
		span := Span{1, uint32(1 + len(label))}
		if want := label != "" && strings.Trim(label, "0123456789") == ""; AllDigits(text, []Span{span}) != want {
			t.Errorf("%q is all digits: %v", label, want)
		}
		for _, r := range []Range{Unsigned, Signed} {
			// After an empty label, it is read by the general loop.
			for _, spans := range [][]Span{{span}, {{1, 1}, span}} {
				got, want := make([]uint64, len(spans)), slowNumber(r, label)
				if all := r.Numbers(text, spans, got); got[len(got)-1] != want || all != (want != NotNumber && len(got) == 1) {
					t.Errorf("%q gives %d, %v; want %d", label, got, all, want)
				}
			}
		}
	})
}

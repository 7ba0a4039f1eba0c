package word

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func slowNumber(label string) uint64 {
	number, err := strconv.ParseUint(label, 10, 64)
	if err != nil || strconv.FormatUint(number, 10) != label || len(label) > maxDigits {
		return NotNumber
	}
	return number
}

// The loops hand over to each other wherever the kind of label changes.
func TestNumbersInMixedColumns(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		usual, oddEvery := 1+r.IntN(maxDigits+1), 1<<r.IntN(8)
		var text []byte
		var spans []Span
		var want []uint64
		for range r.IntN(100) {
			label := fmt.Appendf(nil, "%d%019d", 1+r.IntN(9), r.Uint64N(1e19))[:usual]
			if r.IntN(oddEvery) == 0 {
				label[r.IntN(usual)] = "0/: x\xb5"[r.IntN(6)]
			} else if r.IntN(oddEvery) == 0 {
				label = label[:r.IntN(usual)]
			}
			spans = append(spans, Span{uint32(len(text)), uint32(len(text) + len(label))})
			text, want = append(text, label...), append(want, slowNumber(string(label)))
		}
		got := make([]uint64, len(want))
		if all := Numbers(slices.Grow(text, Padding), spans, got); !slices.Equal(got, want) || all == slices.Contains(want, NotNumber) {
			t.Fatalf("%q at %v gives %d, %v; want %d", text, spans, got, all, want)
		}
	}
}

func FuzzNumbers(f *testing.F) {
	for _, seed := range []string{
		"", "0", "7", "007", "00", "-7", "+7", "7.0", "12345678", "123456789", "1234567890123456", "9999999999999999999",
		"10000000000000000000", "12345678x", "1234567:", "/2345678", "1\xb0", "0x1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, label string) {
		want := slowNumber(label)
		text := slices.Grow([]byte("9"+label+"9"), Padding)
		var got [1]uint64
		all := Numbers(text, []Span{{1, uint32(1 + len(label))}}, got[:])
		if got[0] != want || all != (want != NotNumber) {
			t.Errorf("%q gives %d, %v; want %d", label, got[0], all, want)
		}
	})
}

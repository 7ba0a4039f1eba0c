package word

import (
	"slices"
	"strconv"
	"testing"
)

func FuzzNumbers(f *testing.F) {
	for _, seed := range []string{
		"", "0", "7", "007", "00", "-7", "+7", "7.0", "12345678", "123456789", "1234567890123456", "9999999999999999999",
		"10000000000000000000", "12345678x", "1234567:", "/2345678", "1\xb0", "0x1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, label string) {
		want, err := strconv.ParseUint(label, 10, 64)
		if err != nil || strconv.FormatUint(want, 10) != label || len(label) > maxDigits {
			want = NotNumber
		}
		text := slices.Grow([]byte("9"+label+"9"), Padding)
		var got [1]uint64
		all := Numbers(text, []Span{{1, uint32(1 + len(label))}}, got[:])
		if got[0] != want || all != (want != NotNumber) {
			t.Errorf("%q gives %d, %v; want %d", label, got[0], all, want)
		}
	})
}

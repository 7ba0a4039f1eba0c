package tally

import (
	"regexp"
	"slices"
	"testing"

	"github.com/netep/netep/internal/word"
)

func TestOnlyLowerCaseHexadecimalIsPacked(t *testing.T) {
	const digits = "0123abcd456789eff0e1d2c3b4a59687fedc0189a1"
	packable := regexp.MustCompile(`^((0x)?[0-9a-f]{32}([0-9a-f]{8})?|[0-9a-f]{8}(-[0-9a-f]{4}){4}[0-9a-f]{8})$`)
	labels := []string{"0123abcd-4567-89ef-f0e1-d2c3b4a59687"}
	for size := inlineBytes + 1; size <= len(digits); size++ {
		labels = append(labels, digits[:size], "0x"+digits[:size])
	}
	for _, label := range labels {
		for at := range len(label) {
			for c := range 256 {
				text := slices.Grow([]byte(label), word.Padding)
				text[at] = byte(c)
				var k key
				packed := k.setHex(word.View(text), word.Span{End: uint32(len(text))})
				if packed != packable.Match(text) || packed && k.label(word.Unsigned, nil) != string(text) {
					t.Fatalf("%q: packed %v, as %q", text, packed, k.hexLabel())
				}
			}
		}
	}
}

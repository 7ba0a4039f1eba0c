package conditional

import (
	"math"
	"testing"

	"github.com/netep/netep/degree"
)

func TestSummedTailsAgreeWithEnumeration(t *testing.T) {
	for _, c := range []struct {
		k         int64
		degrees   []int64
		alpha     float64
		tolerance float64
	}{
		// These are listed,
		{2, []int64{3}, 0.5, 1e-12},
		{3, []int64{400, 90, 7}, -2, 1e-10},
		{14, []int64{9, 4, 2, 2}, -300, 1e-12},
		{1e9, []int64{3, 2, 2}, 0.999999, 1e-9},
		// and these are inverted.
		{38, []int64{12, 9, 6, 5, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2}, -0.5, 3e-4},
		{38, []int64{12, 9, 6, 5, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2}, 0.8, 3e-4},
		{20, []int64{8, 7, 6, 6, 5, 5, 4, 4, 3, 3, 2, 2, 2, 2}, 0.4, 3e-4},
	} {
		s, score := spectrumOf(t, c.k, c.degrees...), Score(c.alpha)
		outcomes := enumerate(s.N(), c.k, c.alpha, score)
		for _, side := range []Side{Lower, Upper} {
			want := exactTail(outcomes, side, score.Of(s))
			if want > 0.5 && c.tolerance > 1e-6 {
				continue
			}
			got, ok := New(s.N(), c.k, c.alpha, score).summedTail(side, s, min(want, 0.025))
			if !ok || !(math.Abs(got-want) <= c.tolerance) {
				t.Errorf("%+v, side %d: p = %g, %v; want %g", c, side, got, ok, want)
			}
		}
	}
}

// As α nears 1 or −∞ the statistic gathers on a lattice, which a smooth approximation would miss.
func TestInversionIsRightOrDeclinesNearALattice(t *testing.T) {
	for alpha, s := range map[float64]degree.Spectrum{
		0.979: spectrumOf(t, 300, 12, 12, 12, 11),
		0.95:  spectrumOf(t, 30, 44),
		-1e4:  spectrumOf(t, 16, 9, 8, 6, 6, 5, 4, 4, 3, 3, 2, 2, 2, 2),
	} {
		score := Score(alpha)
		want := exactTail(enumerate(s.N(), s.Vertices(), alpha, score), Upper, score.Of(s))
		if got, ok := New(s.N(), s.Vertices(), alpha, score).summedTail(Upper, s, want); ok && !(math.Abs(got/want-1) < 0.03) {
			t.Errorf("α = %g: p = %g, want %g", alpha, got, want)
		}
	}
}

package conditional

import (
	"math"
	"strings"
	"testing"

	"github.com/netep/netep/internal/fixture"
)

func TestIntervalIsTheHullFoundByEnumeration(t *testing.T) {
	for _, degrees := range [][]int64{
		{12, 6, 3, 2, 1, 1, 1}, {9, 8, 5, 4}, {15, 1, 1, 1, 1, 1}, {2, 1, 1}, {30, 2}, {4, 3, 2, 2, 1, 1, 1, 1, 1, 1}, {20, 3, 1},
	} {
		s := spectrumOf(t, int64(len(degrees)), degrees...)
		lower, upper, err := Interval(t.Context(), s, 0.95, 0, 0)
		if err != nil {
			t.Fatal(err)
		}
		// The hulls at levels four Monte Carlo errors either side must enclose each end.
		hull := func(tail float64) (lo, hi float64) {
			lo, hi = 1, math.Inf(-1)
			for v := -13.0; v < 10; v += 0.02 {
				score := Score(-math.Expm1(v))
				outcomes := enumerate(s.N(), s.Vertices(), score.Alpha0, score)
				if min(exactTail(outcomes, Lower, score.Of(s)), exactTail(outcomes, Upper, score.Of(s))) > tail {
					lo, hi = min(lo, -math.Expm1(v)), max(hi, -math.Expm1(v))
				}
			}
			return lo, hi
		}
		v := func(alpha float64) float64 { return min(max(math.Log1p(-alpha), -13), 10) }
		wideLo, wideHi := hull(0.021)
		narrowLo, narrowHi := hull(0.029)
		const grid = 0.03
		if v(lower) > v(wideLo)+grid || v(lower) < v(narrowLo)-grid || v(upper) < v(wideHi)-grid || v(upper) > v(narrowHi)+grid {
			t.Errorf("%v: [%g, %g], want between [%g, %g] and [%g, %g]", degrees, lower, upper, narrowLo, narrowHi, wideLo, wideHi)
		}
	}
}

func TestIntervalOnReferenceSpectra(t *testing.T) {
	lower, upper, err := Interval(t.Context(), fixture.Spectrum(t, "hospital"), 0.95, -0.87, 0)
	if err != nil || math.Abs(lower+1.118) > 0.01 || math.Abs(upper+0.615) > 0.01 {
		t.Errorf("hospital: [%g, %g], %v", lower, upper, err)
	}
	// For a large draw from the urn it is the profile interval, which the reference gives in 50
	// digits. Where the model misfits they part, as observed and expected information then differ.
	for _, row := range fixture.Table(t, "reference/fits.tsv") {
		if !strings.HasPrefix(row["name"], "simulated") {
			continue
		}
		wantLower, wantUpper := row.Float(t, "profile_lower"), row.Float(t, "profile_upper")
		lower, upper, err := Interval(t.Context(), fixture.Spectrum(t, row["name"]), 0.95, row.Float(t, "alpha"), 0)
		if slack := 0.01 * (wantUpper - wantLower); err != nil || !(math.Abs(lower-wantLower) < slack && math.Abs(upper-wantUpper) < slack) {
			t.Errorf("%s: [%g, %g], %v; the profile interval is [%g, %g]", row["name"], lower, upper, err, wantLower, wantUpper)
		}
	}
}

func TestIntervalKeepsItsEndsInOrderAtALevelNearZero(t *testing.T) {
	s := spectrumOf(t, 12, 900, 400, 380, 200, 150, 90, 77, 40, 12, 9, 3)
	for seed := range uint64(4) {
		if lower, upper, err := Interval(t.Context(), s, 1e-9, 0, seed); err != nil || !(lower <= upper) {
			t.Errorf("seed %d: [%g, %g], %v", seed, lower, upper, err)
		}
	}
}

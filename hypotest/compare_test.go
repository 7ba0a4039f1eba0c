package hypotest

import (
	"errors"
	"math"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/fixture"
	"github.com/netep/netep/internal/random"
)

func spectraWithCounts(t *testing.T, counts ...map[int64]int64) []degree.Spectrum {
	t.Helper()
	spectra := make([]degree.Spectrum, len(counts))
	for i, byDegree := range counts {
		var h degree.Histogram
		for j, count := range byDegree {
			h.Add(j, count)
		}
		var err error
		if spectra[i], err = h.Spectrum(); err != nil {
			t.Fatal(err)
		}
	}
	return spectra
}

// The reference values come from the likelihood summed term by term, maximised by SciPy's
// minimize_scalar, with brentq for the interval's ends.
func TestCompareAgainstDirectMaximisation(t *testing.T) {
	spectra := spectraWithCounts(t,
		map[int64]int64{1: 120, 2: 35, 3: 18, 5: 9, 9: 6, 20: 4, 60: 2, 150: 1},
		map[int64]int64{1: 60, 2: 30, 3: 22, 4: 15, 7: 14, 12: 9, 25: 5, 50: 2},
		map[int64]int64{1: 40, 2: 9, 4: 5, 10: 2, 40: 1})
	two, errTwo := Compare(t.Context(), spectra[:2], CompareOptions{})
	three, errThree := CommonAlpha(spectra...)
	if err := errors.Join(errTwo, errThree); err != nil {
		t.Fatal(err)
	}
	for name, pair := range map[string][2]float64{
		"common α": {two.Full.Test.Alpha, 0.43814647}, "statistic": {two.Full.Test.Statistic, 23.5848987}, "p": {two.Full.Test.PValue, 1.1952185e-6},
		"difference": {two.Full.Difference, 0.46092544}, "lower": {two.Full.CI.Lower, 0.26328166}, "upper": {two.Full.CI.Upper, 0.69205016},
		"α of three": {three.Alpha, 0.46351936}, "statistic of three": {three.Statistic, 27.3723970}, "p of three": {three.PValue, 1.1380452e-6},
	} {
		if got, want := pair[0], pair[1]; !(math.Abs(got/want-1) < 1e-5) {
			t.Errorf("%s = %.9g, want %.9g", name, got, want)
		}
	}
}

func TestCompareAtTheEdges(t *testing.T) {
	spectra := spectraWithCounts(t, map[int64]int64{1: 40, 2: 9, 4: 5, 10: 2, 40: 1}, map[int64]int64{1: 2, 3: 1, 7: 1}, map[int64]int64{4: 100})
	sparse, tiny, lattice := spectra[0], spectra[1], spectra[2]

	same, err := Compare(t.Context(), []degree.Spectrum{sparse, sparse}, CompareOptions{})
	if err != nil || same.Full.Test.PValue != 1 || same.Disagrees() || math.Abs(same.Full.CI.Lower+same.Full.CI.Upper) > 1e-7 {
		t.Errorf("a network against itself: %+v, %v", same, err)
	}
	open, err := Compare(t.Context(), []degree.Spectrum{sparse, tiny}, CompareOptions{Level: 0.999, Size: 2})
	if err != nil || !math.IsInf(open.Full.CI.Upper, 1) || open.Common != nil {
		t.Errorf("want an open interval, and no estimate from two endpoints: %+v, %v", open, err)
	}
	if _, err := CommonAlpha(sparse, lattice); !errors.Is(err, ep.ErrTooEven) {
		t.Errorf("with a lattice: %v", err)
	}
	if _, err := CommonAlpha(sparse); err == nil {
		t.Error("one network was compared")
	}
}

func TestCommonAlphaHoldsItsLevel(t *testing.T) {
	const draws = 1500
	rejected := 0
	for i := range uint64(draws) {
		rng := random.Stream(1, i)
		a, errA := ep.SampleSpectrum(t.Context(), ep.Params{Alpha: 0.3, Theta: 20}, 2000, rng)
		b, errB := ep.SampleSpectrum(t.Context(), ep.Params{Alpha: 0.3, Theta: 100}, 5000, rng)
		result, err := CommonAlpha(a, b)
		if err := errors.Join(errA, errB, err); err != nil {
			t.Fatal(err)
		}
		if result.PValue < 0.05 {
			rejected++
		}
	}
	if rate := float64(rejected) / draws; math.Abs(rate-0.05) > 3*math.Sqrt(0.05*0.95/draws) {
		t.Errorf("rejected %.3f of pairs with one α", rate)
	}
}

func TestMathOverflowAndDiggChangePlaces(t *testing.T) {
	c, err := Compare(t.Context(), []degree.Spectrum{fixture.Spectrum(t, "mathoverflow"), fixture.Spectrum(t, "digg-reply")}, CompareOptions{})
	if err != nil {
		t.Fatal(err)
	}
	if lower, higher, found := c.Reversal(); !found || lower != 0 || higher != 1 || math.Abs(c.Common.Networks[0].Alpha-0.38) > 0.02 {
		t.Errorf("full %+v, common %+v", c.Full, c.Common)
	}
}

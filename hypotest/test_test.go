package hypotest_test

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/fixture"
	"github.com/netep/netep/internal/random"
)

func parseDegrees(t *testing.T, list string) degree.Spectrum {
	t.Helper()
	var degrees []int64
	for _, field := range strings.FieldsFunc(list, func(r rune) bool { return r == ',' }) {
		d, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			t.Fatal(err)
		}
		degrees = append(degrees, d)
	}
	s, err := degree.FromDegrees(degrees)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func testOrFail(t *testing.T, s degree.Spectrum, opts hypotest.Options) hypotest.Result {
	t.Helper()
	r, err := hypotest.Test(t.Context(), s, opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func drawOrFail(t *testing.T, urn ep.Params, n int64, index int) degree.Spectrum {
	t.Helper()
	s, err := ep.SampleSpectrum(t.Context(), urn, n, random.Stream(7, uint64(index)))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// The reference enumerated every partition, or made 400,000 exact conditional draws.
func TestDefaultTestMatchesReference(t *testing.T) {
	for _, row := range fixture.Table(t, "reference/tests.tsv") {
		r := testOrFail(t, parseDegrees(t, row["degrees"]), hypotest.Options{})
		if math.Abs(r.Statistic-row.Float(t, "statistic")) > 1e-8 || math.Abs(r.Alpha1-row.Float(t, "alpha1")) > 1e-9 {
			t.Errorf("%s: T = %.9f at α₁ = %.10f, want %s at %s", row["degrees"], r.Statistic, r.Alpha1, row["statistic"], row["alpha1"])
		}
		for column, got := range map[string]ep.Probability{"p_null": r.PNull, "p_alternative": *r.PAlternative} {
			if row[column] == "NA" {
				continue
			}
			want, ownErr := row.Float(t, column), 0.0
			if strings.Contains(row["method"], "draws") {
				ownErr = math.Sqrt(want * (1 - want) / 400_000)
			}
			off := (got.P() - want) / math.Hypot(got.StdErr(), ownErr)
			t.Logf("n = %s: %s is %v, %+.1f standard errors from %g", row["n"], column, got, off, want)
			if !(math.Abs(off) <= 4) || got.StdErr() > 0.002 {
				t.Fail()
			}
		}
	}
}

func TestEveryReferenceSpectrumAgreesWithItsInterval(t *testing.T) {
	for _, row := range fixture.Table(t, "reference/fits.tsv") {
		r := testOrFail(t, fixture.Spectrum(t, row["name"]), hypotest.Options{})
		t.Logf("%s: %v (%s), %v (%s)", row["name"], r.PNull, r.PNull.Method, r.PAlternative, r.PAlternative.Method)
		for _, p := range []ep.Probability{r.PNull, *r.PAlternative} {
			if !(p.P() > 0 && p.P() <= 1) || math.IsInf(p.LogP, 0) || p.Bound || p.StdErr() > 0.002 {
				t.Errorf("%s: %+v", row["name"], p)
			}
		}
		lower, upper := row.Float(t, "profile_lower"), row.Float(t, "profile_upper")
		if lower > 0.1 && r.PNull.P() > 0.05 || upper < 0 && r.PNull.P() < 0.05 || upper < r.Alpha1 && r.PAlternative.P() > 0.05 {
			t.Errorf("%s, with α in [%g, %g]: %v", row["name"], lower, upper, r)
		}
	}
}

func TestFourVerdicts(t *testing.T) {
	for _, c := range []struct {
		spectrum degree.Spectrum
		want     hypotest.Verdict
		words    string
	}{
		{drawOrFail(t, ep.Params{Alpha: 0.6, Theta: 5}, 1e4, 0), hypotest.NullRejected, "α = 0 is rejected and α = 0.4504 is not: the network is sparse"},
		{drawOrFail(t, ep.Params{Alpha: -1, Theta: 50}, 1e4, 0), hypotest.AlternativeRejected, "α = 0.4504 is rejected and α = 0 is not"},
		{drawOrFail(t, ep.Params{Alpha: 0.2, Theta: 200}, 1e5, 0), hypotest.BothRejected, "lies between them"},
		{parseDegrees(t, "14,1,1"), hypotest.NeitherRejected, "too small"},
	} {
		if r := testOrFail(t, c.spectrum, hypotest.Options{}); r.Verdict != c.want || !strings.Contains(r.String(), c.words) || !r.Experimental() {
			t.Errorf("%s, want %s: %v", r.Verdict, c.want, r)
		}
	}
}

func TestOptionsChooseTheHypotheses(t *testing.T) {
	s := parseDegrees(t, "30,12,6,4,3,2,1,1,1")
	logN := math.Log(60)
	if r := testOrFail(t, s, hypotest.Options{Alternative: hypotest.LogLogOverLog}); math.Abs(r.Alpha1-math.Log(logN)/logN) > 1e-15 {
		t.Errorf("α₁ = %g", r.Alpha1)
	}
	// U is the limit of T/(α₁ − α₀), so the two tests meet.
	oneSided := testOrFail(t, s, hypotest.Options{Alpha0: new(0.2)})
	near := testOrFail(t, s, hypotest.Options{Alpha0: new(0.2), Alpha1: new(0.2 + 1e-7)})
	if !oneSided.OneSided() || oneSided.PAlternative != nil || oneSided.Experimental() || near.Experimental() ||
		math.Abs(near.Statistic/1e-7-oneSided.Statistic) > 1e-4 || math.Abs(near.PNull.P()-oneSided.PNull.P()) > 0.005 {
		t.Errorf("one-sided %+v, and against a near α₁ %+v", oneSided, near)
	}
}

func TestKoriyamaZ(t *testing.T) {
	s := drawOrFail(t, ep.Params{Alpha: 0.52, Theta: 1}, 1e6, 0)
	fit, err := ep.MLE(s)
	if err != nil {
		t.Fatal(err)
	}
	z := math.Sqrt(float64(s.Vertices())*math.Pi/(fit.Alpha*math.Sin(math.Pi*fit.Alpha))) * (fit.Alpha - 0.5)
	r := testOrFail(t, s, hypotest.Options{Alpha0: new(0.5), Method: hypotest.Koriyama})
	if math.Abs(r.Statistic-z) > 1e-9 || math.Abs(r.PNull.P()/(math.Erfc(z/math.Sqrt2)/2)-1) > 1e-9 {
		t.Errorf("z = %g with %v, want z = %g", r.Statistic, r.PNull, z)
	}
}

func TestRefusals(t *testing.T) {
	const usual = "30,12,6,4,3,2,1,1,1"
	for _, c := range []struct {
		degrees string
		opts    hypotest.Options
		words   string
		ofData  bool
	}{
		{"", hypotest.Options{}, "empty", true},
		{"40", hypotest.Options{}, "K = 1", true},
		{strings.Repeat("1,", 20), hypotest.Options{}, "K = n", true},
		{"10,4,1", hypotest.Options{}, "n of 16 or more", true},
		{usual, hypotest.Options{Alpha0: new(0.8), Alternative: hypotest.InverseLogLog}, "is not above α₀", true},
		{"20,20,19,18,30", hypotest.Options{Method: hypotest.Koriyama}, "Koriyama's z", true},
		{usual, hypotest.Options{Alpha0: new(0.3), Alpha1: new(0.3)}, "is not above α₀", false},
		{usual, hypotest.Options{Alpha1: new(1.0)}, "below 1", false},
		{usual, hypotest.Options{Alpha0: new(math.NaN())}, "below 1", false},
		{usual, hypotest.Options{Alpha1: new(0.5), Alternative: hypotest.InverseLogLog}, "not both", false},
		{usual, hypotest.Options{Level: 0.95}, "such as 0.05", false},
		{usual, hypotest.Options{Method: "wald"}, "unknown method", false},
	} {
		_, err := hypotest.Test(t.Context(), parseDegrees(t, c.degrees), c.opts)
		if err == nil || !strings.Contains(err.Error(), c.words) || errors.Is(err, hypotest.ErrUntestable) != c.ofData {
			t.Errorf("%s: error %v, want one with %q", c.degrees, err, c.words)
		}
	}
	if r := testOrFail(t, parseDegrees(t, "10,4,1"), hypotest.Options{Alpha1: new(0.5)}); r.N != 15 {
		t.Errorf("with α₁ as a number, n = 15 gave %+v", r)
	}
}

// Under α₁, p_alternative is uniform. The study named "level" does the same for p_null.
func TestAlternativeIsRejectedAtItsLevel(t *testing.T) {
	const n, draws = 30_000, 1000
	urn, rejected := ep.Params{Alpha: hypotest.InverseLogLog.At(n), Theta: 30}, 0
	for i := range draws {
		if r := testOrFail(t, drawOrFail(t, urn, n, i), hypotest.Options{}); r.PAlternative.P() <= 0.05 {
			rejected++
		}
	}
	if math.Abs(float64(rejected)-0.05*draws) > 3*math.Sqrt(0.05*0.95*draws) {
		t.Errorf("%d of %d rejected at 5%%", rejected, draws)
	}
}

// The log ratio of T's two densities rises with slope 1, as T is the log likelihood ratio.
func TestLawsDifferByTheLikelihoodRatio(t *testing.T) {
	r := testOrFail(t, drawOrFail(t, ep.Params{Theta: 100}, 1e5, 0), hypotest.Options{Alpha1: new(0.03)})
	laws, err := hypotest.Laws(t.Context(), r)
	if err != nil || len(laws) != 2 {
		t.Fatal(laws, err)
	}
	moments := func(l hypotest.Law) (mean, variance float64) {
		for i, height := range l.Heights {
			x, p := (l.Breaks[i]+l.Breaks[i+1])/2-r.Statistic, height*(l.Breaks[i+1]-l.Breaks[i])
			mean, variance = mean+p*x, variance+p*x*x
		}
		return mean, variance - mean*mean
	}
	mean0, variance0 := moments(laws[0])
	mean1, variance1 := moments(laws[1])
	if slope := (mean1 - mean0) / ((variance0 + variance1) / 2); math.Abs(slope-1) > 0.02 {
		t.Errorf("slope %g", slope)
	}
}

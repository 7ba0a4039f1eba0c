package main

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/netep/netep/internal/fixture"
)

type printedFit struct {
	Group         string
	Alpha, Theta  float64
	LogLikelihood float64 `json:"log_likelihood"`
	CI            struct{ Lower, Upper float64 }
}

func fitsPrinted(t *testing.T, args ...string) []printedFit {
	t.Helper()
	var stdout, stderr strings.Builder
	if code := run(t.Context(), append([]string{"fit", "--json", "--ci", "profile"}, args...), streams{stdout: &stdout, stderr: &stderr}); code != 0 {
		t.Fatalf("%v: %s", args, &stderr)
	}
	var fits []printedFit
	for line := range strings.Lines(stdout.String()) {
		var fit printedFit
		if err := json.Unmarshal([]byte(line), &fit); err != nil {
			t.Fatal(err)
		}
		fits = append(fits, fit)
	}
	return fits
}

// The reference fits were computed in 50-digit arithmetic.
func TestFitPrintsTheReferenceFits(t *testing.T) {
	for _, row := range fixture.Table(t, "reference/fits.tsv") {
		fit := fitsPrinted(t, fixture.Path(t, "reference/spectra/"+row["name"]+".tsv"))[0]
		check := func(column string, got, absolute, relative float64) {
			if want := row.Float(t, column); math.Abs(got-want) > absolute+relative*math.Abs(want) {
				t.Errorf("%s: %s = %v, want %v", row["name"], column, got, want)
			}
		}
		check("alpha", fit.Alpha, 1e-6, 0)
		check("profile_lower", fit.CI.Lower, 1e-6, 0)
		check("profile_upper", fit.CI.Upper, 1e-6, 0)
		check("theta", fit.Theta, 0, 1e-5)
		check("log_likelihood", fit.LogLikelihood, 0, 1e-10)
	}
}

func TestEachMonthIsFittedAsItsRowsAlone(t *testing.T) {
	path := fixture.Path(t, "data/snap/CollegeMsg.txt.gz")
	months := fitsPrinted(t, path, "--by", "month")
	if len(months) != 7 {
		t.Fatalf("%d months, want April to October", len(months))
	}
	for i, month := range months[:len(months)-1] {
		alone := fitsPrinted(t, path, "--from", month.Group, "--until", months[i+1].Group)[0]
		if alone.Group = month.Group; alone != month {
			t.Errorf("alone %+v, by month %+v", alone, month)
		}
	}
}

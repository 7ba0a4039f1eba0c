package study

import (
	"math"
	"testing"
)

// checkShares checks that the shares in some columns are within 3.5 standard errors of want.
func checkShares(t *testing.T, table Table, want float64, draws int, columns ...int) {
	t.Helper()
	for _, row := range table.Rows {
		for _, column := range columns {
			if share := row[column].Value; math.Abs(share-want) > 3.5*math.Sqrt(want*(1-want)/float64(draws)) {
				t.Errorf("%s at %s, %s, %s: %.4f, want %g", table.Columns[column], row[0].Text, row[1].Text, row[2].Text, share, want)
			}
		}
	}
}

func TestLevelIsNominal(t *testing.T) {
	const draws = 1500
	urns := []urnSetting{urnAt(0, 1, 1e5), urnAt(0, 300, 1e3), urnAt(0.3, 1, 1e3), urnAt(0.5, 300, 1e3)}
	result, err := runLevel(t.Context(), &runner{Options: Options{Draws: draws}}, urns)
	if err != nil {
		t.Fatal(err)
	}
	if math.IsNaN(result.Tables[0].Rows[0][5].Value) {
		t.Error("the default test was not run at α = 0")
	}
	checkShares(t, result.Tables[0], nominalLevel, draws, 4, 5)
}

func TestDefaultIntervalCoversWhereTheProfileDoesNot(t *testing.T) {
	const draws = 500
	result, err := runCoverage(t.Context(), &runner{Options: Options{Draws: draws}}, []urnSetting{urnAt(0.05, 1, 1e4), urnAt(0.2, 150, 1000)})
	if err != nil {
		t.Fatal(err)
	}
	table := result.Tables[0]
	checkShares(t, table, 1-nominalLevel, draws, 4, 6)
	if profile, koriyama := table.Rows[0][5].Value, table.Rows[1][7].Value; !(profile < 0.925 && koriyama < 0.7) {
		t.Errorf("the profile interval covers %.3f with few vertices, and Koriyama's %.3f with a large θ", profile, koriyama)
	}
}

func TestPowerRisesWithAlphaAndSize(t *testing.T) {
	result, err := runPower(t.Context(), &runner{Options: Options{Draws: 300}}, []float64{300}, []int64{2000, 8000}, []float64{0.03, 0.1})
	if err != nil {
		t.Fatal(err)
	}
	for _, table := range result.Tables {
		small, large := table.Rows[0], table.Rows[1]
		if !(small[2].Value < small[3].Value && small[3].Value < large[3].Value) {
			t.Errorf("%s: %v", table.Title, table.Rows)
		}
	}
}

func TestSaddlepointIsUsedOnlyWhereItsLevelIsRight(t *testing.T) {
	const draws = 20_000
	result, err := runSaddlepoint(t.Context(), &runner{Options: Options{Draws: draws}}, []conditioning{{0.5, 1e8, 100}, {0, 1e5, 250}, {0.5, 1e5, 800}})
	if err != nil {
		t.Fatal(err)
	}
	table := result.Tables[0]
	if hub := table.Rows[0]; hub[5].Text != "simulation" || hub[4].Value < 0.06 {
		t.Errorf("with a hub: %v", hub)
	}
	table.Rows = table.Rows[1:]
	checkShares(t, table, nominalLevel, draws, 3, 4)
}

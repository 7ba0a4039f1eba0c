package main

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/fixture"
)

func TestBenchOfTheCatalogue(t *testing.T) {
	b, err := analysis.Bench(t.Context(), analysis.Input{}, analysis.BenchOptions{})
	if err != nil {
		t.Fatal(err)
	}
	alphas := map[string]float64{}
	for _, row := range b.Rows {
		if row.Err != nil || row.Test.Skipped != nil {
			t.Errorf("%s: fit %v, test %v", row.Label(), row.Err, row.Test.Skipped)
		}
		alphas[row.Label()] = row.Estimate.Alpha
	}

	t.Run("reference", func(t *testing.T) {
		for _, row := range fixture.Table(t, "reference/fits.tsv") {
			if got, ok := alphas[row["name"]]; ok && math.Abs(got-row.Float(t, "alpha")) > 1e-6 {
				t.Errorf("%s: α = %v, want %s", row["name"], got, row["alpha"])
			}
		}
	})

	t.Run("docs", func(t *testing.T) {
		const path, start, end = "../../docs/networks.md", "<!-- netep bench -->\n", "<!-- end -->\n"
		page, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		before, rest, _ := strings.Cut(string(page), start)
		shown, after, _ := strings.Cut(rest, end)
		var table strings.Builder
		printBenchMarkdown(&table, b)
		switch {
		case shown == table.String():
		case *update:
			if err := os.WriteFile(path, []byte(before+start+table.String()+end+after), 0o644); err != nil {
				t.Fatal(err)
			}
		default:
			t.Errorf("the table in %s is out of date: run this test with -update, and check the text around it", path)
		}
	})
}

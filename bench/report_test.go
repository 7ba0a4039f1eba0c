package bench

import (
	"io"
	"testing"

	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/fixture"
	"github.com/netep/netep/internal/report"
)

func BenchmarkCatalogueTable(b *testing.B) {
	for b.Loop() {
		if _, err := analysis.Bench(b.Context(), analysis.Input{}, analysis.BenchOptions{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkReportOnMathOverflow(b *testing.B) {
	in := analysis.Input{Paths: []string{fixture.Path(b, "data/snap/sx-mathoverflow.txt.gz")}}
	for b.Loop() {
		r, err := analysis.NewReport(b.Context(), in)
		if err == nil {
			err = report.Write(b.Context(), io.Discard, r, "netep report")
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

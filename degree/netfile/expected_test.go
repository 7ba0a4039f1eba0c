package netfile_test

import (
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	_ "github.com/netep/netep/degree/netfile/dot"
	_ "github.com/netep/netep/degree/netfile/parquet"
	"github.com/netep/netep/internal/fixture"
)

// The counts of public files, as their publishers distribute them, were found independently.
func TestPublicFiles(t *testing.T) {
	for _, row := range fixture.Table(t, "data/expected.tsv") {
		t.Run(row["file"]+"/"+row["side"], func(t *testing.T) {
			var opts netfile.Options
			switch flag, value, _ := strings.Cut(row["flags"], " "); flag {
			case "--columns":
				opts.Columns = strings.Split(value, ",")
			case "--bipartite":
				opts.Bipartite = true
			case "--weight":
				opts.Weight = value
			case "--format":
				opts.Format = value
			}
			path := fixture.Path(t, "data/"+row["file"])
			summary, err := netfile.Read(t.Context(), opts, path)
			if err != nil {
				t.Fatal(err)
			}
			spectrum, err := summary.Spectrum(degree.Side(row["side"]))
			if err != nil {
				t.Fatal(err)
			}
			for column, got := range map[string]int64{
				"edges": summary.Edges, "vertices": spectrum.Vertices(), "n": spectrum.N(),
				"degree_one": spectrum.Count(1), "max_degree": spectrum.MaxDegree(),
			} {
				if want := row.Int(t, column); got != want {
					t.Errorf("%s = %d, want %d", column, got, want)
				}
			}
			if flag, _, _ := strings.Cut(row["flags"], " "); strings.Contains(row["note"], "a refusal") {
				if _, err := netfile.Read(t.Context(), netfile.Options{}, path); err == nil || !strings.Contains(err.Error(), flag) {
					t.Errorf("without %s: %v, want a refusal that names it", flag, err)
				}
			}
		})
	}
}

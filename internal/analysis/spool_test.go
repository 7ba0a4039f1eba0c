package analysis

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFileThatChangesBetweenReadings(t *testing.T) {
	in := Input{Paths: []string{filepath.Join(t.TempDir(), "edges.txt")}}
	write := func(rows string) {
		if err := os.WriteFile(in.Paths[0], []byte(rows), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("1 2\n1 3\n")
	source, err := spool(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := source.read(t.Context(), in); err != nil {
		t.Fatal(err)
	}
	write("1 2\n1 3\n1 4\n")
	if _, err := source.read(t.Context(), in); err == nil || !strings.Contains(err.Error(), "changed") {
		t.Errorf("the second reading gave %v", err)
	}
}

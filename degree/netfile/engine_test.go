package netfile_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/internal/layout"
)

func TestTheFirstBadShardIsReported(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	good := func(rows int) string { return strings.Repeat("1 2\n", rows) }
	var paths []string
	for i, text := range []string{good(100), good(1_000_000) + "3\n", good(100) + "3\n"} {
		paths = append(paths, filepath.Join(t.TempDir(), fmt.Sprint(i, ".txt")))
		if err := os.WriteFile(paths[i], []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	_, err := netfile.Read(t.Context(), netfile.Options{}, paths...)
	if at, ok := errors.AsType[*netfile.RowError](err); !ok || at.Name != paths[1] || at.Line != 1_000_001 {
		t.Errorf("got %v, want the last line of %s", err, paths[1])
	}
}

// In these graphs every vertex has equal in- and out-degree, and the ids follow a pattern.
func TestRegularDigraphsAreMirroredOnlyWithTheirReverses(t *testing.T) {
	for name, arcs := range map[string]func(u, n int) []int{
		"cycle":      func(u, n int) []int { return []int{(u + 1) % n} },
		"torus":      func(u, n int) []int { return []int{u&^3 | (u+1)&3, (u + 4) % n} },
		"de Bruijn":  func(u, n int) []int { return []int{2 * u % n, (2*u + 1) % n} },
		"tournament": func(u, _ int) []int { return []int{u/7*7 + (u+1)%7, u/7*7 + (u+2)%7, u/7*7 + (u+4)%7} },
	} {
		for _, n := range []int{16, 1 << 12} {
			for _, label := range []string{"%d", "v%d"} {
				var forward, backward strings.Builder
				for u := range n {
					for _, v := range arcs(u, n) {
						fmt.Fprintf(&forward, label+" "+label+"\n", u, v)
						fmt.Fprintf(&backward, label+" "+label+"\n", v, u)
					}
				}
				for text, want := range map[string]bool{forward.String(): false, forward.String() + backward.String(): true} {
					if got := readText(t, text, netfile.Options{Header: netfile.No}).Reading.Mirrored; got != want {
						t.Errorf("%s of %d, labelled %s: mirrored is %v", name, n, label, got)
					}
				}
			}
		}
	}
}

// Frequent large ids take the tally's shortcut, which must not take an empty label for the number 0.
func TestSkippedEmptyLabelsHideNoLoops(t *testing.T) {
	var rows []row
	for i := range 5000 {
		switch i % 512 {
		case 0:
			rows = append(rows, row{"", "5", 1, 1e9})
		case 100:
			rows = append(rows, row{"0", "0", 1, 1e9})
		default:
			rows = append(rows, row{fmt.Sprint(1_000_000_000_000 + i%50), fmt.Sprint(1 + i%7), 1, 1e9})
		}
	}
	summary := readText(t, spell(rows, ",", "\n", false), netfile.Options{SkipBadRows: true, Vertices: true})
	checkCounts(t, summary, slices.DeleteFunc(rows, func(r row) bool { return r.source == "" }))
}

// The first rows choose whether negative ids are counted as numbers or as text. The result must not show which.
func TestAWholeNumberIsOneVertexInAnySpelling(t *testing.T) {
	spellings := [][2]string{
		{"-1e+06", "-1000000"}, {"-2.5e+07", "-25000000"}, {"1e+06", "1000000"}, {"-1e+00", "-1"}, {"-1.0", "-1"}, {"-7.00", "-7"},
		{"-0", "-0"}, {"007.0", "007"}, {"18446744073709551615", "18446744073709551615"}, {"9223372036854775808", "9223372036854775808"},
	}
	for _, first := range []string{"3", "-3"} {
		written := slices.Repeat([]row{{first, "4", 1, 1e9}}, layout.SampleRows)
		meant := slices.Clone(written)
		for _, s := range spellings {
			written = append(written, row{s[0], s[1], 1, 1e9}, row{"4", s[0], 2, 1e9})
			meant = append(meant, row{s[1], s[1], 1, 1e9}, row{"4", s[1], 2, 1e9})
		}
		for _, by := range []string{"", "source"} {
			checkCounts(t, readText(t, spell(written, ",", "\n", false), netfile.Options{Vertices: true, By: by}), meant)
		}
	}
}

package netfile_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/netep/netep/degree/netfile"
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

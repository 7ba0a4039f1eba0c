package main

import (
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the output in the docs' console blocks where it differs")

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```$")
	// An example is a "$ " line, continued by backslashes, and the lines up to the next one.
	example = regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?:[^$\n].*)?\n)*)`)
)

// TestDocs runs the console blocks of each page, in order and in one empty folder, and compares
// what they print. A line "..." stands for any lines.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a POSIX shell")
	}
	const root = "../.."
	err := fs.WalkDir(os.DirFS(root), ".", func(page string, _ fs.DirEntry, err error) error {
		if page == "README.md" || strings.HasPrefix(page, "docs/") && strings.HasSuffix(page, ".md") {
			t.Run(page, func(t *testing.T) {
				t.Parallel()
				checkPage(t, filepath.Join(root, page))
			})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkPage(t *testing.T, path string) {
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	folder, cache := t.TempDir(), t.TempDir()
	updated := consoleBlock.ReplaceAllStringFunc(string(page), func(block string) string {
		return "```console\n" + example.ReplaceAllStringFunc(consoleBlock.FindStringSubmatch(block)[1], func(text string) string {
			parts := example.FindStringSubmatch(text)
			line, want := parts[1], parts[2]
			shell := exec.CommandContext(t.Context(), "sh", "-c", strings.ReplaceAll(line, "go run ./cmd/netep", "netep"))
			shell.Dir, shell.Env = folder, []string{"PATH=" + os.Getenv("PATH"), "NETEP_CACHE=" + cache}
			got, err := shell.CombinedOutput()
			if err != nil && !strings.Contains(want, "netep: ") {
				t.Errorf("$ %s\n%s%v", line, got, err)
			} else if !matchesWithCuts(want, string(got)) {
				if *update {
					return "$ " + line + "\n" + string(got)
				}
				t.Errorf("$ %s\nprints:\n%sbut the page shows:\n%s", line, got, want)
			}
			return text
		}) + "```"
	})
	if updated != string(page) {
		if err := os.WriteFile(path, []byte(updated), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func matchesWithCuts(want, got string) bool {
	pattern := `\A`
	for line := range strings.Lines(strings.TrimRight(want, "\n") + "\n") {
		if strings.TrimSpace(line) == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line)
		}
	}
	return regexp.MustCompile(pattern + `\n*\z`).MatchString(got + "\n")
}

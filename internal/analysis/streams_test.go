package analysis

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestRedirectedFileThatChanges(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "edges.txt"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if err := readToTheEnd(t.Context(), []string{"-"}, file, func() error { return nil }); err != nil {
		t.Errorf("a file left alone gave %v", err)
	}
	err = readToTheEnd(t.Context(), []string{"-"}, file, func() error { return file.Truncate(8) })
	if err == nil || !strings.Contains(err.Error(), "standard input changed") {
		t.Errorf("a file that grew gave %v", err)
	}
}

func TestPipeThatEndsJustBeforeTheInterrupt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Millisecond, cancel)
		if err := readToTheEnd(ctx, []string{"-"}, strings.NewReader(""), func() error { return nil }); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	})
}

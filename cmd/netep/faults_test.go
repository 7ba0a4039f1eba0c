//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestInterruptWhileBlockedOnInput(t *testing.T) {
	folder := t.TempDir()
	var stdout, stderr strings.Builder
	netep := exec.CommandContext(t.Context(), "netep", "spectrum", "-", "-o", filepath.Join(folder, "out"))
	netep.Stdout, netep.Stderr = &stdout, &stderr
	stdin, err := netep.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := netep.Start(); err != nil {
		t.Fatal(err)
	}
	if _, err := io.WriteString(stdin, "1 2\n1 3\n"); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); len(filesIn(t, folder)) == 0; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("no temporary file appeared")
		}
	}
	if err := netep.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	_ = netep.Wait()
	if code, left := netep.ProcessState.ExitCode(), filesIn(t, folder); code != exitInterrupted || stdout.Len() > 0 || len(left) > 0 {
		t.Errorf("exit code %d, stdout %q, stderr %q, files %v", code, &stdout, &stderr, left)
	}
}

func TestClosedPipeIsQuiet(t *testing.T) {
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	_ = reader.Close()
	defer func() { _ = writer.Close() }()
	var stderr strings.Builder
	netep := exec.CommandContext(t.Context(), "netep", "help")
	netep.Stdout, netep.Stderr = writer, &stderr
	_ = netep.Run()
	if code := netep.ProcessState.ExitCode(); code != exitClosedPipe || stderr.Len() > 0 {
		t.Errorf("exit code %d, stderr %q", code, &stderr)
	}
}

func filesIn(t *testing.T, folder string) []os.DirEntry {
	t.Helper()
	entries, err := os.ReadDir(folder)
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

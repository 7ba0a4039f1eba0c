//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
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
	status := netep.ProcessState.Sys().(syscall.WaitStatus)
	if left := filesIn(t, folder); status.Signal() != syscall.SIGINT || stdout.Len() > 0 || len(left) > 0 {
		t.Errorf("%v, stdout %q, stderr %q, files %v", netep.ProcessState, &stdout, &stderr, left)
	}
}

func TestFullDiskIsNoFaultOfUsage(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	for _, name := range []string{"out", "out.gz", "out.zst", "out.xz"} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.Symlink("/dev/full", path); err != nil {
			t.Fatal(err)
		}
		var stderr strings.Builder
		code := run(t.Context(), []string{"spectrum", "dataset:karate", "-o", path}, streams{nil, io.Discard, &stderr})
		if code != exitFailure || !strings.Contains(stderr.String(), "no space left") {
			t.Errorf("%s: exit code %d, stderr %q", name, code, &stderr)
		}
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

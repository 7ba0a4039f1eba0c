// Netep estimates and tests how sparse a network is, under the Ewens–Pitman model.
//
// Run "netep help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"
	_ "time/tzdata" // for --timezone where the system has no zone files, as on Windows

	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/show"
)

// Exit codes. The last two are what a shell reports for SIGINT and SIGPIPE.
const (
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
	exitClosedPipe  = 141
)

// commands lists the commands in the order of the help.
func commands() []command {
	return []command{
		spectrumCommand(),
		fitCommand(),
		testCommand(),
		checkCommand(),
		compareCommand(),
		predictCommand(),
		structuralCommand(),
		generateCommand(),
		reportCommand(),
		datasetsCommand(),
		benchCommand(),
		studyCommand(),
		completionCommand(),
		helpCommand(),
	}
}

func main() {
	signal.Ignore(syscall.SIGPIPE) // a closed pipe becomes an error, so that unfinished files are removed
	stops := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		stops = append(stops, syscall.SIGHUP)
	}
	received := make(chan os.Signal, 1)
	signal.Notify(received, stops...)
	ctx, stop := signal.NotifyContext(context.Background(), stops...)
	code := run(ctx, os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr})
	stop()
	if code == exitInterrupted {
		signal.Stop(received)
		dieOf(<-received)
	}
	os.Exit(code)
}

// dieOf ends the program by a signal, except on Windows. A shell's loop goes on after a program that
// merely exits, whatever its code.
func dieOf(cause os.Signal) {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(cause) == nil {
		time.Sleep(patience)
	}
}

type streams struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

// run is the whole program, as a function of its arguments and streams. It returns the exit code.
func run(ctx context.Context, args []string, std streams) int {
	topic, err := dispatch(ctx, args, std)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(std.stderr, "netep: interrupted")
		return exitInterrupted
	case errors.Is(err, syscall.EPIPE):
		return exitClosedPipe
	}
	prefix := "netep: "
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(std.stderr, prefix+show.Safe(line))
		prefix = "       "
	}
	if errors.As(err, new(usageError)) || errors.Is(err, analysis.ErrJoinedDataset) {
		fmt.Fprintf(std.stderr, "See '%s'.\n", strings.TrimSpace("netep help "+topic))
		return exitUsage
	}
	return exitFailure
}

// A usageError is a fault in the command line, not in the data.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

package main

import (
	"encoding/json"
	"errors"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"netep": main})
}

// TestScripts runs testdata/script/*.txtar. Beyond testscript's own commands there are exits and
// near, and the condition [shared], under which $SHARED is the folder of public data.
func TestScripts(t *testing.T) {
	shared, err := filepath.Abs("../../../shared")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "near": near},
		Setup: func(env *testscript.Env) error {
			env.Setenv("SHARED", shared)
			env.Setenv("NETEP_CACHE", filepath.Join(env.WorkDir, "cache"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "shared" {
				return false, errors.New("unknown condition")
			}
			_, err := os.Stat(shared)
			return err == nil, nil
		},
	})
}

// exits CODE PROGRAM ARGS... runs a program and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// near PATH WANT TOLERANCE checks a number in the JSON lines on stdout. The path starts with the
// line's index: 0.ci.lower, 1.cdf.2.0.
func near(ts *testscript.TestScript, _ bool, args []string) {
	value := json.RawMessage("[" + strings.ReplaceAll(strings.TrimSpace(ts.ReadFile("stdout")), "\n", ",") + "]")
	for step := range strings.SplitSeq(args[0], ".") {
		if index, err := strconv.Atoi(step); err == nil {
			var list []json.RawMessage
			ts.Check(json.Unmarshal(value, &list))
			if index >= len(list) {
				ts.Fatalf("%s: there are only %d items", args[0], len(list))
			}
			value = list[index]
		} else {
			var object map[string]json.RawMessage
			ts.Check(json.Unmarshal(value, &object))
			value = object[step]
		}
	}
	got, errGot := strconv.ParseFloat(string(value), 64)
	want, errWant := strconv.ParseFloat(args[1], 64)
	tolerance, errTolerance := strconv.ParseFloat(args[2], 64)
	ts.Check(errors.Join(errGot, errWant, errTolerance))
	if math.Abs(got-want) > tolerance {
		ts.Fatalf("%s = %v, want %v within %v", args[0], got, want, tolerance)
	}
}

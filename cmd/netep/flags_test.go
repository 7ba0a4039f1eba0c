package main

import (
	"slices"
	"strings"
	"testing"
)

func TestParseCount(t *testing.T) {
	for text, want := range map[string]int64{"010": 10, "1e9": 1e9, "2.5e6": 25e5, "1_000": 1000, "1.1e1": 11, "9007199254740992": 1 << 53} {
		if got, err := parseCount(text); err != nil || got != want {
			t.Errorf("%s = %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "-1", "1.5", "0x10", "1,5", "inf", "nan", "9007199254740993", "1e999999999999", "1e-9"} {
		if got, err := parseCount(text); err == nil {
			t.Errorf("%q was read as %d", text, got)
		}
	}
}

func TestFlagsFirst(t *testing.T) {
	flags := fitCommand().allFlags(new(call))
	got, _, err := flagsFirst(flags, strings.Fields("a --json - --alpha -0.5 h --level=0.9 -o - -- --json"))
	if want := strings.Fields("--json --alpha -0.5 --level=0.9 -o - -- a - h --json"); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

// Every command has help with examples, whose flags exist, and no flag twice.
func TestCommandsAreDocumented(t *testing.T) {
	for _, cmd := range commands() {
		flags := cmd.allFlags(new(call))
		for _, flag := range flags {
			if name := "--" + flag.Names()[0]; findFlag(flags, name) != flag {
				t.Errorf("%s has %s twice", cmd.name, name)
			}
		}
		if len(cmd.examples) == 0 {
			t.Errorf("%s has no example", cmd.name)
		}
		for _, example := range cmd.examples {
			_, args, _ := strings.Cut(example, "netep "+cmd.name)
			args, _, _ = strings.Cut(args, "|")
			if _, _, err := flagsFirst(flags, strings.Fields(args)); err != nil {
				t.Errorf("%s: %v", example, err)
			}
		}
	}
}

func TestCompletions(t *testing.T) {
	for line, want := range map[string]string{
		"=fi": "fit\n", "fit a --skip =": "", "fit a =--skip": "--skip-bad-rows\n", "fit --side =s": "source\n", "completion =z": "zsh\n", "fit -- a =": "",
	} {
		var stdout strings.Builder
		code := run(t.Context(), append([]string{completeWord}, strings.Fields(line)...), streams{stdout: &stdout, stderr: &stdout})
		if code != 0 || stdout.String() != want {
			t.Errorf("%s: exit code %d, %q", line, code, &stdout)
		}
	}
}

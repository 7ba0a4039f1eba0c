package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// collectOften keeps peak memory low in a job whose tables hold no pointers, and so are cheap to collect around.
// It waits for a first collection at 32 MB, which a small job never reaches. The user's GOGC prevails.
func collectOften() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(800)
		runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 25)
	}
}

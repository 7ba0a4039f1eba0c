package main

import (
	"os"
	"runtime/debug"
	"syscall"
)

func peakBytes(state *os.ProcessState) int64 { return state.SysUsage().(*syscall.Rusage).Maxrss << 10 }

// forgetPeak resets this process's peak memory, which its children would inherit.
func forgetPeak() error {
	debug.FreeOSMemory()
	return os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)
}

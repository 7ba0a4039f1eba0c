package main

import (
	"os"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/netep/netep/internal/show"
)

const (
	progressDelay = 400 * time.Millisecond // quicker work shows no bar
	progressStep  = 100 * time.Millisecond
)

// progress shows a bar on standard error, if that is a terminal, until finish is called. A total
// of 0 is unknown. Advance is cheap, and may be called from several goroutines.
func (c *call) progress(label string, total int64) (advance func(int64), finish func()) {
	var count atomic.Int64
	advance = func(n int64) { count.Add(n) }
	terminal, ok := c.std.stderr.(*os.File)
	if !ok || !term.IsTerminal(int(terminal.Fd())) {
		return advance, func() {}
	}
	finished, cleared := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(cleared)
		select {
		case <-finished:
		case <-time.After(progressDelay):
			c.drawProgress(show.Safe(label), total, &count, finished)
		}
	}()
	return advance, func() {
		close(finished)
		<-cleared
	}
}

func (c *call) drawProgress(label string, total int64, count *atomic.Int64, finished <-chan struct{}) {
	display := mpb.New(mpb.WithOutput(c.std.stderr), mpb.WithWidth(40), mpb.WithRefreshRate(progressStep))
	options := []mpb.BarOption{mpb.BarRemoveOnComplete(), mpb.PrependDecorators(decor.Name(label))}
	var bar *mpb.Bar
	if total > 0 {
		bar = display.AddBar(total, append(options, mpb.AppendDecorators(decor.Percentage()))...)
	} else {
		bar = display.AddSpinner(0, append(options, mpb.BarWidth(1), mpb.AppendDecorators(decor.Elapsed(decor.ET_STYLE_GO)))...)
	}
	defer display.Wait()
	defer bar.Abort(true)
	for {
		bar.SetCurrent(count.Load())
		select {
		case <-finished:
			return
		case <-c.ctx.Done():
			return
		case <-time.After(progressStep):
		}
	}
}

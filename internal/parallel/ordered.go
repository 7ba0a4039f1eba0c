package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync"
)

// maxSlots bounds the results that Ordered holds at once, and so its memory on large machines.
const maxSlots = 24

// Ordered calls work for each job, several at once, and yields the results in the jobs' order. A
// result is valid until the next is asked for; it then goes to work again, buffers and all. The
// sequence ends early when ctx does, and leaves nothing running.
func Ordered[J, R any](ctx context.Context, jobs iter.Seq[J], work func(job J, result *R)) iter.Seq[*R] {
	type slot struct {
		result R
		filled sync.WaitGroup
	}
	return func(yield func(*R) bool) {
		slots := min(4*runtime.GOMAXPROCS(0), maxSlots)
		free, started := make(chan *slot, slots), make(chan *slot, slots)
		for range slots {
			free <- new(slot)
		}
		ctx, stop := context.WithCancel(ctx)
		go func() {
			defer close(started)
			for job := range jobs {
				select {
				case s := <-free:
					s.filled.Go(func() { work(job, &s.result) })
					started <- s
				case <-ctx.Done():
					return
				}
			}
		}()
		defer func() {
			stop()
			for s := range started {
				s.filled.Wait()
			}
		}()
		for s := range started {
			s.filled.Wait()
			if ctx.Err() != nil || !yield(&s.result) {
				return
			}
			free <- s
		}
	}
}

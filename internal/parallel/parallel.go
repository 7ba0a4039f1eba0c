// Package parallel runs numbered jobs on every core, with results that do not depend on how many
// cores there are.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each calls job(0), …, job(count−1), several at once, and stops early at an error or when ctx ends.
func Each(ctx context.Context, count int, job func(i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(count, runtime.GOMAXPROCS(0)) {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := job(i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// Map is [Each] for jobs that have a result. It returns the results in the jobs' order.
func Map[T any](ctx context.Context, count int, job func(i int) (T, error)) ([]T, error) {
	results := make([]T, count)
	err := Each(ctx, count, func(i int) (err error) {
		results[i], err = job(i)
		return err
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

package parallel

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

func endless(yield func(int) bool) {
	for i := 0; yield(i); i++ {
		continue
	}
}

// synctest fails a test that leaves a goroutine blocked.
func TestOrderedKeepsOrderAndStops(t *testing.T) {
	for _, cancelled := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			next := 0
			for square := range Ordered(ctx, endless, func(i int, square *int) {
				time.Sleep(time.Duration(i * 7 % 5))
				*square = i * i
			}) {
				if *square != next*next {
					t.Fatalf("result %d is %d", next, *square)
				}
				if next++; next == 200 && !cancelled {
					break
				} else if next == 200 {
					cancel()
				}
			}
			if next != 200 {
				t.Errorf("%d results", next)
			}
		})
	}
}

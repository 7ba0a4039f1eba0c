package structural

import (
	"context"
	"math"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/random"
)

func TestColumnsMatchTheKernelAcrossGaps(t *testing.T) {
	for _, first := range []int64{1, 5000, 1e14} {
		var classes []degree.Class
		for j, gap := first, int64(0); len(classes) < 200; j += 1 + gap%(longestStride+3) {
			classes, gap = append(classes, degree.Class{Degree: j, Count: 1}), gap+1
		}
		b := splitBlocks(classes, AllVertices)[0]
		for _, rate := range []float64{b.degrees[0] * 0.999, b.degrees[100]} {
			c := b.column(rate, nil)
			for i, got := range c.values {
				if want := math.Exp(logKernel(b.degrees[c.first+i], rate)); !(math.Abs(got/want-1) < 1e-12) {
					t.Errorf("degree %g at rate %g: %g, want %g", b.degrees[c.first+i], rate, got, want)
				}
			}
		}
	}
}

// A stepBudget ends a loop that asks once a step whether to go on.
type stepBudget struct {
	context.Context
	left int
}

func (b *stepBudget) Err() error {
	if b.left--; b.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

// Six million vertices in one block of 30,000 degrees: unless atoms are merged on the way, the gap
// stalls near 10⁻³.
func TestNPMLEDoesNotStallOnAWideBlock(t *testing.T) {
	s, err := ep.SampleSpectrum(t.Context(), ep.Params{Alpha: 0.5, Theta: 5000}, 2e9, random.Stream(1, 1))
	if err != nil {
		t.Fatal(err)
	}
	fit, err := fitBlock(&stepBudget{t.Context(), 80}, splitBlocks(s.Classes(), SeenVertices)[0], maxGap)
	if err != nil || fit.gap > maxGap {
		t.Fatalf("no convergence in 80 steps: %v", err)
	}
}

func TestQuantileBelowTheSmallestFloatIsZero(t *testing.T) {
	if x := mixture(nil, []part{{gammaLaw{1e-4, 1}, 1}}).Quantile(0.5); x != 0 { // 2^−10000
		t.Errorf("the median is %g", x)
	}
}

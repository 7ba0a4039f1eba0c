package solve

import (
	"math"
	"testing"
)

func TestRoot(t *testing.T) {
	for name, c := range map[string]struct {
		f          func(float64) float64
		a, b, want float64
		calls      int
	}{
		"smooth":   {math.Cos, 0, 3, math.Pi / 2, 10},
		"reversed": {func(x float64) float64 { return x*x*x - 2 }, 5, 0, math.Cbrt(2), 16},
		"infinite": {math.Log, 0, 7, 1, 16},
		"step":     {func(x float64) float64 { return math.Copysign(1, x-0.3) }, 0, 1, 0.3, 50},
		"at end":   {math.Sin, 0, 1, 0, 2},
	} {
		calls := 0
		x, ok := Root(func(x float64) float64 { calls++; return c.f(x) }, c.a, c.b, 1e-13)
		if !ok || math.Abs(x-c.want) > 1e-12 || calls > c.calls {
			t.Errorf("%s: got %v, %v in %d calls, want %v in %d", name, x, ok, calls, c.want, c.calls)
		}
	}
	if _, ok := Root(math.Exp, 0, 1, 0); ok {
		t.Error("found a root of exp")
	}
	if _, ok := Root(math.Log, -1, 2, 0); ok {
		t.Error("accepted NaN")
	}
}

func TestSearchOutwards(t *testing.T) {
	f := func(x float64) float64 { return 100 - x }
	for _, guess := range []float64{-1e9, 0, 100, 500} {
		if x, ok := Falling(f, guess, 0.1, -1000, 1000, 0); !ok || math.Abs(x-100) > 1e-12 {
			t.Errorf("from %v: got %v, %v", guess, x, ok)
		}
	}
	if x, ok := Falling(f, 0, 1, -5, 50, 0); ok || x != 50 {
		t.Errorf("root beyond the limit: got %v, %v", x, ok)
	}
	if x, ok := RootFrom(math.Cos, 0, 0.1, -20, 1e-13); !ok || math.Abs(x+math.Pi/2) > 1e-12 {
		t.Errorf("nearest root: got %v, %v", x, ok)
	}
}

func TestMaximum(t *testing.T) {
	for name, c := range map[string]struct {
		f    func(float64) float64
		want float64
	}{
		"smooth": {func(x float64) float64 { return 3*math.Log(x) - x }, 3},
		"corner": {func(x float64) float64 { return -math.Abs(x - 7) }, 7},
		"at end": {math.Sqrt, 10},
	} {
		x, value := Maximum(c.f, 0, 10, 1e-7)
		if math.Abs(x-c.want) > 1e-6 || value != c.f(x) {
			t.Errorf("%s: got %v with value %v, want %v", name, x, value, c.want)
		}
	}
}

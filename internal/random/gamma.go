package random

import (
	"math"
	"math/rand/v2"
)

// Gamma draws from the gamma law with the given shape > 0 and scale 1. With a tiny shape the draw
// may underflow to 0.
func Gamma(r *rand.Rand, shape float64) float64 {
	factor, exponent := gammaParts(r, shape)
	if exponent == 0 {
		return factor
	}
	return factor * math.Exp(exponent)
}

// Beta draws from the beta law with shapes a, b > 0, however small.
func Beta(r *rand.Rand, a, b float64) float64 {
	v, _ := Split(r, a, b)
	return v
}

// Split draws V from Beta(a, b) and returns V and 1 − V, each to full relative precision.
func Split(r *rand.Rand, a, b float64) (v, complement float64) {
	x, logX := gammaParts(r, a)
	y, logY := gammaParts(r, b)
	if logX < logY {
		x *= math.Exp(logX - logY)
	} else if logY < logX {
		y *= math.Exp(logY - logX)
	}
	return x / (x + y), y / (x + y)
}

// gammaParts returns a gamma draw as factor·exp(exponent), which cannot underflow. It is Marsaglia
// and Tsang's (2000) method, with Gamma(a) = Gamma(a+1)·U^(1/a) for a < 1.
func gammaParts(r *rand.Rand, shape float64) (factor, exponent float64) {
	if shape == 1 {
		return r.ExpFloat64(), 0
	}
	if shape < 1 {
		exponent = -r.ExpFloat64() / shape
		shape++
	}
	d := shape - 1.0/3
	c := 1 / (3 * math.Sqrt(d))
	for {
		x := r.NormFloat64()
		v := 1 + c*x
		if v <= 0 {
			continue
		}
		v = v * v * v
		x *= x
		if u := r.Float64(); u < 1-0.0331*x*x || math.Log(u) < x/2+d*(1-v+math.Log(v)) {
			return d * v, exponent
		}
	}
}

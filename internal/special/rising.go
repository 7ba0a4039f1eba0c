// Package special computes rising factorials and their derivatives without the cancellation that
// differences of math.Lgamma suffer, and gives quadrature rules.
//
// Each function costs O(1) and keeps about 13 digits for arguments up to 2⁵³.
package special

import "math"

const (
	// asymptotic is where Stirling's series, cut as it is here, reaches full precision.
	asymptotic = 12
	// fewTerms is the longest sum that is quicker to add up than to take from the series.
	fewTerms = 8
)

// LogRising returns log (x)_m = lnΓ(x+m) − lnΓ(x), for x > 0 and any real m > −x.
func LogRising(x, m float64) float64 {
	if m < 0 {
		return -LogRising(x+m, -m)
	}
	if m == 0 {
		return 0
	}
	// Raising x by one multiplies (x)_m by 1 + m/x. The product is kept less 1, for a tiny m.
	shift, growth := 0.0, 0.0
	if x < 1 {
		shift = math.Log1p(m / x)
		x++
	}
	for ; x < asymptotic; x++ {
		growth += (1 + growth) * (m / x)
	}
	if growth > 0 {
		shift += math.Log1p(growth)
	}
	return (x-0.5)*math.Log1p(m/x) + m*(math.Log(x+m)-1) + lgammaTailDiff(x, m) - shift
}

// LogRisingRatio returns log[(x+d)_m / (x)_m], which is symmetric in d and m. It keeps its relative
// precision however small d or m is. All of x, x+d, x+m and x+d+m must be positive.
func LogRisingRatio(x, d, m float64) float64 {
	switch {
	case d < 0:
		return -LogRisingRatio(x+d, -d, m)
	case m < 0:
		return -LogRisingRatio(x+m, d, -m)
	case d == 0 || m == 0:
		return 0
	case d > m:
		d, m = m, d
	}
	// log[(x+d)(x+m) / (x(x+d+m))] is what raising x by one takes away.
	step := func(x float64) float64 { return math.Log1p(d / x * (m / (x + d + m))) }
	sum := 0.0
	for ; x < asymptotic; x++ {
		sum += step(x)
	}
	return sum + m*math.Log1p(d/(x+m)) + d*math.Log1p(m/(x+d)) - (x-0.5)*step(x) +
		(lgammaTailDiff(x+m, d) - lgammaTailDiff(x, d))
}

// DigammaDiff returns ψ(x+m) − ψ(x) = Σ_{i<m} 1/(x+i), for x > 0 and any real m > −x.
func DigammaDiff(x, m float64) float64 {
	if m < 0 {
		return -DigammaDiff(x+m, -m)
	}
	sum := 0.0
	if isFew(m) {
		for i := 0.0; i < m; i++ {
			sum += 1 / (x + i)
		}
		return sum
	}
	for ; x < asymptotic; x++ {
		sum += m / (x * (x + m))
	}
	return sum + math.Log1p(m/x) + digammaTailDiff(x, m)
}

// TrigammaDiff returns ψ′(x) − ψ′(x+m) = Σ_{i<m} 1/(x+i)², for x > 0 and any real m > −x. Note the
// sign: it is positive for m > 0, and is minus the derivative of [DigammaDiff] in x.
func TrigammaDiff(x, m float64) float64 {
	if m < 0 {
		return -TrigammaDiff(x+m, -m)
	}
	sum := 0.0
	for ; x < asymptotic; x++ {
		u, v := 1/x, 1/(x+m)
		sum += m * u * v * (u + v)
	}
	// ψ′(x) ~ 1/x + 1/(2x²) + Σ B_2k / x^(2k+1)
	u, v := 1/x, 1/(x+m)
	series := [...]float64{1, 1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730, 7.0 / 6}
	atV, slope := dividedDifference(series[:], u*u, v*v)
	return sum + m*u*v*(atV+(u+v)*(0.5+u*slope))
}

// Log1pmx returns log(1+x) − x, to full relative precision near 0.
func Log1pmx(x float64) float64 {
	if math.Abs(x) > 0.25 {
		return math.Log1p(x) - x
	}
	// log(1+x) = 2 artanh(r) with r = x/(2+x), and 2r − x = −xr.
	r := x / (2 + x)
	sum := 0.0
	for k := 21.0; k > 1; k -= 2 {
		sum = (sum + 1/k) * r * r
	}
	return r * (2*sum - x)
}

func isFew(m float64) bool { return m <= fewTerms && m == float64(int(m)) }

// lgammaTailDiff returns c(x+m) − c(x), where lnΓ(x) = (x−½) log x − x + ½ log 2π + c(x).
func lgammaTailDiff(x, m float64) float64 {
	u, v := 1/x, 1/(x+m)
	series := [...]float64{1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680, 1.0 / 1188, -691.0 / 360360}
	atV, slope := dividedDifference(series[:], u*u, v*v)
	return -m * u * v * (atV + u*(u+v)*slope)
}

// digammaTailDiff returns c(x+m) − c(x), where ψ(x) = log x + c(x).
func digammaTailDiff(x, m float64) float64 {
	u, v := 1/x, 1/(x+m)
	series := [...]float64{0, 1.0 / 12, -1.0 / 120, 1.0 / 252, -1.0 / 240, 1.0 / 132, -691.0 / 32760}
	_, slope := dividedDifference(series[:], u*u, v*v)
	return m * u * v * (0.5 + (u+v)*slope)
}

// dividedDifference returns P(b) and (P(a) − P(b))/(a − b), for the polynomial with these
// coefficients, the constant first.
func dividedDifference(coefficients []float64, a, b float64) (atB, slope float64) {
	for i := len(coefficients) - 1; i >= 0; i-- {
		slope = slope*a + atB
		atB = atB*b + coefficients[i]
	}
	return atB, slope
}

package solve

// A Bulk is the range in which a function with one peak stays near its top.
type Bulk struct {
	Left, Peak, Right float64
	Top               float64 // the value at Peak
}

// FindBulk returns the part of [lo, hi] where f, a log density with one peak, is within drop of its
// greatest value. The peak must be wider than tol.
func FindBulk(f func(float64) float64, lo, hi, drop, tol float64) Bulk {
	peak, top := Maximum(f, lo, hi, tol)
	above := func(x float64) float64 { return f(x) - (top - drop) }
	left, _ := RootFrom(above, peak, 0.25, lo, tol)
	right, _ := RootFrom(above, peak, 0.25, hi, tol)
	return Bulk{left, peak, right, top}
}

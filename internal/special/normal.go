package special

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// LogNormalCDF returns log Φ(z), far into the lower tail too.
func LogNormalCDF(z float64) float64 {
	if z > -30 {
		return math.Log(distuv.UnitNormal.CDF(z))
	}
	// Mills's ratio, to a relative error under 10⁻⁷.
	return distuv.UnitNormal.LogProb(z) - math.Log(-z) + math.Log1p((3/(z*z)-1)/(z*z))
}

package ep

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/netep/netep/internal/confidence"
)

// An Estimator is a way to estimate α.
type Estimator string

// The estimators. With the last two, θ is the best for the α that they give.
const (
	// EstimatorMLE maximises the likelihood over whichever parameters are not fixed.
	EstimatorMLE Estimator = "mle"
	// EstimatorQuasi maximises it with θ fixed, at 0 unless [FitOptions].Theta says otherwise.
	EstimatorQuasi Estimator = "quasi"
	// EstimatorNaive is log K / log n, whose error falls only like 1/log n.
	EstimatorNaive Estimator = "naive"
	// EstimatorSingleton is S₁/K, the share of vertices that have degree 1.
	EstimatorSingleton Estimator = "singleton"
)

// Estimators lists the values that [FitOptions].Estimator may take.
func Estimators() []Estimator {
	return []Estimator{EstimatorMLE, EstimatorQuasi, EstimatorNaive, EstimatorSingleton}
}

// FitOptions are the options of [Fit]. The zero value gives the joint maximum-likelihood estimate
// with a 95% interval.
type FitOptions struct {
	// Estimator is EstimatorMLE by default.
	Estimator Estimator
	// Alpha and Theta, where not nil, fix a parameter: FitOptions{Alpha: new(0.0)}.
	Alpha, Theta *float64
	// Population, where not 0, fixes m = −θ/α, the number of vertices that exist, and so makes α < 0.
	Population float64

	// Interval is the method of the interval for α. By default it is the profile interval; the
	// exact one below 100 vertices, if nothing is fixed; or none where α is fixed or comes
	// from a formula.
	Interval IntervalMethod
	// Level is the intervals' level, 0.95 by default.
	Level float64
	// Seed seeds the interval methods that simulate.
	Seed uint64
}

// Validate returns an error if the options contradict each other or are out of range, whatever the
// data. [Fit] calls it.
func (o FitOptions) Validate() error {
	_, levelErr := confidence.Level(o.Level)
	byFormula := o.Estimator == EstimatorNaive || o.Estimator == EstimatorSingleton
	switch {
	case o.Estimator != "" && !slices.Contains(Estimators(), o.Estimator):
		return fmt.Errorf("unknown estimator %q: the estimators are %v", o.Estimator, Estimators())
	case o.Interval != "" && !slices.Contains(IntervalMethods(), o.Interval):
		return fmt.Errorf("unknown interval method %q: the methods are %v", o.Interval, IntervalMethods())
	case levelErr != nil:
		return levelErr
	case byFormula && (o.Alpha != nil || o.Theta != nil || o.Population != 0):
		return fmt.Errorf("the %s estimator is a formula in the degrees, and cannot hold α, θ or the population fixed", o.Estimator)
	case o.Estimator == EstimatorQuasi && (o.Alpha != nil || o.Population != 0):
		return errors.New("the quasi estimator fixes θ, and cannot hold α or the population fixed too")
	case !o.maximizesAlpha() && o.Interval != "" && o.Interval != IntervalNone:
		return fmt.Errorf("the %s interval needs α to be estimated by maximum likelihood, not fixed or taken from a formula", o.Interval)
	case (o.Interval == IntervalBayes || o.Interval == IntervalExact) && !o.isJoint():
		return fmt.Errorf("the %s interval allows for every θ, so neither θ nor the population can be fixed", o.Interval)
	}
	return o.validateFixed()
}

func (o FitOptions) validateFixed() error {
	switch m := o.Population; {
	case m != 0 && !(m >= 1 && m <= 1e30):
		return fmt.Errorf("population %g: the population must lie between 1 and 1e30", m)
	case m != 0 && o.Alpha != nil && o.Theta != nil:
		return errors.New("fix at most two of α, θ and the population: θ = −α × population gives the third")
	case m != 0 && (o.Alpha != nil && *o.Alpha >= 0 || o.Theta != nil && *o.Theta <= 0):
		return errors.New("a finite population needs α below 0 and θ above 0")
	case o.Alpha != nil && !(*o.Alpha < 1 && *o.Alpha >= -1e30):
		return fmt.Errorf("α = %g: α must be below 1, and above −1e30", *o.Alpha)
	case o.Theta != nil && !(*o.Theta > math.Expm1(logTiny/2) && *o.Theta <= 1e30):
		return fmt.Errorf("θ = %g: θ must be above −1, and below 1e30", *o.Theta)
	}
	if p, ok := o.fixedParams(); ok {
		return p.Validate()
	}
	return nil
}

// fixedParams returns the parameters where the options fix both.
func (o FitOptions) fixedParams() (p Params, ok bool) {
	switch {
	case o.Alpha != nil && o.Theta != nil:
		return Params{*o.Alpha, *o.Theta}, true
	case o.Alpha != nil && o.Population != 0:
		return Params{*o.Alpha, -*o.Alpha * o.Population}, true
	case o.Theta != nil && o.Population != 0:
		return Params{-*o.Theta / o.Population, *o.Theta}, true
	}
	return Params{}, false
}

// maximizesAlpha reports whether α is estimated by maximising a likelihood.
func (o FitOptions) maximizesAlpha() bool {
	_, fixed := o.fixedParams()
	return !fixed && o.Alpha == nil && o.Estimator != EstimatorNaive && o.Estimator != EstimatorSingleton
}

// isJoint reports whether both α and θ are estimated by maximum likelihood.
func (o FitOptions) isJoint() bool {
	return o.maximizesAlpha() && o.Theta == nil && o.Population == 0 && o.Estimator != EstimatorQuasi
}

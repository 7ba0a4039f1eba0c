package ep

import (
	"cmp"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/confidence"
)

// IntervalNormal is the method of the intervals in an [EwensEstimate].
const IntervalNormal IntervalMethod = "normal"

// An EwensEstimate holds the two estimators of θ where α is known to be 0, so that K is sufficient.
//
// For either, √(log n / θ)(estimate − θ) tends to a standard normal, which gives the interval
// estimate ± z √(estimate / log n), cut at 0. That limit is slow: K grows like θ log(1 + n/θ), so
// Naive is far too low unless log n dwarfs log θ, and both intervals are too narrow. [Fit] with α
// fixed at 0 gives a profile interval, which has neither fault.
type EwensEstimate struct {
	Naive, MLE     float64 // K / log n, and the root of E K_n = K
	NaiveCI, MLECI Interval
}

// FitEwens estimates θ at α = 0. A level of 0 means 0.95. It fails unless 1 < K < n.
func FitEwens(s degree.Spectrum, level float64) (EwensEstimate, error) {
	level, err := confidence.Level(level)
	if err = cmp.Or(err, checkEstimable(s)); err != nil {
		return EwensEstimate{}, err
	}
	logN := math.Log(float64(s.N()))
	around := func(theta float64) Interval {
		half := normalQuantile(level) * math.Sqrt(theta/logN)
		return Interval{Method: IntervalNormal, Level: level, Lower: max(theta-half, 0), Upper: theta + half}
	}
	naive, mle := float64(s.Vertices())/logN, newLikelihood(s).fixedAlpha(0).best().Theta
	return EwensEstimate{Naive: naive, MLE: mle, NaiveCI: around(naive), MLECI: around(mle)}, nil
}

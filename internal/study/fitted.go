package study

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/show"
)

// An urnSetting is an urn and the number of endpoints drawn from it.
type urnSetting struct {
	ep.Params
	n int64
}

func urnAt(alpha, theta float64, n int64) urnSetting {
	return urnSetting{ep.Params{Alpha: alpha, Theta: theta}, n}
}

func (u urnSetting) String() string {
	return fmt.Sprintf("α = %g, θ = %g, n = %s", u.Alpha, u.Theta, show.Count(u.n))
}

// row starts a row under the columns α, θ and n.
func (u urnSetting) row(cells ...Cell) []Cell {
	return append([]Cell{exactly(u.Alpha), exactly(u.Theta), exactly(float64(u.n))}, cells...)
}

// A fittedDraw is one draw from an urn, with its maximum-likelihood estimate.
type fittedDraw struct {
	ep.Params
	vertices, singletons, doubletons float64
	estimable                        bool
}

// score returns √(K I_α)(α̂ − α), at the true α.
func (d fittedDraw) score(alpha float64) float64 {
	return math.Sqrt(d.vertices*ep.SibuyaInformation(alpha)) * (d.Alpha - alpha)
}

// fitDraws draws and fits spectra. It leaves out those that have no estimate, and notes how many.
func fitDraws(ctx context.Context, r *runner, settings []urnSetting) (draws [][]fittedDraw, notes []string, err error) {
	draws, err = replicate(ctx, r, settings, func(u urnSetting, rng *rand.Rand) (fittedDraw, error) {
		s, err := ep.SampleSpectrum(ctx, u.Params, u.n, rng)
		if err != nil {
			return fittedDraw{}, err
		}
		estimate, err := ep.MLE(s)
		if errors.Is(err, ep.ErrNoEstimate) {
			return fittedDraw{}, nil
		}
		return fittedDraw{estimate, float64(s.Vertices()), float64(s.Count(1)), float64(s.Count(2)), true}, err
	})
	for i := range draws {
		draws[i] = slices.DeleteFunc(draws[i], func(d fittedDraw) bool { return !d.estimable })
		switch kept := len(draws[i]); {
		case kept == 0:
			return nil, nil, fmt.Errorf("no draw at %v has an estimate: use more draws", settings[i])
		case kept < r.Draws:
			notes = append(notes, fmt.Sprintf("At %v, %d of the draws had no estimate and are left out.", settings[i], r.Draws-kept))
		}
	}
	return draws, notes, err
}

// A sample is some values in rising order.
type sample []float64

func sampleOf[T any](draws []T, f func(T) float64) sample {
	values := valuesOf(draws, f)
	slices.Sort(values)
	return values
}

func (s sample) quantile(p float64) float64 { return stat.Quantile(p, stat.Empirical, s, nil) }

// distance returns the largest gap between the sample's CDF and another. The other is slow to
// compute, so the gap is taken at no more than about 500 values, evenly spaced in rank.
func (s sample) distance(cdf func(float64) float64) float64 {
	gap, size := 0.0, float64(len(s))
	for i := 0; i < len(s); i += max(1, len(s)/500) {
		p := cdf(s[i])
		gap = max(gap, p-float64(i)/size, float64(i+1)/size-p)
	}
	return gap
}

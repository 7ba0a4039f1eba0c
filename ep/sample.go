package ep

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/random"
)

const (
	// A vertex by stick-breaking costs about as much as this many draws from the urn.
	urnDegree = 4
	// The urn takes at most this many draws, so that it stays small and in cache.
	urnDraws = 1 << 18
)

// SampleSpectrum draws the spectrum of n ≤ 2⁵³ endpoints from the urn, in O(K) time whatever n is.
func SampleSpectrum(ctx context.Context, p Params, n int64, src rand.Source) (degree.Spectrum, error) {
	p, err := p.drawable()
	if err != nil {
		return degree.Spectrum{}, err
	}
	if n < 0 || n > degree.MaxEndpoints {
		return degree.Spectrum{}, fmt.Errorf("n = %d: the number of endpoints must be from 0 to 2^53", n)
	}
	return sampleSpectrum(ctx, p, n, rand.New(src), urnDegree)
}

// sampleSpectrum draws whole degrees: the i-th is 1 + Binomial(left − 1, V_i). The endpoints left
// after i vertices are those of an urn with θ + iα, so the plain urn can finish the work once the
// next vertex's expected degree is below urnBelow.
func sampleSpectrum(ctx context.Context, p Params, left int64, r *rand.Rand, urnBelow float64) (degree.Spectrum, error) {
	var h degree.Histogram
	for i := int64(0); left > 0; i++ {
		if i%(1<<16) == 0 && ctx.Err() != nil {
			return degree.Spectrum{}, ctx.Err()
		}
		theta := p.freshWeight(i)
		if left <= urnDraws && p.Alpha >= 0 && float64(left-1)*(1-p.Alpha) < (urnBelow-1)*(1+theta) {
			urn := Urn{Params{p.Alpha, theta}, r, make([]int64, 0, left), make([]int, 0, left)}
			for range left {
				urn.Draw()
			}
			for _, d := range urn.degrees {
				h.Add(d, 1)
			}
			break
		}
		var d int64
		if share, complement := p.share(r, i+1); share <= complement {
			d = 1 + random.Binomial(r, left-1, share)
		} else {
			d = left - random.Binomial(r, left-1, complement)
		}
		h.Add(d, 1)
		left -= d
	}
	return h.Spectrum()
}

// Thin keeps exactly n of a spectrum's endpoints, chosen uniformly without replacement, and returns
// their spectrum. Vertices that keep none are left out. A thinned draw from an urn is a draw of
// size n from the same urn. It takes at most O(K) time.
func Thin(s degree.Spectrum, n int64, src rand.Source) (degree.Spectrum, error) {
	if n < 0 || n > s.N() {
		return degree.Spectrum{}, fmt.Errorf("cannot keep %d endpoints: the number must be from 0 to the %d that there are", n, s.N())
	}
	r := rand.New(src)
	unseen := s.N()
	keptAmong := func(endpoints int64) int64 {
		kept := random.Hypergeometric(r, unseen, endpoints, n)
		unseen -= endpoints
		n -= kept
		return kept
	}
	var h degree.Histogram
	for _, c := range s.Classes() {
		if c.Degree/2 >= c.Count/c.Degree {
			for range c.Count {
				if kept := keptAmong(c.Degree); kept > 0 {
					h.Add(kept, 1)
				}
			}
			continue
		}
		// A crowded class takes j²/2 steps: look at one more endpoint of every vertex at once.
		byKept := make([]int64, c.Degree+1)
		byKept[0] = c.Count
		for seen := range c.Degree {
			for kept := seen; kept >= 0; kept-- {
				promoted := keptAmong(byKept[kept])
				byKept[kept] -= promoted
				byKept[kept+1] += promoted
			}
		}
		for kept := int64(1); kept <= c.Degree; kept++ {
			h.Add(kept, byKept[kept])
		}
	}
	return h.Spectrum()
}

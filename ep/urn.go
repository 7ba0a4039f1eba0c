package ep

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/netep/netep/degree"
)

// WholePopulation returns p with θ moved so that a finite population is the nearest whole number,
// as the samplers require. It changes nothing where α ≥ 0.
func (p Params) WholePopulation() Params {
	if p.Alpha < 0 {
		p.Theta = -p.Alpha * math.Round(p.Population())
	}
	return p
}

// drawable validates p for sampling, and returns it with θ + mα exactly 0 for a population of m.
func (p Params) drawable() (Params, error) {
	if err := p.Validate(); err != nil {
		return Params{}, err
	}
	whole := p.WholePopulation()
	if !(math.Abs(whole.Theta-p.Theta) <= 1e-9*math.Abs(p.Theta)) {
		return Params{}, fmt.Errorf("θ = %g: with α = %g, θ must be −α times a whole population of 1 or more, not %.12g",
			p.Theta, p.Alpha, p.Population())
	}
	return whole, nil
}

// freshWeight returns θ + kα, the weight of a new vertex once there are k. The conversion forbids a
// fused multiply-add, which would miss 0 when a population is used up.
func (p Params) freshWeight(k int64) float64 {
	return p.Theta + float64(float64(k)*p.Alpha)
}

// An Urn draws endpoints one at a time. After n draws that met K vertices, it gives a vertex of
// degree d with probability (d − α)/(n + θ), and a new one with probability (θ + Kα)/(n + θ).
// A draw takes O(1) time, and the urn O(n) memory; package graphgen makes long streams in O(K).
type Urn struct {
	params  Params
	rand    *rand.Rand
	degrees []int64
	repeats []int // the vertex of each draw that did not find a new one
}

// NewUrn returns an empty urn.
func NewUrn(p Params, src rand.Source) (*Urn, error) {
	p, err := p.drawable()
	if err != nil {
		return nil, err
	}
	return &Urn{params: p, rand: rand.New(src)}, nil
}

// Draw returns the next endpoint. Vertices are numbered from 0 in order of first appearance.
func (u *Urn) Draw() int {
	// d − α is d − 1 for the vertex's repeats, plus 1 − α that is the same for every vertex.
	k := len(u.degrees)
	repeated := float64(len(u.repeats))
	old := repeated + float64(k)*(1-u.params.Alpha)
	x := u.rand.Float64() * (old + u.params.freshWeight(int64(k)))
	var v int
	switch {
	case k == 0 || x >= old:
		u.degrees = append(u.degrees, 1)
		return k
	case x < repeated:
		v = u.repeats[u.rand.IntN(len(u.repeats))]
	default:
		v = u.rand.IntN(k)
	}
	u.degrees[v]++
	u.repeats = append(u.repeats, v)
	return v
}

// Spectrum returns the spectrum of the draws so far.
func (u *Urn) Spectrum() degree.Spectrum {
	s, _ := degree.FromDegrees(u.degrees) // the degrees are positive, and their sum fits in memory
	return s
}

package ep

import (
	"math/rand/v2"

	"github.com/netep/netep/internal/random"
)

// A Stick gives the weights of the Poisson–Dirichlet law PD(α, θ) by stick-breaking: the i-th
// vertex takes a share V_i ~ Beta(1 − α, θ + iα) of what is left. The weights are the limiting
// shares of an urn's vertices, in order of first appearance.
type Stick struct {
	params Params
	rand   *rand.Rand
	pieces int64
	rest   float64
}

// NewStick returns an unbroken stick of length 1.
func NewStick(p Params, src rand.Source) (*Stick, error) {
	p, err := p.drawable()
	if err != nil {
		return nil, err
	}
	return &Stick{params: p, rand: rand.New(src), rest: 1}, nil
}

// Break returns the next weight, which is 0 once a finite population is used up.
func (s *Stick) Break() float64 {
	s.pieces++
	share, complement := s.params.share(s.rand, s.pieces)
	weight := s.rest * share
	s.rest *= complement
	return weight
}

// Rest returns the total weight of the vertices still to come.
func (s *Stick) Rest() float64 { return s.rest }

// share draws V_i and 1 − V_i. The last vertex of a population takes all that is left.
func (p Params) share(r *rand.Rand, i int64) (v, complement float64) {
	fresh := p.freshWeight(i)
	if fresh <= 0 {
		return 1, 0
	}
	return random.Split(r, 1-p.Alpha, fresh)
}

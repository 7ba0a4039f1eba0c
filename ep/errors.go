package ep

import (
	"errors"
	"fmt"

	"github.com/netep/netep/degree"
)

// ErrNoEstimate is wrapped by each error that says why a spectrum has no estimate.
var ErrNoEstimate = errors.New("no estimate exists")

// The spectra whose likelihood has no maximum.
var (
	ErrEmpty         = fmt.Errorf("%w: the network is empty, with no edges to count", ErrNoEstimate)
	ErrOneVertex     = fmt.Errorf("%w: the network has only one vertex", ErrNoEstimate)
	ErrAllSingletons = fmt.Errorf("%w: every vertex has degree 1, so no vertex is ever seen twice", ErrNoEstimate)
	ErrTooEven       = fmt.Errorf("%w: the degrees are more even than if endpoints were drawn from equally likely vertices, "+
		"as in a lattice or where hardly any vertex is seen twice, so the likelihood keeps rising as α goes to −∞", ErrNoEstimate)
)

// checkEstimable returns an error unless 1 < K < n.
func checkEstimable(s degree.Spectrum) error {
	switch s.Vertices() {
	case 0:
		return ErrEmpty
	case 1:
		return ErrOneVertex
	case s.N():
		return ErrAllSingletons
	}
	return nil
}

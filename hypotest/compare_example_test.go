package hypotest_test

import (
	"context"
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
)

func ExampleCompare() {
	ctx := context.Background()
	var spectra []degree.Spectrum
	for _, urn := range []ep.Params{{Alpha: 0.6, Theta: 100}, {Alpha: 0.4, Theta: 1000}} {
		spectrum, err := ep.SampleSpectrum(ctx, urn, 1_000_000, rand.NewPCG(1, 2))
		if err != nil {
			log.Fatal(err)
		}
		spectra = append(spectra, spectrum)
	}
	c, err := hypotest.Compare(ctx, spectra, hypotest.CompareOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("difference %.1f, significant: %v, sizes disagree: %v\n", c.Full.Difference, c.Full.Differs(), c.Disagrees())
	// Output: difference 0.2, significant: true, sizes disagree: false
}

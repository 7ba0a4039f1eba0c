package structural_test

import (
	"context"
	"fmt"
	"log"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/structural"
)

func ExampleFromSpectrum() {
	// The degrees in Zachary's karate club.
	spectrum, err := degree.FromDegrees([]int64{
		16, 9, 10, 6, 3, 4, 4, 4, 5, 2, 3, 1, 2, 5, 2, 2, 2, 2, 2, 3, 2, 2, 2, 5, 3, 3, 2, 4, 3, 4, 4, 6, 12, 17,
	})
	if err != nil {
		log.Fatal(err)
	}
	g, err := structural.FromSpectrum(context.Background(), spectrum, structural.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, atom := range g.Atoms() {
		fmt.Printf("%.0f%% of members expect %.1f ties\n", 100*atom.Weight, atom.At)
	}
	// Output:
	// 86% of members expect 3.1 ties
	// 14% of members expect 12.8 ties
}

func ExampleFromVertices() {
	vertices := structural.Vertices{
		Degrees: []int64{0, 0, 1, 3, 2, 9, 14, 3},
		Group:   []string{"guest", "guest", "guest", "guest", "staff", "staff", "staff", "staff"},
	}
	g, err := structural.FromVertices(context.Background(), vertices, structural.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("G(1) = %.2f\nexpected degrees %.1f\n", g.CDF(1), g.Posterior())
	// Output:
	// G(1) = 0.32
	// expected degrees [0.6 0.6 1.0 1.9 3.4 8.5 12.1 4.1]
}

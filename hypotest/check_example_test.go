package hypotest_test

import (
	"context"
	"fmt"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/hypotest"
)

func ExampleCheckDegrees() {
	// Many visitors, a block of regulars, and nothing between: no urn gives this.
	spectrum, err := degree.NewSpectrum([]degree.Class{{Degree: 1, Count: 600}, {Degree: 30, Count: 400}})
	if err != nil {
		panic(err)
	}
	check, err := hypotest.CheckDegrees(context.Background(), spectrum, hypotest.CheckOptions{Draws: 99})
	if err != nil {
		panic(err)
	}
	fmt.Printf("distance %.2f, %s\n", check.Distance, check.PText())
	fmt.Println(check.Misfit())
	// Output:
	// distance 0.30, p ≤ 0.010 from 99 draws
	// 60.0% of vertices have degree 29 or less, where the model expects 90.3%
}

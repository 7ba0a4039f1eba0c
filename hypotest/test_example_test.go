package hypotest_test

import (
	"context"
	"fmt"
	"log"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
)

func ExampleTest() {
	spectrum, err := degree.FromDegrees([]int64{45, 5, 2, 2, 1, 1, 1, 1, 1, 1})
	if err != nil {
		log.Fatal(err)
	}
	result, err := hypotest.Test(context.Background(), spectrum, hypotest.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("p = %.3f under α₀ and %.2f under α₁\n", result.PNull.P(), result.PAlternative.P())
	fmt.Println(result.Sentence())
	// Output:
	// p = 0.004 under α₀ and 0.52 under α₁
	// α = 0 is rejected and α = 0.7094 is not: the network is sparse. The true α may be larger still.
}

func ExamplePower() {
	// How often do 2,000 edges show that α = 0.6 is above 0.5?
	estimate, err := hypotest.Power(context.Background(), ep.Params{Alpha: 0.6, Theta: 50}, 2*2000, hypotest.Options{Alpha0: new(0.5)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.1f\n", estimate.Power)
	// Output: 1.0
}

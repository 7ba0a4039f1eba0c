package hypotest

import (
	"fmt"

	"github.com/netep/netep/internal/show"
)

// checkLevel is the p-value at or below which a check rejects the model.
const checkLevel = 0.05

// CheckOptions are the options of the checks that draw random numbers.
type CheckOptions struct {
	// Seed decides the draws. One seed gives one result, on any number of cores.
	Seed uint64
	// Draws is the number of simulated statistics behind a p-value. Each check has its own default.
	Draws int
}

// Validate returns an error if the options are out of range. Each check that draws calls it.
func (o CheckOptions) Validate() error {
	if o.Draws != 0 && (o.Draws < 19 || o.Draws > 10_000_000) {
		return fmt.Errorf("%d draws: a check takes from 19 draws, the fewest that can reject at 5%%, to 10,000,000", o.Draws)
	}
	return nil
}

// A Significance is a Monte Carlo p-value: the observed statistic's rank among the simulated ones.
type Significance struct {
	// PValue is (1 + Exceeded)/(1 + Draws), and so is never 0.
	PValue float64
	// Draws statistics were simulated, and Exceeded of them were as large as the observed one.
	Draws, Exceeded int
	// Rejected says that PValue is at most 0.05.
	Rejected bool
}

func significanceOf(observed float64, simulated []float64) Significance {
	draws, exceeded := len(simulated), 0
	for _, statistic := range simulated {
		if statistic >= observed*(1-1e-9) { // tiny networks tie, and rounding must not decide the ties
			exceeded++
		}
	}
	p := float64(1+exceeded) / float64(1+draws)
	return Significance{PValue: p, Draws: draws, Exceeded: exceeded, Rejected: p <= checkLevel}
}

// PText spells the p-value: "p = 0.21 from 999 draws", or "p ≤ 0.005 from 199 draws" where no draw
// was as large as the observed statistic.
func (s Significance) PText() string {
	relation := "="
	if s.Exceeded == 0 {
		relation = "≤"
	}
	return fmt.Sprintf("p %s %s from %s", relation, show.PValue(s.PValue), show.Counted(int64(s.Draws), "draw", "draws"))
}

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

func (o CheckOptions) validate() error {
	if o.Draws < 0 {
		return fmt.Errorf("%d draws: the number of draws cannot be negative", o.Draws)
	}
	return nil
}

// A Significance is a Monte Carlo p-value: the observed statistic's rank among the simulated ones.
type Significance struct {
	// P is (1 + Exceeded)/(1 + Draws), and so is never 0.
	P float64
	// Draws statistics were simulated, and Exceeded of them were as large as the observed one.
	Draws, Exceeded int
	// Rejected says that P is at most 0.05.
	Rejected bool
}

func significanceOf(exceeded, draws int) Significance {
	p := float64(1+exceeded) / float64(1+draws)
	return Significance{P: p, Draws: draws, Exceeded: exceeded, Rejected: p <= checkLevel}
}

// PText spells the p-value: "p = 0.21 from 999 draws", or "p ≤ 0.005 from 199 draws" where no draw
// was as large as the observed statistic.
func (s Significance) PText() string {
	relation := "="
	if s.Exceeded == 0 {
		relation = "≤"
	}
	return fmt.Sprintf("p %s %s from %s", relation, show.PValue(s.P), show.Counted(int64(s.Draws), "draw", "draws"))
}

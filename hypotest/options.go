package hypotest

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/netep/netep/ep"
)

// An Alternative is a value of α₁ that falls slowly to 0 as n grows.
type Alternative string

// The named alternatives, from Koriyama (2024).
const (
	// InverseLogLog is α₁ = 1/log log n: 0.52 at n = 10³ and 0.30 at n = 10¹².
	InverseLogLog Alternative = "1/loglogn"
	// LogLogOverLog is α₁ = log log n / log n, under which K grows like (log n)²/log log n.
	LogLogOverLog Alternative = "loglogn/logn"
)

// Alternatives lists the named alternatives.
func Alternatives() []Alternative { return []Alternative{InverseLogLog, LogLogOverLog} }

// minEndpoints is the least n at which log log n is above 1.
const minEndpoints = 16

// At returns α₁ for n ≥ 16 endpoints.
func (a Alternative) At(n int64) float64 {
	logN := math.Log(float64(n))
	if a == LogLogOverLog {
		return math.Log(logN) / logN
	}
	return 1 / math.Log(logN)
}

// A Method is a kind of test.
type Method string

// The methods.
const (
	// Exact judges [ep.Statistic] by its law given n and K.
	Exact Method = "exact"
	// Koriyama takes z = √(K I_α̂)(α̂ − α₀) as standard normal, after Koriyama (2024). It needs
	// α̂ > 0, ignores the error in θ̂, and rejects much too often where θ is large.
	Koriyama Method = "koriyama"
)

// Methods lists the values that [Options].Method may take.
func Methods() []Method { return []Method{Exact, Koriyama} }

// Options say what to test. The zero value tests α = 0 against α = 1/log log n, exactly, at 5%.
type Options struct {
	// Alpha0 is α under the null hypothesis, 0 by default. Set alone, as in
	// Options{Alpha0: new(0.5)}, it tests α ≤ Alpha0 against α > Alpha0.
	Alpha0 *float64
	// Alpha1 gives α under the alternative as a number, and Alternative by name.
	Alpha1      *float64
	Alternative Alternative

	// Method is Exact by default.
	Method Method
	// Level is the level of significance, 0.05 by default.
	Level float64
	// Seed seeds the p-values that are simulated, and the networks behind a power.
	Seed uint64
}

// ErrUntestable is wrapped by each error that says why a spectrum cannot be tested.
var ErrUntestable = errors.New("cannot test")

// Validate returns an error if the options contradict each other or are out of range, whatever
// the data. [Test] calls it.
func (o Options) Validate() error {
	switch {
	case o.Method != "" && !slices.Contains(Methods(), o.Method):
		return fmt.Errorf("unknown method %q: the methods are %v", o.Method, Methods())
	case o.Alternative != "" && !slices.Contains(Alternatives(), o.Alternative):
		return fmt.Errorf("unknown alternative %q: the named ones are %v", o.Alternative, Alternatives())
	case o.Alternative != "" && o.Alpha1 != nil:
		return errors.New("give α₁ as a number or by name, not both")
	case !(o.Level >= 0 && o.Level < 0.5):
		return fmt.Errorf("level %g: a test's level is its chance of a false rejection, below 0.5, such as 0.05", o.Level)
	case o.Alpha1 == nil:
		return ep.Statistic{Alpha0: o.alpha0(), Alpha1: o.alpha0()}.Validate()
	case *o.Alpha1 <= o.alpha0():
		return fmt.Errorf("α₁ = %g is not above α₀ = %g: the alternative must be the larger", *o.Alpha1, o.alpha0())
	}
	return ep.Statistic{Alpha0: o.alpha0(), Alpha1: *o.Alpha1}.Validate()
}

func (o Options) alpha0() float64 { return *cmp.Or(o.Alpha0, new(0.0)) }

// Hypotheses are what a test compares, with the options' defaults filled in.
type Hypotheses struct {
	// Alpha1 is NaN in a one-sided test, of α ≤ Alpha0 against α > Alpha0.
	Alpha0, Alpha1 float64
	// Alternative is the name of Alpha1, if it has one.
	Alternative Alternative
	Method      Method
	Level       float64
}

// hypotheses resolves valid options for n endpoints.
func (o Options) hypotheses(n int64) (Hypotheses, error) {
	h := Hypotheses{Alpha0: o.alpha0(), Alpha1: math.NaN(), Method: cmp.Or(o.Method, Exact), Level: cmp.Or(o.Level, 0.05)}
	if o.Alpha1 != nil {
		h.Alpha1 = *o.Alpha1
	}
	if o.Alpha1 != nil || o.Alpha0 != nil && o.Alternative == "" {
		return h, nil
	}
	h.Alternative = cmp.Or(o.Alternative, InverseLogLog)
	if n < minEndpoints {
		return h, fmt.Errorf("%w: α₁ = %s needs n of %d or more, so that log log n is above 1, and here n = %d; give α₁ as a number",
			ErrUntestable, h.Alternative, minEndpoints, n)
	}
	if h.Alpha1 = h.Alternative.At(n); h.Alpha1 <= h.Alpha0 {
		return h, fmt.Errorf("%w: at n = %d, α₁ = %s = %.4g is not above α₀ = %g, and the alternative must be the larger",
			ErrUntestable, n, h.Alternative, h.Alpha1, h.Alpha0)
	}
	return h, nil
}

// OneSided reports whether the test is of α ≤ α₀ against α > α₀.
func (h Hypotheses) OneSided() bool { return math.IsNaN(h.Alpha1) }

// Experimental reports whether α₁ is a named alternative. The test is exact for each n, but what
// becomes of it as n grows and α₁ falls is not known.
func (h Hypotheses) Experimental() bool { return h.Alternative != "" }

// Null returns the null hypothesis, such as "α = 0" or "α ≤ 0.5".
func (h Hypotheses) Null() string {
	if h.OneSided() {
		return fmt.Sprintf("α ≤ %.6g", h.Alpha0)
	}
	return fmt.Sprintf("α = %.6g", h.Alpha0)
}

// Against returns the alternative, such as "α = 0.4066" or "α > 0.5".
func (h Hypotheses) Against() string {
	switch {
	case h.OneSided():
		return fmt.Sprintf("α > %.6g", h.Alpha0)
	case h.Experimental():
		return fmt.Sprintf("α = %.4g", h.Alpha1)
	}
	return fmt.Sprintf("α = %.6g", h.Alpha1)
}

// statistic returns T, or U for a one-sided test.
func (h Hypotheses) statistic() ep.Statistic {
	if h.OneSided() {
		return ep.Statistic{Alpha0: h.Alpha0, Alpha1: h.Alpha0}
	}
	return ep.Statistic{Alpha0: h.Alpha0, Alpha1: h.Alpha1}
}

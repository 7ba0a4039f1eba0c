package hypotest_test

import (
	"math"
	"strings"
	"testing"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
)

func TestPowerIsHowOftenTestRejects(t *testing.T) {
	const n, draws = 5000, 600
	urn := ep.Params{Alpha: 0.07, Theta: 150}
	e, err := hypotest.Power(t.Context(), urn, n, hypotest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	share := 0.0
	for i := range draws {
		if testOrFail(t, drawOrFail(t, urn, n, i), hypotest.Options{}).PNull.P() <= 0.05 {
			share += 1.0 / draws
		}
	}
	if e.StdErr > 0.01 || share < 0.2 || share > 0.8 || math.Abs(e.Power-share) > 3*math.Hypot(e.StdErr, 0.5/math.Sqrt(draws)) {
		t.Errorf("power %+v, and Test rejected %.3f", e, share)
	}
}

func TestKoriyamaZRejectsTooOftenWhereThetaIsLarge(t *testing.T) {
	urn := ep.Params{Alpha: 0.3, Theta: 300}
	for method, want := range map[hypotest.Method][2]float64{hypotest.Exact: {0.02, 0.08}, hypotest.Koriyama: {0.15, 0.5}} {
		e, err := hypotest.Power(t.Context(), urn, 3000, hypotest.Options{Alpha0: new(0.3), Method: method})
		if err != nil || e.Power < want[0] || e.Power > want[1] {
			t.Errorf("%s rejects a true α₀ in %.3f of draws, %v", method, e.Power, err)
		}
	}
}

func TestSizeForPower(t *testing.T) {
	urn := ep.Params{Alpha: 0.15, Theta: 200}
	e, err := hypotest.SizeForPower(t.Context(), urn, 0.8, hypotest.Options{})
	if err != nil {
		t.Fatal(err)
	}
	again, err := hypotest.Power(t.Context(), urn, e.N, hypotest.Options{Seed: 1})
	if err != nil || e.N%2 != 0 || math.Abs(again.Power-0.8) > 0.045 {
		t.Errorf("n = %d, where other draws give a power of %.3f, %v", e.N, again.Power, err)
	}
}

func TestPowerRefusals(t *testing.T) {
	for words, call := range map[string]func() (hypotest.PowerEstimate, error){
		"at no size": func() (hypotest.PowerEstimate, error) {
			return hypotest.SizeForPower(t.Context(), ep.Params{Theta: 5}, 0.8, hypotest.Options{})
		},
		"out of reach": func() (hypotest.PowerEstimate, error) {
			return hypotest.SizeForPower(t.Context(), ep.Params{Alpha: -1, Theta: 5}, 0.9, hypotest.Options{Alpha0: new(-1.1)})
		},
		"between 0 and 1": func() (hypotest.PowerEstimate, error) {
			return hypotest.SizeForPower(t.Context(), ep.Params{Alpha: 0.5}, 1, hypotest.Options{})
		},
		"simulated only up to": func() (hypotest.PowerEstimate, error) {
			return hypotest.Power(t.Context(), ep.Params{Alpha: 0.9}, 1e12, hypotest.Options{})
		},
		"θ must be above": func() (hypotest.PowerEstimate, error) {
			return hypotest.Power(t.Context(), ep.Params{Theta: -1}, 100, hypotest.Options{})
		},
	} {
		if _, err := call(); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("error %v, want one with %q", err, words)
		}
	}
}

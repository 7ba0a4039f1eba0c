package conditional

import (
	"math"
	"testing"

	"github.com/netep/netep/degree"
)

// An outcome is one spectrum with its exact conditional probability.
type outcome struct {
	degrees            []int64 // those from 2 up
	value, probability float64
}

// enumerate lists every spectrum of k vertices and n endpoints, by plain products that share no
// code with the package.
func enumerate(n, k int64, alpha float64, statistic Statistic) []outcome {
	logWeight, term := make([]float64, n-k+2), make([]float64, n-k+2)
	for j := int64(2); j <= n-k+1; j++ {
		i := float64(j - 1)
		logWeight[j] = logWeight[j-1] + math.Log((i-alpha)/(i+1))
		if statistic.Alpha0 == statistic.Alpha1 {
			term[j] = term[j-1] - 1/(i-statistic.Alpha0)
		} else {
			term[j] = term[j-1] + math.Log((i-statistic.Alpha1)/(i-statistic.Alpha0))
		}
	}
	var outcomes []outcome
	var total float64
	var grow func(degrees []int64, excess, largest, repeats int64, logP, value float64)
	grow = func(degrees []int64, excess, largest, repeats int64, logP, value float64) {
		free := k - int64(len(degrees))
		if excess == 0 {
			outcomes = append(outcomes, outcome{append([]int64(nil), degrees...), value, math.Exp(logP)})
			total += math.Exp(logP)
			return
		}
		for j := min(largest, excess+1); j >= 2 && (j-1)*free >= excess; j-- {
			run := int64(1)
			if j == largest {
				run = repeats + 1
			}
			grow(append(degrees, j), excess-(j-1), j, run, logP+logWeight[j]+math.Log(float64(free)/float64(run)), value+term[j])
		}
	}
	grow(nil, n-k, n, 0, 0, 0)
	for i := range outcomes {
		outcomes[i].probability /= total
	}
	return outcomes
}

func exactTail(outcomes []outcome, side Side, value float64) float64 {
	p := 0.0
	for _, o := range outcomes {
		if float64(side)*(o.value-value) >= -1e-12*math.Abs(value) {
			p += o.probability
		}
	}
	return p
}

// spectrumOf returns the spectrum of these degrees, with vertices of degree 1 added up to k.
func spectrumOf(t *testing.T, k int64, degrees ...int64) degree.Spectrum {
	t.Helper()
	classes := []degree.Class{{Degree: 1, Count: k - int64(len(degrees))}}
	for _, d := range degrees {
		classes = append(classes, degree.Class{Degree: d, Count: 1})
	}
	s, err := degree.NewSpectrum(classes)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

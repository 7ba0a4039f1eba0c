package ep

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/lawtest"
	"github.com/netep/netep/internal/random"
)

func shapeOf(t *testing.T, s degree.Spectrum, err error) string {
	if err != nil {
		t.Fatal(err)
	}
	var degrees []int64
	for _, c := range s.Classes() {
		degrees = append(degrees, slices.Repeat([]int64{c.Degree}, int(c.Count))...)
	}
	return lawtest.Shape(degrees)
}

func TestSamplersGiveEveryPartitionItsProbability(t *testing.T) {
	const n, draws = 5, 15_000
	for i, urn := range lawtest.Urns {
		p, r := Params{urn[0], urn[1]}, random.Stream(1, uint64(i))
		law := lawtest.Partitions(p.Alpha, p.Theta, n)
		t.Run(fmt.Sprint("urn", p), func(t *testing.T) {
			lawtest.Frequencies(t, law, draws, func() string {
				u, _ := NewUrn(p, r)
				return lawtest.Partition([]int{u.Draw(), u.Draw(), u.Draw(), u.Draw(), u.Draw()})
			})
		})
		t.Run(fmt.Sprint("stick", p), func(t *testing.T) {
			lawtest.Frequencies(t, law, draws, func() string {
				stick, _ := NewStick(p, r)
				var weights []float64
				var sequence [n]int
				for i := range sequence {
					v := 0
					for u := r.Float64(); v < len(weights) && u >= weights[v]; v++ {
						u -= weights[v]
					}
					if v == len(weights) {
						weights = append(weights, stick.Break())
					}
					sequence[i] = v
				}
				return lawtest.Partition(sequence[:])
			})
		})
		for _, urnBelow := range []float64{0, 1.8, urnDegree} {
			t.Run(fmt.Sprint("spectrum", p, urnBelow), func(t *testing.T) {
				lawtest.Frequencies(t, lawtest.Shapes(lawtest.Partitions(p.Alpha, p.Theta, 7)), draws/3, func() string {
					s, err := sampleSpectrum(t.Context(), p, 7, r, urnBelow)
					return shapeOf(t, s, err)
				})
			})
		}
	}
}

func TestThinGivesEverySubsetItsProbability(t *testing.T) {
	// The class of degree 2 is thinned all at once, and the others vertex by vertex.
	degrees := []int64{1, 2, 2, 2, 2, 3, 3}
	var owners []int
	for v, d := range degrees {
		owners = append(owners, slices.Repeat([]int{v}, int(d))...)
	}
	const kept, subsets = 6, 5005
	law := make(map[string]float64)
	for subset := range 1 << len(owners) {
		left, size := make([]int64, len(degrees)), 0
		for i, v := range owners {
			left[v] += int64(subset >> i & 1)
			size += subset >> i & 1
		}
		if size == kept {
			law[lawtest.Shape(slices.DeleteFunc(left, func(d int64) bool { return d == 0 }))] += 1.0 / subsets
		}
	}
	whole, _ := degree.FromDegrees(degrees)
	r := random.Stream(2, 0)
	lawtest.Frequencies(t, law, 50_000, func() string {
		s, err := Thin(whole, kept, r)
		return shapeOf(t, s, err)
	})
	if all, _ := Thin(whole, whole.N(), r); !all.Equal(whole) {
		t.Errorf("keeping every endpoint gave %v", all)
	}
	if _, err := Thin(whole, whole.N()+1, r); err == nil {
		t.Error("kept more endpoints than there are")
	}
}

func TestThinHugeSpectrum(t *testing.T) {
	whole, _ := degree.NewSpectrum([]degree.Class{{Degree: 2, Count: 1 << 50}, {Degree: 1 << 51, Count: 3}})
	s, err := Thin(whole, 1<<52, random.Stream(3, 0))
	// Half the endpoints stay, so half the vertices of degree 2 keep one.
	if err != nil || s.N() != 1<<52 || math.Abs(float64(s.Count(1))/(1<<49)-1) > 1e-6 {
		t.Errorf("got %v, %v", s, err)
	}
}

func TestSamplersStateTheValidRange(t *testing.T) {
	for p, want := range map[Params]string{
		{1, 1}: "below 1", {math.NaN(), 1}: "below 1", {0.5, -0.5}: "above -0.5", {0, 0}: "above 0",
		{-1, 2.5}: "whole population", {-1, 0}: "1 or more",
	} {
		_, urnErr := NewUrn(p, random.Stream(0, 0))
		_, stickErr := NewStick(p, random.Stream(0, 0))
		_, spectrumErr := SampleSpectrum(t.Context(), p, 10, random.Stream(0, 0))
		for _, err := range []error{urnErr, stickErr, spectrumErr} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%v: got %v, want %q", p, err, want)
			}
		}
	}
}

func TestSampleSpectrumStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := SampleSpectrum(ctx, Params{0.99, 1}, 1<<53, random.Stream(0, 0)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

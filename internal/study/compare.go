package study

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/figure"
)

func compareStudy() Study {
	return Study{Name: "compare", Summary: "the level of the test of one common α, and the bias of thinning", Draws: 4000, run: runCompare}
}

// An urnPair shares α. The second urn gives the larger network.
type urnPair struct {
	alpha, thetaSmall, thetaLarge float64
	nSmall, nLarge                int64
}

type pairDraw struct {
	pFull, pCommon float64
	thinnedAlpha   float64 // of the larger network, at the smaller one's size
	directAlpha    float64 // of a network drawn at that size from the larger one's urn
}

func (p urnPair) draw(ctx context.Context, rng *rand.Rand) (pairDraw, error) {
	small, errSmall := ep.SampleSpectrum(ctx, ep.Params{Alpha: p.alpha, Theta: p.thetaSmall}, p.nSmall, rng)
	large, errLarge := ep.SampleSpectrum(ctx, ep.Params{Alpha: p.alpha, Theta: p.thetaLarge}, p.nLarge, rng)
	thinned, errThin := ep.Thin(large, p.nSmall, rng)
	full, errFull := hypotest.CommonAlpha(small, large)
	common, errCommon := hypotest.CommonAlpha(small, thinned)
	estimate, errFit := ep.MLE(thinned)
	direct, errDirect := ep.SampleSpectrum(ctx, ep.Params{Alpha: p.alpha, Theta: p.thetaLarge}, p.nSmall, rng)
	control, errControl := ep.MLE(direct)
	return pairDraw{full.PValue, common.PValue, estimate.Alpha, control.Alpha},
		errors.Join(errSmall, errLarge, errThin, errFull, errCommon, errFit, errDirect, errControl)
}

func runCompare(ctx context.Context, r *runner) (Result, error) {
	pairs := []urnPair{
		{-0.5, 200, 500, 20_000, 100_000},
		{0, 100, 500, 20_000, 100_000},
		{0.2, 1000, 100, 20_000, 200_000},
		{0.5, 10, 100, 10_000, 50_000},
		{0.8, 1, 50, 5000, 20_000},
	}
	results, err := replicate(ctx, r, pairs, func(p urnPair, rng *rand.Rand) (pairDraw, error) { return p.draw(ctx, rng) })
	if err != nil {
		return Result{}, err
	}
	table := Table{
		Title:   "Pairs of networks with one α",
		Columns: []string{"α", "θ₁", "n₁", "θ₂", "n₂", "full", "common", "bias thinned", "bias drawn", "error"},
	}
	var pValues []float64
	for i, p := range pairs {
		draws := results[i]
		mean, deviation := stat.MeanStdDev(valuesOf(draws, func(d pairDraw) float64 { return d.thinnedAlpha }), nil)
		table.add(exactly(p.alpha), exactly(p.thetaSmall), exactly(float64(p.nSmall)), exactly(p.thetaLarge), exactly(float64(p.nLarge)),
			fixed(shareOf(draws, func(d pairDraw) bool { return d.pFull < 0.05 }), 3),
			fixed(shareOf(draws, func(d pairDraw) bool { return d.pCommon < 0.05 }), 3),
			fixed(mean-p.alpha, 4), fixed(meanOf(draws, func(d pairDraw) float64 { return d.directAlpha })-p.alpha, 4),
			fixed(deviation/math.Sqrt(float64(len(draws))), 4))
		pValues = append(pValues, valuesOf(draws, func(d pairDraw) float64 { return d.pFull })...)
	}
	return Result{
		Tables: []Table{table},
		Figure: figure.Figure{Panels: []figure.Panel{pValuePanel("p-values under one common α, all settings", pValues)}},
		Notes: []string{
			"Full and common are the shares that the 5% test rejects: at full size, and with the second network thinned to n₁ endpoints.",
			"The biases are those of the estimate of α from the thinned network, and from one drawn with n₁ endpoints. Error is the standard error of each.",
		},
	}, nil
}

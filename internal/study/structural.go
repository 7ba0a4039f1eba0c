package study

import (
	"context"
	"math"
	"math/rand/v2"

	"golang.org/x/sync/semaphore"

	"github.com/netep/netep/internal/figure"
	"github.com/netep/netep/internal/random"
	"github.com/netep/netep/structural"
)

func structuralStudy() Study {
	return Study{
		Name:    "structural",
		Summary: "the error of each estimator of the structural distribution as the network grows",
		Draws:   10,
		run: func(ctx context.Context, r *runner) (Result, error) {
			return structuralErrors(ctx, r, []sparseSize{{1e4, 0.5}, {1e5, 0.5}, {1e6, 0.5}},
				[]string{"plugin", "npmle", "kernel", "point", "gamma", "zigamma"})
		},
	}
}

func structuralSparseStudy() Study {
	return Study{
		Name:    "structural-sparse",
		Summary: "the same as the mean degree τ falls towards 0, up to ten million vertices",
		Draws:   10,
		run: func(ctx context.Context, r *runner) (Result, error) {
			return structuralErrors(ctx, r, []sparseSize{{1e4, 0.5}, {3e5, 0.2}, {1e7, 0.1}}, []string{"plugin", "gamma", "zigamma"})
		},
	}
}

// A sparseSize is a number of vertices and their mean degree τ.
type sparseSize struct {
	vertices int
	tau      float64
}

// A rateModel draws λ for a vertex whose covariate is x in (0, 1). Quantile is that of λ over all x.
type rateModel struct {
	name     string
	draw     func(x float64, rng *rand.Rand) float64
	quantile func(p float64) float64
}

func rateModels() []rateModel {
	const zeros = 0.3
	// Gamma laws of shape 2 and mean 2x mix to the exponential law: ∫₀¹ (1 + t/x) e^(−t/x) dx = e^−t.
	gamma := rateModel{
		name:     "gamma",
		draw:     func(x float64, rng *rand.Rand) float64 { return x * random.Gamma(rng, 2) },
		quantile: func(p float64) float64 { return -math.Log1p(-p) },
	}
	return []rateModel{{
		name:     "linear",
		draw:     func(x float64, _ *rand.Rand) float64 { return 2 * x },
		quantile: func(p float64) float64 { return 2 * p },
	}, gamma, {
		name: "gamma, 30% zeros",
		draw: func(x float64, rng *rand.Rand) float64 {
			if rng.Float64() < zeros {
				return 0
			}
			return gamma.draw(x, rng) / (1 - zeros)
		},
		quantile: func(p float64) float64 { return gamma.quantile(max(0, p-zeros)/(1-zeros)) / (1 - zeros) },
	}}
}

// truth returns the law of λ as atoms, to a Wasserstein distance of about 10⁻⁴.
func (m rateModel) truth() (structural.Distribution, error) {
	atoms := make([]structural.Atom, 50_000)
	for i := range atoms {
		atoms[i] = structural.Atom{At: m.quantile((float64(i) + 0.5) / float64(len(atoms))), Weight: 1}
	}
	return structural.Discrete(atoms)
}

// errors draws one network's degrees, and returns each estimator's error. An estimator is named by
// its method, or by the family of a grouped one.
func (m rateModel) errors(ctx context.Context, size sparseSize, estimators []string, rng *rand.Rand) ([]float64, error) {
	truth, err := m.truth()
	if err != nil {
		return nil, err
	}
	v := structural.Vertices{Degrees: make([]int64, size.vertices), Order: make([]float64, size.vertices)}
	for i := range size.vertices {
		v.Order[i] = (float64(i) + 0.5) / float64(size.vertices)
		v.Degrees[i] = random.Poisson(rng, size.tau*m.draw(v.Order[i], rng))
	}
	var distances []float64
	for _, name := range estimators {
		opts := structural.Options{Method: structural.Method(name)}
		if family := structural.Family(name); family == structural.Point || family == structural.Gamma || family == structural.ZeroInflatedGamma {
			opts = structural.Options{Family: family}
		}
		estimate, err := structural.FromVertices(ctx, v, opts)
		if err != nil {
			return nil, err
		}
		distances = append(distances, structural.Wasserstein(estimate.Normalized(), truth))
	}
	return distances, nil
}

func structuralErrors(ctx context.Context, r *runner, sizes []sparseSize, estimators []string) (Result, error) {
	table := Table{Title: "Mean Wasserstein-1 error on the λ scale", Columns: append([]string{"model", "vertices", "τ"}, estimators...)}
	result := Result{Notes: []string{
		"Degrees are Poisson(τλ), and the covariate x is evenly spread over (0, 1). In the linear model λ = 2x. In the gamma " +
			"model λ is gamma with mean 2x and shape 2, and in the third 30% of vertices have λ = 0 instead.",
		"The columns gamma, zigamma and point are the families of the method grouped; gamma is the default.",
	}}
	inMemory := semaphore.NewWeighted(2e7) // vertices, however many cores there are
	for _, model := range rateModels() {
		draws, err := replicate(ctx, r, sizes, func(size sparseSize, rng *rand.Rand) ([]float64, error) {
			if err := inMemory.Acquire(ctx, int64(size.vertices)); err != nil {
				return nil, err
			}
			defer inMemory.Release(int64(size.vertices))
			return model.errors(ctx, size, estimators, rng)
		})
		if err != nil {
			return Result{}, err
		}
		lines := make([]figure.Line, len(estimators))
		for i, size := range sizes {
			row := []Cell{word(model.name), exactly(float64(size.vertices)), exactly(size.tau)}
			for e := range estimators {
				mean := meanOf(draws[i], func(distances []float64) float64 { return distances[e] })
				row = append(row, fixed(mean, 3))
				lines[e].X, lines[e].Y = append(lines[e].X, float64(size.vertices)), append(lines[e].Y, mean)
			}
			table.add(row...)
		}
		panel := figure.Panel{
			Title: "Model: " + model.name,
			X:     figure.Axis{Label: "vertices", Log: true},
			Y:     figure.Axis{Label: "Wasserstein-1 error", Log: true},
		}
		for e, line := range lines {
			line.Name, line.Color, line.Markers = estimators[e], figure.Color(e), true
			panel.Marks = append(panel.Marks, line)
		}
		result.Figure.Panels = append(result.Figure.Panels, panel)
	}
	result.Tables = []Table{table}
	return result, nil
}

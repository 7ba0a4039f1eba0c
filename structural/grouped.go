package structural

import (
	"context"
	"fmt"
	"math"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/parallel"
)

// groupCount chooses how many groups to cut an ordering into. Their number must grow with the
// network, and so must τ·size for a point and τ²·size for a family with a shape.
func groupCount(family Family, endpoints, vertices int64) int {
	n, v := float64(endpoints), float64(vertices)
	count := math.Cbrt(n)
	if family != Point {
		const leastSize = 30 // fewer vertices say little of a shape, however large their degrees
		count = min(count, n/math.Sqrt(v), v/leastSize)
	}
	return int(max(1, min(math.Round(count), v)))
}

// fitGrouped fits the family to each cell, and mixes the fits by the cells' sizes.
func fitGrouped(ctx context.Context, cells []degree.Spectrum, family Family, scope Scope) (Result, error) {
	groups, err := parallel.Map(ctx, len(cells), func(i int) (Group, error) {
		if vertexCount(cells[i], scope) == 0 {
			return Group{}, nil
		}
		return family.fit(cells[i], scope), nil
	})
	if err != nil {
		return Result{}, err
	}
	var (
		atoms []Atom
		parts []part
		index = map[law]int{} // small groups often have equal fits
	)
	for _, g := range groups {
		size := float64(g.Vertices)
		atoms = append(atoms, Atom{0, size * g.Zeros})
		if g.isPoint() || size == 0 {
			atoms = append(atoms, Atom{g.Mean, size * (1 - g.Zeros)})
			continue
		}
		var l law = g.law()
		if scope == SeenVertices {
			l = seenGammaLaw{g.law()}
		}
		if _, ok := index[l]; !ok {
			index[l] = len(parts)
			parts = append(parts, part{law: l})
		}
		parts[index[l]].weight += size * (1 - g.Zeros)
	}
	return Result{
		Distribution: mixture(atoms, parts),
		Groups:       groups,
		posterior:    func(cell int, j int64) float64 { return groups[cell].posterior(j) },
	}, nil
}

// sums returns the number of vertices in a cell, their mean degree and their squared deviations from it.
func sums(s degree.Spectrum, scope Scope) (vertices, mean, squares float64) {
	vertices = float64(vertexCount(s, scope))
	if vertices == 0 {
		return 0, 0, 0
	}
	mean = float64(s.N()) / vertices
	for _, c := range classesOf(s, scope) {
		squares += float64(c.Count) * (float64(c.Degree) - mean) * (float64(c.Degree) - mean)
	}
	return vertices, mean, squares
}

// dispersionNotes compares the variance within cells with Poisson's, by Pearson's statistic, and
// says so where it is far from what the family allows.
func dispersionNotes(cells []degree.Spectrum, family Family, scope Scope) []string {
	var pearson, freedom float64
	for _, s := range cells {
		vertices, mean, squares := sums(s, scope)
		if variance := mean * (1 + scope.rate(mean) - mean); variance > 0 {
			pearson += squares / variance
			freedom += vertices - 1
		}
	}
	ratio := pearson / freedom
	margin := max(0.2, 5*math.Sqrt(2/freedom))
	switch {
	case ratio < 1-margin:
		return []string{fmt.Sprintf("Degrees within groups have %.2g times the variance of Poisson counts, which the model cannot "+
			"explain: a covariate that was derived from the degrees gives the plug-in estimate again.", ratio)}
	case ratio > 1+margin && family == Point:
		return []string{fmt.Sprintf("Vertices alike in the covariate have degrees with %.3g times the variance of Poisson counts, "+
			"so this estimate is too narrow: groups with the gamma family allow for that.", ratio)}
	}
	return nil
}

// groupNotes says which groups could not show a spread of expected degrees.
func groupNotes(groups []Group, family Family) []string {
	const small = 10
	var zeros, points int
	var inSmall, vertices int64
	for _, g := range groups {
		switch {
		case g.Mean == 0:
			zeros++
		case g.isPoint() && family != Point:
			points++
		}
		if vertices += g.Vertices; g.Vertices < small {
			inSmall += g.Vertices
		}
	}
	var notes []string
	if zeros > 0 {
		notes = append(notes, fmt.Sprintf("In %d of %d groups every degree is the least possible, so the expected degree is 0.", zeros, len(groups)))
	}
	if points > 0 {
		notes = append(notes, fmt.Sprintf("In %d of %d groups the degrees vary no more than Poisson counts, so the best gamma law is a point.", points, len(groups)))
	}
	if inSmall > vertices/10 {
		notes = append(notes, fmt.Sprintf("%d of %d vertices are in groups of fewer than %d, where the estimate is little better than the plug-in.", inSmall, vertices, small))
	}
	return notes
}

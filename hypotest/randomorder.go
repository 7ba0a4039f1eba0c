package hypotest

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/mat"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/special"
)

// The growth curve is read at even steps in the expected vertices, and at even steps in the rows.
const (
	vertexSteps = 64
	rowSteps    = 32
)

// A randomOrder is the growth of a network whose rows are shuffled.
type randomOrder struct {
	incidence degree.Spectrum  // of the number of rows at each vertex
	overlaps  []degree.Overlap // none on one side of a network, where a row has one vertex
	rows      int64
}

func randomOrderOf(timeline *degree.Timeline, side degree.Side) randomOrder {
	rows := timeline.Checkpoints[len(timeline.Checkpoints)-1].Rows
	switch side {
	case degree.Source:
		return randomOrder{timeline.SourceIncidence, nil, rows}
	case degree.Target:
		return randomOrder{timeline.TargetIncidence, nil, rows}
	default:
		return randomOrder{timeline.Incidence, timeline.Overlaps, rows}
	}
}

// negligible is the log of a probability that adds nothing to a count of vertices.
const negligible = -60

// expected returns the mean number of vertices that so many rows touch. A vertex in j rows is
// missed with the hypergeometric probability (E − e − j + 1)_j / (E − j + 1)_j.
func (o randomOrder) expected(rows int64) float64 {
	missed := 0.0
	for _, c := range o.incidence.Classes() {
		if c.Degree > o.rows-rows {
			break
		}
		logMissed := special.LogRisingRatio(float64(o.rows-c.Degree+1), -float64(rows), float64(c.Degree))
		if logMissed < negligible {
			break
		}
		missed += float64(c.Count) * math.Exp(logMissed)
	}
	return float64(o.incidence.Vertices()) - missed
}

// choose returns the checkpoints at which the curve is read. It does not look at their vertices.
func (o randomOrder) choose(all []degree.Checkpoint) []degree.Checkpoint {
	last := len(all) - 1
	chosen := []degree.Checkpoint{all[last]}
	for i := 1.0; i < vertexSteps; i++ {
		vertices := i / vertexSteps * float64(o.incidence.Vertices())
		chosen = append(chosen, all[sort.Search(last, func(at int) bool { return o.expected(all[at].Rows) >= vertices })])
	}
	for i := range int64(rowSteps) {
		// The last checkpoint up to each step, so that a short stretch before a long one is not lost.
		rows := (i + 1) * o.rows / rowSteps
		chosen = append(chosen, all[max(sort.Search(last, func(at int) bool { return all[at].Rows > rows })-1, 0)])
	}
	slices.SortFunc(chosen, func(a, b degree.Checkpoint) int { return cmp.Compare(a.Rows, b.Rows) })
	return slices.CompactFunc(chosen, func(a, b degree.Checkpoint) bool { return a.Rows == b.Rows })
}

// covariance returns that of the vertices seen at shares s ≤ t of the R rows:
//
//	Σ_{u,v} (1 − t)^d_v (1 − s)^(d_u − m) [1 − (1 − s)^m] − s (1 − t) a(s) a(t) / R,    a(s) = Σ_v d_v (1 − s)^(d_v − 1)
//
// where u and v lie in d_u and d_v rows and share m of them, so that m = d_v if u = v. The sum is exact for
// rows with independent times, and the last term fixes the number of rows by each time.
func (o randomOrder) covariance(points []degree.Checkpoint) *mat.SymDense {
	classes := o.incidence.Classes()
	classOf := make(map[int64]int, len(classes))
	for i, c := range classes {
		classOf[c.Degree] = i
	}
	share, slope := make([]float64, len(points)), make([]float64, len(points))
	partners := make([][]float64, len(points)) // the factors in s, summed over u and over the v of each class
	covariance := mat.NewSymDense(len(points), nil)
	for t, point := range points {
		share[t] = float64(point.Rows) / float64(o.rows)
		logRest := math.Log1p(-share[t])
		var missed []float64 // (1 − t)^d, by class, while it is not negligible
		for i, c := range classes {
			d := float64(c.Degree)
			if (d-1)*logRest < negligible {
				break
			}
			missed = append(missed, math.Exp(d*logRest))
			partners[t] = append(partners[t], float64(c.Count)*(1-missed[i]))
			slope[t] += float64(c.Count) * d * math.Exp((d-1)*logRest)
		}
		for _, p := range o.overlaps {
			if float64(p.More-p.Shared)*logRest < negligible {
				continue
			}
			met := -p.Pairs * math.Expm1(float64(p.Shared)*logRest)
			for _, d := range [][2]int64{{p.Fewer, p.More}, {p.More, p.Fewer}} {
				if v := classOf[d[1]]; v < len(missed) {
					partners[t][v] += met * math.Exp(float64(d[0]-p.Shared)*logRest)
				}
			}
		}
		for s := range t + 1 {
			sum := -share[s] * (1 - share[t]) * slope[s] * slope[t] / float64(o.rows)
			for v, atT := range missed {
				sum += atT * partners[s][v]
			}
			covariance.SetSym(s, t, sum)
		}
	}
	return covariance
}

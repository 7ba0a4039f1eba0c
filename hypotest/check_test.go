package hypotest

import (
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/internal/fixture"
	"github.com/netep/netep/internal/random"
)

func drawSpectrum(t *testing.T, p ep.Params, n int64, r *rand.Rand) degree.Spectrum {
	t.Helper()
	s, err := ep.SampleSpectrum(t.Context(), p, n, r)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// wantUniform fails unless p-values have about the mean and the 5% tail of uniform ones. Each
// bound is 3.5 standard errors.
func wantUniform(t *testing.T, name string, results []Significance) {
	t.Helper()
	var mean, rejected float64
	n := float64(len(results))
	for _, r := range results {
		mean += (r.PValue - 0.5/float64(r.Draws+1)) / n
		if r.Rejected {
			rejected += 1 / n
		}
	}
	if math.Abs(mean-0.5) > 3.5*math.Sqrt(1/(12*n)) || math.Abs(rejected-0.05) > 3.5*math.Sqrt(0.05*0.95/n) {
		t.Errorf("%s: the mean p-value is %.3f, and %.3f are rejected", name, mean, rejected)
	}
}

func TestDegreeCheckIsCalibrated(t *testing.T) {
	for name, c := range map[string]struct {
		urn        ep.Params
		n, largest int64
	}{
		"sparse":         {ep.Params{Alpha: 0.5, Theta: 2}, 1000, largestDraw},
		"finite":         {ep.Params{Alpha: -1, Theta: 60}, 600, largestDraw},
		"scaled, sparse": {ep.Params{Alpha: 0.4, Theta: 100}, 10_000, 200},
		"scaled, finite": {ep.Params{Alpha: -0.5, Theta: 500}, 10_000, 200},
	} {
		r := random.Stream(1, 0)
		var results []Significance
		for range 200 {
			check, err := checkDegrees(t.Context(), drawSpectrum(t, c.urn, c.n, r), CheckOptions{Seed: r.Uint64(), Draws: 19}, c.largest)
			if err != nil {
				t.Fatal(err)
			}
			results = append(results, check.Significance)
		}
		wantUniform(t, name, results)
	}
}

func TestDegreeCheckIsTheSameOnAnyCores(t *testing.T) {
	s := drawSpectrum(t, ep.Params{Alpha: 0.3, Theta: 20}, 2000, random.Stream(2, 0))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var results []Significance
	for _, cores := range []int{1, 5} {
		runtime.GOMAXPROCS(cores)
		check, err := CheckDegrees(t.Context(), s, CheckOptions{})
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, check.Significance)
	}
	if results[0] != results[1] || results[0].Draws != 999 {
		t.Errorf("got %+v", results)
	}
}

func TestChecksRejectAMixtureOfUrns(t *testing.T) {
	r := random.Stream(3, 0)
	var h degree.Histogram
	for _, p := range []ep.Params{{Alpha: 0.7, Theta: 10}, {Alpha: -5, Theta: 5000}} {
		for _, c := range drawSpectrum(t, p, 20_000, r).Classes() {
			h.Add(c.Degree, c.Count)
		}
	}
	s, _ := h.Spectrum()
	if check, err := CheckDegrees(t.Context(), s, CheckOptions{Draws: 99}); err != nil || check.PValue != 0.01 || check.Distance < PoorDistance {
		t.Errorf("degrees: distance %v, %+v, %v", check.Distance, check.Significance, err)
	}
	if check, err := CheckSize(s, CheckOptions{}); err != nil || !check.Drifts || len(check.Points) != 3 || check.Points[2].N != 2500 {
		t.Errorf("size: %+v, %v", check, err)
	}
}

func TestSizeCheckSeldomFindsDriftInAnUrn(t *testing.T) {
	r := random.Stream(4, 0)
	drifts := 0
	for range 400 {
		check, err := CheckSize(drawSpectrum(t, ep.Params{Alpha: 0.3, Theta: 50}, 10_000, r), CheckOptions{Seed: r.Uint64()})
		if err != nil {
			t.Fatal(err)
		}
		if check.Drifts {
			drifts++
		}
	}
	if drifts > 20 {
		t.Errorf("%d of 400 drift", drifts)
	}
}

func TestChecksOnReferenceSpectra(t *testing.T) {
	for name, want := range map[string]struct {
		distance float64
		rejected bool
	}{"collegemsg": {0.015, false}, "mathoverflow": {0.102, true}} {
		s := fixture.Spectrum(t, name)
		degrees, err := CheckDegrees(t.Context(), s, CheckOptions{Draws: 99})
		if err != nil || math.Abs(degrees.Distance-want.distance) > 5e-4 || degrees.Rejected != want.rejected {
			t.Errorf("%s: distance %v, %+v, %v", name, degrees.Distance, degrees.Significance, err)
		}
		if size, err := CheckSize(s, CheckOptions{}); err != nil || size.Drifts != want.rejected {
			t.Errorf("%s: %+v, %v", name, size, err)
		}
	}
}

func TestChecksSayWhatTheyLack(t *testing.T) {
	lattice, _ := degree.FromDegrees([]int64{4, 4, 4, 4, 4})
	tiny, _ := degree.FromDegrees([]int64{1, 1, 5})
	oneTime := summarize([][2]int64{{0, 1}, {1, 2}}, 2)
	_, errDegrees := CheckDegrees(t.Context(), lattice, CheckOptions{})
	_, errSize := CheckSize(tiny, CheckOptions{})
	_, errNoTimes := CheckTimeOrder(degree.Summary{All: tiny}, degree.All, CheckOptions{})
	_, errOneTime := CheckTimeOrder(oneTime, degree.All, CheckOptions{})
	_, errRepeats := CheckRepeats(degree.Summary{All: tiny})
	for want, got := range map[error]error{
		ep.ErrTooEven: errDegrees, ErrTooSmallToThin: errSize, ErrNoTimes: errNoTimes, ErrOneTime: errOneTime, ErrNoPairs: errRepeats,
	} {
		if !errors.Is(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func drawEdges(t *testing.T, p ep.Params, count int, r *rand.Rand) [][2]int64 {
	t.Helper()
	urn, err := ep.NewUrn(p, r)
	if err != nil {
		t.Fatal(err)
	}
	edges := make([][2]int64, count)
	for i := range edges {
		edges[i] = [2]int64{int64(urn.Draw()), int64(urn.Draw())}
	}
	return edges
}

// summarize counts directed edges in the obvious way, with a checkpoint after every so many.
func summarize(edges [][2]int64, every int) degree.Summary {
	summary := degree.Summary{Edges: int64(len(edges)), Timeline: &degree.Timeline{}}
	all, sources, incidence := map[int64]int64{}, map[int64]int64{}, map[int64]int64{}
	shared := map[[2]int64]int64{}
	ordered, unordered := map[[2]int64]bool{}, map[[2]int64]bool{}
	for i, e := range edges {
		all[e[0]]++
		all[e[1]]++
		sources[e[0]]++
		incidence[e[0]]++
		if e[0] != e[1] {
			incidence[e[1]]++
			shared[[2]int64{min(e[0], e[1]), max(e[0], e[1])}]++
		}
		ordered[e], unordered[[2]int64{min(e[0], e[1]), max(e[0], e[1])}] = true, true
		if (i+1)%every == 0 || i+1 == len(edges) {
			seen := degree.BySide{All: int64(len(all)), Source: int64(len(sources))}
			summary.Timeline.Checkpoints = append(summary.Timeline.Checkpoints, degree.Checkpoint{Time: float64(i), Edges: int64(i + 1), Rows: int64(i + 1), Vertices: seen})
		}
	}
	spectrum := func(degrees map[int64]int64) degree.Spectrum {
		var h degree.Histogram
		for _, d := range degrees {
			h.Add(d, 1)
		}
		s, _ := h.Spectrum()
		return s
	}
	summary.All, summary.Source, summary.Timeline.Incidence = spectrum(all), spectrum(sources), spectrum(incidence)
	summary.Timeline.SourceIncidence = summary.Source
	for p, rows := range shared {
		u, v := incidence[p[0]], incidence[p[1]]
		summary.Timeline.Overlaps = append(summary.Timeline.Overlaps, degree.Overlap{Fewer: min(u, v), More: max(u, v), Shared: rows, Pairs: 1})
	}
	summary.Pairs = &degree.PairSample{Rate: 1, Edges: summary.Edges, Ordered: int64(len(ordered)), Unordered: int64(len(unordered))}
	return summary
}

func TestTimeOrderCheckIsCalibrated(t *testing.T) {
	r := random.Stream(5, 0)
	for name, c := range map[string]struct {
		side  degree.Side
		loops int // every so many edges is a loop
	}{"pairs": {degree.All, 1e9}, "loops": {degree.All, 3}, "sources": {degree.Source, 1e9}} {
		var results []Significance
		var scores []float64
		for range 250 {
			edges := drawEdges(t, ep.Params{Alpha: 0.5, Theta: 30}, 400, r)
			for i := 0; i < len(edges); i += c.loops {
				edges[i][1] = edges[i][0]
			}
			r.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
			check, err := CheckTimeOrder(summarize(edges, 20), c.side, CheckOptions{Seed: r.Uint64(), Draws: 99})
			if err != nil {
				t.Fatal(err)
			}
			results = append(results, check.Significance)
			point := check.Curve[len(check.Curve)/3]
			scores = append(scores, (float64(point.Vertices)-point.Expected)/point.StdDev)
		}
		wantUniform(t, name, results)
		if mean, deviation := stat.MeanStdDev(scores, nil); math.Abs(mean) > 0.22 || math.Abs(deviation-1) > 0.16 {
			t.Errorf("%s: standardised gaps have mean %.2f and deviation %.2f", name, mean, deviation)
		}
	}
}

func TestTimeOrderCheckFindsLateArrivals(t *testing.T) {
	r := random.Stream(6, 0)
	edges := drawEdges(t, ep.Params{Alpha: 0.2, Theta: 50}, 2000, r)
	for i := 1500; i < len(edges); i++ {
		edges[i][0] += 1000
	}
	check, err := CheckTimeOrder(summarize(edges, 1), degree.All, CheckOptions{})
	if err != nil || check.Exceeded != 0 || float64(check.Worst.Vertices) > check.Worst.Expected {
		t.Errorf("got %+v at %+v, %v", check.Significance, check.Worst, err)
	}
}

// Every order of a matching, or of a star, has one growth curve.
func TestTimeOrderCheckAcceptsWhatNoOrderChanges(t *testing.T) {
	var matching, star [][2]int64
	for i := range int64(500) {
		matching, star = append(matching, [2]int64{2 * i, 2*i + 1}), append(star, [2]int64{-1, i})
	}
	for _, edges := range [][][2]int64{matching, star, star[:2]} {
		if check, err := CheckTimeOrder(summarize(edges, 1), degree.All, CheckOptions{}); err != nil || check.PValue != 1 || check.Gap > 1e-12 {
			t.Errorf("gap %v, %+v, %v", check.Gap, check.Significance, err)
		}
	}
}

func TestRepeatCheck(t *testing.T) {
	edges := drawEdges(t, ep.Params{Alpha: 0, Theta: 300}, 100_000, random.Stream(7, 0))
	var simple [][2]int64
	seen := map[[2]int64]bool{}
	for _, e := range edges {
		if !seen[e] {
			simple, seen[e] = append(simple, e), true
		}
	}
	for _, undirected := range []bool{false, true} {
		summary := summarize(edges, len(edges))
		summary.Undirected = undirected
		if check, err := CheckRepeats(summary); err != nil || check.Removed || !check.Decided || math.Abs(check.Observed/check.Expected-1) > 0.05 {
			t.Errorf("undirected %v: %+v, %v", undirected, check, err)
		}
	}
	// A sample of 1% of the pairs that has missed the hubs.
	missed := summarize(edges, len(edges))
	want := 1 - float64(missed.Pairs.Ordered)/float64(missed.Edges)
	missed.Pairs = &degree.PairSample{Rate: 0.01, Edges: missed.Pairs.Ordered/100 + 100, Ordered: missed.Pairs.Ordered / 100}
	if check, err := CheckRepeats(missed); err != nil || check.Removed || math.Abs(check.Observed-want) > 0.01 {
		t.Errorf("hubs missed: %+v, %v; want a share of %v", check, err, want)
	}
	if check, err := CheckRepeats(summarize(simple, len(edges))); err != nil || !check.Removed || check.Observed != 0 {
		t.Errorf("repeats removed: %+v, %v", check, err)
	}
	if check, err := CheckRepeats(summarize(simple[:50], 50)); err != nil || check.Removed || check.Decided {
		t.Errorf("few edges: %+v, %v", check, err)
	}
}

// Each target of degree 1 has one edge, so none of them can repeat one, however busy the sources are.
func TestRepeatCheckExpectsNoRepeatsOfDegreeOne(t *testing.T) {
	sources, _ := degree.NewSpectrum([]degree.Class{{Degree: 2000, Count: 10}})
	targets, _ := degree.NewSpectrum([]degree.Class{{Degree: 1, Count: 19_900}, {Degree: 2, Count: 50}})
	check, err := CheckRepeats(degree.Summary{
		Bipartite: true, Edges: 20_000, Source: sources, Target: targets,
		Pairs: &degree.PairSample{Rate: 1, Edges: 20_000, Ordered: 19_995},
	})
	// The second edge of a target has the source of its first with probability 1999/19999.
	if want := 50 * 1999.0 / 19_999 / 20_000; err != nil || check.Removed || math.Abs(check.Expected/want-1) > 1e-9 {
		t.Errorf("%+v, %v; want a share of %g", check, err, want)
	}
}

// The fit has α near 1 and θ near −α, and draws from it can have 10¹⁴ vertices.
func TestDegreeCheckEndsOnOneHugeHub(t *testing.T) {
	s, _ := degree.NewSpectrum([]degree.Class{{Degree: 1, Count: 50}, {Degree: 1e15, Count: 1}})
	if check, err := checkDegrees(t.Context(), s, CheckOptions{Draws: 39}, 1000); err != nil || check.Rejected {
		t.Errorf("%+v, %v", check.Significance, err)
	}
}

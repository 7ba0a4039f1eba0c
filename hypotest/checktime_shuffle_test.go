package hypotest

import (
	"bufio"
	"compress/gzip"
	"flag"
	"io"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/fixture"
	"github.com/netep/netep/internal/random"
)

var shuffles = flag.Int("shuffles", 60, "how many times to shuffle each public network")

// publicEdges reads the two columns from first on, and numbers the vertices.
func publicEdges(t *testing.T, name string, first int) (edges [][2]int32, vertices int) {
	t.Helper()
	file, err := os.Open(fixture.Path(t, "data/"+name))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	var text io.Reader = file
	if strings.HasSuffix(name, ".gz") {
		if text, err = gzip.NewReader(file); err != nil {
			t.Fatal(err)
		}
	}
	ids := map[string]int32{}
	for lines := bufio.NewScanner(text); lines.Scan(); {
		fields := strings.Fields(strings.ReplaceAll(lines.Text(), ",", " "))
		if fields[0] == "%" {
			continue
		}
		var edge [2]int32
		for end, label := range fields[first : first+2] {
			if _, known := ids[label]; !known {
				ids[label] = int32(len(ids))
			}
			edge[end] = ids[label]
		}
		edges = append(edges, edge)
	}
	return edges, len(ids)
}

// Real edges have loops, replies and communities, which the covariance knows of only in part, so the
// level is not exactly 5%. This holds it to the range that the documentation gives, 4% to 9%.
func TestTimeOrderOnShuffledNetworks(t *testing.T) {
	for name, first := range map[string]int{
		"snap/CollegeMsg.txt.gz": 0, "snap/sx-mathoverflow.txt.gz": 0, "snap/email-Eu-core-temporal.txt.gz": 0,
		"snap/soc-sign-bitcoinotc.csv.gz": 0, "konect/out.munmun_digg_reply": 0, "konect/out.radoslaw_email_email": 0,
		"sociopatterns/hospital_lyon_contacts.dat.gz": 1, "sociopatterns/SFHH_tij.dat.gz": 1,
	} {
		edges, vertices := publicEdges(t, name, first)
		rejected := float64(rejectedShuffles(t, edges, vertices)) / float64(*shuffles)
		t.Logf("%s: %.3f rejected", name, rejected)
		if slack := 3 * math.Sqrt(0.05*0.95/float64(*shuffles)); rejected < 0.04-slack || rejected > 0.09+slack {
			t.Errorf("%s: %.3f of the shuffles are rejected", name, rejected)
		}
	}
}

// rejectedShuffles takes the steps of CheckTimeOrder, but sets up the null law only once.
func rejectedShuffles(t *testing.T, edges [][2]int32, vertices int) (rejected int) {
	t.Helper()
	counts := make([]int64, vertices)
	checkpoints := make([]degree.Checkpoint, len(edges))
	for i, e := range edges {
		counts[e[0]]++
		if e[0] != e[1] {
			counts[e[1]]++
		}
		checkpoints[i].Edges = int64(i + 1)
	}
	incidence, _ := degree.FromDegrees(counts)
	order := randomOrder{incidence, int64(len(edges))}
	var points []GrowthPoint
	for _, c := range order.choose(checkpoints) {
		points = append(points, GrowthPoint{Edges: c.Edges, Expected: order.expected(c.Edges)})
	}
	points = points[:len(points)-1]
	null, err := largestGaps(order.covariance(points), 4999, 0)
	if err != nil {
		t.Fatal(err)
	}
	r := random.Stream(8, 0)
	for range *shuffles {
		r.Shuffle(len(edges), func(i, j int) { edges[i], edges[j] = edges[j], edges[i] })
		seen := make([]bool, vertices)
		var done, count int64
		gap := 0.0
		for _, point := range points {
			for ; done < point.Edges; done++ {
				for _, v := range edges[done] {
					if !seen[v] {
						seen[v] = true
						count++
					}
				}
			}
			gap = max(gap, math.Abs(float64(count)-point.Expected))
		}
		if significanceOf(gap, null).Rejected {
			rejected++
		}
	}
	return rejected
}

package hypotest

import (
	"bufio"
	"compress/gzip"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/internal/fixture"
	"github.com/netep/netep/internal/random"
)

const quickShuffles = 400

var shuffles = flag.Int("shuffles", quickShuffles, "how many times to shuffle each public network")

// publicLines returns the fields of each line that is not a comment.
func publicLines(t *testing.T, name string) (lines [][]string) {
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
	for scanner := bufio.NewScanner(text); scanner.Scan(); {
		if line := scanner.Text(); line[0] != '%' && line[0] != '#' {
			lines = append(lines, strings.Fields(strings.ReplaceAll(line, ",", " ")))
		}
	}
	return lines
}

// A listing is a way to write a public file's pairs, each with a time of its own.
type listing struct {
	file     string
	first    int // the column of the sources
	side     degree.Side
	weighted bool // a row for each pair, weighted by its repeats
	mirrored bool // the file lists each edge both ways
	slow     bool // left out unless more shuffles are asked for
}

// read returns the timeline of the listing, and the vertices that each of its rows adds to the side.
func (l listing) read(t *testing.T) (*degree.Timeline, [][]string) {
	t.Helper()
	var pairs [][]string
	repeats := map[[2]string]int{}
	for _, fields := range publicLines(t, l.file) {
		pair := fields[l.first : l.first+2]
		if repeats[[2]string(pair)]++; l.mirrored && pair[0] > pair[1] || l.weighted && repeats[[2]string(pair)] > 1 {
			continue
		}
		pairs = append(pairs, pair)
	}
	text := []byte("source target weight time\n")
	for time, pair := range pairs {
		weight := 1
		if l.weighted {
			weight = repeats[[2]string(pair)]
		}
		text = fmt.Appendln(text, pair[0], pair[1], weight, time)
		if l.mirrored && pair[0] != pair[1] {
			text = fmt.Appendln(text, pair[1], pair[0], weight, time)
		}
		if l.side == degree.Target {
			pairs[time] = pair[1:]
		}
	}
	summary, err := netfile.ReadFrom(t.Context(), strings.NewReader(string(text)), netfile.Options{Timeline: true, Bipartite: l.side != degree.All})
	if err != nil || summary.Reading.Mirrored != l.mirrored {
		t.Fatal(summary.Reading, err)
	}
	return summary.Timeline, pairs
}

func TestTimeOrderOnShuffledNetworks(t *testing.T) {
	const sfhh = "sociopatterns/SFHH_tij.dat.gz"
	for _, l := range []listing{
		{file: "snap/CollegeMsg.txt.gz", side: degree.All, slow: true},
		{file: "snap/sx-mathoverflow.txt.gz", side: degree.All, slow: true},
		{file: "snap/email-Eu-core-temporal.txt.gz", side: degree.All, slow: true},
		{file: "snap/soc-sign-bitcoinotc.csv.gz", side: degree.All},
		{file: "konect/out.munmun_digg_reply", side: degree.All, slow: true},
		{file: "konect/out.radoslaw_email_email", side: degree.All, slow: true},
		{file: "sociopatterns/hospital_lyon_contacts.dat.gz", first: 1, side: degree.All},
		{file: sfhh, first: 1, side: degree.All},
		{file: sfhh, first: 1, side: degree.All, weighted: true, slow: true},
		{file: "snap/CollegeMsg.txt.gz", side: degree.All, weighted: true},
		{file: "snap/CA-GrQc.txt", side: degree.All, mirrored: true},
		{file: "networkrepository/fb-forum.edges", side: degree.Target, slow: true},
		{file: "networkrepository/fb-forum.edges", side: degree.Target, weighted: true},
	} {
		if l.slow && *shuffles <= quickShuffles {
			continue
		}
		timeline, rows := l.read(t)
		wantLevel(t, fmt.Sprintf("%+v", l), randomOrderOf(timeline, l.side), rows)
	}
}

func TestTimeOrderOnAShuffledHypergraph(t *testing.T) {
	const stem = "benson/email-Enron-"
	summary, err := netfile.Read(t.Context(), netfile.Options{Timeline: true}, fixture.Path(t, "data/"+stem+"simplices.txt"))
	if err != nil {
		t.Fatal(err)
	}
	members := publicLines(t, stem+"simplices.txt")
	var rows [][]string
	for _, fields := range publicLines(t, stem+"nverts.txt") {
		size, _ := strconv.Atoi(fields[0])
		rows, members = append(rows, slices.Concat(members[:size]...)), members[size:]
	}
	wantLevel(t, stem, randomOrderOf(summary.Timeline, degree.All), rows)
}

// wantLevel takes the steps of CheckTimeOrder on each shuffle, but sets up the null law only once.
func wantLevel(t *testing.T, name string, order randomOrder, labels [][]string) {
	t.Helper()
	ids := map[string]int32{}
	rows, checkpoints := make([][]int32, len(labels)), make([]degree.Checkpoint, len(labels))
	for i, row := range labels {
		for _, label := range row {
			if _, known := ids[label]; !known {
				ids[label] = int32(len(ids))
			}
			rows[i] = append(rows[i], ids[label])
		}
		checkpoints[i].Rows = int64(i + 1)
	}
	if order.rows != int64(len(rows)) || order.incidence.Vertices() != int64(len(ids)) {
		t.Fatalf("%s: read %d rows and %d vertices", name, order.rows, order.incidence.Vertices())
	}
	points := order.choose(checkpoints)
	points = points[:len(points)-1]
	null, err := largestGaps(order.covariance(points), 10**shuffles-1, 0)
	if err != nil {
		t.Fatal(err)
	}
	var expected []float64
	for _, point := range points {
		expected = append(expected, order.expected(point.Rows))
	}
	// Large networks get fewer shuffles.
	count := min(*shuffles, *shuffles*40_000/len(rows))
	r, rejected := random.Stream(8, 0), 0.0
	for range count {
		seen := make([]bool, len(ids))
		done, vertices, gap := 0, 0, 0.0
		for i, point := range points {
			for ; done < int(point.Rows) && vertices < len(ids); done++ {
				next := done + r.IntN(len(rows)-done)
				rows[done], rows[next] = rows[next], rows[done]
				for _, v := range rows[done] {
					if !seen[v] {
						seen[v] = true
						vertices++
					}
				}
			}
			gap = max(gap, math.Abs(float64(vertices)-expected[i]))
		}
		if significanceOf(gap, null).Rejected {
			rejected++
		}
	}
	rejected /= float64(count)
	t.Logf("%s: %.3f of %d rejected", name, rejected, count)
	if math.Abs(rejected-0.05) > 3*math.Sqrt(0.05*0.95/float64(count)) {
		t.Errorf("%s: %.3f of the shuffles are rejected", name, rejected)
	}
}

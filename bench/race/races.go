package main

import (
	"fmt"
	"path/filepath"
	"strconv"

	"github.com/netep/netep/ep"
)

// A race is one job on one input.
type race struct {
	name, about string
	edges       int64
	// enter makes the input, and returns netep's command and then the peers'.
	enter func(*settings, *race) ([]entrant, error)
}

func allRaces() []race {
	const standard = 20_000_000
	numbers, texts := []string{"BIGINT", "BIGINT"}, []string{"VARCHAR", "VARCHAR"}
	plain := table{file: "plain", delimiter: ' ', types: numbers, id: decimal}
	with := func(t table, change func(*table)) func(*settings, *race) ([]entrant, error) {
		change(&t)
		return t.enter
	}
	ids := func(file string, types []string, id func([]byte, int64) []byte) func(*settings, *race) ([]entrant, error) {
		return table{file: file, delimiter: ' ', types: types, id: id}.enter
	}
	sparser := func(file string, types []string, id func([]byte, int64) []byte) func(*settings, *race) ([]entrant, error) {
		return table{file: file, delimiter: ',', header: "source,target", types: types, id: id, urn: ep.Params{Alpha: 0.7, Theta: 200}}.enter
	}
	timed := table{file: "timed", delimiter: ' ', types: append(numbers, "BIGINT"), id: decimal, more: appendTime}
	return []race{
		{"ids", "ids 0…K", 50_000_000, plain.enter},
		{"ids60", "60-bit ids", standard, ids("ids60", numbers, sixtyBits)},
		{"text", "text ids of 12 to 22 bytes", standard, ids("text", texts, handle)},
		{"gzip", "gzip", standard, with(plain, func(t *table) { t.compression = ".gz" })},
		{"zstd", "zstd", standard, with(plain, func(t *table) { t.compression = ".zst" })},
		{"small", "ids 0…K", 200_000, plain.enter},
		{"csv", "CSV with a header, quotes and CRLF", standard, table{file: "quoted", delimiter: ',', types: texts, id: quoted, header: `"source","target"`, crlf: true}.enter},
		{"five", "five columns with dates", standard, table{
			file: "five", delimiter: ',', types: append(numbers, "VARCHAR", "DOUBLE", "VARCHAR"), id: decimal, header: "source,target,kind,score,time", more: appendAttributes,
		}.enter},
		{"weights", "weights", standard, table{
			file: "weights", delimiter: '\t', types: append(numbers, "BIGINT"), id: decimal, header: "source\ttarget\tweight", more: appendWeight, job: weighted,
		}.enter},
		{"bipartite", "bipartite", standard, with(plain, func(t *table) { t.job = bySide })},
		{"uuid", "UUIDs", standard, ids("uuid", texts, uuid)},
		{"unicode", "Cyrillic ids", standard, ids("unicode", texts, cyrillic)},
		{"new", "every vertex new", standard, with(plain, func(t *table) { t.file, t.order = "new", allNew })},
		{"newtext", "every vertex new, text ids", standard / 2, table{file: "newtext", delimiter: ' ', types: texts, id: handle, order: allNew}.enter},
		{"even", "2M equally likely vertices, 60-bit ids", standard, table{file: "even", delimiter: ' ', types: numbers, id: sixtyBits, order: among(2e6)}.enter},
		{"eventext", "0.3M equally likely vertices, text ids", standard, table{file: "eventext", delimiter: ' ', types: texts, id: handle, order: among(3e5)}.enter},
		{"signed", "α = 0.7, signed 64-bit ids", standard / 2, sparser("signed", numbers, signed)},
		{"mixed", "α = 0.7, ids of 30 and of 60 bits", standard / 2, sparser("mixed", numbers, oldAndNew)},
		{"padded", "α = 0.7, ids with leading zeros", standard / 2, sparser("padded", texts, zeroPadded)},
		{"hex", "α = 0.7, 40 hexadecimal digits", standard / 2, sparser("hex", texts, address)},
		{"url", "α = 0.7, URLs of 37 to 86 bytes", standard / 2, sparser("url", texts, url)},
		{"prose", "a column of quoted prose", standard / 2, table{
			file: "prose", delimiter: ',', types: append(numbers, "VARCHAR"), id: decimal, header: "source,target,message", more: appendMessage,
		}.enter},
		{"ten", "ten vertices", standard, with(plain, func(t *table) { t.file, t.order = "ten", tenVertices })},
		{"sorted", "sorted, 5M vertices of even degree", standard, with(plain, func(t *table) { t.file, t.order = "sorted", sortedEdges })},
		{"pipe", "through a pipe", standard, with(plain, func(t *table) { t.piped = true })},
		{"shards", "100 shards", standard, with(plain, func(t *table) { t.file, t.shards = "shard", 100 })},
		{"month", "`spectrum --by month`, 36 months unsorted", standard, with(timed, func(t *table) { t.job = byMonth })},
		{"parquet", "Parquet", standard, with(plain, func(t *table) { t.parquet = true })},
		{"parquettext", "Parquet, text ids", standard, table{file: "text", delimiter: ' ', types: texts, id: handle, parquet: true}.enter},
		{"graphml", "GraphML", 2_000_000, structured(".graphml")},
		{"gml", "GML", 2_000_000, structured(".gml")},
		{"pajek", "Pajek", 2_000_000, structured(".net")},
		{"mtx", "Matrix Market", 2_000_000, structured(".mtx")},
		{"generate", "`generate` to a file", standard, enterGenerate},
	}
}

func peerScript(name string) string { return filepath.Join("bench", "peers", name) }

// structured races igraph's reader of a format, or for Matrix Market the same rows as an edge list.
func structured(extension string) func(*settings, *race) ([]entrant, error) {
	return func(s *settings, r *race) ([]entrant, error) {
		edges, err := table{file: "plain", delimiter: ' ', id: decimal}.make(s, r.edges)
		if err != nil {
			return nil, err
		}
		prefix := filepath.Join(s.dir, fmt.Sprint("formats-", r.edges))
		if err := makeOnce(prefix+".mtx", "python3", peerScript("make_formats.py"), edges[0], prefix); err != nil {
			return nil, err
		}
		own := s.fit(prefix + extension)
		if extension == ".mtx" {
			own.check = nil
			return []entrant{own, {name: "netep on the edge list", args: s.fit(prefix + ".txt").args}}, nil
		}
		return []entrant{own, {name: "igraph", args: []string{"python3", peerScript("igraph_formats.py"), prefix + extension}}}, nil
	}
}

func enterGenerate(s *settings, r *race) ([]entrant, error) {
	edges, output := strconv.FormatInt(r.edges, 10), filepath.Join(s.dir, "generated")
	return []entrant{
		{name: "netep", args: []string{s.netep, "generate", "--alpha", "0.6", "--theta", "1000", "--edges", edges, "--seed", "1", "-o", output + ".txt"}},
		{name: "igraph", args: []string{"python3", peerScript("igraph_generate.py"), output + ".igraph", edges}},
	}, nil
}

func (s *settings) fit(args ...string) entrant {
	check := entrant{name: "netep", args: append([]string{s.netep, "spectrum", "--json"}, args...)}
	return entrant{name: "netep", args: append([]string{s.netep, "fit"}, args...), check: &check}
}

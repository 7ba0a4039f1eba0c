package main

import (
	"bufio"
	"cmp"
	"compress/gzip" // its output is like the gzip command's
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/ep"
	"github.com/netep/netep/graphgen"
	"github.com/netep/netep/internal/random"
)

// A table is an edge list to write, and the job to do on it.
type table struct {
	file        string
	delimiter   byte
	header      string
	crlf        bool
	types       []string // of the columns, in SQL
	id          func(b []byte, vertex int64) []byte
	more        func(b []byte, delimiter byte, hash uint64) []byte // the columns after the endpoints
	order       func(row, rows int64) (source, target int64)       // by default, an urn draws the edges
	urn         ep.Params                                          // by default, α = 0.6 and θ = 1000
	compression string
	shards      int64

	job            job
	piped, parquet bool
}

func (t table) edges(count int64) (iter.Seq[degree.Edge[int64]], error) {
	if t.order == nil {
		return graphgen.Edges(graphgen.Model{Params: cmp.Or(t.urn, ep.Params{Alpha: 0.6, Theta: 1000}), Edges: count, Seed: 1})
	}
	return func(yield func(degree.Edge[int64]) bool) {
		for row := range count {
			if source, target := t.order(row, count); !yield(degree.Edge[int64]{Source: source, Target: target}) {
				return
			}
		}
	}, nil
}

func allNew(row, _ int64) (source, target int64) { return 2 * row, 2*row + 1 }

func tenVertices(row, _ int64) (source, target int64) {
	hash := random.Mix(uint64(row))
	return int64(hash % 10), int64(hash >> 32 % 7)
}

// among draws both ends uniformly from some vertices, so that none is frequent.
func among(vertices uint64) func(row, rows int64) (source, target int64) {
	return func(row, _ int64) (source, target int64) {
		hash := random.Mix(^uint64(row))
		return int64(hash % vertices), int64(random.Mix(hash) % vertices)
	}
}

func sortedEdges(row, rows int64) (source, target int64) {
	hash := random.Mix(uint64(row))
	return row / 4, int64(min(hash>>32%uint64(rows/4), uint64(uint32(hash))%uint64(rows/4)))
}

func epoch(hash uint64) int64 { return 1577836800 + int64(hash>>8%(1095*24*60*60)) } // 2020 to 2022

func appendTime(b []byte, delimiter byte, hash uint64) []byte {
	return strconv.AppendInt(append(b, delimiter), epoch(hash), 10)
}

func appendWeight(b []byte, delimiter byte, hash uint64) []byte {
	return strconv.AppendUint(append(b, delimiter), 1+hash%(1+hash>>32%20), 10)
}

func appendAttributes(b []byte, delimiter byte, hash uint64) []byte {
	b = append(append(b, delimiter), []string{"reply", "mention", "share"}[hash%3]...)
	b = strconv.AppendFloat(append(b, delimiter), float64(hash>>54)/100, 'f', 2, 64)
	return time.Unix(epoch(hash), 0).UTC().AppendFormat(append(b, delimiter), time.DateTime)
}

func appendMessage(b []byte, delimiter byte, hash uint64) []byte {
	phrases := []string{"see you at noon", `she said ""no""`, "well, then", "thanks!\nbye", "is the meeting still on"}
	b = append(b, delimiter, '"')
	for i := range 1 + hash%4 {
		b = append(append(b, phrases[hash>>(8+8*i)%uint64(len(phrases))]...), ". "...)
	}
	return append(b[:len(b)-1], '"')
}

// make writes the table unless it is there already, and returns its files.
func (t table) make(s *settings, count int64) ([]string, error) {
	paths := make([]string, max(t.shards, 1))
	for i := range paths {
		paths[i] = filepath.Join(s.dir, fmt.Sprintf("%s-%d-%03d.txt%s", t.file, count, i, t.compression))
	}
	if _, err := os.Stat(paths[len(paths)-1]); err == nil {
		return paths, nil
	}
	edges, err := t.edges(count)
	if err != nil {
		return nil, err
	}
	next, stop := iter.Pull(edges)
	defer stop()
	row, lineEnd := int64(0), "\n"
	if t.crlf {
		lineEnd = "\r\n"
	}
	for i, path := range paths {
		err := t.write(path, func(w *bufio.Writer) {
			if t.header != "" {
				fmt.Fprint(w, t.header, lineEnd)
			}
			for ; row < count*int64(i+1)/int64(len(paths)); row++ {
				edge, _ := next()
				line := t.id(append(t.id(w.AvailableBuffer(), edge.Source), t.delimiter), edge.Target)
				if t.more != nil {
					line = t.more(line, t.delimiter, random.Mix(uint64(row)))
				}
				_, _ = w.Write(append(line, lineEnd...)) // Flush reports any error
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func (t table) write(path string, fill func(*bufio.Writer)) error {
	file, err := os.Create(path + ".part")
	if err != nil {
		return err
	}
	var stream io.Writer = file
	finish := func() error { return nil }
	switch t.compression {
	case ".gz":
		compressor := gzip.NewWriter(file)
		stream, finish = compressor, compressor.Close
	case ".zst":
		compressor, err := zstd.NewWriter(file)
		if err != nil {
			return errors.Join(err, file.Close())
		}
		stream, finish = compressor, compressor.Close
	}
	buffered := bufio.NewWriterSize(stream, 1<<20)
	fill(buffered)
	if err := errors.Join(buffered.Flush(), finish(), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// makeOnce runs a command unless the file that it makes is there already.
func makeOnce(path string, command ...string) error {
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	_, err := (&entrant{name: command[0], args: command}).run()
	return err
}

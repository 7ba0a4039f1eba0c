package netfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/ending"
	"github.com/netep/netep/internal/parallel"
)

// WriteOptions say how to write a network. The zero value gives a plain undirected edge list.
type WriteOptions struct {
	// Name is the file's name, whose ending chooses the format: Gephi's CSV for .csv, GraphML for
	// .graphml, and otherwise an edge list, with tabs for .tsv. See [Compress] for compression.
	Name string
	// Kind is the kind of network. The two sides of a bipartite one must not share numbers, and a
	// hypergraph can only be an edge list.
	Kind degree.Kind
	// Comments are lines such as "seed: 1" for the file's header. Gephi's CSV has no room for them.
	Comments []string
	// Label names a vertex, in place of its number. It is called from several goroutines at once.
	Label func(vertex int64) string
	// Progress, if set, is told how many more edges have been written.
	Progress func(edges int64)
}

// An encoding spells a network in one format.
type encoding struct {
	head, tail string
	// edges appends a batch, on any goroutine.
	edges func(text []byte, b *degree.Batch) []byte
	// declare, if set, appends what must come before a batch. It sees the batches in order.
	declare func(text []byte, b *degree.Batch) []byte
}

// WriteNetwork writes a network that [Read] reads back with no options. It makes and formats
// batches on every core, and writes the same bytes however many there are.
func WriteNetwork(ctx context.Context, w io.Writer, batches degree.Batches, opts WriteOptions) error {
	enc, err := encodingFor(opts)
	if err != nil {
		return err
	}
	out, err := Compress(w, opts.Name)
	if err != nil {
		return err
	}
	type piece struct {
		batch degree.Batch
		text  []byte
	}
	pieces := parallel.Ordered(ctx, batches, func(fill func(*degree.Batch), p *piece) {
		fill(&p.batch)
		p.text = enc.edges(p.text[:0], &p.batch)
	})
	if _, err := io.WriteString(out, enc.head); err != nil {
		return err
	}
	var declared []byte
	for p := range pieces {
		if enc.declare != nil {
			declared = enc.declare(declared[:0], &p.batch)
			if _, err := out.Write(declared); err != nil {
				return err
			}
		}
		if _, err := out.Write(p.text); err != nil {
			return err
		}
		if opts.Progress != nil {
			opts.Progress(int64(p.batch.Len()))
		}
	}
	// On failure the stream is left open, so that a compressed file cut short does not look whole.
	if err := ctx.Err(); err != nil {
		return err
	}
	if _, err := io.WriteString(out, enc.tail); err != nil {
		return err
	}
	return out.Close()
}

func encodingFor(opts WriteOptions) (encoding, error) {
	format := ending.Format(opts.Name)
	switch format {
	case ".csv", ".graphml":
		if opts.Kind == degree.Hypergraph {
			return encoding{}, errors.New("hyperedges cannot be written as " + format + ", which holds pairs: name the file .txt")
		}
		if format == ".csv" {
			return gephiEncoding(opts), nil
		}
		return graphMLEncoding(opts), nil
	case ".gml", ".gexf", ".xml", ".mtx", ".net", ".paj", ".dot", ".gv", ".json", ".hif", ".parquet", ".xlsx", ".xls":
		return encoding{}, fmt.Errorf("cannot write a network as %s: the formats are an edge list (.txt, .tsv), .csv and .graphml", format)
	}
	return edgeListEncoding(opts, format == ".tsv"), nil
}

// Compress returns a writer that compresses as a file's name says: .gz, .zst, .xz, or not at all.
// Closing it ends the compressed stream, and leaves w open.
func Compress(w io.Writer, name string) (io.WriteCloser, error) {
	format, compression := ending.Format(name), ending.Compression(name)
	if compression == ".bz2" || ending.Compression(format) != "" || slices.Contains([]string{".lz4", ".br", ".zip", ".tar", ".tgz", ".7z", ".rar"}, format) {
		return nil, fmt.Errorf("cannot write a %s file: compress with one of .gz, .zst and .xz", format+compression)
	}
	switch compression {
	case ".gz":
		return gzip.NewWriter(w), nil
	case ".zst", ".zstd":
		return zstd.NewWriter(w, zstd.WithEncoderConcurrency(1))
	case ".xz":
		return xz.NewWriter(w)
	}
	return uncompressed{w}, nil
}

type uncompressed struct{ io.Writer }

func (uncompressed) Close() error { return nil }

package netfile

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"golang.org/x/text/encoding/unicode"
)

const (
	// peekBytes is how much of an Input can be looked at without reading it.
	peekBytes = 64 << 10
	// maxWrappings bounds the layers of compression and archives, since a gzip file can hold itself.
	maxWrappings = 4
)

// openPath passes use the content of a file, or of opts.Stdin if the path is "-". Nothing may read
// the Input once use has returned.
func openPath(ctx context.Context, path string, opts *Options, use func(*Input) error) error {
	if path == "-" {
		stdin := opts.Stdin
		if stdin == nil {
			stdin = os.Stdin
		}
		return openStream(ctx, stdin, "standard input", opts, use)
	}
	file, err := opts.openFile(path)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot open %s: %w", path, pathErr.Err)
	} else if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	before, err := file.Stat()
	switch {
	case err != nil:
		return err
	case before.IsDir():
		return fmt.Errorf("%s is a directory: name the file or files in it that hold the network, as in %s", path, filepath.Join(path, "part-*"))
	case !before.Mode().IsRegular():
		return openStream(ctx, file, path, opts, use)
	}

	size := before.Size()
	metered := &meteredFile{ctx: ctx, file: file, size: size, progress: opts.Progress}
	err = content{
		name:   path,
		reader: io.NewSectionReader(metered, 0, size),
		stored: io.NewSectionReader(metered, 0, size),
		again: func() (io.ReadCloser, error) {
			return io.NopCloser(io.NewSectionReader(file, 0, size)), nil
		},
		neighbours: folder{filepath.Dir(path), opts},
	}.open(ctx, opts.Member, use)

	after, statErr := file.Stat()
	if statErr == nil && (after.Size() != size || !after.ModTime().Equal(before.ModTime())) {
		return fmt.Errorf("%s changed while it was being read: run again once it is complete", path)
	}
	return errors.Join(err, statErr)
}

// openStream is openPath for bytes that can be read only once.
func openStream(ctx context.Context, r io.Reader, name string, opts *Options, use func(*Input) error) error {
	checked := &checkedReader{ctx: ctx, reader: r, name: name, wrapping: "input", progress: opts.Progress}
	return content{name: name, reader: checked}.open(ctx, opts.Member, use)
}

// A content is a run of bytes that may still be compressed, or be an archive.
type content struct {
	name       string
	reader     io.Reader
	stored     *io.SectionReader             // nil without random access
	again      func() (io.ReadCloser, error) // the same bytes from their start; nil for a stream
	neighbours neighbours                    // nil for a stream
	member     string                        // its name in the innermost archive, if it is in one
	wrappings  int                           // layers already removed
}

// neighbours are the other files of a folder, on disk or in an archive.
type neighbours interface {
	open(ctx context.Context, base string) (io.ReadCloser, error)
	list(ctx context.Context) ([]string, error)
}

type folder struct {
	path string
	opts *Options
}

func (f folder) list(context.Context) ([]string, error) {
	entries, err := os.ReadDir(f.path)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, err
}

func (f folder) open(_ context.Context, base string) (io.ReadCloser, error) {
	return f.opts.openFile(filepath.Join(f.path, base))
}

func (o *Options) openFile(path string) (*os.File, error) {
	if o.Opened != nil {
		o.Opened(path)
	}
	return os.Open(path)
}

// open removes each layer of compression and archive, and passes use what is inside.
func (c content) open(ctx context.Context, member string, use func(*Input) error) error {
	if c.wrappings > maxWrappings {
		return fmt.Errorf("%s: more than %d layers of compression and archives", c.name, maxWrappings)
	}
	buffered := bufio.NewReaderSize(c.reader, peekBytes)
	c.reader = buffered
	head, err := peekMagic(buffered)
	if err != nil {
		return err
	}
	if method, ok := compressionOf(head); ok {
		return c.openCompressed(ctx, method, member, use)
	}
	switch {
	case isZip(head):
		return c.openZip(ctx, member, use)
	case isTar(head):
		return c.openTar(ctx, member, use)
	case bytes.HasPrefix(head, []byte("7z\xbc\xaf\x27\x1c")), bytes.HasPrefix(head, []byte("Rar!\x1a\x07")):
		return fmt.Errorf("%s: 7-Zip and RAR archives are not read: unpack it first", c.name)
	case member != "":
		return fmt.Errorf("--member chooses from an archive or a workbook, and %s is neither", c.name)
	}
	return use(c.input(ctx, buffered, head))
}

// peekMagic returns enough of a stream's start to tell how it is wrapped and encoded.
func peekMagic(r *bufio.Reader) ([]byte, error) {
	head, err := r.Peek(512)
	if errors.Is(err, io.EOF) {
		return head, nil
	}
	return head, err
}

// input presents unwrapped content, which starts with head, to a format.
func (c content) input(ctx context.Context, r *bufio.Reader, head []byte) *Input {
	in := &Input{Name: c.name, Reader: r, Stored: c.stored, member: c.member}
	switch {
	case bytes.HasPrefix(head, []byte("\xef\xbb\xbf")):
		mark, _ := r.Discard(3) // cannot fail: head is in the buffer
		if c.stored != nil {
			in.Stored = io.NewSectionReader(c.stored, int64(mark), c.stored.Size()-int64(mark))
		}
	case bytes.HasPrefix(head, []byte("\xff\xfe")), bytes.HasPrefix(head, []byte("\xfe\xff")):
		decoder := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder()
		in.Reader, in.Stored = bufio.NewReaderSize(decoder.Reader(r), peekBytes), nil
	}
	if c.neighbours != nil {
		in.sibling = func(base string) (io.ReadCloser, error) { return c.openSibling(ctx, base) }
	}
	return in
}

// openSibling opens a neighbouring file as text. An absent one gives fs.ErrNotExist. The name "."
// opens the folder, which reads as a base name a line.
func (c content) openSibling(ctx context.Context, base string) (io.ReadCloser, error) {
	if base == "." {
		names, err := c.neighbours.list(ctx)
		return io.NopCloser(strings.NewReader(strings.Join(names, "\n"))), err
	}
	file, err := c.neighbours.open(ctx, base)
	if err != nil {
		return nil, err
	}
	sibling := readCloser{closers: []io.Closer{file}}
	buffered := bufio.NewReaderSize(&checkedReader{ctx: ctx, reader: file, name: base, wrapping: "file"}, peekBytes)
	head, err := peekMagic(buffered)
	if method, ok := compressionOf(head); ok && err == nil {
		var plain io.ReadCloser
		if plain, err = method.newReader(buffered); err != nil {
			return nil, errors.Join(describeDamage(base, method.name, err), sibling.Close())
		}
		sibling.closers = append(sibling.closers, plain)
		buffered = bufio.NewReaderSize(&checkedReader{ctx: ctx, reader: plain, name: base, wrapping: method.name}, peekBytes)
		head, err = peekMagic(buffered)
	}
	if err != nil {
		return nil, errors.Join(err, sibling.Close())
	}
	sibling.Reader = content{}.input(ctx, buffered, head).Reader
	return sibling, nil
}

// A readCloser reads from the top of a stack of readers, and closes them all.
type readCloser struct {
	io.Reader
	closers []io.Closer
}

func (r readCloser) Close() error {
	var err error
	for _, closer := range r.closers {
		err = errors.Join(err, closer.Close())
	}
	return err
}

// A meteredFile reports progress and obeys cancellation. Some bytes are read twice, as when a
// format is sniffed, so it stops reporting at the file's size.
type meteredFile struct {
	ctx      context.Context
	file     io.ReaderAt
	size     int64
	read     atomic.Int64
	progress func(int64)
}

func (m *meteredFile) ReadAt(p []byte, offset int64) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.file.ReadAt(p, offset)
	if m.progress != nil {
		excess := max(m.read.Add(int64(n))-m.size, 0)
		if fresh := int64(n) - excess; fresh > 0 {
			m.progress(fresh)
		}
	}
	return n, err
}

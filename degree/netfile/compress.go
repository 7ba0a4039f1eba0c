package netfile

import (
	"bytes"
	"compress/bzip2"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
)

// maxWindowBytes bounds the history that a compressed file may ask its decoder to keep. It admits
// xz -9 and zstd --ultra -22.
const maxWindowBytes = 128 << 20

// A compression is a way to compress one stream.
type compression struct {
	name      string
	newReader func(io.Reader) (io.ReadCloser, error)
}

// compressionOf recognises a compressed stream by its first bytes.
func compressionOf(head []byte) (compression, bool) {
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return compression{"gzip data", func(r io.Reader) (io.ReadCloser, error) { return gzip.NewReader(r) }}, true
	case isBzip2(head):
		return compression{"bzip2 data", func(r io.Reader) (io.ReadCloser, error) {
			return io.NopCloser(bzip2.NewReader(r)), nil
		}}, true
	case isZstd(head):
		return compression{"zstd data", func(r io.Reader) (io.ReadCloser, error) {
			decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindowBytes))
			if err != nil {
				return nil, err
			}
			return decoder.IOReadCloser(), nil
		}}, true
	case bytes.HasPrefix(head, []byte("\xfd7zXZ\x00")):
		return compression{"xz data", func(r io.Reader) (io.ReadCloser, error) {
			decoder, err := xz.NewReader(r, maxWindowBytes)
			return io.NopCloser(decoder), err
		}}, true
	}
	return compression{}, false
}

// isBzip2 also checks the mark of the first block or of the end, since a label may start "BZh".
func isBzip2(head []byte) bool {
	return len(head) >= 10 && string(head[:3]) == "BZh" &&
		(string(head[4:10]) == "1AY&SY" || string(head[4:10]) == "\x17\x72\x45\x38\x50\x90")
}

// isZstd accepts a skippable frame too, which is how pzstd starts its files.
func isZstd(head []byte) bool {
	return len(head) >= 4 && (string(head[:4]) == "\x28\xb5\x2f\xfd" || head[0]>>4 == 5 && string(head[1:4]) == "\x2a\x4d\x18")
}

func (c content) openCompressed(ctx context.Context, method compression, member string, use func(*Input) error) error {
	plain, err := method.newReader(c.reader)
	if err != nil {
		return describeDamage(c.name, method.name, err)
	}
	defer func() { _ = plain.Close() }()
	checked := &checkedReader{ctx: ctx, reader: plain, name: c.name, wrapping: method.name}
	inner := content{name: c.name, reader: checked, neighbours: c.neighbours, member: c.member, wrappings: c.wrappings + 1}
	if c.again != nil {
		inner.again = func() (io.ReadCloser, error) {
			packed, err := c.again()
			if err != nil {
				return nil, err
			}
			plain, err := method.newReader(packed)
			if err != nil {
				return nil, errors.Join(err, packed.Close())
			}
			return readCloser{plain, []io.Closer{plain, packed}}, nil
		}
	}
	return checked.finish(inner.open(ctx, member, use))
}

// A checkedReader obeys cancellation, and turns a decoder's errors into ones that name the file
// and cannot be taken for its end. It repeats its first error.
type checkedReader struct {
	ctx      context.Context
	reader   io.Reader
	name     string
	wrapping string // what is being decoded, such as "gzip data"
	progress func(int64)
	err      error
}

func (c *checkedReader) Read(p []byte) (int, error) {
	if c.err == nil {
		c.err = c.ctx.Err()
	}
	if c.err != nil {
		return 0, c.err
	}
	n, err := c.reader.Read(p)
	if c.progress != nil && n > 0 {
		c.progress(int64(n))
	}
	if c.err = err; err != nil && err != io.EOF { //nolint:errorlint // a wrapped EOF is a failure, not the end
		c.err = describeDamage(c.name, c.wrapping, err)
	}
	return n, c.err
}

// finish reads on to the checksum at the stream's end, and returns the error that best explains
// the outcome. Damage often shows first as a bad row, so it looks some way past a failure too.
func (c *checkedReader) finish(outcome error) error {
	var rest io.Reader = c
	if outcome != nil {
		rest = io.LimitReader(c, MaxRowBytes)
	}
	if _, err := io.Copy(io.Discard, rest); err != nil {
		return err
	}
	return outcome
}

// A damageError says that an input's bytes could not be recovered. It does not wrap its cause,
// which is often io.ErrUnexpectedEOF: callers of io.ReadFull take that for a short last block.
type damageError string

func (e damageError) Error() string { return string(e) }

func describeDamage(name, wrapping string, err error) error {
	_, described := errors.AsType[damageError](err)
	_, system := errors.AsType[*fs.PathError](err)
	switch {
	case described, system, errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF), errors.Is(err, xz.ErrBuf):
		return damageError(fmt.Sprintf("%s is truncated: the %s ends too soon", name, wrapping))
	case errors.Is(err, xz.ErrMemlimit), errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return damageError(fmt.Sprintf("%s: the %s needs a window of over %d MiB: decompress it into a pipe", name, wrapping, maxWindowBytes>>20))
	}
	return fmt.Errorf("%w: %w", damageError(fmt.Sprintf("%s: the %s is damaged or unreadable", name, wrapping)), err)
}

package netfile

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"

	"github.com/klauspost/compress/flate"
)

const (
	// maxPipedZipBytes bounds a zip archive that must be held in memory: its index is at its end.
	maxPipedZipBytes = 256 << 20
	// maxTarMembers bounds the names kept from a tar archive, which a small file can inflate without end.
	maxTarMembers = 100_000
	// maxMemberNameBytes is the longest path that Linux allows.
	maxMemberNameBytes = 4096
)

func isZip(head []byte) bool {
	return bytes.HasPrefix(head, []byte("PK\x03\x04")) || bytes.HasPrefix(head, []byte("PK\x05\x06"))
}

func isTar(head []byte) bool {
	return len(head) >= 265 && (string(head[257:263]) == "ustar\x00" || string(head[257:265]) == "ustar  \x00")
}

func (c content) openZip(ctx context.Context, member string, use func(*Input) error) error {
	if c.stored == nil {
		whole, err := io.ReadAll(io.LimitReader(c.reader, maxPipedZipBytes+1))
		if err != nil {
			return err
		}
		if len(whole) > maxPipedZipBytes {
			return fmt.Errorf("%s: a zip archive of over %d MiB must be read from a file of its own", c.name, maxPipedZipBytes>>20)
		}
		c.stored = io.NewSectionReader(bytes.NewReader(whole), 0, int64(len(whole)))
		c.reader = bytes.NewReader(whole)
	}
	archive, err := zip.NewReader(c.stored, c.stored.Size())
	if errors.Is(err, zip.ErrFormat) {
		err = io.ErrUnexpectedEOF // it starts as a zip archive, and has no index at its end
	}
	if err != nil {
		return describeDamage(c.name, "zip archive", err)
	}
	archive.RegisterDecompressor(zip.Deflate, func(r io.Reader) io.ReadCloser {
		return flate.NewReader(bufio.NewReaderSize(r, peekBytes))
	})

	files := slices.DeleteFunc(slices.Clone(archive.File), func(f *zip.File) bool { return !f.Mode().IsRegular() })
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Name
	}
	if slices.Contains(names, "[Content_Types].xml") { // a workbook, which its own format reads whole
		return use(c.input(ctx, bufio.NewReaderSize(c.reader, peekBytes), nil))
	}
	chosen, err := chooseMember(c.name, names, member)
	if err != nil {
		return err
	}
	file := files[slices.Index(names, chosen)]
	name := c.name + ":" + chosen
	if file.Flags&1 != 0 {
		return fmt.Errorf("%s is encrypted: unpack it first", name)
	}
	reader, err := file.Open()
	if err != nil {
		return describeDamage(name, "zip archive", err)
	}
	defer func() { _ = reader.Close() }()
	checked := &checkedReader{ctx: ctx, reader: reader, name: name, wrapping: "zip archive"}
	return checked.finish(content{
		name:       name,
		member:     chosen,
		reader:     checked,
		again:      file.Open,
		neighbours: zipFolder{files, path.Dir(chosen)},
		wrappings:  c.wrappings + 1,
	}.open(ctx, "", use))
}

type zipFolder struct {
	files []*zip.File
	dir   string
}

func (z zipFolder) open(_ context.Context, base string) (io.ReadCloser, error) {
	for _, file := range z.files {
		if path.Clean(file.Name) == path.Join(z.dir, base) {
			return file.Open()
		}
	}
	return nil, fmt.Errorf("%s: %w", base, fs.ErrNotExist)
}

func (z zipFolder) list(context.Context) (names []string, _ error) {
	for _, file := range z.files {
		if path.Dir(file.Name) == z.dir {
			names = append(names, path.Base(file.Name))
		}
	}
	return names, nil
}

// openTar makes one pass, since a second would double the cost of decompressing: it reads the first
// member that could be the network, and then checks that no other could.
func (c content) openTar(ctx context.Context, member string, use func(*Input) error) error {
	var (
		archive = tar.NewReader(c.reader)
		names   []string
		read    string
		outcome error
	)
	for {
		header, err := archive.Next()
		if err == io.EOF {
			break
		} else if err != nil {
			return describeDamage(c.name, "tar archive", err)
		}
		if !header.FileInfo().Mode().IsRegular() || header.Typeflag == tar.TypeXGlobalHeader {
			continue
		}
		if len(names) == maxTarMembers || len(header.Name) > maxMemberNameBytes {
			return fmt.Errorf("%s: the archive has too many files, or names too long: unpack it first", c.name)
		}
		names = append(names, header.Name)
		if read != "" || !couldBeChosen(header.Name, member) {
			continue
		}
		read = header.Name
		inner := content{name: c.name + ":" + read, member: read, wrappings: c.wrappings + 1}
		inner.reader = &checkedReader{ctx: ctx, reader: archive, name: inner.name, wrapping: "tar archive"}
		if c.again != nil {
			inner.neighbours = tarFolder{c.name, c.again, path.Dir(read)}
		}
		if outcome = inner.open(ctx, "", use); outcome != nil && header.Size > MaxRowBytes {
			return outcome // too far to skip merely to learn whether another member was meant
		}
	}
	chosen, err := chooseMember(c.name, names, member)
	if err != nil {
		return err
	}
	if chosen != read {
		return fmt.Errorf("%s: name the file that holds the network, as in --member %q", c.name, chosen)
	}
	return outcome
}

type tarFolder struct {
	name  string // the archive's
	again func() (io.ReadCloser, error)
	dir   string
}

func (t tarFolder) open(ctx context.Context, base string) (io.ReadCloser, error) {
	file, err := t.find(ctx, func(name string) bool { return name == base })
	if file == nil && err == nil {
		err = fmt.Errorf("%s: %w", base, fs.ErrNotExist)
	}
	return file, err
}

func (t tarFolder) list(ctx context.Context) (names []string, err error) {
	_, err = t.find(ctx, func(name string) bool {
		if len(names) < maxTarMembers && len(name) <= maxMemberNameBytes {
			names = append(names, name)
		}
		return false
	})
	return names, err
}

// find reads the archive again, and returns the first file in the folder whose base name is wanted, or nil.
func (t tarFolder) find(ctx context.Context, wanted func(base string) bool) (io.ReadCloser, error) {
	whole, err := t.again()
	if err != nil {
		return nil, err
	}
	archive := tar.NewReader(&checkedReader{ctx: ctx, reader: whole, name: t.name, wrapping: "tar archive"})
	for {
		header, err := archive.Next()
		switch {
		case err == io.EOF:
			return nil, whole.Close()
		case err != nil:
			return nil, errors.Join(describeDamage(t.name, "tar archive", err), whole.Close())
		case path.Dir(header.Name) == t.dir && wanted(path.Base(header.Name)):
			return readCloser{archive, []io.Closer{whole}}, nil
		}
	}
}

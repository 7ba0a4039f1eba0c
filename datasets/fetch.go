package datasets

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/netep/netep/degree/netfile"
)

// FetchOptions say where a network comes from and how patiently. The zero value fetches from the publisher.
type FetchOptions struct {
	// Base is an http or https address, or a folder, to fetch from instead. It holds the file
	// under the last part of the entry's URL, or under its MirrorPath.
	Base string
	// Force fetches a network that is in the cache already. The old copy stays if that fails.
	Force bool
	// Timeout is the longest wait for a server to answer or to send more. The default is 30 s.
	Timeout time.Duration
	// Pause is the wait before the second attempt, and doubles before the third and last. The default is 1 s.
	Pause time.Duration
	// Progress, if set, is told the bytes received of the current file and its size, or −1.
	Progress func(received, size int64)
}

const attempts = 3

// Fetch downloads a network unless it is in the cache already, and returns the path of its file.
// The file must read as the built-in spectrum, where there is one. Nothing is kept otherwise.
//
// To fetch a Parquet file, import the package degree/netfile/parquet.
func (c Cache) Fetch(ctx context.Context, e Entry, opts FetchOptions) (string, error) {
	if file, err := c.Path(e); err == nil && !opts.Force {
		return file, nil
	}
	if err := c.install(ctx, e, opts); err != nil {
		return "", fmt.Errorf("dataset %s: %w", e.Name, err)
	}
	return c.Path(e)
}

func (c Cache) install(ctx context.Context, e Entry, opts FetchOptions) error {
	folder, err := c.folder(e)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o755); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(filepath.Dir(folder), ".partial-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	// The main file goes last, since its presence says that the network has been fetched.
	names := append(slices.Clone(e.companions), path.Base(e.URL))
	for i, name := range names {
		if names[i], err = opts.fetchFirst(ctx, e.sources(name, opts.Base), scratch); err != nil {
			return err
		}
	}
	main := names[len(names)-1]
	if err := e.verify(ctx, filepath.Join(scratch, main)); err != nil {
		cause := strings.ReplaceAll(err.Error(), scratch+string(filepath.Separator), "")
		return errors.Join(fmt.Errorf("the download was not kept: %s", cause), ctx.Err())
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, name := range names {
		if err := os.Rename(filepath.Join(scratch, name), filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	for _, name := range e.fileNames() {
		if name != main {
			err = os.RemoveAll(filepath.Join(folder, name)) // an older copy under the other name
		}
	}
	return err
}

// sources lists the places that may hold one of the entry's files.
func (e Entry) sources(name, base string) []string {
	main := path.Base(e.URL)
	if base == "" {
		return []string{strings.TrimSuffix(e.URL, main) + name}
	}
	base = strings.TrimSuffix(base, "/") + "/"
	switch {
	case e.MirrorPath == "":
		return []string{base + name}
	case name == main:
		return []string{base + name, base + e.MirrorPath}
	}
	return []string{base + name, base + path.Join(path.Dir(e.MirrorPath), name)}
}

// fetchFirst copies the first of the sources that exists into a folder, and returns its name.
func (o FetchOptions) fetchFirst(ctx context.Context, sources []string, folder string) (string, error) {
	var failures []error
	for _, source := range sources {
		err := o.fetchWithRetries(ctx, source, filepath.Join(folder, path.Base(source)))
		var status statusError
		if !errors.Is(err, fs.ErrNotExist) && (!errors.As(err, &status) || status.transient()) {
			return path.Base(source), err
		}
		failures = append(failures, err)
	}
	return "", errors.Join(failures...)
}

func (o FetchOptions) fetchWithRetries(ctx context.Context, source, target string) error {
	if !strings.HasPrefix(source, "http://") && !strings.HasPrefix(source, "https://") {
		file, err := os.Open(filepath.FromSlash(source))
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		defer context.AfterFunc(ctx, func() { _ = file.Close() })() // which ends a long copy
		return cmp.Or(save(target, file), ctx.Err())
	}
	address, err := url.Parse(source)
	if err != nil {
		return err
	}
	for attempt := 1; ; attempt++ {
		err := o.download(ctx, source, target)
		var status statusError
		var disk *fs.PathError
		switch {
		case err == nil:
			return nil
		case errors.As(err, &status) && !status.transient(), errors.As(err, &disk):
			return fmt.Errorf("%s: %w", address.Redacted(), err)
		case attempt == attempts:
			return fmt.Errorf("%s: %w (tried %d times)", address.Redacted(), err, attempts)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(cmp.Or(o.Pause, time.Second) << (attempt - 1)):
		}
	}
}

// A statusError is an HTTP status other than 200.
type statusError int

func (s statusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", int(s), http.StatusText(int(s)))
}

func (s statusError) transient() bool {
	return s >= 500 || s == http.StatusTooManyRequests || s == http.StatusRequestTimeout
}

func (o FetchOptions) download(ctx context.Context, address, target string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timeout := cmp.Or(o.Timeout, 30*time.Second)
	stalled := time.AfterFunc(timeout, func() { cancel(fmt.Errorf("the server sent nothing for %v", timeout)) })
	defer stalled.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return errors.Unwrap(err) // a *url.Error, whose address the caller gives
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return statusError(response.StatusCode)
	}
	var received int64
	err = save(target, io.TeeReader(response.Body, byteCounter(func(n int) {
		stalled.Reset(timeout)
		if received += int64(n); o.Progress != nil {
			o.Progress(received, response.ContentLength)
		}
	})))
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the connection was cut after %d bytes", received)
	}
	return err
}

// A byteCounter is a writer that is told only how much is written.
type byteCounter func(n int)

func (count byteCounter) Write(p []byte) (int, error) {
	count(len(p))
	return len(p), nil
}

func save(target string, content io.Reader) error {
	file, err := os.Create(target)
	if err != nil {
		return err
	}
	if _, err = io.Copy(file, content); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

// verify reads a fetched file, and compares it with what is known of the network.
func (e Entry) verify(ctx context.Context, file string) error {
	if isWebPage(file) {
		return errors.New("it is a web page, not a network; the file may have moved, or a proxy may want a login")
	}
	opts := e.Options
	opts.Timeline = e.Kind.Timed && !e.Embedded()
	got, err := netfile.Read(ctx, opts, file)
	if err != nil {
		return err
	}
	if !e.Embedded() {
		if e.Kind.Timed && got.Timeline == nil {
			return errors.New("it is not a list of timed edges")
		}
		return nil
	}
	want, err := e.Summary()
	if err != nil {
		return err
	}
	for _, side := range want.Sides() {
		wanted, _ := want.Spectrum(side)
		found, _ := got.Spectrum(side)
		// Editions of one network differ in whether they list vertices that have no edge.
		if !slices.Equal(found.Classes(), wanted.Classes()) {
			return fmt.Errorf("its degrees differ from the built-in spectrum: it has %d edges and %d vertices, against %d and %d",
				got.Edges, found.Vertices(), want.Edges, wanted.Vertices())
		}
	}
	return nil
}

func isWebPage(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, 512))
	return strings.HasPrefix(http.DetectContentType(head), "text/html")
}

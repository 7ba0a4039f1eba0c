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
	"strings"
	"time"
)

const attempts = 3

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
		case <-time.After(cmp.Or(o.pause, time.Second) << (attempt - 1)):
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

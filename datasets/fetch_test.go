package datasets

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// entry returns a catalogue entry whose own address leads to the test's server too, so that no
// test can reach a publisher.
func entry(t *testing.T, name, address string) Entry {
	t.Helper()
	e, err := Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	e.URL = address + "/publisher/" + e.URL[strings.LastIndex(e.URL, "/")+1:]
	return e
}

// lookalike returns a gzipped edge list with the degrees of the built-in collegemsg.
func lookalike(t *testing.T) []byte {
	t.Helper()
	summary, err := entry(t, "collegemsg", "").Summary()
	if err != nil {
		t.Fatal(err)
	}
	var ends []int
	vertex := 0
	for _, class := range summary.All.Classes() {
		for range class.Count {
			vertex++
			for range class.Degree {
				ends = append(ends, vertex)
			}
		}
	}
	var file bytes.Buffer
	w, _ := gzip.NewWriterLevel(&file, gzip.BestSpeed)
	for i, half := 0, len(ends)/2; i < half; i++ {
		fmt.Fprintln(w, ends[i], ends[half+i])
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func filesIn(t *testing.T, dir string) (files []string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			files = append(files, filepath.ToSlash(strings.TrimPrefix(path, dir)))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestFetch(t *testing.T) {
	good := lookalike(t)
	send := func(content []byte) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) }
	}
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	redirect := func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/moved", http.StatusFound) }
	cut := func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(good)))
		_, _ = w.Write(good[:100])
	}
	stall := func(w http.ResponseWriter, r *http.Request) {
		cut(w, r)
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}
	page := send([]byte("<!DOCTYPE html>\n<html><p>Please log in</p></html>"))
	type answers = []http.HandlerFunc
	for name, c := range map[string]struct {
		dataset string
		answers answers // one for each request that is expected
		timeout time.Duration
		wantErr string
	}{
		"plain":             {answers: answers{send(good)}},
		"redirect":          {answers: answers{redirect, send(good)}},
		"busy, then cut":    {answers: answers{status(503), cut, send(good)}},
		"not found":         {answers: answers{status(404)}, wantErr: "404 Not Found"},
		"always cut":        {answers: answers{cut, cut, cut}, wantErr: "cut after 100 bytes (tried 3 times)"},
		"stalled":           {answers: answers{status(500), status(500), stall}, timeout: 200 * time.Millisecond, wantErr: "sent nothing for 200ms"},
		"error page":        {answers: answers{page}, wantErr: "a web page"},
		"other network":     {answers: answers{send([]byte("1 2\n2 3\n"))}, wantErr: "2 edges and 3 vertices, against 59835 and 1899"},
		"truncated file":    {answers: answers{send(good[:len(good)/2])}, wantErr: "not kept"},
		"large":             {dataset: "sx-askubuntu", answers: answers{send([]byte("1 2 1254192988\n2 3 1254194656\n"))}},
		"large, page":       {dataset: "sx-askubuntu", answers: answers{page}, wantErr: "a web page"},
		"large, plain text": {dataset: "sx-askubuntu", answers: answers{send([]byte("Not found\n"))}, wantErr: "not kept"},
	} {
		t.Run(name, func(t *testing.T) {
			var requests atomic.Int64
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				c.answers[min(int(requests.Add(1)), len(c.answers))-1](w, r)
			}))
			defer server.Close()
			if c.dataset == "" {
				c.dataset = "collegemsg"
			}
			e, cache := entry(t, c.dataset, server.URL), Cache{Dir: t.TempDir()}
			opts := FetchOptions{Timeout: c.timeout, pause: time.Nanosecond}
			_, err := cache.Fetch(t.Context(), e, opts)
			files := filesIn(t, cache.Dir)
			switch {
			case c.wantErr != "" && (err == nil || !strings.Contains(err.Error(), c.wantErr) || files != nil):
				t.Errorf("got %v and the files %v, want %q and none", err, files, c.wantErr)
			case c.wantErr == "" && (err != nil || len(files) != 1 || !strings.HasPrefix(files[0], "/datasets/v1/"+e.Name+"/")):
				t.Errorf("got %v and the files %v", err, files)
			case c.wantErr == "":
				if _, err := cache.Fetch(t.Context(), e, opts); err != nil { // from the cache
					t.Error(err)
				}
			}
			if got := int(requests.Load()); got != len(c.answers) {
				t.Errorf("%d requests, want %d", got, len(c.answers))
			}
		})
	}
}

func TestFetchFromBase(t *testing.T) {
	good := lookalike(t)
	for _, name := range []string{"CollegeMsg.txt.gz", "snap/CollegeMsg.txt.gz"} {
		mirror := t.TempDir()
		file := filepath.Join(mirror, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, good, 0o644)); err != nil {
			t.Fatal(err)
		}
		server := httptest.NewServer(http.FileServer(http.Dir(mirror)))
		defer server.Close()
		e := entry(t, "collegemsg", server.URL)
		for _, base := range []string{mirror, server.URL, server.URL + "/"} {
			cache := Cache{Dir: t.TempDir()}
			if _, err := cache.Path(e); !errors.Is(err, ErrNotFetched) {
				t.Errorf("Path in an empty cache: %v", err)
			}
			path, err := cache.Fetch(t.Context(), e, FetchOptions{Base: base})
			if err != nil {
				t.Fatal(err)
			}
			if _, err := cache.Fetch(t.Context(), e, FetchOptions{Base: t.TempDir(), Force: true}); !errors.Is(err, fs.ErrNotExist) {
				t.Errorf("fetching from an empty folder: %v", err)
			}
			if kept, err := os.ReadFile(path); err != nil || !bytes.Equal(kept, good) {
				t.Errorf("%s under %s: the cached file differs (%v)", name, base, err)
			}
		}
	}
}

func TestFetchReportsProgressAndStopsWhenCancelled(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "1000")
		fmt.Fprint(w, "1 2\n")
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	}))
	defer server.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var progress [2]int64
	cache := Cache{Dir: t.TempDir()}
	_, err := cache.Fetch(ctx, entry(t, "collegemsg", server.URL), FetchOptions{Progress: func(received, size int64) {
		progress = [2]int64{received, size}
		cancel()
	}})
	if files := filesIn(t, cache.Dir); !errors.Is(err, context.Canceled) || progress != [2]int64{4, 1000} || files != nil {
		t.Errorf("got %v, progress %v and the files %v", err, progress, files)
	}
}

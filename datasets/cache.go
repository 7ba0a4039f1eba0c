package datasets

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// ErrNotFetched reports that a network's edges are needed and are not in the cache.
var ErrNotFetched = errors.New("its edges have not been fetched")

func (e Entry) notFetched() error {
	return fmt.Errorf("dataset %s: %w; run 'netep datasets fetch %s'", e.Name, ErrNotFetched, e.Name)
}

// A Cache keeps fetched networks, each under datasets/v1/NAME in its folder. A file appears there
// only once it is complete and verified.
type Cache struct {
	// Dir is the cache's folder. The default is $NETEP_CACHE, or else netep in the user's cache directory.
	Dir string
}

func (c Cache) folder(e Entry) (string, error) {
	dir := c.Dir
	if dir == "" {
		dir = os.Getenv("NETEP_CACHE")
	}
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("no folder for fetched networks: %w; set NETEP_CACHE to one", err)
		}
		dir = filepath.Join(user, "netep")
	}
	return filepath.Join(dir, "datasets", "v1", e.Name), nil
}

// Path returns the fetched file of a network, to be read with the entry's Options. If there is
// none, the error is [ErrNotFetched].
func (c Cache) Path(e Entry) (string, error) {
	folder, err := c.folder(e)
	if err != nil {
		return "", fmt.Errorf("%w (%w)", e.notFetched(), err)
	}
	for _, name := range e.fileNames() {
		file := filepath.Join(folder, name)
		if _, err := os.Stat(file); err == nil {
			return file, nil
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return "", e.notFetched()
}

// fileNames lists the names that a fetched file may have. It keeps the one that it came with,
// since a mirror may hold it unpacked, and the reader knows some formats by their names.
func (e Entry) fileNames() []string {
	if e.MirrorPath == "" {
		return []string{path.Base(e.URL)}
	}
	return []string{path.Base(e.URL), path.Base(e.MirrorPath)}
}

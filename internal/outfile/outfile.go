// Package outfile writes files that appear whole or not at all.
package outfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// maxLinks is Linux's own limit on a chain of symbolic links.
const maxLinks = 40

// A File collects bytes under a temporary name, and takes its real name at Commit. A device or a
// pipe, which cannot be replaced, is written directly.
type File struct {
	file   *os.File
	path   string // as the user gave it
	target string // the name that Commit gives; empty where the writing is direct
}

// Create starts a file. A symbolic link is written through, and an old file's permissions are kept.
func Create(path string) (*File, error) {
	f := &File{path: path}
	if err := f.open(); err != nil {
		return nil, f.explain(err)
	}
	return f, nil
}

func (f *File) open() error {
	var old fs.FileInfo
	existing, err := os.OpenFile(f.path, os.O_WRONLY, 0) // fails on a folder or a read-only file
	if err == nil {
		if old, err = existing.Stat(); err == nil && !old.Mode().IsRegular() {
			f.file = existing
			return nil
		}
		err = errors.Join(err, existing.Close())
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	f.target = followLinks(f.path)
	folder, _ := filepath.Split(f.target)
	f.file, err = os.OpenFile(folder+".netep-"+rand.Text()+".part", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil && old != nil {
		_ = f.file.Chmod(old.Mode().Perm()) // some file systems have no permissions to keep
	}
	return err
}

// followLinks differs from filepath.EvalSymlinks in that the last link's target need not exist.
func followLinks(path string) string {
	for range maxLinks {
		link, err := os.Readlink(path)
		if err != nil {
			break
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(link) {
			link = folder + link
		}
		path = link
	}
	return path
}

func (f *File) Write(p []byte) (int, error) {
	n, err := f.file.Write(p)
	return n, f.explain(err)
}

// Commit closes the file and gives it its name.
func (f *File) Commit() error {
	err := f.file.Close()
	if err == nil && f.target != "" {
		err = os.Rename(f.file.Name(), f.target)
	}
	return f.explain(err)
}

// Discard removes what was written, unless it has been committed. It may be called during a Write.
func (f *File) Discard() {
	_ = f.file.Close()
	if f.target != "" {
		_ = os.Remove(f.file.Name())
	}
}

// explain names the user's file in place of the temporary one.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", f.path, err)
}

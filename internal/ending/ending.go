// Package ending reads what the end of a file's name says of its format and its compression.
package ending

import (
	"path/filepath"
	"strings"
)

// Compression returns the ending that names a file's compression, in lower case, or "".
func Compression(name string) string {
	switch extension := strings.ToLower(filepath.Ext(name)); extension {
	case ".gz", ".bz2", ".zst", ".zstd", ".xz":
		return extension
	}
	return ""
}

// Uncompressed returns a name without the ending of its compression.
func Uncompressed(name string) string { return name[:len(name)-len(Compression(name))] }

// Format returns the ending that names a file's format, in lower case: ".csv" for "T.CSV.gz".
func Format(name string) string { return strings.ToLower(filepath.Ext(Uncompressed(name))) }

package netfile

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path"
	"slices"

	"github.com/netep/netep/internal/delimited"
)

// The limits on any input. Each is refused with an error that names it.
const (
	// MaxRowBytes is the length of the longest row, or of the longest token in a format without rows.
	MaxRowBytes = delimited.MaxRowBytes
	// MaxNesting is the deepest that a format's elements may nest.
	MaxNesting = 256
)

// An Input is one stream for a [Format] to decode, already decompressed and out of its archive.
type Input struct {
	// Reader gives the content from its start: as UTF-8 with no byte-order mark if it is text.
	*bufio.Reader
	// Name is what errors call the input: a path, "archive.zip:member" or "standard input".
	Name string
	// Stored gives random access to the same bytes. It is nil unless they lie in a file as they are.
	Stored *io.SectionReader

	// sibling opens another file of the same folder or archive, by its base name; "." lists them,
	// a name a line. It is nil where the input has no siblings.
	sibling func(base string) (io.ReadCloser, error)
	member  string // its name in an archive, if it is in one
}

// A Format is a kind of network file. A package outside this module can add one with [RegisterFormat].
type Format struct {
	// Name is the format's name in Options.Format.
	Name string
	// Tabular says that the file is a table whose layout the options may settle. Any other format
	// refuses Options.Delimiter, Header and Columns.
	Tabular bool
	// Sniff reports whether an input is in this format, from its name and up to 64 KiB of its start.
	// A format with no Sniff is read only when it is named.
	Sniff func(name string, head []byte) bool
	// Decode passes the network in the input to the sink.
	Decode func(ctx context.Context, in *Input, out *Sink) error
}

var formats []Format

// RegisterFormat makes a format known to [Read]. It is meant for a package's init function, so that
// importing the package is enough, as with the image package.
func RegisterFormat(f Format) {
	decode := f.Decode
	f.Decode = func(ctx context.Context, in *Input, out *Sink) error {
		if flag := out.opts.layoutFlag(); flag != "" && !f.Tabular {
			return fmt.Errorf("%s applies to tables, and %s is in the %s format", flag, in.Name, f.Name)
		}
		if member := in.member; member != "" {
			if path.IsAbs(member) { // a path on the machine that made the archive
				member = path.Base(member)
			}
			out.Note(fmt.Sprintf("The archive's file %q is read.", member))
		}
		return decode(ctx, in, out)
	}
	formats = append(formats, f)
}

// Formats returns the names of the known formats, sorted.
func Formats() []string {
	names := make([]string, len(formats))
	for i, f := range formats {
		names[i] = f.Name
	}
	slices.Sort(names)
	return names
}

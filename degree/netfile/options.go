package netfile

import (
	"io"
	"time"
)

// A Choice settles a question that the reader otherwise decides from the file.
type Choice int8

// The answers to such a question. The zero value leaves it to the reader.
const (
	Auto Choice = iota
	Yes
	No
)

// None, as Options.Weight or Options.Time, says that the file has no such column.
const None = "none"

// Options say how to read a network. The zero value reads an ordinary file. Errors name an option
// by its flag in the netep command: --columns for Columns, and so on. A column is given by its
// name, in any letter case, or by its number from 1.
type Options struct {
	// Format is one of the names from [Formats]. By default the content decides.
	Format string
	// Member names the file to read from an archive that holds several.
	Member string
	// Delimiter separates the fields of a row. A space stands for any run of spaces and tabs.
	Delimiter byte
	// Header says whether the first row names the columns.
	Header Choice
	// Columns are the source's column and the target's, or the one column of labels or degrees.
	Columns []string
	// Weight is the column that holds each row's number of repeated edges, or [None].
	Weight string
	// Time is the column that holds each edge's time, or [None].
	Time string

	// Bipartite says that sources and targets are different vertices, even under the same label.
	Bipartite bool
	// Mirrored says whether the file lists each undirected edge in both directions.
	Mirrored Choice
	// DropLoops leaves out the edges that join a vertex to itself.
	DropLoops bool
	// SkipBadRows counts bad rows and goes on, where the default is to stop at the first.
	SkipBadRows bool

	// From and Until keep the edges with From ≤ time < Until. Each is a date or a number, spelled
	// as times in a file may be.
	From, Until string
	// Location is the time zone of dates that name none, and of periods. The default is UTC.
	Location *time.Location
	// By fills Summary.Groups, with a group for each "day", "week", "month" or "year", or for
	// each value of the column so named.
	By string
	// Cumulative makes each group include all the groups before it.
	Cumulative bool
	// Sample, if above 0, keeps each edge with this probability. Seed decides which.
	Sample float64
	Seed   uint64

	// Vertices, Timeline and Pairs ask for those parts of the summary; Vertices for Attributes too.
	Vertices, Timeline, Pairs bool

	// Stdin is what the path "-" reads. The default is os.Stdin.
	Stdin io.Reader
	// Progress, if set, is told how many more bytes of the stored input have been read. It may be
	// called from several goroutines at once.
	Progress func(bytes int64)
}

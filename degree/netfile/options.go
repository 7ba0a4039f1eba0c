package netfile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/when"
)

// A Choice settles a question that the reader otherwise decides from the file.
type Choice int8

// The answers to such a question. The zero value leaves it to the reader.
const (
	Auto Choice = iota
	Yes
	No
)

// A DateOrder says how to read a date such as 03/04/2004.
type DateOrder int8

// The orders. The zero value takes the order from the other dates, and refuses if they do not show it.
const (
	DayFirst   = DateOrder(when.DayFirst)
	MonthFirst = DateOrder(when.MonthFirst)
)

// None says, as Options.Weight or Options.Time, that the file has no such column.
const None = layout.None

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
	// DateOrder is the order of day and month, in the file and in From and Until.
	DateOrder DateOrder
	// By fills Summary.Groups, with a group for each "day", "week", "month" or "year", or for
	// each value of the column so named.
	By string
	// Cumulative makes each group include all the groups before it.
	Cumulative bool
	// Sample, if above 0, keeps each edge with this probability. Seed decides which. A mirrored file
	// must then be declared as one.
	Sample float64
	Seed   uint64

	// Vertices, Timeline and Pairs ask for those parts of the summary; Vertices for Attributes too.
	Vertices, Timeline, Pairs bool

	// Stdin is what the path "-" reads. The default is os.Stdin.
	Stdin io.Reader
	// Progress, if set, is told how many more bytes of the stored input have been read. It may be
	// called from several goroutines at once.
	Progress func(bytes int64)
	// Opened, if set, is told the path of each file that is read, those that a format takes from
	// beside the named one included. It may be called from several goroutines at once.
	Opened func(path string)
}

func (o *Options) validate() error {
	switch {
	case o.Format != "" && !slices.Contains(Formats(), o.Format):
		return fmt.Errorf("--format: %q is not one of %s", o.Format, strings.Join(Formats(), ", "))
	case o.Delimiter >= 0x80 || o.Delimiter == '"' || o.Delimiter == '\r' || o.Delimiter == '\n':
		return errors.New("--delimiter must be an ASCII character, and not a quote or a line end")
	case o.Bipartite && o.Mirrored == Yes:
		return errors.New("--mirrored yes does not apply to a bipartite network, whose edges have no reverse")
	case o.DateOrder != 0 && o.DateOrder != DayFirst && o.DateOrder != MonthFirst:
		return errors.New("--date-order must be day-first or month-first")
	case o.Cumulative && o.By == "":
		return errors.New("--cumulative needs --by, to say in what steps the network grows")
	case !(o.Sample >= 0 && o.Sample <= 1):
		return fmt.Errorf("the share of edges to sample is %g, and must be from 0 to 1", o.Sample)
	}
	return nil
}

// period returns the period that By names, or 0 if it names none.
func (o *Options) period() when.Period {
	period, _ := when.ParsePeriod(o.By)
	return period
}

// timeFlag returns a flag that cannot be obeyed without times, or "".
func (o *Options) timeFlag() string {
	switch {
	case o.From != "":
		return "--from"
	case o.Until != "":
		return "--until"
	case o.period() != 0:
		return "--by " + o.By
	}
	return ""
}

// layoutFlag returns a flag that only a table can obey, or "".
func (o *Options) layoutFlag() string {
	switch {
	case o.Delimiter != 0:
		return "--delimiter"
	case o.Header != Auto:
		return "--header"
	case o.Columns != nil:
		return "--columns"
	}
	return ""
}

// refuseEdgeFlags returns an error if a flag needs edges, for an input that holds only degrees.
func (o *Options) refuseEdgeFlags(name string) error {
	for _, flag := range []struct {
		name string
		set  bool
	}{
		{"--weight", o.Weight != ""}, {"--time", o.Time != ""}, {"--bipartite", o.Bipartite}, {"--mirrored", o.Mirrored != Auto},
		{"--loops drop", o.DropLoops}, {"--from", o.From != ""}, {"--until", o.Until != ""}, {"--by", o.By != ""}, {"sampling", o.Sample > 0},
	} {
		if flag.set {
			return fmt.Errorf("%s needs edges, and %s holds only degrees: give the edge list", flag.name, name)
		}
	}
	return nil
}

func (o *Options) hints() layout.Hints {
	hints := layout.Hints{
		Delimiter: o.Delimiter, Header: o.Header == Yes, NoHeader: o.Header == No,
		Columns: o.Columns, Weight: o.Weight, Time: o.Time, Bipartite: o.Bipartite,
	}
	if o.period() == 0 {
		hints.Group = o.By
	}
	return hints
}

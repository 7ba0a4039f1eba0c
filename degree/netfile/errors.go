package netfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/netep/netep/internal/delimited"
)

// ErrEmpty reports an input with no edges.
var ErrEmpty = errors.New("the input is empty: it holds no edges")

// A RowError is a fault at one place in an input.
type RowError struct {
	Name string
	Line int64  // from 1, or 0 in a format without lines
	Row  string // the text there, if there is any to show
	Err  error
}

func (e *RowError) Error() string {
	var text strings.Builder
	text.WriteString(e.Name)
	if e.Line > 0 {
		fmt.Fprintf(&text, ":%d", e.Line)
	}
	fmt.Fprintf(&text, ": %v", e.Err)
	if e.Row != "" {
		fmt.Fprintf(&text, ": %.120q", e.Row)
	}
	return text.String()
}

// Unwrap returns the cause.
func (e *RowError) Unwrap() error { return e.Err }

// named puts the input's name on an error that has none.
func named(name string, err error) error {
	_, placed := errors.AsType[*RowError](err)
	_, damaged := errors.AsType[damageError](err)
	if err == nil || placed || damaged || errors.Is(err, context.Canceled) {
		return err
	}
	if at, ok := errors.AsType[*delimited.LineError](err); ok {
		return &RowError{Name: name, Line: at.Line, Err: at.Err}
	}
	return &RowError{Name: name, Err: err}
}

// A place orders the rows of all shards.
type place struct {
	shard  int
	offset int64
}

func (p place) before(other place) bool {
	return cmp.Or(cmp.Compare(p.shard, other.shard), cmp.Compare(p.offset, other.offset)) < 0
}

// An earliestError keeps the error that comes first in the input, whichever goroutine finds it first.
type earliestError struct {
	mutex sync.Mutex
	at    place
	err   error
}

// offer calls describe only if the place is the earliest so far.
func (e *earliestError) offer(at place, describe func() error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.err == nil || at.before(e.at) {
		e.at, e.err = at, describe()
	}
}

func (e *earliestError) get() error {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.err
}

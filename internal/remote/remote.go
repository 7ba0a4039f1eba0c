// Package remote is what an engine that counts degrees on other machines offers to the reader of
// networks. The engine does the bulk work. The reader makes every decision, as it does for a file.
package remote

import (
	"context"
	"errors"

	"github.com/netep/netep/degree"
	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/tally"
)

// An Engine holds one edge list. Its methods are called in their order here.
type Engine interface {
	Sample(ctx context.Context) (Sample, error)
	// Survey applies a plan, and returns each cell that is not plainly spelled, once.
	Survey(ctx context.Context, table *layout.Table, plan *layout.Plan) ([]Oddity, error)
	Symmetry(ctx context.Context, meanings Meanings) (tally.Symmetry, error)
	Degrees(ctx context.Context, meanings Meanings, shape tally.Shape, dropLoops bool) (*Degrees, error)
}

// An Input passes an engine to netfile.ReadFrom in place of a stream, so that netfile exports nothing for it.
type Input struct {
	Engine Engine
	Name   string
}

// Read fails, since the rows stay where the engine is.
func (Input) Read([]byte) (int, error) { return 0, errors.ErrUnsupported }

// A Sample is the start of an edge list: the head of a text, or a table in the named format.
type Sample struct {
	Head   []byte
	Table  *layout.Table
	Format string
}

// A Kind says what is odd.
type Kind int64

// The kinds.
const (
	Label  Kind = iota + 1
	Weight      // one that is not in plain digits
	Width       // a row with too few fields or too many
)

// An Oddity is a cell that needs a decision, with a row that holds it.
type Oddity struct {
	Kind      Kind
	Cell, Row string
}

// Meanings give the plain spelling of each odd cell, or "" if it makes its row a bad one.
type Meanings struct{ Labels, Weights map[string]string }

// Degrees are the result of a count.
type Degrees struct {
	All, Source, Target       degree.Histogram
	Edges, Loops              int64 // as listed, and as counted
	DroppedLoops, SkippedRows int64
}

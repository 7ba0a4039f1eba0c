// Package tally counts degrees from batches of rows, on several cores, in memory that grows with
// the vertices and not with the edges or the cores.
//
// Each [Worker] counts small whole-number labels in an array, and all others through a dictionary
// that stays small enough for the processor's caches. A full dictionary is emptied into shared
// partitions. Labels are always compared in full: a hash only says where to look.
//
// A vertex may thus have counts in the array of every worker, and in two places in its partition.
// [Tally.Finish] adds them up. Start reading at [Worker.Add].
package tally

import (
	"runtime"
	"sync/atomic"

	"github.com/netep/netep/internal/word"
)

// BatchRows is the most rows in a [Batch]. A step looks up a whole batch before the next begins, so
// that its cache misses overlap.
const BatchRows = 512

const maxWorkers = 8 // beyond this, reading the bytes is the bottleneck

// Config says what to keep beside the degrees.
type Config struct {
	Grouped  bool // rows belong to groups
	Timeline bool // rows have times
	Pairs    bool // the sample of pairs is wanted for itself, and so is large
}

// An End is one endpoint of each row in a batch.
type End struct {
	// Numbers holds each label as [word.Numbers] gives it. Counting overwrites it.
	Numbers []uint64
	// Spans locates in the batch's Text the labels that are not numbers. None may be empty.
	Spans []word.Span
}

// A Batch is up to [BatchRows] rows. A slice that the rows have no use for is nil.
type Batch struct {
	Text           []byte // with word.Padding bytes of spare capacity
	Source, Target End
	// Opens marks a batch of hyperedges, which has a row for each member, in Source. It is true at
	// the first member of each.
	Opens []bool
	// Listed is the number of edges that each row lists, 1 by default. Kept is the number to count,
	// Listed by default. Whether a file is mirrored is judged on what it lists.
	Listed, Kept []int64
	// Stamps are hashes of whatever else a row must share with its mirror image.
	Stamps []uint64
	Times  []float64
	Groups []uint32
	// DropLoops and OneWay keep no loops, and no edges in one of the two directions.
	DropLoops, OneWay bool
	// Unpaired says that neither the symmetry of the rows nor a sample of pairs is of any use.
	Unpaired bool
}

// A Tally is a count in progress.
type Tally struct {
	config     Config
	workers    []*Worker
	idle       chan *Worker
	partitions [partitions]partition
	census     census
	stored     atomic.Int64 // entries in all the partitions
}

// New returns an empty tally.
func New(config Config) *Tally {
	t := &Tally{config: config, workers: make([]*Worker, Workers())}
	t.idle = make(chan *Worker, len(t.workers))
	for i := range t.workers {
		t.workers[i] = &Worker{tally: t}
		t.idle <- t.workers[i]
	}
	return t
}

// Workers returns how many goroutines can count at once.
func Workers() int { return min(runtime.GOMAXPROCS(0), maxWorkers) }

// Acquire waits for an idle worker, which is the caller's until [Worker.Release].
func (t *Tally) Acquire() *Worker { return <-t.idle }

package netfile

import (
	"errors"
	"slices"
	"strings"

	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/tally"
	"github.com/netep/netep/internal/word"
)

// maxQueuedBytes bounds the text of the edges that wait, in the sample and then in a batch.
const maxQueuedBytes = 8 << 20

// An edgeQueue gathers the edges that a format passes one at a time. The first of them wait in a
// sample, until it can decide what their attributes mean. Later ones go straight into batches.
type edgeQueue struct {
	sample      layout.Table
	sampleBytes int
	waiting     []waitingEdge
	next        []string // the next edge's row in the sample

	intake *intake
	roles  [attributeRoles]string // the names of the attributes in use
	values [attributeRoles]word.Span
	batch  rowBatch
	*queuedRows
	serial int64
	// hyper says that the batch holds hyperedges.
	hyper bool
}

// queuedRows are the rows of a queue's batch. They are apart from it, since every shard has a queue.
type queuedRows struct {
	spans   [allRoles][tally.BatchRows]word.Span
	opens   [tally.BatchRows]bool
	lines   [tally.BatchRows]int64
	serials [tally.BatchRows]int64
}

type waitingEdge struct {
	line    int64
	members [][]byte
	hyper   bool
}

// wantsEdgeAttribute reports whether an attribute of that name may be of use.
func (s *Sink) wantsEdgeAttribute(name string) bool {
	return s.queue.intake == nil || s.queue.roleOf(name) >= 0
}

func (q *edgeQueue) roleOf(name string) int {
	for role, wanted := range q.roles {
		if name == wanted && name != "" {
			return role
		}
	}
	return -1
}

// EdgeAttribute gives an attribute of the next edge. A format passes its own weight under the name
// "weight", and its own time under "time".
func (s *Sink) EdgeAttribute(name string, value []byte) {
	q := &s.queue
	if q.intake == nil {
		q.startRow()
		q.next = q.sample.Set(q.next, name, strings.TrimSpace(string(value)))
		q.sampleBytes += len(value)
		return
	}
	for role, wanted := range q.roles {
		if name == wanted && name != "" {
			q.values[role] = q.store(trimSpace(value))
		}
	}
}

func trimSpace(value []byte) []byte {
	for len(value) > 0 && value[0] <= ' ' {
		value = value[1:]
	}
	for len(value) > 0 && value[len(value)-1] <= ' ' {
		value = value[:len(value)-1]
	}
	return value
}

func (q *edgeQueue) startRow() {
	if q.sample.Names == nil {
		q.sample = layout.Table{Names: []string{"", ""}, Keyed: true}
	}
	if q.next == nil {
		q.next = make([]string, 2, len(q.sample.Names))
	}
}

func (q *edgeQueue) store(value []byte) word.Span {
	start := len(q.batch.text)
	q.batch.text = append(q.batch.text, value...)
	return word.Span{Start: uint32(start), End: uint32(len(q.batch.text))}
}

// Edge adds an edge. line is where errors say that it is, or 0.
func (s *Sink) Edge(line int64, source, target []byte) error {
	s.rowCount.Add(1)
	return s.enqueue(line, [][]byte{source, target}, false)
}

// Hyperedge adds an edge with any number of members. A member that is listed twice counts twice.
func (s *Sink) Hyperedge(line int64, members [][]byte) error {
	s.rowCount.Add(1)
	s.declared.Hyperedges = true
	return s.enqueue(line, members, true)
}

func (s *Sink) enqueue(line int64, members [][]byte, hyper bool) error {
	q := &s.queue
	if q.intake == nil {
		edge := waitingEdge{line: line, hyper: hyper}
		for _, member := range members {
			edge.members = append(edge.members, slices.Clone(member))
			q.sampleBytes += len(member) + 24
		}
		q.startRow()
		q.waiting, q.sample.Rows, q.next = append(q.waiting, edge), append(q.sample.Rows, q.next), nil
		if len(q.waiting) < layout.SampleRows && q.sampleBytes < maxQueuedBytes {
			return nil
		}
		return s.decideQueue()
	}

	if hyper != q.hyper {
		if err := s.countQueue(); err != nil {
			return err
		}
		q.hyper = hyper
	}
	q.serial++
	for i := 0; i < len(members); i++ {
		row := q.batch.rows
		q.opens[row], q.lines[row], q.serials[row] = i == 0, line, q.serial
		q.spans[sourceRole][row] = q.store(members[i])
		if !hyper {
			i++
			q.spans[targetRole][row] = q.store(members[i])
		}
		for role, value := range q.values {
			q.spans[role][row] = value
		}
		if q.batch.rows++; q.batch.rows == tally.BatchRows || len(q.batch.text) > maxQueuedBytes {
			if err := s.countQueue(); err != nil {
				return err
			}
		}
	}
	q.values = [attributeRoles]word.Span{}
	return nil
}

// decideQueue settles the attributes' roles, and passes on the edges that waited for that.
func (s *Sink) decideQueue() error {
	q := &s.queue
	if s.opts.Columns != nil {
		return named(s.name, errors.New("--columns does not apply to this format, which says itself what an edge's ends are"))
	}
	plan, err := layout.DecideRoles(&q.sample, 1, 2, s.opts.hints())
	if err != nil {
		return named(s.name, err)
	}
	rules, err := s.adopt(plan)
	if err != nil {
		return err
	}
	q.intake, q.queuedRows, q.batch.locator = s.newIntake(rules), new(queuedRows), q
	columns := rules.columns()
	for role := range q.roles {
		q.roles[role] = columns[role].Name
	}
	for i, edge := range q.waiting {
		for role := range q.roles {
			if number, row := columns[role].Number, q.sample.Rows[i]; number > 0 && number <= len(row) {
				q.values[role] = q.store([]byte(row[number-1]))
			}
		}
		if err := s.enqueue(edge.line, edge.members, edge.hyper); err != nil {
			return err
		}
	}
	q.sample, q.waiting = layout.Table{}, nil
	return nil
}

// countQueue counts the batch, and starts another that holds the attributes of an unfinished edge.
func (s *Sink) countQueue() error {
	q, b := &s.queue, &s.queue.batch
	if b.rows == 0 {
		return nil
	}
	b.text, b.opens = slices.Grow(b.text, word.Padding), nil
	for role, column := range q.intake.columns() {
		if b.cells[role] = nil; column.Number > 0 {
			b.cells[role] = q.spans[role][:b.rows]
		}
	}
	if q.hyper {
		b.opens, b.cells[targetRole] = q.opens[:b.rows], nil
	}
	err := q.intake.count(b)
	var carried [attributeRoles][]byte
	for role, value := range q.values {
		carried[role] = slices.Clone(value.In(b.text))
	}
	b.text, b.rows = b.text[:0], 0
	for role, value := range carried {
		q.values[role] = q.store(value)
	}
	return err
}

func (q *edgeQueue) locate(row int) (int64, string) { return q.lines[row], "" }

func (q *edgeQueue) position(row int) int64 { return q.serials[row] }

// flush counts the edges that still wait.
func (s *Sink) flush() error {
	defer s.release()
	if len(s.queue.waiting) > 0 {
		if err := s.decideQueue(); err != nil {
			return err
		}
	}
	return s.countQueue()
}

// release frees the worker that the queue holds, if it holds one.
func (s *Sink) release() {
	if s.queue.intake != nil {
		s.queue.intake.release()
	}
}

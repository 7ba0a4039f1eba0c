package delimited

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/netep/netep/internal/word"
)

// MaxRowBytes is the length of the longest row.
const MaxRowBytes = 64 << 20

// chunkBytes keeps a chunk in the second-level cache between being read and being scanned.
const chunkBytes = 256 << 10

// A LineError is a fault in the text at a known line.
type LineError struct {
	Line int64
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

func (e *LineError) Unwrap() error { return e.Err }

var (
	errLongRow = errors.New("the row is longer than 64 MiB, the limit for a row of text (is a quote left open?)")
	errBinary  = errors.New("the data is binary, not text: it holds a zero byte")
)

// A Chunk is a run of whole rows.
type Chunk struct {
	// Text ends with a line end, and has word.Padding bytes of spare capacity.
	Text []byte
	// Offset is the number of bytes before it in the input.
	Offset    int64
	firstLine int64
	lineEnd   byte
}

// Line returns the number of the line that holds the byte at p.
func (c *Chunk) Line(p uint32) int64 {
	return c.firstLine + int64(bytes.Count(c.Text[:p], []byte{c.lineEnd}))
}

// Excerpt returns the start of the line at p, for a message.
func (c *Chunk) Excerpt(p uint32) string {
	return string(c.Text[p:min(lineEnd(c.Text, p), p+200)])
}

// Chunks cuts a stream into chunks for several goroutines. Where it cuts depends on the content
// alone, not on how the stream delivers it.
type Chunks struct {
	mutex   sync.Mutex
	reader  io.Reader
	dialect Dialect
	carried []byte // read, but not yet part of a chunk
	offset  int64
	line    int64
	err     error
}

// NewChunks returns the chunks of a stream whose first line has the given number.
func NewChunks(r io.Reader, d Dialect, firstLine int64) *Chunks {
	return &Chunks{reader: r, dialect: d, line: firstLine}
}

// Next reads the next chunk into c, reusing its memory. It returns io.EOF after the last.
func (s *Chunks) Next(c *Chunk) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	c.Offset, c.firstLine = s.offset, s.line
	if s.err != nil {
		return s.err
	}
	text, cut := append(c.Text[:0], s.carried...), 0
	for cut == 0 && s.err == nil {
		if len(text) > MaxRowBytes {
			s.err = &LineError{s.line, errLongRow}
			break
		}
		text, s.err = fill(s.reader, text, min(max(chunkBytes, 2*len(text)), MaxRowBytes+2))
		if errors.Is(s.err, io.EOF) && len(text) > 0 {
			text = append(text, '\n')
			cut = len(text)
		} else if s.err == nil {
			cut = s.dialect.lastRowEnd(text)
		}
	}
	if cut == 0 {
		return s.err
	}
	s.carried = append(s.carried[:0], text[cut:]...)
	c.Text, c.lineEnd = text[:cut], '\n'
	lines := bytes.Count(c.Text, []byte{'\n'})
	if lines <= 1 && bytes.Count(c.Text, []byte{'\r'}) > lines {
		c.lineEnd = '\r'
		lines = bytes.Count(c.Text, []byte{'\r'})
	}
	s.offset += int64(cut)
	s.line += int64(lines)
	return nil
}

// CheckText returns an error if the chunk is not text.
func (c *Chunk) CheckText() error {
	if p := bytes.IndexByte(c.Text, 0); p >= 0 {
		return &LineError{c.Line(uint32(p)), errBinary}
	}
	return nil
}

// fill reads until text has size bytes or the stream ends, and leaves room for a line end and padding.
func fill(r io.Reader, text []byte, size int) ([]byte, error) {
	text = slices.Grow(text, size-len(text)+1+word.Padding)
	for len(text) < size {
		n, err := r.Read(text[len(text):size])
		if text = text[:len(text)+n]; err != nil {
			return text, err
		}
	}
	return text, nil
}

// lastRowEnd returns the length of the whole rows at the start of text, which starts a row.
func (d Dialect) lastRowEnd(text []byte) int {
	// A final CR may be half of a CRLF.
	cut := bytes.LastIndexAny(bytes.TrimSuffix(text, []byte{'\r'}), "\r\n") + 1
	if !d.Multiline || bytes.IndexByte(text[:cut], '"') < 0 {
		return cut
	}
	text = text[:cut]
	var row Row
	for end := cut; ; {
		from := d.lastSettledQuote(text[:end])
		p, last := uint32(from), 0
		if from > 0 {
			// Split the remainder of this row as if it were a row: from the end of its field.
			for !d.endsField(text[p]) {
				p++
			}
		}
		for int(p) < cut {
			// Only a quote that is still open at the end may close in the text to come.
			if d.Split(text, p, &row); row.unfinished {
				break
			}
			p, last = row.Next, int(row.Next)
		}
		if last > 0 || from == 0 {
			return last
		}
		end = from - 1
	}
}

// lastSettledQuote returns the position after the last quote that cannot lie inside a quoted field or
// open one, or 0. Such a quote is single and follows an ordinary byte. Reading on from there, and not
// from the start of the chunk, makes the search for a cut cost about one row.
func (d Dialect) lastSettledQuote(text []byte) int {
	for p := len(text) - 2; p > 0; p-- {
		if before := text[p-1]; text[p] == '"' && text[p+1] != '"' && before != '"' && !d.isPad(before) && !d.endsField(before) {
			return p + 1
		}
	}
	return 0
}

package scan

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json/jsontext"
)

// JSON walks the values of a document. The first error is kept, and ends every loop.
type JSON struct {
	decoder *jsontext.Decoder
	source  *jsonSource
	key     []byte
	text    []byte
	err     error
}

// NewJSON returns a walker that stands before the top value.
func NewJSON(r io.Reader, limits Limits) *JSON {
	source := &jsonSource{reader: bufio.NewReaderSize(r, 2*jsonChunkBytes), limits: limits}
	source.decoder = jsontext.NewDecoder(source, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return &JSON{decoder: source.decoder, source: source}
}

// Kind returns the first byte of the next value, '0' for any number, or 0 at the end or after an error.
func (j *JSON) Kind() byte {
	if j.err != nil {
		return 0
	}
	return byte(j.decoder.PeekKind())
}

// Enter consumes the '{' or '[' that the next value must start with. An error calls the value what.
func (j *JSON) Enter(opening byte, what string) {
	if token, err := j.decoder.ReadToken(); j.check(err) && byte(token.Kind()) != opening {
		j.Fail(fmt.Errorf("%s must start with %c", what, opening))
	}
}

// More reports whether the current array or object has another entry. If not, it consumes its end.
func (j *JSON) More() bool {
	if kind := j.Kind(); kind != ']' && kind != '}' && kind != 0 {
		return true
	}
	_, err := j.decoder.ReadToken()
	j.check(err)
	return false
}

// Key consumes the name of an object's entry. It stays valid while the entry's value is read.
func (j *JSON) Key() []byte {
	j.key = append(j.key[:0], j.Text()...)
	return j.key
}

// Text consumes a value. It returns a string without its quotes, nothing for null, and any other
// value as compact JSON.
func (j *JSON) Text() []byte {
	value, err := j.decoder.ReadValue()
	if !j.check(err) {
		return nil
	}
	switch value[0] {
	case 'n':
		return nil
	case '"':
		if bytes.IndexByte(value, '\\') < 0 {
			return value[1 : len(value)-1]
		}
		j.text, _ = jsontext.AppendUnquote(j.text[:0], value) // fails only on invalid UTF-8, which it replaces
		return j.text
	case '[', '{':
		compact := append(jsontext.Value(j.text[:0]), value...)
		j.check(compact.Compact())
		j.text = compact
		return j.text
	}
	return value
}

// Skip consumes a value.
func (j *JSON) Skip() { j.check(j.decoder.SkipValue()) }

// End checks that nothing follows the top value.
func (j *JSON) End() {
	if _, err := j.decoder.ReadToken(); err != io.EOF && j.check(err) { //nolint:errorlint // only a bare EOF is the end
		j.Fail(errors.New("more follows the end of the JSON document"))
	}
}

// Line returns the number of the line that has been reached.
func (j *JSON) Line() int64 {
	return 1 + j.source.lineEnds - int64(bytes.Count(j.decoder.UnreadBuffer(), []byte{'\n'}))
}

// Fail ends the walk with an error, unless it has one already. A nil error does nothing.
func (j *JSON) Fail(err error) {
	if j.err == nil {
		j.err = err
	}
}

// Err returns the first error.
func (j *JSON) Err() error { return j.err }

// ErrJSONCutShort is the error of a document that is well formed as far as it goes.
var ErrJSONCutShort = errors.New("the file is truncated: it ends inside a JSON value")

func (j *JSON) check(err error) (ok bool) {
	if err == nil {
		return j.err == nil
	}
	syntax, malformed := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case j.source.err != nil:
		j.Fail(j.source.err)
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		j.Fail(ErrJSONCutShort)
	case malformed:
		j.Fail(fmt.Errorf("malformed JSON: %w", syntax.Err))
	default:
		j.Fail(err)
	}
	return false
}

// jsonChunkBytes is small so that little is ever unread, which keeps Line cheap.
const jsonChunkBytes = 2 << 10

// A jsonSource feeds the decoder. It enforces the limits, and turns the NaN and Infinity that
// Python writes into JSON.
type jsonSource struct {
	reader    *bufio.Reader
	decoder   *jsontext.Decoder
	limits    Limits
	ready     bytes.Buffer
	delivered int64
	lineEnds  int64
	depth     int
	inString  bool
	err       error
}

func (s *jsonSource) Read(p []byte) (int, error) {
	if s.delivered-s.decoder.InputOffset() > int64(s.limits.TokenBytes) {
		s.err = s.limits.TooLong()
	}
	if s.err == nil && s.ready.Len() == 0 {
		s.err = s.prepare()
	}
	if s.err != nil {
		return 0, s.err
	}
	n, err := s.ready.Read(p)
	s.delivered += int64(n)
	s.lineEnds += int64(bytes.Count(p[:n], []byte{'\n'}))
	return n, err
}

func (s *jsonSource) prepare() error {
	text, err := s.reader.Peek(jsonChunkBytes + len("Infinity"))
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	i, copied := 0, 0
	replace := func(word, with string) {
		if bytes.HasPrefix(text[i:], []byte(word)) {
			s.ready.Write(text[copied:i])
			s.ready.WriteString(with)
			copied = i + len(word)
			i = copied - 1
		}
	}
	for ; i < min(len(text), jsonChunkBytes); i++ {
		switch c := text[i]; {
		case c == '"':
			s.inString = !s.inString
		case s.inString:
			if c == '\\' && i+1 < len(text) {
				i++
			}
		case c == '[' || c == '{':
			if s.depth++; s.depth > s.limits.Nesting {
				return s.limits.TooDeep()
			}
		case c == ']' || c == '}':
			s.depth--
		case c == 'N':
			replace("NaN", `"NaN"`)
		case c == 'I':
			replace("Infinity", "1e999")
		}
	}
	s.ready.Write(text[copied:i])
	_, err = s.reader.Discard(i)
	return err
}

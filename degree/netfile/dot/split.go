package dot

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/degree/netfile/internal/scan"
)

// The parser builds a tree of some 400 bytes a token, and recurses once a level. So a file is cut
// between statements into pieces that are parsed one by one, and one statement is bounded.
const (
	pieceTokens        = 1 << 14
	maxStatementTokens = 1 << 19
)

var limits = scan.Limits{TokenBytes: netfile.MaxRowBytes, Nesting: netfile.MaxNesting}

// A kind is the byte of a punctuation mark, or one of these.
type kind byte

const (
	end     kind = 0
	id      kind = 'a'
	keyword kind = 'k' // subgraph, which an id may follow within a statement
)

// A lexer finds where tokens end, and leaves their meaning to the parser.
type lexer struct{ *scan.Buffer }

// next returns the next token that is not a comment.
func (l lexer) next() (kind, []byte) {
	for l.SkipSpace() {
		switch c := l.Unread()[0]; {
		case c == '#' || c == '/' && l.HasPrefix("//"):
			l.SkipLine()
		case c == '/' && l.HasPrefix("/*"):
			if length := l.Find(2, "*/"); length >= 0 {
				l.Advance(length + 2)
			} else {
				l.Fail(scan.Truncated("a comment"))
			}
		case c == '-' && (l.HasPrefix("--") || l.HasPrefix("->")):
			return '>', l.Take(2)
		case c == '"':
			return id, l.quoted()
		case c == '<':
			return id, l.markup()
		case c == '-' || isWordByte(c):
			word := l.until(false, func(c byte) bool { return !isWordByte(c) })
			if bytes.EqualFold(word, []byte("subgraph")) {
				return keyword, word
			}
			return id, word
		case c == 0:
			l.Fail(errors.New("malformed DOT: a NUL byte"))
		default:
			return kind(c), l.Take(1)
		}
	}
	return end, nil
}

func isWordByte(c byte) bool {
	return c == '_' || c == '.' || c >= 0x80 || c-'0' <= 9 || (c|0x20)-'a' < 26
}

func (l lexer) quoted() []byte {
	escaped := false
	return l.until(true, func(c byte) bool {
		closes := c == '"' && !escaped
		escaped = c == '\\' && !escaped
		return closes
	})
}

func (l lexer) markup() []byte {
	depth := 1
	return l.until(true, func(c byte) bool {
		switch c {
		case '<':
			depth++
		case '>':
			depth--
		}
		return depth == 0
	})
}

// until takes the first byte, and then those before the one at which stop is true. If the token is
// enclosed that one must exist, and is taken too.
func (l lexer) until(enclosed bool, stop func(byte) bool) []byte {
	for i := 1; ; i++ {
		switch {
		case i == len(l.Unread()) && !l.Fill():
			if enclosed {
				l.Fail(scan.Truncated("a string"))
			}
			return l.Take(len(l.Unread()))
		case !stop(l.Unread()[i]):
		case enclosed:
			return l.Take(i + 1)
		default:
			return l.Take(i)
		}
	}
}

// header consumes "[strict] graph|digraph [name] {", and returns it without the name, or nil.
func (l lexer) header() []byte {
	var header []byte
	_, word := l.next()
	if bytes.EqualFold(word, []byte("strict")) {
		header = []byte("strict ")
		_, word = l.next()
	}
	if !bytes.EqualFold(word, []byte("graph")) && !bytes.EqualFold(word, []byte("digraph")) {
		return nil
	}
	header = append(header, bytes.ToLower(word)...)
	next, _ := l.next()
	if next == id {
		next, _ = l.next()
	}
	if next != '{' {
		return nil
	}
	return append(header, '{')
}

func sniff(_ string, head []byte) bool { return lexer{scan.BufferOf(head, limits)}.header() != nil }

// split passes parse the file's statements, some at a time and each time as a whole graph, with
// their line breaks kept.
func split(in *netfile.Input, parse func(text []byte, firstLine int64) error) error {
	l := lexer{scan.NewBuffer(in, limits)}
	header := l.header()
	if header == nil {
		l.Fail(errors.New(`the file does not start with "graph {" or "digraph {"`))
	}
	var (
		piece           = bytes.Clone(header)
		firstLine       = l.Line()
		line            = firstLine // the line on which piece ends
		previous        kind
		tokens          int
		depth, brackets = 1, 0
	)
	for depth > 0 && l.Err() == nil {
		next, token := l.next()
		start := l.Line() - int64(bytes.Count(token, []byte{'\n'}))
		startsStatement := depth == 1 && brackets == 0 && (next == id || next == keyword || next == '{' && previous != id) &&
			(previous == id || previous == ';' || previous == ']' || previous == '}')
		if startsStatement && (tokens >= pieceTokens || len(piece) >= 1<<20 || start-line >= 1<<20) {
			if err := parse(append(piece, '}'), firstLine); err != nil {
				return err
			}
			piece, firstLine, line, tokens = append(piece[:0], header...), start, start, 0
		}
		switch next {
		case end:
			l.Fail(scan.Truncated("the graph"))
		case '{':
			depth++
		case '}':
			depth--
		case '[':
			brackets++
		case ']':
			brackets--
		}
		switch tokens++; {
		case depth > limits.Nesting:
			l.Fail(limits.TooDeep())
		case tokens > maxStatementTokens:
			l.Fail(fmt.Errorf("a statement or subgraph has more than the limit of %d tokens", maxStatementTokens))
		case int64(len(piece)+len(token))+start-line > int64(limits.TokenBytes):
			l.Fail(limits.TooLong())
		default:
			piece = append(append(append(piece, ' '), bytes.Repeat([]byte{'\n'}, int(start-line))...), token...)
			line, previous = l.Line(), next
		}
	}
	if next, _ := l.next(); next != end && next != ';' {
		l.Fail(errors.New("more follows the end of the graph: save each graph in a file of its own"))
	}
	if l.Err() != nil {
		return &netfile.RowError{Name: in.Name, Line: l.Line(), Err: l.Err()}
	}
	return parse(piece, firstLine)
}

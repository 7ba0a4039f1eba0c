package dot

import (
	"bytes"
	"errors"

	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/degree/netfile/internal/scan"
)

var limits = scan.Limits{TokenBytes: netfile.MaxRowBytes, Nesting: netfile.MaxNesting}

// A kind is the byte of a punctuation mark, or one of these.
type kind byte

const (
	end      kind = 0
	id       kind = 'a'
	unquoted kind = 'u' // a word that is an id only in quotes, such as 10.0.0.1 or v-2
	keyword  kind = 'k'
	edgeOp   kind = 'e'
)

var keywords = [][]byte{[]byte("node"), []byte("edge"), []byte("graph"), []byte("digraph"), []byte("subgraph"), []byte("strict")}

// A lexer finds where tokens end, and leaves the grammar to the parser.
type lexer struct{ *scan.Buffer }

// next returns the next token that is not a comment. A keyword comes in lower case.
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
			return edgeOp, l.Take(2)
		case c == '"':
			return id, l.quoted()
		case c == '<':
			return id, l.markup()
		case c == '-' || isWordByte(c):
			return classify(l.word())
		case c == 0:
			l.Fail(errors.New("malformed DOT: a NUL byte"))
		default:
			return kind(c), l.Take(1)
		}
	}
	return end, nil
}

// word takes word bytes, and the hyphens that stand before them.
func (l lexer) word() []byte {
	for i := 1; ; i++ {
		if i+2 > len(l.Unread()) {
			l.Fill()
		}
		rest := l.Unread()[min(i, len(l.Unread())):]
		if len(rest) == 0 || !isWordByte(rest[0]) && (rest[0] != '-' || len(rest) == 1 || !isWordByte(rest[1])) {
			return l.Take(len(l.Unread()) - len(rest))
		}
	}
}

// classify tells names and numerals from the words that Graphviz would cut into several ids.
func classify(word []byte) (kind, []byte) {
	for _, known := range keywords {
		if len(word) == len(known) && bytes.EqualFold(word, known) {
			return keyword, known
		}
	}
	var digits, points, hyphens int
	for _, c := range word {
		switch {
		case c-'0' <= 9:
			digits++
		case c == '.':
			points++
		case c == '-':
			hyphens++
		}
	}
	isName := len(word) > 0 && word[0]-'0' > 9 && points+hyphens == 0
	isNumeral := digits > 0 && points <= 1 && digits+points == len(bytes.TrimPrefix(word, []byte("-")))
	if isName || isNumeral {
		return id, word
	}
	return unquoted, word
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

// appendID appends the text that an id stands for: a, "a" and <a> are the same.
func appendID(text, token []byte) []byte {
	if len(token) < 2 || token[0] != '"' && token[0] != '<' {
		return append(text, token...)
	}
	rest := token[1 : len(token)-1]
	for token[0] == '"' {
		i := bytes.IndexByte(rest, '\\')
		if i < 0 || i+1 == len(rest) {
			break
		}
		switch text, rest = append(text, rest[:i]...), rest[i+1:]; {
		case rest[0] == '"':
			text = append(text, '"')
		case rest[0] == '\n': // the string goes on in the next line
		case bytes.HasPrefix(rest, []byte("\r\n")):
			rest = rest[1:]
		default:
			text = append(text, '\\', rest[0])
		}
		rest = rest[1:]
	}
	return append(text, rest...)
}

// A header is what "[strict] graph|digraph [name] {" says.
type header struct{ strict, directed bool }

// header consumes the header, if there is one. The name plays no part, so it may be a few words of any kind.
func (l lexer) header() (h header, ok bool) {
	_, word := l.next()
	if h.strict = string(word) == "strict"; h.strict {
		_, word = l.next()
	}
	if h.directed = string(word) == "digraph"; !h.directed && string(word) != "graph" {
		return h, false
	}
	const longestName = 3
	for range longestName + 1 {
		if next, _ := l.next(); next != id && next != unquoted && next != keyword && next != '+' {
			return h, next == '{'
		}
	}
	return h, false
}

func sniff(_ string, head []byte) bool {
	_, ok := lexer{scan.BufferOf(head, limits)}.header()
	return ok
}

package scan

import (
	"bytes"
	"errors"
	"fmt"
	"html"
)

// GML walks the lists of keys and values in a Graph Modelling Language file. After Next reports a
// key, the caller consumes its value with Skip, with Value, or with Enter and then calls to Next
// until it reports no more.
type GML struct {
	*Buffer
	key   []byte
	depth int
}

// A brace has no place in a word, which keeps DOT's "digraph { graph [" from passing for GML.
var gmlWordEnds = ByteSet{' ': true, '\t': true, '\r': true, '\n': true, '[': true, ']': true, '"': true, '{': true}

// NewGML returns a walker that stands before the first key.
func NewGML(b *Buffer) *GML { return &GML{Buffer: b} }

// Next moves to the next key of the current list. If there is none it consumes the list's end, and
// returns false, as it does after an error.
func (g *GML) Next() bool {
	switch c, ok := g.peek(); {
	case !ok:
		if g.depth > 0 {
			g.Fail(Truncated("a list"))
		}
	case c == ']' && g.depth > 0:
		g.Advance(1)
		g.depth--
	case c == '_' || c|0x20 >= 'a' && c|0x20 <= 'z' || c >= 0x80:
		length := g.Span(&gmlWordEnds)
		g.key = append(g.key[:0], g.Take(length)...)
		if c, ok := g.peek(); !ok {
			g.Fail(Truncated("a pair of key and value"))
		} else if c == ']' {
			g.Fail(fmt.Errorf("malformed GML: the key %.40q has no value", g.key))
		}
		return g.err == nil
	default:
		g.Fail(fmt.Errorf("malformed GML: a key must come here, not %.20q", g.Unread()))
	}
	return false
}

// peek returns the first byte of the next token.
func (g *GML) peek() (c byte, ok bool) {
	for g.SkipSpace() {
		if c = g.data[g.pos]; c != '#' {
			return c, true
		}
		g.SkipLine()
	}
	return 0, false
}

// Key returns the key that Next has just reported.
func (g *GML) Key() []byte { return g.key }

// IsList reports whether the current key's value is a list.
func (g *GML) IsList() bool { return g.err == nil && g.data[g.pos] == '[' }

// Enter consumes the start of the list that the current key's value must be.
func (g *GML) Enter() {
	switch {
	case !g.IsList():
		g.Fail(fmt.Errorf("malformed GML: %.40s must be followed by [", g.key))
	case g.depth == g.limits.Nesting:
		g.Fail(g.limits.TooDeep())
	default:
		g.Advance(1)
		g.depth++
	}
}

// Value consumes a number, or a string, whose quotes it removes and whose entities it replaces.
func (g *GML) Value() (value []byte, quoted bool) {
	switch {
	case g.err != nil:
		return nil, false
	case g.IsList():
		g.Fail(errors.New("malformed GML: " + string(g.key) + " must be a number or a string"))
		return nil, false
	case g.data[g.pos] != '"':
		return g.Take(g.Span(&gmlWordEnds)), false
	}
	end := g.Find(1, `"`)
	if end < 0 {
		g.Fail(Truncated("a string"))
		return nil, true
	}
	if value = g.Take(end + 1)[1:end]; bytes.IndexByte(value, '&') >= 0 {
		value = []byte(html.UnescapeString(string(value)))
	}
	return value, true
}

// Skip consumes the current key's value.
func (g *GML) Skip() {
	if !g.IsList() {
		g.Value()
		return
	}
	for g.Enter(); g.Next(); {
		g.Skip()
	}
}

package scan

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"unicode/utf8"
)

// XML walks the elements of a document. After Child reports an element, the caller consumes it with
// Skip, with Text, or with calls to Child until it reports no more.
//
// It stands in for encoding/xml, which allocates for every name and value. It checks that tags are
// well formed and balanced, ignores namespaces, and never expands an entity that a document defines.
type XML struct {
	*Buffer
	name       []byte
	attributes []xmlAttribute
	empty      bool   // the current element was written <name/>, and its end is yet to be reported
	open       []byte // the names of the open elements, end to end
	starts     []int  // where each starts in open
	unescaped  []byte // backs the current tag's values that hold references
	text       []byte
}

type xmlAttribute struct{ name, value []byte }

// maxAttributes bounds the memory for one tag, in which 5 bytes can make an attribute.
const maxAttributes = 1 << 16

var xmlNameEnds = ByteSet{' ': true, '\t': true, '\r': true, '\n': true, '/': true, '>': true, '=': true, '<': true, '"': true, '\'': true}

// NewXML returns a walker that stands before the root element.
func NewXML(b *Buffer) *XML { return &XML{Buffer: b} }

// Child moves to the next child of the current element. If there is none it consumes the element's
// end, and returns false, as it does after an error.
func (x *XML) Child() bool { return x.next(false) }

// Name returns the name of the element that Child has just reported, without a namespace prefix.
func (x *XML) Name() []byte {
	for i, c := range x.name {
		if c == ':' {
			return x.name[i+1:]
		}
	}
	return x.name
}

// Attribute returns a value from the tag that Child has just reported, or nil if it has none so named.
func (x *XML) Attribute(name string) []byte {
	for i := range x.attributes {
		if a := &x.attributes[i]; string(a.name) == name {
			if bytes.IndexByte(a.value, '&') < 0 {
				return a.value
			}
			start := len(x.unescaped)
			x.unescaped = x.appendUnescaped(x.unescaped, a.value)
			return x.unescaped[start:]
		}
	}
	return nil
}

// LocalAttribute is [XML.Attribute] for a name that has a namespace prefix, whichever it is.
func (x *XML) LocalAttribute(name string) []byte {
	for _, a := range x.attributes {
		if bytes.HasSuffix(a.name, []byte(":"+name)) {
			return x.Attribute(string(a.name))
		}
	}
	return nil
}

// Skip consumes the rest of the current element.
func (x *XML) Skip() {
	for x.Child() {
		x.Skip()
	}
}

// Text consumes the rest of the current element, and returns its own text without the spaces around it.
func (x *XML) Text() []byte { return bytes.TrimSpace(x.RawText()) }

// RawText is [XML.Text] with those spaces.
func (x *XML) RawText() []byte {
	x.text = x.text[:0]
	for x.next(true) {
		x.Skip()
	}
	return x.text
}

func (x *XML) next(keepText bool) bool {
	if x.empty {
		x.empty = false
		return false
	}
	for x.toMarkup(keepText) {
		switch x.Unread()[1] {
		case '/':
			x.endTag()
			return false
		case '?':
			x.through("<?", "?>")
		case '!':
			x.declaration(keepText)
		default:
			return x.startTag()
		}
	}
	if len(x.starts) > 0 {
		x.Fail(Truncated(fmt.Sprintf("<%.40s>", x.innermost())))
	}
	return false
}

// toMarkup consumes text up to a '<', and reports whether there is one with a byte after it.
func (x *XML) toMarkup(keepText bool) bool {
	if !keepText && !x.SkipSpace() {
		return false
	}
	if unread := x.Unread(); len(unread) > 1 && unread[0] == '<' {
		return true
	}
	length := x.Find(0, "<")
	if length < 0 {
		return false
	}
	if text := x.Take(length); keepText {
		x.keep(x.appendUnescaped(x.text, text))
	}
	if len(x.Unread()) < 2 && !x.Fill() {
		x.Fail(Truncated("a tag"))
	}
	return x.err == nil
}

func (x *XML) keep(text []byte) {
	if x.text = text; len(text) > x.limits.TokenBytes {
		x.Fail(x.limits.TooLong())
	}
}

// through consumes a construct with fixed marks at both ends, and returns what lies between them.
func (x *XML) through(opening, closing string) []byte {
	end := x.Find(len(opening), closing)
	if end < 0 {
		x.Fail(Truncated(opening + " … " + closing))
		return nil
	}
	return x.Take(end + len(closing))[len(opening):end]
}

// declaration consumes what starts with "<!". A DOCTYPE is consumed up to its '[', so that the
// declarations inside it come here one by one, and its closing "]>" passes as text.
func (x *XML) declaration(keepText bool) {
	switch {
	case x.HasPrefix("<!--"):
		x.through("<!--", "-->")
	case x.HasPrefix("<![CDATA["):
		if text := x.through("<![CDATA[", "]]>"); keepText {
			x.keep(append(x.text, text...))
		}
	case len(x.starts) > 0:
		x.Fail(errors.New("malformed XML: a declaration inside an element"))
	default:
		for x.err == nil {
			x.Advance(x.Span(&ByteSet{'>': true, '[': true, '"': true, '\'': true}))
			switch unread := x.Unread(); {
			case len(unread) == 0:
				x.Fail(Truncated("a declaration"))
			case unread[0] == '>' || unread[0] == '[':
				x.Advance(1)
				return
			default:
				quote := string(unread[:1])
				x.through(quote, quote)
			}
		}
	}
}

func (x *XML) innermost() []byte { return x.open[x.starts[len(x.starts)-1]:] }

func (x *XML) endTag() {
	name := bytes.TrimRight(x.through("</", ">"), " \t\r\n")
	switch {
	case len(x.starts) == 0:
		x.Fail(fmt.Errorf("malformed XML: </%.40s> closes nothing", name))
	case !bytes.Equal(name, x.innermost()):
		x.Fail(fmt.Errorf("malformed XML: <%.40s> is closed by </%.40s>", x.innermost(), name))
	default:
		last := len(x.starts) - 1
		x.open, x.starts = x.open[:x.starts[last]], x.starts[:last]
	}
}

func (x *XML) startTag() bool {
	length := x.parseTag(x.Unread())
	for ; length == 0; length = x.parseTag(x.Unread()) {
		if !x.Fill() {
			x.Fail(Truncated("a tag"))
			return false
		}
	}
	switch {
	case length < 0:
		x.Fail(fmt.Errorf("malformed XML in the tag that starts %.40q", x.Unread()))
	case len(x.starts) == x.limits.Nesting:
		x.Fail(x.limits.TooDeep())
	case len(x.open)+len(x.name) > x.limits.TokenBytes:
		x.Fail(x.limits.TooLong())
	default:
		if x.empty = x.Take(length)[length-2] == '/'; !x.empty {
			x.starts = append(x.starts, len(x.open))
			x.open = append(x.open, x.name...)
		}
	}
	return x.err == nil
}

// parseTag splits the start tag at the head of text. It returns the tag's length, 0 if text ends
// first, or -1 if the tag is malformed.
func (x *XML) parseTag(text []byte) int {
	i := endOfName(text, 1)
	x.name, x.attributes, x.unescaped = text[1:i], x.attributes[:0], x.unescaped[:0]
	for len(x.name) > 0 && len(x.attributes) < maxAttributes {
		i = endOfSpace(text, i)
		switch {
		case i < len(text) && text[i] == '>':
			return i + 1
		case i+1 >= len(text):
			return 0
		case text[i] == '/' && text[i+1] == '>':
			return i + 2
		}
		nameEnd := endOfName(text, i)
		equals := endOfSpace(text, nameEnd)
		quote := endOfSpace(text, equals+1)
		if quote >= len(text) {
			return 0
		}
		if nameEnd == i || text[equals] != '=' || text[quote] != '"' && text[quote] != '\'' {
			break
		}
		length := bytes.IndexByte(text[quote+1:], text[quote])
		if length < 0 {
			return 0
		}
		x.attributes = append(x.attributes, xmlAttribute{text[i:nameEnd], text[quote+1 : quote+1+length]})
		i = quote + length + 2
	}
	return -1
}

func endOfName(text []byte, i int) int {
	for i < len(text) && !xmlNameEnds[text[i]] {
		i++
	}
	return i
}

func endOfSpace(text []byte, i int) int {
	for i < len(text) && IsSpace(text[i]) {
		i++
	}
	return i
}

// appendUnescaped appends text with its references, such as &amp; and &#233;, replaced.
func (x *XML) appendUnescaped(to, text []byte) []byte {
	for {
		plain, rest, found := bytes.Cut(text, []byte{'&'})
		if to = append(to, plain...); !found {
			return to
		}
		name, after, closed := bytes.Cut(rest, []byte{';'})
		character, known := xmlReference(name)
		if !closed || !known {
			x.Fail(fmt.Errorf("malformed XML: %.20q is not a character reference or one of XML's five entities", text[len(plain):]))
			return to
		}
		to, text = utf8.AppendRune(to, character), after
	}
}

func xmlReference(name []byte) (character rune, known bool) {
	switch string(name) {
	case "amp":
		return '&', true
	case "lt":
		return '<', true
	case "gt":
		return '>', true
	case "quot":
		return '"', true
	case "apos":
		return '\'', true
	}
	digits, numeric := bytes.CutPrefix(name, []byte{'#'})
	base := 10
	if hex, ok := bytes.CutPrefix(digits, []byte{'x'}); ok {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(string(digits), base, 21)
	return rune(code), numeric && err == nil && code <= utf8.MaxRune
}

package scan

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var roomy = Limits{TokenBytes: 1 << 20, Nesting: 256}

// cramped returns a buffer whose window starts so small that tokens straddle its end.
func cramped(text string, window uint8) *Buffer {
	b := NewBuffer(strings.NewReader(text), Limits{TokenBytes: 1 + int(window), Nesting: roomy.Nesting})
	b.limits = roomy
	return b
}

// outline lists what a walk of one element finds: each name, its attribute a, and the text of each <t>.
func outline(x *XML) []string {
	found := []string{string(x.Name()), "a=" + string(x.Attribute("a"))}
	if string(x.Name()) == "t" {
		return append(found, string(x.Text()))
	}
	for x.Child() {
		found = append(found, outline(x)...)
	}
	return append(found, "end")
}

// standardOutline is outline by encoding/xml.
func standardOutline(d *xml.Decoder, start xml.StartElement) ([]string, error) {
	found := []string{start.Name.Local, "a="}
	for _, attribute := range slices.Backward(start.Attr) {
		if attribute.Name == (xml.Name{Local: "a"}) {
			found[1] = "a=" + attribute.Value
		}
	}
	var text []byte
	for {
		token, err := d.Token()
		if err != nil {
			return nil, err
		}
		switch t := token.(type) {
		case xml.Directive:
			return nil, fmt.Errorf("XML allows no declaration in an element: %s", t)
		case xml.CharData:
			text = append(text, t...)
		case xml.StartElement:
			inner, err := standardOutline(d, t)
			if err != nil {
				return nil, err
			}
			if start.Name.Local != "t" {
				found = append(found, inner...)
			}
		case xml.EndElement:
			if start.Name.Local == "t" {
				return append(found, string(bytes.TrimSpace(text))), nil
			}
			return append(found, "end"), nil
		}
	}
}

// Whatever encoding/xml accepts, XML must read alike, wherever its window ends.
func FuzzXMLAgreesWithStandardLibrary(f *testing.F) {
	for window := range uint8(24) {
		f.Add(`<r a='1>2'><!-- <x> --><y:n b = "/" a="&lt;&#233;&#x1F600;"/><?pi <z> ?>`+"\n"+
			`<t> a &amp; <![CDATA[<b>&]]><i>skipped</i> c </t ><t/><e`+"\n\t"+`a=""></e></r>`, window)
	}
	unlike := regexp.MustCompile(`\r|[<\s]:|:[\s/>]|xmlns`) // line ends and namespaces, which XML leaves alone
	f.Fuzz(func(t *testing.T, text string, window uint8) {
		x := NewXML(cramped(text, window))
		var got []string
		if x.Child() {
			got = outline(x)
		}
		d := xml.NewDecoder(strings.NewReader(text))
		token, _ := d.Token()
		start, ok := token.(xml.StartElement)
		if !ok || unlike.MatchString(text) || strings.Count(text, "<") > roomy.Nesting {
			return
		}
		if want, err := standardOutline(d, start); err == nil && (x.Err() != nil || !slices.Equal(got, want)) {
			t.Fatalf("got %q, %v; want %q", got, x.Err(), want)
		}
	})
}

func TestXMLRefusesMalformedDocuments(t *testing.T) {
	for text, want := range map[string]string{
		`<a><b></a>`:             "<b> is closed by </a>",
		`</a>`:                   "closes nothing",
		`<a><b c=d/></a>`:        "malformed XML in the tag",
		`<a><b c="d`:             "ends inside a tag",
		`<a><!-- `:               "ends inside <!--",
		`<a><b/>`:                "ends inside <a>",
		`<a><t>R & D</t></a>`:    "not a character reference",
		`<a><!ENTITY e "x"></a>`: "a declaration inside an element",
		`<!DOCTYPE a [<!ENTITY e "<b>]>">]><a a="&e;"/>`: `"&e;" is not a character reference`,
	} {
		x := NewXML(cramped(text, 3))
		if x.Child() {
			outline(x)
		}
		if x.Err() == nil || !strings.Contains(x.Err().Error(), want) {
			t.Errorf("%s: got %v, want %q", text, x.Err(), want)
		}
	}
}

func FuzzLines(f *testing.F) {
	for window := range uint8(12) {
		f.Add("a\r\n\r\n b c \rd\n\n\re\r\nlast", window)
	}
	lineEnd := regexp.MustCompile("\r\n|\r|\n")
	f.Fuzz(func(t *testing.T, text string, window uint8) {
		var got, want []string
		for i, line := range lineEnd.Split(text, -1) {
			if line = strings.TrimSpace(line); line != "" {
				want = append(want, fmt.Sprint(i+1, " ", line))
			}
		}
		for lines := NewLines(cramped(text, window)); lines.Next(); {
			got = append(got, fmt.Sprint(lines.Number(), " ", string(lines.Text())))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestRestStartsAtTheCurrentLine(t *testing.T) {
	for window := range uint8(20) {
		lines := NewLines(cramped("one\r\n\r\ntwo\r\nthree\r\n", window))
		lines.Next()
		lines.Next()
		if rest, _ := io.ReadAll(lines.Rest()); string(rest) != "two\r\nthree\r\n" {
			t.Errorf("window %d: got %q", window, rest)
		}
	}
}

func TestGMLWhereverTheWindowEnds(t *testing.T) {
	for window := range uint8(40) {
		g := NewGML(cramped("# note\na[b 1 c\"x ] &quot;\ny\" d [e [f 2]]]# ]\ng -1.5e3", window))
		var got []string
		var walk func()
		walk = func() {
			for g.Next() {
				if got = append(got, string(g.Key())); string(g.Key()) == "d" {
					g.Skip()
				} else if g.IsList() {
					g.Enter()
					walk()
				} else {
					value, _ := g.Value()
					got = append(got, string(value))
				}
			}
		}
		walk()
		if want := []string{"a", "b", "1", "c", "x ] \"\ny", "d", "g", "-1.5e3"}; g.Err() != nil || !slices.Equal(got, want) || g.Line() != 4 {
			t.Errorf("window %d: got %q at line %d, %v", window, got, g.Line(), g.Err())
		}
	}
}

func TestJSONTakesPythonsNumbersWhereverAChunkEnds(t *testing.T) {
	const tricky = `NaN \" [ Infinity \`
	quoted, _ := json.Marshal(tricky)
	for padding := jsonChunkBytes - 60; padding <= jsonChunkBytes; padding++ {
		j := NewJSON(strings.NewReader("["+strings.Repeat("\n", padding)+string(quoted)+`,NaN,-Infinity,[0, 1]]`), roomy)
		var got []string
		for j.Enter('[', "the list"); j.More(); {
			got = append(got, string(j.Text()))
		}
		j.End()
		if want := []string{tricky, "NaN", "-1e999", "[0,1]"}; j.Err() != nil || !slices.Equal(got, want) || j.Line() != int64(padding+1) {
			t.Fatalf("padding %d: got %q at line %d, %v", padding, got, j.Line(), j.Err())
		}
	}
}

package dot

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"

	gonumdot "gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/netep/netep/degree/netfile"
	"github.com/netep/netep/degree/netfile/internal/scan"
)

// The parser builds a tree of some 400 bytes a token, and recurses once a level. So a file is cut
// between statements into pieces that are parsed one by one, and one statement is bounded.
const (
	pieceTokens        = 1 << 12
	pieceBytes         = 1 << 20
	maxStatementTokens = 1 << 19
)

// A piece is some whole statements. The parser gets them with a token on each line, and each id
// replaced by its number among the tokens: it takes fewer spellings than DOT has, and keeps no lines.
type piece struct {
	file     string
	tokens   []token
	text     []byte // of all the tokens, end to end
	skeleton []byte // what the parser gets
}

type token struct {
	start, end int // in the piece's text
	line       int64
}

func (p *piece) reset() {
	p.tokens, p.text, p.skeleton = p.tokens[:0], p.text[:0], append(p.skeleton[:0], "digraph{"...)
}

func (p *piece) add(k kind, spelled []byte, line int64) {
	start := len(p.text)
	if k == id {
		p.text, p.skeleton = appendID(p.text, spelled), strconv.AppendInt(p.skeleton, int64(len(p.tokens)), 10)
	} else {
		p.text, p.skeleton = append(p.text, spelled...), append(p.skeleton, spelled...)
	}
	p.tokens, p.skeleton = append(p.tokens, token{start, len(p.text), line}), append(p.skeleton, '\n')
}

// id returns the text and the line of an id in the parser's tree. The text lasts as long as the piece.
func (p *piece) id(number string) ([]byte, int64) {
	i, _ := strconv.Atoi(number) // add wrote it
	return p.text[p.tokens[i].start:p.tokens[i].end], p.tokens[i].line
}

// parse takes a piece whose last token closes the graph.
func (p *piece) parse() ([]ast.Stmt, error) {
	file, err := gonumdot.ParseBytes(p.skeleton)
	if err == nil {
		return file.Graphs[0].Stmts, nil
	}
	place := len(p.tokens)
	_, _ = fmt.Sscanf(err.Error(), "%d:", &place) // the error starts with its line, which is the token's place
	at := p.tokens[min(place, len(p.tokens))-1]
	return nil, &netfile.RowError{Name: p.file, Line: at.line, Err: fmt.Errorf("malformed DOT: %.60q is not expected here", p.text[at.start:at.end])}
}

// split passes read the statements after the header, a piece at a time.
func (p *piece) split(l lexer, directed bool, read func([]ast.Stmt) error) error {
	var (
		previous        kind
		depth, brackets = 1, 0
	)
	finish := func() error {
		statements, err := p.parse()
		if err != nil {
			return err
		}
		defer p.reset()
		return read(statements)
	}
	for p.reset(); depth > 0 && l.Err() == nil; {
		next, spelled := l.next()
		startsStatement := depth == 1 && brackets == 0 && (next == id || next == keyword || next == '{' && previous != id) &&
			(previous == id || previous == ';' || previous == ']' || previous == '}')
		if startsStatement && (len(p.tokens) >= pieceTokens || len(p.text) >= pieceBytes) {
			p.add('}', []byte("}"), l.Line())
			if err := finish(); err != nil {
				return err
			}
		}
		switch next {
		case '{':
			depth++
		case '}':
			depth--
		case '[':
			brackets++
		case ']':
			brackets--
		}
		switch {
		case next == end:
			l.Fail(scan.Truncated("the graph"))
		case next == unquoted:
			l.Fail(fmt.Errorf("malformed DOT: %.60s is neither a name nor a number: put it in double quotes", spelled))
		case next == edgeOp && directed != (spelled[1] == '>'):
			l.Fail(errors.New("malformed DOT: a digraph has only directed edges (->), and a graph only undirected ones (--)"))
		case next == ',' && brackets == 0:
			l.Fail(errors.New("malformed DOT: a comma outside [ ]: write a list of nodes as {a b}"))
		case depth > limits.Nesting:
			l.Fail(limits.TooDeep())
		case len(p.tokens) > maxStatementTokens:
			l.Fail(fmt.Errorf("a statement or subgraph has more than the limit of %d tokens", maxStatementTokens))
		case len(p.text) > limits.TokenBytes:
			l.Fail(limits.TooLong())
		case next == '+' && previous == id:
			l.Fail(p.join(l.next()))
		default:
			p.add(next, spelled, l.Line())
			previous = next
		}
	}
	next, _ := l.next()
	if next == ';' {
		next, _ = l.next()
	}
	if next != end {
		l.Fail(errors.New("more follows the end of the graph: save each graph in a file of its own"))
	}
	if l.Err() != nil {
		return &netfile.RowError{Name: p.file, Line: l.Line(), Err: l.Err()}
	}
	return finish()
}

// join adds to the last id the string that follows its "+".
func (p *piece) join(next kind, spelled []byte) error {
	if next != id || bytes.IndexAny(spelled, `"<`) != 0 {
		return errors.New("malformed DOT: + joins only strings in double quotes")
	}
	p.text = appendID(p.text, spelled)
	p.tokens[len(p.tokens)-1].end = len(p.text)
	return nil
}

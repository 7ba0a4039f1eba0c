package netfile

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/netep/netep/internal/ending"
)

// refuseForeign recognises text in a format that is not read, whose lines could pass for edges.
func refuseForeign(name string, head []byte) error {
	starts := func(pattern string) bool { return regexp.MustCompile(`\A` + pattern).Match(head) }
	const override = "(if it is an edge list after all, give --format edgelist)"
	var format string
	switch extension := ending.Format(name); {
	case isMarkup(head[:min(len(head), 64)]):
		return errors.New("the file is JSON, XML or HTML, and in no network format that netep knows: save its edges as CSV " + override)
	case starts(`(c(\s.*)?\n|\r?\n)*p\s+[a-z]+\s+\d+\s+\d+\s*\n([cn](\s.*)?\n|\r?\n)*[ae]\s+\d+\s+\d`):
		return errors.New(`the file is in the DIMACS format, which is not read: keep the lines that start with "a" or "e", and give --columns 2,3`)
	case starts(`(?i)nodedef>`):
		format = "GDF"
	case starts(`(?i)\s*dl[\s,]+n[rcm]?\s*=`):
		format = "UCINET DL"
	case starts(`(#.*\n)*LEDA\.GRAPH`):
		format = "LEDA"
	case extension == ".tgf":
		format = "TGF"
	case extension == ".lgl" && starts(`#`):
		format = "LGL"
	default:
		return nil
	}
	return fmt.Errorf("the file is in the %s format, which is not read: save it as GraphML, or its edges as CSV %s", format, override)
}

// isMarkup reports whether text starts as JSON, XML or HTML does. A label such as <http://…> or [a] does not.
func isMarkup(start []byte) bool {
	return regexp.MustCompile(`(?i)^\s*(\{\s*["}]|\[\s*[\[{"]|<[?!]|<html|<[a-z]+( [a-z:]+=|><|>\r?\n))`).Match(start)
}

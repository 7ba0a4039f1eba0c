package layout

import (
	"fmt"
	"slices"
	"strings"

	"github.com/netep/netep/internal/delimited"
)

// NetworkBanner starts a network that netep wrote. The format's version follows it.
const NetworkBanner = "# netep network "

// readBanner obeys the comments with which KONECT and netep start their files.
func (t *Table) readBanner(lines []delimited.Line, hints *Hints) error {
	if len(lines) == 0 {
		return nil
	}
	first, delimiter := Comment(lines[0].Text), byte(delimited.Blanks)
	if version, found := strings.CutPrefix(first, NetworkBanner); found {
		if version != "1" {
			return fmt.Errorf("the network is in format %.20q, and this netep reads format 1: use a newer netep", version)
		}
		t.Generated = true
		for _, line := range lines {
			switch Comment(line.Text) {
			case "# kind: undirected":
				t.Undirected = true
			case "# kind: bipartite":
				t.Bipartite = true
			case "# kind: hyperedges":
				t.Hyperedges = true
			case "# delimiter: tab":
				delimiter = '\t'
			}
		}
		if first != lines[0].Text || delimiter == delimited.Blanks && !t.Hyperedges {
			return nil // a spreadsheet may have changed the delimiter
		}
	} else {
		words := strings.Fields(strings.TrimPrefix(first, "%"))
		if !strings.HasPrefix(first, "%") || len(words) == 0 || len(words) > 2 || !slices.Contains([]string{"sym", "asym", "bip"}, words[0]) {
			return nil
		}
		t.Undirected, t.Bipartite, t.konect = words[0] == "sym", words[0] == "bip", words[len(words)-1]
		if slices.ContainsFunc(lines, func(l delimited.Line) bool { return !l.Marked && strings.ContainsAny(l.Text, ",;") }) {
			return nil
		}
	}
	if hints.Delimiter == 0 {
		hints.Delimiter = delimiter
	}
	return nil
}

// Comment returns a comment line without the quotes and empty cells that a spreadsheet adds to it.
func Comment(line string) string {
	line = strings.Trim(line, " \t,;")
	if len(line) > 1 && line[0] == '"' && line[len(line)-1] == '"' {
		return strings.ReplaceAll(line[1:len(line)-1], `""`, `"`)
	}
	return line
}

// readGenerator obeys the columns with which netep marks the CSV that it writes for Gephi.
func (t *Table) readGenerator() {
	if !slices.Equal(t.Names, []string{"Source", "Target", "Type", "Generator"}) || len(t.Rows) == 0 || len(t.Rows[0]) != 4 {
		return
	}
	if direction, generator := t.Rows[0][2], t.Rows[0][3]; strings.HasPrefix(generator, "netep") {
		t.Generated, t.Bipartite, t.Undirected = true, generator == "netep bipartite", direction == "Undirected"
	}
}

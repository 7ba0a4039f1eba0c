package spark

import (
	"fmt"
	"strings"

	"github.com/netep/netep/internal/delimited"
	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/remote"
)

// Spark's own CSV reader knows neither runs of blanks nor most kinds of comment, so lines are split
// here, as delimited.Dialect defines.
const (
	openQuote   = `"(?:[^"]++|"")*+`
	quotedField = openQuote + `"`
)

// textCells returns the cells of delimited text.
func (e *engine) textCells(table *layout.Table, plan *layout.Plan) frame {
	shape, pads := &plan.Shape, " \t"
	if shape.Delimiter == '\t' {
		pads = " "
	}
	field := fmt.Sprintf(`\x%02[1]x([%[2]s]*%[3]s[%[2]s]*(?=\x%02[1]x|\z)|[^\x%02[1]x]*)`, shape.Delimiter, pads, quotedField)
	if shape.Delimiter == delimited.Blanks {
		field = `(` + quotedField + `(?=[ \t]|\z)|[^ \t]+)`
	}
	f := e.data.bind("delimiter", widen(string(shape.Delimiter))).bind("field", widen(field)).bind("pads", widen(pads)).
		// A generator keeps Spark from splitting a line anew for each use of its fields.
		project("line", "pads", "explode(array(transform(regexp_extract_all(concat(delimiter, line), field, 1), x -> btrim(x, pads)))) AS raw").
		project("line", "ltrim(pads, line) AS bare", `exists(raw, x -> x RLIKE r'^`+openQuote+`\z') AS unclosed`,
			`explode(array(transform(raw, x -> if(x RLIKE r'^`+quotedField+`\z', btrim(replace(substr(x, 2, length(x) - 2), '""', '"'), pads), x)))) AS f`)
	if rest := shape.Rest; rest > 0 {
		f = f.project("line", "bare", "unclosed",
			fmt.Sprintf("if(size(f) > %[1]d, array_append(slice(f, 1, %[1]d - 1), array_join(slice(f, %[1]d, size(f)), ' ')), f) AS f", rest))
	}
	cell := func(number int) string { return fmt.Sprintf("coalesce(try_element_at(f, %d), '')", number) }
	fits := fmt.Sprintf("size(f) >= %d AND (%d = 0 OR filled <= %[2]d)", shape.MinWidth, shape.MaxWidth)
	isTag := fmt.Sprintf(`%t AND bare RLIKE r'^[#%%][\w\x80-\xff]' AND line != header_line AND %s`, shape.Tags, fits)
	for _, index := range shape.Numeric {
		isTag += " AND " + cell(index+1) + ` RLIKE r'^([-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?)?\z'`
	}
	isRow := "filled > 0 AND slice(f, 1, filled) != header AND (left(bare, 1) NOT IN ('#', '%') OR " + isTag + ")"
	if shape.Framed {
		isRow += ` AND NOT line RLIKE r'^[-+|=:,;\s]*[-=]{3}[-+|=:,;\s]*\z'` // a rule; the count of rows below a table is a bad row
	}
	titles := e.titleLines(table)
	e.titles = int64(len(titles))
	fault := fmt.Sprintf(`CASE WHEN array_contains(titles, line) THEN %d WHEN %t AND unclosed THEN %d
		WHEN array_sort(slice(f, 1, filled)) = array_sort(header) THEN %d WHEN NOT (%s) THEN %d ELSE 0 END AS fault`,
		title, shape.Multiline, multiline, otherHeader, fits, remote.Width)
	return f.project("*", "coalesce(array_max(transform(f, (x, i) -> if(x = '', 0, i + 1))), 0) AS filled").
		bind("header", array(shape.Header)).bind("header_line", widen(shape.HeaderLine)).
		bind("titles", array(append(titles, ""))).
		where(isRow).project(append(roles(plan, cell), fault, "line AS text")...)
}

// titleLines returns the lines above the first row that are neither comments nor the header.
func (e *engine) titleLines(table *layout.Table) (titles []string) {
	var row delimited.Row
	for p := uint32(0); int(p) < table.Start; p = row.Next {
		if table.Shape.Next(e.head, p, &row) {
			line, _, _ := strings.Cut(string(e.head[p:row.Next]), "\n")
			titles = append(titles, line)
		}
	}
	return titles
}

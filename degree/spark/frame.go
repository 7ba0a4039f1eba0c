package spark

import (
	"context"
	"strings"

	"github.com/apache/spark-connect-go/spark/sql"
	"github.com/apache/spark-connect-go/spark/sql/column"
	"github.com/apache/spark-connect-go/spark/sql/functions"
	"github.com/apache/spark-connect-go/spark/sql/types"
)

// A frame is a query under construction, with the first error in building it.
//
// SQL text is only ever this package's own, with numbers put in. Paths, names and cells travel as
// fields of the protocol's messages: see bind and quote.
type frame struct {
	ctx context.Context
	df  sql.DataFrame
	err error
}

func (f frame) then(step func() (sql.DataFrame, error)) frame {
	if f.err == nil {
		f.df, f.err = step()
	}
	return f
}

func (f frame) project(expressions ...string) frame {
	return f.then(func() (sql.DataFrame, error) { return f.df.Select(f.ctx, parse(expressions)...) })
}

func (f frame) where(condition string) frame {
	return f.then(func() (sql.DataFrame, error) { return f.df.Filter(f.ctx, functions.Expr(condition)) })
}

func (f frame) aggregate(keys []string, expressions ...string) frame {
	return f.then(func() (sql.DataFrame, error) { return f.df.GroupBy(parse(keys)...).Agg(f.ctx, parse(expressions)...) })
}

func (f frame) limit(rows int32) frame {
	return f.then(func() (sql.DataFrame, error) { return f.df.Limit(f.ctx, rows), nil })
}

// bind adds a column that holds a constant.
func (f frame) bind(name string, value column.Column) frame {
	return f.then(func() (sql.DataFrame, error) { return f.df.WithColumn(f.ctx, name, value) })
}

// collect runs the query. The library cannot read an empty result, so its Arrow table is looked at first.
func (f frame) collect() ([]types.Row, error) {
	if f.err != nil {
		return nil, describe(f.err)
	}
	table, err := f.df.ToArrow(f.ctx)
	if err != nil || *table == nil {
		return nil, describe(err)
	}
	return types.ReadArrowTableToRows(*table)
}

func parse(expressions []string) []column.Convertible {
	columns := make([]column.Convertible, len(expressions))
	for i, expression := range expressions {
		columns[i] = functions.Expr(expression)
	}
	return columns
}

// quote refers to a column by its whole name, even if that has dots.
func quote(name string) column.Column {
	return functions.Col("`" + strings.ReplaceAll(name, "`", "``") + "`")
}

// Spark would merge labels that differ only in bytes that are not UTF-8. Cells therefore have a
// character for each byte while they are there: widen does that here, and narrow undoes it.

func widened(expression string) string {
	return "decode(cast(" + expression + " AS binary), 'ISO-8859-1')"
}

func widen(cell string) column.Column {
	runes := make([]rune, len(cell))
	for i := range runes {
		runes[i] = rune(cell[i])
	}
	return functions.StringLit(string(runes))
}

func narrow(row types.Row, i int) string {
	text, _ := row.At(i).(string) // a null is empty
	cell := make([]byte, 0, len(text))
	for _, r := range text {
		cell = append(cell, byte(r))
	}
	return string(cell)
}

func number(row types.Row, i int) int64 {
	n, _ := row.At(i).(int64) // the sum of nothing is null
	return n
}

func array(cells []string) column.Column {
	columns := make([]column.Column, len(cells))
	for i, cell := range cells {
		columns[i] = widen(cell)
	}
	return column.NewColumn(column.NewUnresolvedFunctionWithColumns("array", columns...))
}

// dictionary returns a map, in which an empty cell means nothing unless it is given a meaning.
func dictionary(meanings map[string]string) column.Column {
	columns := []column.Column{widen(""), widen(meanings[""])}
	for cell, meaning := range meanings {
		if cell != "" {
			columns = append(columns, widen(cell), widen(meaning))
		}
	}
	return column.NewColumn(column.NewUnresolvedFunctionWithColumns("map", columns...))
}

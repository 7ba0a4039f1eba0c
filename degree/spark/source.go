package spark

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/apache/spark-connect-go/spark/sql"
	"github.com/apache/spark-connect-go/spark/sql/column"
	"github.com/apache/spark-connect-go/spark/sql/types"

	"github.com/netep/netep/internal/columnar"
	"github.com/netep/netep/internal/layout"
	"github.com/netep/netep/internal/remote"
)

const (
	textFormat    = "edgelist"
	parquetFormat = "parquet"
	tableFormat   = "table"

	// headLines leaves room for comments above the rows that decide the layout.
	headLines = 2 * layout.SampleRows
)

// An engine is one edge list on a cluster.
type engine struct {
	session        sql.SparkSession
	source, format string

	// data has the column line if the source is text, and otherwise c1, c2, … of these types.
	data  frame
	head  []byte
	types []types.DataType

	// cells has u, v, w and t, the row's text, and its fault.
	cells      frame
	titles     int64
	numeric    bool // the labels are whole numbers
	unsurveyed bool // there are more odd cells than were brought back
}

func (e *engine) load(ctx context.Context, format string) frame {
	df, err := e.session.Read().Format(format).Load(e.source)
	return frame{ctx, df, err}
}

func (e *engine) Sample(ctx context.Context) (remote.Sample, error) {
	if e.format == parquetFormat {
		return e.sampleTyped(e.load(ctx, "parquet"), parquetFormat)
	}
	e.data = e.load(ctx, "text").project(widened("value") + " AS line")
	first, err := e.data.limit(1).project("left(line, 5)").collect()
	switch {
	case isClass(err, "PATH_NOT_FOUND") && !strings.ContainsAny(e.source, `/\`):
		df, err := e.session.Table(e.source)
		sample, err := e.sampleTyped(frame{ctx, df, err}, tableFormat)
		if isClass(err, "TABLE_OR_VIEW_NOT_FOUND") || isClass(err, "PARSE_SYNTAX_ERROR") || isClass(err, "INVALID_IDENTIFIER") {
			err = errors.New("the Spark server has no file and no table of that name")
		}
		return sample, err
	case err != nil:
		return remote.Sample{}, err
	case e.format == "" && len(first) > 0 && columnar.IsParquet([]byte(narrow(first[0], 0))):
		return e.sampleTyped(e.load(ctx, "parquet"), parquetFormat)
	}
	lines, err := e.data.project("line", "xxhash64(input_file_name())").limit(headLines).collect()
	for _, line := range lines {
		if number(line, 1) != number(lines[0], 1) {
			break // one file decides the layout, as it does among local shards
		}
		e.head = append(append(e.head, narrow(line, 0)...), '\n')
	}
	return remote.Sample{Head: e.head}, err
}

func (e *engine) sampleTyped(f frame, format string) (remote.Sample, error) {
	if f.err != nil {
		return remote.Sample{}, describe(f.err)
	}
	schema, err := f.df.Schema(f.ctx)
	if err != nil {
		return remote.Sample{}, describe(err)
	}
	var names, spellings []string
	var kinds []types.DataType
	for _, field := range schema.Fields {
		switch field.DataType.(type) {
		case types.ArrayType, types.MapType, types.StructType:
		default:
			names, kinds = append(names, field.Name), append(kinds, field.DataType)
		}
	}
	var renamed []column.Convertible
	table := &layout.Table{}
	for i, from := range columnar.Arrange(names, nil) {
		table.Names, e.types = append(table.Names, names[from]), append(e.types, kinds[from])
		renamed, spellings = append(renamed, quote(names[from]).Alias(fmt.Sprint("c", i+1))), append(spellings, e.spell(i+1, ".0"))
	}
	e.data = f.then(func() (sql.DataFrame, error) { return f.df.Select(f.ctx, renamed...) })
	rows, err := e.data.limit(layout.SampleRows).project(spellings...).collect()
	for _, row := range rows {
		cells := make([]string, len(table.Names))
		for i := range cells {
			cells[i] = narrow(row, i)
		}
		table.Rows = append(table.Rows, cells)
	}
	return remote.Sample{Table: table, Format: format}, err
}

// exactBelow returns the size from which a column's type rounds whole numbers, or 0 if it never does.
func (e *engine) exactBelow(number int) int64 {
	switch e.types[number-1].(type) {
	case types.FloatType:
		return 1 << 24
	case types.DoubleType:
		return 1 << 53
	}
	return 0
}

// spell returns the expression for a typed column as text, with an ending for whole floating-point numbers.
func (e *engine) spell(number int, ending string) string {
	c := fmt.Sprint("c", number)
	switch _, isBinary := e.types[number-1].(types.BinaryType); {
	case e.exactBelow(number) > 0:
		return fmt.Sprintf(`CASE WHEN %[1]s IS NULL OR isnan(%[1]s) THEN '' WHEN abs(%[1]s) < 1e18 AND %[1]s = rint(%[1]s)
			THEN concat(cast(cast(%[1]s AS bigint) AS string), '%[2]s') ELSE cast(%[1]s AS string) END`, c, ending)
	case isBinary:
		return "coalesce(" + widened(c) + ", '')"
	}
	return "coalesce(" + widened("btrim(cast("+c+` AS string), ' \t')`) + ", '')"
}

// typedCells returns the cells of a typed table.
func (e *engine) typedCells(plan *layout.Plan) frame {
	rounded := "false"
	for _, end := range []layout.Column{plan.Source, plan.Target} {
		if limit := e.exactBelow(end.Number); limit > 0 {
			rounded += fmt.Sprintf(" OR abs(nanvl(c%d, 0)) >= %d", end.Number, limit)
		}
	}
	return e.data.project(append(roles(plan, func(number int) string { return e.spell(number, "") }),
		fmt.Sprintf("if(%s, %d, 0) AS fault", rounded, roundedID))...).project("*", "concat_ws(', ', u, v) AS text")
}

// roles returns the expressions for a row's source, target and weight, and for what tells a reply from a mirror image.
func roles(plan *layout.Plan, cell func(number int) string) []string {
	expressions := []string{cell(plan.Source.Number) + " AS u", cell(plan.Target.Number) + " AS v", "'1' AS w", "'' AS t"}
	if plan.Weight.Number > 0 {
		expressions[2] = cell(plan.Weight.Number) + " AS w"
	}
	if stamp := cmp.Or(plan.Time, plan.Strength); stamp.Number > 0 {
		expressions[3] = cell(stamp.Number) + " AS t"
	}
	return expressions
}

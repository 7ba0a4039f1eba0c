package main

import (
	"fmt"
	"strconv"
	"strings"
)

// A job is the spectrum to compute.
type job string

const (
	weighted job = "weighted"
	bySide   job = "sides"
	byMonth  job = "month"
)

// enter races DuckDB and Polars, which are told the schema, on a table.
func (t table) enter(s *settings, r *race) ([]entrant, error) {
	paths, err := t.make(s, r.edges)
	if err != nil {
		return nil, err
	}
	pipe := ""
	switch {
	case t.piped:
		pipe, paths = paths[0], []string{"/dev/stdin"}
	case t.parquet:
		parquet := strings.TrimSuffix(paths[0], ".txt") + ".parquet"
		copying := fmt.Sprintf("COPY (SELECT c0 AS source, c1 AS target FROM %s) TO %s", t.scan(paths), literal(parquet))
		if err := makeOnce(parquet, "duckdb", "-c", copying); err != nil {
			return nil, err
		}
		paths = []string{parquet}
	}

	own := s.fit(paths...)
	switch t.job {
	case bySide:
		own = s.fit(append([]string{"--bipartite"}, paths...)...)
	case byMonth:
		own = s.fit(append([]string{"--by", "month"}, paths...)...)
	}
	if t.job == byMonth || t.order != nil { // no α fits degrees that are all alike
		own.args[1] = "spectrum"
	}
	own.pipe, own.check.pipe = pipe, pipe
	polars := []string{"python3", peerScript("polars_spectrum.py"), string(t.job), string(t.delimiter), strconv.FormatBool(t.header != ""), strings.Join(t.types, ",")}
	return []entrant{
		own,
		{name: "DuckDB", pipe: pipe, args: []string{"duckdb", "-noheader", "-list", "-separator", "\t", "-c", t.query(paths)}},
		{name: "Polars", pipe: pipe, args: append(polars, paths...)},
	}, nil
}

func literal(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

// scan returns DuckDB's expression for the table's rows, with columns c0, c1, ….
func (t table) scan(paths []string) string {
	if strings.HasSuffix(paths[0], ".parquet") {
		return fmt.Sprintf("read_parquet(%s) AS t(c0, c1)", literal(paths[0]))
	}
	var files, columns []string
	for _, path := range paths {
		files = append(files, literal(path))
	}
	for i, kind := range t.types {
		columns = append(columns, fmt.Sprintf("c%d: '%s'", i, kind))
	}
	return fmt.Sprintf("read_csv([%s], auto_detect = false, delim = '%c', quote = '\"', escape = '\"', header = %t, columns = {%s})",
		strings.Join(files, ", "), t.delimiter, t.header != "", strings.Join(columns, ", "))
}

func (t table) query(paths []string) string {
	part, degree := "0", "count(*)"
	switch t.job {
	case weighted:
		degree = "sum(c2)"
	case bySide:
		part = "unnest([0, 1])"
	case byMonth:
		part = "date_trunc('month', make_timestamp(c2 * 1000000))"
	}
	ends, keys := "unnest([c0, c1]) AS v", "v"
	if t.job == weighted {
		ends += ", c2"
	} else if part != "0" {
		ends, keys = ends+", "+part+" AS part", "part, v"
	}
	degrees := fmt.Sprintf("SELECT %s, %s AS degree FROM (SELECT %s FROM %s) GROUP BY %[1]s", keys, degree, ends, t.scan(paths))
	return fmt.Sprintf("SET preserve_insertion_order = false; SELECT degree, count(*) FROM (%s) GROUP BY %sdegree", degrees, strings.TrimSuffix(keys, "v"))
}

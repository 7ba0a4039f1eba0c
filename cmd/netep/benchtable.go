package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/netep/netep/ep"
	"github.com/netep/netep/hypotest"
	"github.com/netep/netep/internal/analysis"
	"github.com/netep/netep/internal/show"
)

// The columns of a benchmark that people read. Those from firstNumber to lastNumber are numbers.
const (
	firstNumber = 1
	lastNumber  = 8
)

func benchHeader() []string {
	return []string{"network", "edges", "vertices", "α", "lower", "upper", "α thinned", "θ", "distance", "regime", "edge-sparse", "test rejects"}
}

// benchCells spells a row. One with no estimate has two cells: its name, and why.
func benchCells(row analysis.BenchRow) []string {
	if row.Err != nil {
		return []string{row.Label(), row.Err.Error()}
	}
	e, edges, thinned := row.Estimate, "-", math.NaN()
	if count, known := row.Network.Edges(); known {
		edges = show.Count(count)
	}
	if row.Common != nil {
		thinned = row.Common.Alpha
	}
	return []string{
		row.Label(), edges, show.Count(e.Vertices), show.Alpha(e.Alpha), show.Alpha(e.CI.Lower), show.Alpha(e.CI.Upper), show.Alpha(thinned),
		analysis.Theta(e.Theta), show.Fixed(e.Distance, 3), string(e.Regime), cmp.Or(edgeSparseWord(row), "-"), rejectedWord(row.Test.Result.Verdict),
	}
}

// edgeSparseWord is empty where edge-sparsity is not defined.
func edgeSparseWord(row analysis.BenchRow) string {
	_, defined := row.Network.Summary.MeanEdgeSize(row.Network.Side)
	switch sparse := row.EdgeSparse(); {
	case !defined:
		return ""
	case sparse == nil:
		return "undecided"
	case *sparse:
		return "yes"
	}
	return "no"
}

func benchCaption(b analysis.Benchmark) string {
	return fmt.Sprintf("Lower and upper end the %s interval for α. α thinned is from %s endpoints drawn at random, where there are so many. "+
		"Distance is the largest gap between the observed degree distribution and the model's: up to %v is good, over %v poor, unless few vertices leave it to chance. "+
		"The test, which is experimental, is of the null α = 0 against the alternative α = 1/log log n, at the 5%% level.",
		show.Level(b.Ranked()[0].Estimate.CI.Level), show.Count(b.CommonSize), hypotest.CloseDistance, hypotest.PoorDistance)
}

func printBenchText(w io.Writer, b analysis.Benchmark) {
	var rows [][]string
	var reading show.Facts
	for _, row := range b.Rows {
		rows = append(rows, benchCells(row))
		if !analysis.IsDataset(row.Network.Name) && len(row.Network.Notes) > 0 {
			reading.Add(row.Label(), "%s", strings.Join(row.Network.Notes, " "))
		}
	}
	show.Table(w, benchHeader(), rows)
	fmt.Fprintln(w)
	show.Paragraph(w, benchCaption(b))
	if reading != nil {
		fmt.Fprintln(w, "\nHow the files were read:")
		reading.Print(w)
	}
}

func printBenchMarkdown(w io.Writer, b analysis.Benchmark) {
	header := benchHeader()
	line := func(cells []string) { fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | ")) }
	rule := slices.Repeat([]string{"---"}, len(header))
	for i := firstNumber; i <= lastNumber; i++ {
		rule[i] = "--:"
	}
	line(header)
	line(rule)
	for _, row := range b.Rows {
		cells := make([]string, len(header))
		for i, cell := range benchCells(row) {
			cells[i] = markdownText(cell)
		}
		line(cells)
	}
	fmt.Fprintf(w, "\n%s\n", benchCaption(b))
}

func markdownText(text string) string {
	var escaped strings.Builder
	for _, r := range show.Safe(text) {
		if strings.ContainsRune("\\`*_[]<>|&~$:@^", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}

// printBenchLaTeX writes a tabular that needs no package.
func printBenchLaTeX(w io.Writer, b analysis.Benchmark) {
	text := strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
		"[", "{[}", "*", "{*}", // which would be arguments of the \\ that ends the row above
		"--", "-{}-{}", "`", "{`}", // which would make ligatures
		"α", `$\alpha$`, "θ", `$\theta$`, "−", "$-$", "∞", `$\infty$`,
	)
	signs := strings.NewReplacer("-", "$-$", "inf", `$\infty$`)
	columns := len(benchHeader())
	line := func(cells []string) {
		for i, cell := range cells {
			switch escaped := text.Replace(show.Safe(cell)); {
			case len(cells) < columns && i == 1:
				cells[i] = fmt.Sprintf(`\multicolumn{%d}{p{0.7\linewidth}}{%s}`, columns-1, escaped)
			case cell == "-" && i > 0:
				cells[i] = "--"
			case i >= firstNumber && i <= lastNumber:
				cells[i] = signs.Replace(escaped)
			default:
				cells[i] = escaped
			}
		}
		fmt.Fprintf(w, "%s \\\\\n", strings.Join(cells, " & "))
	}
	fmt.Fprintf(w, "%% %s\n", text.Replace(benchCaption(b)))
	fmt.Fprintf(w, "\\begin{tabular}{l%s%s}\n\\hline\n", strings.Repeat("r", lastNumber), strings.Repeat("l", columns-lastNumber-1))
	line(benchHeader())
	fmt.Fprintln(w, `\hline`)
	for _, row := range b.Rows {
		line(benchCells(row))
	}
	fmt.Fprintln(w, "\\hline\n\\end{tabular}")
}

// printBenchCSV writes numbers in full, and leaves empty what does not exist.
func printBenchCSV(w io.Writer, b analysis.Benchmark) error {
	header := []string{
		"name", "side", "edges", "vertices", "n", "alpha", "lower", "upper", "common_n", "common_alpha", "common_lower", "common_upper",
		"theta", "distance", "regime", "edge_sparse", "verdict", "notes", "error",
	}
	exact := func(x float64) string {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return ""
		}
		return strconv.FormatFloat(x, 'g', -1, 64)
	}
	alpha := func(e *ep.Estimate) []string {
		if e == nil {
			return make([]string, 4)
		}
		return []string{strconv.FormatInt(e.N, 10), exact(e.Alpha), exact(e.CI.Lower), exact(e.CI.Upper)}
	}
	records := [][]string{header}
	for _, row := range b.Rows {
		record := make([]string, len(header))
		record[0] = show.Cell(row.Name())
		record[len(header)-2] = show.Cell(strings.Join(row.Network.Notes, " "))
		if !row.Unread {
			record[1] = string(row.Network.Side)
		}
		if edges, known := row.Network.Edges(); known {
			record[2] = strconv.FormatInt(edges, 10)
		}
		if e := row.Estimate; row.Err != nil {
			record[len(header)-1] = show.Cell(row.Err.Error())
		} else {
			copy(record[3:], slices.Concat([]string{strconv.FormatInt(e.Vertices, 10)}, alpha(&e), alpha(row.Common),
				[]string{exact(e.Theta), exact(e.Distance), string(e.Regime), edgeSparseWord(row), string(row.Test.Result.Verdict)}))
		}
		records = append(records, record)
	}
	return csv.NewWriter(w).WriteAll(records)
}

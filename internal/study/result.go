package study

import (
	"encoding/json"
	"math"
	"strconv"

	"github.com/netep/netep/internal/figure"
)

// A Result is what a study found.
type Result struct {
	Draws  int // draws for each setting
	Tables []Table
	Figure figure.Figure
	Notes  []string // how to read the tables, in whole sentences
}

// A Table has a cell in each row for each column.
type Table struct {
	Title   string   `json:"title"`
	Columns []string `json:"columns"`
	Rows    [][]Cell `json:"rows"`
}

func (t *Table) add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// A Cell is a word, or a number with its rounded spelling.
type Cell struct {
	Text     string
	Value    float64
	IsNumber bool
}

// word is a cell of text.
func word(text string) Cell { return Cell{Text: text} }

// exactly is a cell for a setting or a count, which is shown in full.
func exactly(x float64) Cell { return fixed(x, -1) }

// fixed is a cell for a measured number, shown to so many decimals. NaN is shown as a dash.
func fixed(x float64, decimals int) Cell {
	if math.IsNaN(x) {
		return Cell{Text: "-", Value: x, IsNumber: true}
	}
	return Cell{Text: strconv.FormatFloat(x, 'f', decimals, 64), Value: x, IsNumber: true}
}

// MarshalJSON writes a word as a string and a number unrounded. NaN and infinities are null.
func (c Cell) MarshalJSON() ([]byte, error) {
	switch {
	case !c.IsNumber:
		return json.Marshal(c.Text)
	case math.IsNaN(c.Value) || math.IsInf(c.Value, 0):
		return []byte("null"), nil
	}
	return json.Marshal(c.Value)
}

package analysis

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/netep/netep/internal/when"
)

// A cellError is a fault in one cell of a column.
type cellError struct {
	error
	row int
}

// parseOrdering reads a column of numbers or of dates, in one convention throughout.
func parseOrdering(cells []string, dates when.Parser) ([]float64, error) {
	if i := slices.Index(cells, ""); i >= 0 {
		return nil, cellError{errors.New("the value is empty, and --order-by needs one for every vertex"), i}
	}
	values, err := parseCells(cells, parseFinite)
	hasComma := func(cell string) bool { return strings.Contains(cell, ",") }
	switch {
	case err == nil:
		return values, nil
	case when.IsDate(cells[0]):
		return parseDates(cells, dates)
	case !slices.ContainsFunc(cells, hasComma):
		return nil, err
	}
	english, englishErr := parseCells(cells, numberParser(",", "."))
	continental, err := parseCells(cells, numberParser(".", ","))
	switch {
	case englishErr != nil:
		return continental, err
	case err == nil && slices.ContainsFunc(cells, func(cell string) bool { return !hasComma(cell) }):
		// Where every cell has its comma, the two readings give one order.
		i := slices.IndexFunc(cells, hasComma)
		return nil, cellError{fmt.Errorf("%q may have a decimal comma or a comma between thousands: save the column without either", cells[i]), i}
	}
	return english, nil
}

func parseCells(cells []string, parse func(string) (float64, error)) ([]float64, error) {
	values := make([]float64, len(cells))
	for i, cell := range cells {
		var err error
		if values[i], err = parse(cell); err != nil {
			return nil, cellError{fmt.Errorf("%q %w", cell, err), i}
		}
	}
	return values, nil
}

var errNotNumeric = errors.New("is not a number or a date like the others: --order-by needs those, and --group-by takes labels")

func parseFinite(cell string) (float64, error) {
	x, err := strconv.ParseFloat(cell, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, errNotNumeric
	}
	return x, nil
}

// numberParser reads numbers with these marks between thousands and before decimals.
func numberParser(thousands, decimal string) func(string) (float64, error) {
	grouped := regexp.MustCompile(`^[-+]?[1-9]\d{0,2}([` + thousands + `]\d{3})+([` + decimal + `]\d*)?$`)
	return func(cell string) (float64, error) {
		if strings.Contains(cell, thousands) && !grouped.MatchString(cell) {
			return 0, errNotNumeric
		}
		return parseFinite(strings.Replace(strings.ReplaceAll(cell, thousands, ""), decimal, ".", 1))
	}
}

func parseDates(cells []string, dates when.Parser) ([]float64, error) {
	parser, err := when.Infer(cells, dates.Location, dates.Order)
	if err != nil {
		return nil, err
	}
	return parseCells(cells, func(cell string) (float64, error) {
		t, err := parser.Parse([]byte(cell))
		if err != nil || !when.IsDate(cell) {
			return 0, errNotNumeric
		}
		return t, nil
	})
}

package queries

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
)

// parseCell reads a number as a spreadsheet may write it. A comma that is left in a cell
// is a decimal comma, unless it could as well be separating thousands.
func parseCell(cell string) (fixmath.Num, error) {
	text := strings.Replace(cell, "−", "-", 1)
	if whole, fraction, found := strings.Cut(text, ","); found {
		if digits := strings.TrimLeft(whole, "+-"); len(fraction) == 3 && len(digits) <= 2 && digits != "0" {
			return fixmath.Num{}, fmt.Errorf("%s could be %s%s or %s.%s: write it one of those ways", input.Quote(cell), whole, fraction, whole, fraction)
		}
		text = whole + "." + fraction
	}
	n, err := fixmath.Parse(text)
	if err != nil {
		return n, fmt.Errorf("want a number, found %s", input.Quote(cell))
	}
	return n, nil
}

// splitCells cuts a line into cells without their quotes, and drops empty ones from the end.
func splitCells(line string) []string {
	cells := cutLine(strings.TrimRightFunc(line, unicode.IsSpace))
	for i := range cells {
		cells[i] = strings.TrimFunc(cells[i], func(r rune) bool { return r == '"' || unicode.IsSpace(r) })
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

var (
	// spacedNumbers is a row whose commas, if it has any, are decimal: "1,5 2,5 3 4".
	spacedNumbers = regexp.MustCompile(`^\s*([-+]?\d+([.,]\d+)?(\s+|$)){4,}$`)
	// twoPoints is a row that starts "1,2 3,4" or "(1, 2) (3, 4)".
	twoPoints = regexp.MustCompile(`^\s*\(?[-+.\d]+, ?[-+.\d]+(\),?\s*\(|\s+)[-+.\d]+, ?[-+.\d]+`)
)

// cutLine cuts at the strongest separator in a line, outside double quotes.
func cutLine(line string) []string {
	for _, separator := range "\t;|" {
		if cells := splitOutsideQuotes(line, separator); len(cells) > 2 {
			return cells
		}
	}
	switch cells := splitOutsideQuotes(line, ','); {
	case spacedNumbers.MatchString(line):
		return strings.Fields(line)
	case twoPoints.MatchString(line):
		return strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",()", r) })
	case len(cells) > 2:
		return cells
	}
	return strings.Fields(line)
}

func splitOutsideQuotes(line string, separator rune) []string {
	var cells []string
	start, quoted := 0, false
	for i, r := range line {
		if quoted = quoted != (r == '"'); r == separator && !quoted {
			cells, start = append(cells, line[start:i]), i+1
		}
	}
	return append(cells, line[start:])
}

// isSpaced reports whether only spaces part a line's cells.
func isSpaced(line string) bool {
	return !strings.Contains(strings.TrimSpace(line), "\t") && slices.Equal(cutLine(line), strings.Fields(line))
}

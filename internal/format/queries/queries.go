// Package queries reads files of pairs of points to find paths between.
package queries

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/navmesh"
)

// Query is a pair of points to find a path between.
type Query struct {
	From, To fixmath.Vec2
	// Length is the file's reference for the length of the path, or negative if it has none.
	Length fixmath.Num
}

// Map is the level that queries are meant for. What is not known of it is zero.
type Map struct {
	File string
	Size fixmath.Vec2
}

// Load reads a table with the columns x1, y1, x2, y2 and, if wanted, length,
// separated by tabs, commas, semicolons or spaces. It also reads a Moving AI scenario
// (.scen), whose queries run between the centres of cells. A scenario for a map of
// another size is a mistake, and one for a map of another name gets a note.
func Load(fsys fs.FS, name string, on Map) (queries []Query, notes []string, err error) {
	file, err := input.Read(fsys, name)
	if err != nil {
		return nil, nil, err
	}
	table := queryTable{scenario: scenario{on: on}}
	for number, line := range file.FilledLines() {
		if err := table.readLine(line); err != nil {
			return nil, nil, file.Errorf(number, "%w", err)
		}
	}
	if len(table.queries) == 0 {
		return nil, nil, file.Errorf(0, "there are no queries: want rows of x1, y1, x2 and y2")
	}
	return table.queries, table.scenario.notes, nil
}

// The fields of a query, of which all but the last are required.
var queryFields = [...]string{"x1", "y1", "x2", "y2", "length"}

const requiredFields = len(queryFields) - 1

type queryTable struct {
	// header names the columns. It is nil until the header or the first row has been read.
	header   []string
	scenario scenario
	// title is the last line of words above the table.
	title   string
	queries []Query
}

func (t *queryTable) readLine(line string) (err error) {
	cells := splitCells(line)
	switch {
	case len(cells) == 0, isComment(cells):
		return nil
	case isHeader(cells):
		return t.readHeader(cells)
	case t.header != nil:
	case t.scenario.begin(t.title, cells):
		t.header = queryFields[:]
	case !startsRow(cells):
		t.title = line
		return nil
	case namesColumns(t.title, line):
		return fmt.Errorf("the header above should name the columns x1, y1, x2 and y2, but it has %s; if it is a title, start it with #",
			input.List(splitCells(t.title)))
	default:
		t.header = queryFields[:]
	}
	if t.scenario.begun {
		if cells, err = t.scenario.query(cells); err != nil {
			return err
		}
	}
	return t.readRow(cells)
}

// namesColumns tells a header with unknown names, whose order cannot be guessed, from a title.
// A title is a phrase that does not line up with the row below it.
func namesColumns(title, row string) bool {
	words := splitCells(title)
	return len(words) >= requiredFields && (!isSpaced(title) || countFields(words) > 0 || isSpaced(row) && len(words) == len(splitCells(row)))
}

// spreadsheetError matches #N/A, #DIV/0! and their like, which are bad cells and not comments.
var spreadsheetError = regexp.MustCompile(`^#(N/[A-Z]|NV|#+|[\p{Lu}/0¡¿]+[!?])$`)

func isComment(cells []string) bool {
	return strings.HasPrefix(cells[0], "#") && !isHeader(cells) && (!spreadsheetError.MatchString(cells[0]) || !startsRow(cells))
}

func columnName(cell string) string { return strings.ToLower(strings.TrimLeft(cell, "# ")) }

func isHeader(cells []string) bool { return countFields(cells) >= requiredFields }

func countFields(cells []string) (named int) {
	for _, cell := range cells {
		if slices.Contains(queryFields[:requiredFields], columnName(cell)) {
			named++
		}
	}
	return named
}

// startsRow reports whether cells are data, perhaps with a mistake in it, rather than a title.
func startsRow(cells []string) bool { return 2*countNumbers(cells) > len(cells) }

func countNumbers(cells []string) (numbers int) {
	for _, cell := range cells {
		if _, err := parseCell(cell); err == nil {
			numbers++
		}
	}
	return numbers
}

func (t *queryTable) readHeader(cells []string) error {
	t.header = nil
	if cells[0] == "#" {
		cells = cells[1:]
	}
	for _, cell := range cells {
		name := columnName(cell)
		if slices.Contains(queryFields[:], name) && slices.Contains(t.header, name) {
			return fmt.Errorf("there are two columns called %s", name)
		}
		t.header = append(t.header, name)
	}
	return nil
}

func (t *queryTable) readRow(cells []string) error {
	if len(cells) > len(t.header) {
		return fmt.Errorf("the row has %d values, but the table has %d columns", len(cells), len(t.header))
	}
	values := [len(queryFields)]fixmath.Num{requiredFields: fixmath.Int(-1)}
	for field, name := range queryFields {
		column := slices.Index(t.header, name)
		if column < 0 || column >= len(cells) || cells[column] == "" {
			if field < requiredFields {
				return fmt.Errorf("%s is missing", name)
			}
			continue
		}
		var err error
		if values[field], err = parseCell(cells[column]); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}

	query := Query{fixmath.Vec2{X: values[0], Y: values[1]}, fixmath.Vec2{X: values[2], Y: values[3]}, values[4]}
	if t.scenario.begun {
		centre := fixmath.Vec2{X: fixmath.Ratio(1, 2), Y: fixmath.Ratio(1, 2)}
		query.From, query.To = query.From.Add(centre), query.To.Add(centre)
	}
	t.queries = append(t.queries, query)
	return errors.Join(navmesh.CheckPoint(query.From), navmesh.CheckPoint(query.To))
}

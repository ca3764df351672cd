package queries

import (
	"fmt"
	"path"
	"strings"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
)

// scenario reads the rows of a Moving AI scenario: a bucket, the map's name, which may
// hold spaces, the map's width and height (from version 1 on), and the query.
type scenario struct {
	on           Map
	begun, sized bool
	notes        []string
}

const (
	unsizedColumns = 2 + len(queryFields)
	sizedColumns   = 2 + unsizedColumns
)

// begin reports whether cells are the first row of a scenario, given the line above them.
func (s *scenario) begin(above string, cells []string) bool {
	if len(cells) <= len(queryFields) || countNumbers(cells[:1]) == 0 {
		return false
	}
	if title := splitCells(above); len(title) == 2 && strings.EqualFold(title[0], "version") {
		version, err := parseCell(title[1])
		s.begun, s.sized = err == nil, version.Sign() > 0
	} else {
		s.begun = countNumbers(cells[1:2]) == 0 && endsInNumbers(cells, len(queryFields))
		s.sized = endsInNumbers(cells, 2+len(queryFields))
	}
	return s.begun
}

// endsInNumbers reports whether a count of numbers follows a bucket and a name.
func endsInNumbers(cells []string, count int) bool {
	return len(cells) >= 2+count && countNumbers(cells[len(cells)-count:]) == count
}

// query checks that a row is meant for the map, and returns the cells of its query.
func (s *scenario) query(cells []string) ([]string, error) {
	columns := unsizedColumns
	if s.sized {
		columns = sizedColumns
	}
	if len(cells) < columns {
		return nil, fmt.Errorf("a scenario's row has %d values, but this one has %d", columns, len(cells))
	}
	afterName := len(cells) - columns + 2
	s.checkName(strings.Join(cells[1:afterName], " "))
	if s.sized {
		if err := s.checkSize(cells[afterName], cells[afterName+1]); err != nil {
			return nil, err
		}
	}
	return cells[len(cells)-len(queryFields):], nil
}

// checkSize refuses what Moving AI's own programs would answer on a stretched map.
// They write a size of -1 for none.
func (s *scenario) checkSize(width, height string) (err error) {
	var size fixmath.Vec2
	if size.X, err = parseCell(width); err != nil {
		return fmt.Errorf("width: %w", err)
	}
	if size.Y, err = parseCell(height); err != nil {
		return fmt.Errorf("height: %w", err)
	}
	if size.X.Sign() > 0 && !s.on.Size.IsZero() && size != s.on.Size {
		return fmt.Errorf("the scenario is for a map of %v by %v, but the level is %v by %v", size.X, size.Y, s.on.Size.X, s.on.Size.Y)
	}
	return nil
}

func (s *scenario) checkName(name string) {
	base := func(file string) string { return path.Base(strings.ReplaceAll(file, `\`, "/")) }
	stem := func(file string) string { return strings.TrimSuffix(base(file), path.Ext(file)) }
	if s.notes == nil && s.on.File != "" && !strings.EqualFold(stem(name), stem(s.on.File)) {
		s.notes = []string{fmt.Sprintf("the scenario is for %s, but the level is %s", input.Quote(base(name)), input.Quote(base(s.on.File)))}
	}
}

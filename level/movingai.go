package level

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/tilemap"
	"github.com/fixnav/fixnav/navmesh"
)

// gridHeader tells a Moving AI map from other text.
var gridHeader = regexp.MustCompile(`(?im)^\s*(type\s+octile|height\s|width\s)`)

// gridReader takes the lines of a Moving AI map: a header, the word "map", and the rows.
type gridReader struct {
	file   *input.File
	grid   navmesh.Grid
	inRows bool
	// kinds is empty unless swamp, water and trees are to be areas.
	kinds tilemap.Kinds
}

func readMovingAI(file *input.File, scale input.Scale, kinds []string) (*Level, error) {
	r := gridReader{file: file}
	if len(kinds) > 0 {
		r.kinds = withKinds(kinds, "swamp", "water", "trees")
	}
	if err := checkKinds(r.kinds); err != nil {
		return nil, file.Errorf(0, "%w", err)
	}
	last := 0
	for number, line := range file.FilledLines() {
		read := r.readHeader
		if r.inRows {
			read = r.readRow
		}
		if err := read(number, strings.TrimSpace(line)); err != nil {
			return nil, err
		}
		last = number
	}
	if !r.inRows {
		return nil, file.Errorf(last, `the line "map" is missing`)
	}
	if rows := len(r.grid.Blocked) / r.grid.Width; rows < r.grid.Height {
		return nil, file.Errorf(last, "the map ends after %d of its %d rows", rows, r.grid.Height)
	}

	if countCorners(r.grid.Blocked, r.grid.Width)+countCorners(r.grid.Kinds, r.grid.Width) > input.MaxVertices {
		return nil, file.Errorf(0, "%w", input.ErrTooManyVertices)
	}
	outline, err := r.grid.Outline()
	if err == nil {
		err = scaleOutline(outline, scale)
	}
	if err != nil {
		return nil, file.Errorf(0, "%w", err)
	}
	if len(r.kinds) > 0 {
		outline.Profiles = []navmesh.Profile{{
			{Kind: r.kinds.Find("swamp")}, {Kind: r.kinds.Find("water"), Closed: true}, {Kind: r.kinds.Find("trees"), Closed: true},
		}}
	}
	return &Level{Outline: outline, Kinds: r.kinds, Size: scale.Apply(fixmath.V(r.grid.Width, r.grid.Height))}, nil
}

func (r *gridReader) readHeader(number int, line string) (err error) {
	words := strings.Fields(line)
	value := strings.Join(words[1:], " ")
	switch strings.ToLower(words[0]) {
	case "type":
		if value != "" && !strings.EqualFold(value, "octile") {
			err = fmt.Errorf("%s is not supported; only octile maps are", input.Quote(value))
		}
	case "width":
		r.grid.Width, err = input.ParseInt(value, 1, input.MaxSide)
	case "height":
		r.grid.Height, err = input.ParseInt(value, 1, input.MaxSide)
	case "map":
		r.inRows = true
		r.grid.Blocked = make([]bool, 0, min(r.grid.Width*r.grid.Height, len(r.file.Text)))
		if cells := r.grid.Width * r.grid.Height; cells == 0 {
			err = errors.New("a width and a height must come first")
		} else if cells > input.MaxCells {
			return r.file.Errorf(number, "%d by %d cells is over the limit of %d", r.grid.Width, r.grid.Height, input.MaxCells)
		}
	default:
		return r.file.Errorf(number, "%w", input.Unknown("keyword", words[0], []string{"type", "height", "width", "map"}))
	}
	if err != nil {
		return r.file.Errorf(number, "%s: %w", words[0], err)
	}
	return nil
}

func (r *gridReader) readRow(number int, row string) error {
	if len(r.grid.Blocked) == r.grid.Width*r.grid.Height {
		return r.file.Errorf(number, "there are more rows than the height of %d", r.grid.Height)
	}
	swamp, water, trees := r.kinds.Find("swamp"), r.kinds.Find("water"), r.kinds.Find("trees")
	for column, cell := range row {
		var kind navmesh.Kind
		blocked := false
		switch cell {
		case '.', 'G', 'g', 'B', 'b': // ground, grass and blight
		case 'S', 's':
			kind = swamp
		case 'W', 'w':
			kind, blocked = water, water == 0
		case 'T', 't':
			kind, blocked = trees, trees == 0
		case '@', 'O', 'o': // out of bounds
			blocked = true
		default:
			return r.file.Errorf(number, `unknown terrain %q in column %d; ".GBS" are walkable and "@OTW" are not`, cell, column+1)
		}
		if r.grid.Blocked = append(r.grid.Blocked, blocked); len(r.kinds) > 0 {
			r.grid.Kinds = append(r.grid.Kinds, kind)
		}
	}
	if len(row) != r.grid.Width {
		return r.file.Errorf(number, "the row has %d cells, but the width is %d", len(row), r.grid.Width)
	}
	return nil
}

// countCorners counts the vertices that a grid's outline will have inside its border, without tracing it.
func countCorners[T comparable](cells []T, width int) (corners int) {
	for y := 1; y < len(cells)/width; y++ {
		above, below := cells[(y-1)*width:], cells[y*width:]
		for x := 1; x < width; x++ {
			switch upper, lower := above[x-1] != above[x], below[x-1] != below[x]; {
			case upper != lower:
				corners++
			case upper && above[x] != below[x]:
				corners += 2 // two cells touch diagonally
			}
		}
	}
	return corners
}

func scaleOutline(outline navmesh.Outline, scale input.Scale) (err error) {
	rings := slices.Concat(outline.Floors, outline.Obstacles)
	for _, area := range outline.Areas {
		rings = append(rings, area.Polygon)
	}
	for _, ring := range rings {
		for i := range ring {
			if ring[i], err = scale.Place(ring[i]); err != nil {
				return err
			}
		}
	}
	return nil
}

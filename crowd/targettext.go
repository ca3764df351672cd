package crowd

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// String describes the target, as in "point (2.5, -1)", "unit 3v1" or "no target".
func (t Target) String() string {
	switch t.kind {
	case unit.ToPoint:
		return "point " + t.point.String()
	case unit.ToUnit:
		return "unit " + UnitID(t.handle).String()
	case unit.ToBuilding:
		return "building " + navmesh.ObstacleID(t.handle).String()
	case unit.ToField:
		return "field " + FieldID(t.handle).String()
	default:
		return "no target"
	}
}

// MarshalText returns what String does, which loses nothing.
func (t Target) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads what String returns. Whether there is such a target is for World.Order to say.
func (t *Target) UnmarshalText(text []byte) error {
	target, ok := parseTarget(string(text))
	if !ok {
		return fmt.Errorf(`crowd: %.80q is not a target: want the like of "point (2.5, -1)" or "unit 3v1"`, text)
	}
	*t = target
	return nil
}

func parseTarget(text string) (Target, bool) {
	noun, rest, _ := strings.Cut(text, " ")
	handle, isHandle := parseHandle(rest)
	switch noun {
	case "point":
		point, ok := parsePoint(rest)
		return Point(point), ok
	case "unit":
		return Follow(UnitID(handle)), isHandle
	case "building":
		return Building(navmesh.ObstacleID(handle)), isHandle
	case "field":
		return Field(FieldID(handle)), isHandle
	}
	return Target{}, text == Target{}.String()
}

func parsePoint(text string) (fixmath.Vec2, bool) {
	text, opened := strings.CutPrefix(text, "(")
	text, closed := strings.CutSuffix(text, ")")
	xText, yText, _ := strings.Cut(text, ",")
	x, xErr := fixmath.Parse(xText)
	y, yErr := fixmath.Parse(strings.TrimPrefix(yText, " "))
	return fixmath.Vec2{X: x, Y: y}, opened && closed && cmp.Or(xErr, yErr) == nil
}

func parseHandle(text string) (uint64, bool) {
	indexText, generationText, _ := strings.Cut(text, "v")
	index, indexErr := strconv.ParseUint(indexText, 10, 32)
	generation, generationErr := strconv.ParseUint(generationText, 10, 32)
	return generation<<32 | index, cmp.Or(indexErr, generationErr) == nil
}

package rooms

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fixnav/fixnav/fixmath"
)

// Grid is a tiling of the plane by regular polygons.
type Grid uint8

const (
	// Hex is the tiling by hexagons.
	Hex Grid = iota
	// Square is the tiling by squares.
	Square
	// Triangle is the tiling by equilateral triangles.
	Triangle
	// Octagon is the tiling by octagons and squares. Both count as cells, and every room has an octagon.
	Octagon
)

var gridNames = names{"Grid", []string{"hex", "square", "triangle", "octagon"}}

// String returns "hex", "square", "triangle" or "octagon".
func (g Grid) String() string { return gridNames.name(uint8(g)) }

// MarshalText returns the grid's name.
func (g Grid) MarshalText() ([]byte, error) { return gridNames.marshal(uint8(g)) }

// UnmarshalText reads a grid's name.
func (g *Grid) UnmarshalText(text []byte) error { return gridNames.unmarshal((*uint8)(g), text) }

// Symmetry is a map that takes a level onto itself, bit for bit.
type Symmetry uint8

const (
	// NoSymmetry leaves every point where it is.
	NoSymmetry Symmetry = iota
	// Mirror takes (x, y) to (−x, y).
	Mirror
	// HalfTurn takes (x, y) to (−x, −y).
	HalfTurn
)

var symmetryNames = names{"Symmetry", []string{"none", "mirror", "half-turn"}}

// String returns "none", "mirror" or "half-turn".
func (s Symmetry) String() string { return symmetryNames.name(uint8(s)) }

// MarshalText returns the symmetry's name.
func (s Symmetry) MarshalText() ([]byte, error) { return symmetryNames.marshal(uint8(s)) }

// UnmarshalText reads a symmetry's name.
func (s *Symmetry) UnmarshalText(text []byte) error {
	return symmetryNames.unmarshal((*uint8)(s), text)
}

// Image returns the point that matches p on the other player's side.
func (s Symmetry) Image(p fixmath.Vec2) fixmath.Vec2 {
	switch s {
	case Mirror:
		return fixmath.Vec2{X: p.X.Neg(), Y: p.Y}
	case HalfTurn:
		return p.Neg()
	default:
		return p
	}
}

// names spells the values of an option that is a choice.
type names struct {
	option string
	values []string
}

func (n names) name(value uint8) string {
	if int(value) >= len(n.values) {
		return fmt.Sprintf("%s(%d)", n.option, value)
	}
	return n.values[value]
}

func (n names) marshal(value uint8) ([]byte, error) {
	if int(value) >= len(n.values) {
		return nil, refuseCount(n.option, int(value), n.choices())
	}
	return []byte(n.values[value]), nil
}

func (n names) unmarshal(value *uint8, text []byte) error {
	index := slices.Index(n.values, strings.ToLower(string(text)))
	if index < 0 {
		return &OptionError{Option: n.option, Reason: fmt.Sprintf("%q %s", text, n.choices())}
	}
	*value = uint8(index)
	return nil
}

func (n names) choices() string { return "is not one of " + strings.Join(n.values, ", ") }

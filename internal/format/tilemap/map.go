// Package tilemap holds what the readers of level editors' files share: their result,
// the guess at which layers are solid, and the covering of cells with rectangles.
package tilemap

import (
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/navmesh"
)

// Limits on what a map hands to the game.
const (
	// MaxNameLength bounds a layer's name with those of its groups, and a property's dotted name.
	MaxNameLength = 1024
	// MaxProperties bounds the properties of a map, inherited ones included.
	MaxProperties = 1 << 22
	// MaxMapCells bounds the cells of all the layers that have to be decoded.
	MaxMapCells = 4 * input.MaxCells
)

// ErrTooManyProperties reports a map beyond [MaxProperties].
var ErrTooManyProperties = fmt.Errorf("the map is over the limit of %d properties", MaxProperties)

// Map is what a map says about movement, in world units.
type Map struct {
	Outline    navmesh.Outline
	Size       fixmath.Vec2
	Objects    []Object
	Layers     []Layer
	Properties []Property
	Notes      []string
}

// Object is an object that has a name or a class.
type Object struct {
	ID                      int
	IID, Name, Class, Layer string
	// Points are a ring, or a chain if Open, or a single point.
	Points     []fixmath.Vec2
	Open       bool
	Properties []Property
}

// Layer is a layer that has a class or properties.
type Layer struct {
	Name, Class string
	Properties  []Property
}

// Property is a custom property, with its value as text.
type Property struct{ Name, Value string }

// WithoutRepeats keeps the first of each name: a member's dotted name may also be a property's own.
func WithoutRepeats(properties []Property) []Property {
	seen := map[string]bool{}
	return slices.DeleteFunc(properties, func(p Property) bool {
		repeated := seen[p.Name]
		seen[p.Name] = true
		return repeated
	})
}

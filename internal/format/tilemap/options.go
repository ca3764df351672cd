package tilemap

import (
	"slices"

	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/navmesh"
)

// Options are those of package level.
type Options struct {
	Solid []string
	Kinds Kinds
	Scale input.Scale
}

// Kinds holds the name of each kind of ground, at its number.
type Kinds []string

// Find returns the kind of the first of some names that is one, or else 0.
func (k Kinds) Find(names ...string) navmesh.Kind {
	for _, name := range names {
		if kind := slices.Index(k, name); kind > 0 && name != "" {
			return navmesh.Kind(kind)
		}
	}
	return 0
}

// Cover adds a ring as an area or, for kind 0, as an obstacle. It reports false if the ring has no area.
func (m *Map) Cover(kind navmesh.Kind, ring navmesh.Polygon) bool {
	switch {
	case navmesh.CheckPolygon(ring) != nil:
		return false
	case kind == 0:
		m.Outline.Obstacles = append(m.Outline.Obstacles, ring)
	default:
		m.Outline.Areas = append(m.Outline.Areas, navmesh.Area{Kind: kind, Polygon: ring})
	}
	return true
}

package navmesh

import (
	"fmt"
	"iter"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/bridge"
	"github.com/fixnav/fixnav/internal/path/land"
)

// Mesh is a level's walkable ground, for agents of every radius. It never changes, so any
// number of goroutines and layers can share it.
//
// Its own methods describe the ground of profile 0.
type Mesh struct{ land *land.Land }

// Build triangulates an outline, and prepares it for searching. It keeps no reference to
// the outline. An error names the polygon at fault. A level with no ground is not an error.
//
// Edges may cross a million times, and eight more for each edge, and be cut by corners and
// crossings in as many places. Beyond that, the error wraps [ErrOutOfRange].
func Build(outline Outline) (*Mesh, error) {
	floors, err := rawRings("floor", outline.Floors)
	if err != nil {
		return nil, err
	}
	obstacles, err := rawRings("obstacle", outline.Obstacles)
	if err != nil {
		return nil, err
	}
	areas, err := rawAreas(outline.Areas)
	if err != nil {
		return nil, err
	}
	profiles, err := rawProfiles(outline.Profiles)
	if err != nil {
		return nil, err
	}
	level, err := land.NewLevel(floors, obstacles, areas, profiles)
	if err != nil {
		return nil, fmt.Errorf("outline is %w: its %w", ErrOutOfRange, err)
	}
	return &Mesh{level.Fixed()}, nil
}

// NewQuery returns a query on the mesh, for one goroutine.
func (m *Mesh) NewQuery() *Query { return m.newQuery(nil) }

func (m *Mesh) newQuery(layer *Layer) *Query {
	if layer == nil {
		return &Query{access: bridge.NewAccess(m.land, func() {}), base: m}
	}
	return &Query{access: bridge.NewAccess(layer.land, layer.Flush), base: m, layer: layer}
}

func (m *Mesh) triangulation() *cdt.Mesh { return m.land.View(land.Agent{}).Mesh }

// Area returns the walkable area.
func (m *Mesh) Area() fixmath.Num { return areaOf(m.triangulation().Area()) }

// Hash identifies the ground: it is the same for outlines that give the same walls and have the same areas
// and profiles, on every platform.
func (m *Mesh) Hash() uint64 { return m.land.Hash() }

// Bounds returns the corners of the smallest rectangle round the ground of any kind, or zeros if there is none.
func (m *Mesh) Bounds() (low, high fixmath.Vec2) { return m.land.Low.Vec(), m.land.High.Vec() }

// TriangleCount returns the number of walkable triangles.
func (m *Mesh) TriangleCount() int { return m.triangulation().OpenCount() }

// Triangles lists the walkable triangles, for drawing. They come in the order of their
// coordinates, each with the ground on the left of its sides.
func (m *Mesh) Triangles() iter.Seq[[3]fixmath.Vec2] { return sortedTriangles(m.triangulation()) }

// Walls lists the edges of the walkable ground, for drawing. They come in the order of their
// coordinates, each with the ground on its left.
func (m *Mesh) Walls() iter.Seq[fixmath.Segment] { return sortedWalls(m.triangulation()) }

package navmesh

import (
	"fmt"
	"iter"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/mesh/ground"
	"github.com/fixnav/fixnav/internal/path/bridge"
	"github.com/fixnav/fixnav/internal/path/search"
)

// Mesh is a level's walkable ground, for agents of every radius. It never changes, so any
// number of goroutines and layers can share it.
type Mesh struct {
	base      *ground.Base
	view      bridge.Ground
	low, high fixmath.Vec2
}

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
	base, err := ground.Build(floors, obstacles)
	if err != nil {
		return nil, fmt.Errorf("outline is %w: its %w", ErrOutOfRange, err)
	}
	mesh := &Mesh{base: base, view: bridge.Ground{Mesh: base.Mesh, Index: search.NewIndex(base.Mesh)}}
	mesh.low, mesh.high = bounds(base.Mesh)
	return mesh, nil
}

// NewQuery returns a query on the mesh, for one goroutine.
func (m *Mesh) NewQuery() *Query {
	return &Query{link: bridge.NewLink(func() *bridge.Ground { return &m.view }), base: m}
}

// Area returns the walkable area.
func (m *Mesh) Area() fixmath.Num { return areaOf(m.base.Area()) }

// Hash identifies the walkable ground: it is the same for outlines that give the same walls, on every platform.
func (m *Mesh) Hash() uint64 { return m.base.Hash() }

// Bounds returns the corners of the smallest rectangle round the walkable ground, or zeros if there is none.
func (m *Mesh) Bounds() (low, high fixmath.Vec2) { return m.low, m.high }

// TriangleCount returns the number of walkable triangles.
func (m *Mesh) TriangleCount() int { return m.view.Mesh.OpenCount() }

// Triangles lists the walkable triangles, for drawing. They come in the order of their
// coordinates, each with the ground on the left of its sides.
func (m *Mesh) Triangles() iter.Seq[[3]fixmath.Vec2] { return sortedTriangles(m.view.Mesh) }

// Walls lists the edges of the walkable ground, for drawing. They come in the order of their
// coordinates, each with the ground on its left.
func (m *Mesh) Walls() iter.Seq[fixmath.Segment] { return sortedWalls(m.view.Mesh) }

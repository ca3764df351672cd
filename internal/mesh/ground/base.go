// Package ground turns floors and obstacles into a triangulation, and keeps it up
// to date as further obstacles come and go.
//
// All rings must lie strictly within ±geom.Limit.
package ground

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/snap"
)

// Base is a level's ground. It never changes, so any number of goroutines and layers can share it.
type Base struct{ Mesh *cdt.Mesh }

// Build triangulates the union of the floors less the union of the obstacles.
// Each ring is filled by the non-zero rule on its own. Rings that cross or touch too often are an error.
func Build(floors, obstacles [][]geom.Point) (*Base, error) {
	corners, walls, err := snap.Boundary(floors, obstacles)
	if err != nil {
		return nil, err
	}
	return &Base{Mesh: cdt.Build(corners, walls)}, nil
}

// Hash digests the open triangles. It does not depend on indices.
func (b *Base) Hash() uint64 { return b.Mesh.Hash() }

// Area returns twice the open area, exactly, in raw units squared.
func (b *Base) Area() int64 { return b.Mesh.Area() }

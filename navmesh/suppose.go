package navmesh

import (
	"fmt"

	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/path/bridge"
)

// Suppose returns a query that answers as q would if the polygons were obstacles too, such as a building
// under the mouse. It changes no hash and no handle, and counts as reading the layer.
//
// Each call returns the same query, which belongs to q's goroutine, and forgets the polygons of the last.
// Its first answer copies the ground. After that, new polygons cost about as much as an edit.
func (q *Query) Suppose(polygons ...Polygon) (*Query, error) {
	for i, polygon := range polygons {
		if err := CheckPolygon(polygon); err != nil {
			return nil, fmt.Errorf("polygon %d: %w", i, err)
		}
	}
	if q.supposing == nil {
		q.supposing = q.base.newQuery(q.layer)
	}
	s, kept := q.supposing, len(q.supposed)
	s.supposed = slab.Resized(s.supposed, kept+len(polygons))
	for i, ring := range q.supposed {
		s.supposed[i] = append(s.supposed[i][:0], ring...)
	}
	for i, polygon := range polygons {
		s.supposed[kept+i] = polygon.appendRaw(s.supposed[kept+i][:0])
	}
	bridge.Lens(s).Suppose(s.supposed...)
	return s, nil
}

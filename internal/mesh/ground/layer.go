package ground

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// A Layer is a base with obstacles on it. Its mesh depends on the obstacles that
// are present, and not on how they came to be.
//
// Add and Remove take effect on Mesh, Hash and Area at the next Flush, and on
// Ring and AppendObstacles at once.
type Layer struct {
	// Mesh starts as a copy of the base's. A vertex at the position of one of the
	// base's always has that one's index, and any other has a higher index.
	Mesh *cdt.Mesh

	editor *cdt.Editor
	arrangement
	byID           map[uint64]*obstacle
	added, removed []*obstacle // since the last Flush
	idle           []*obstacle // kept for their buffers
	dirty          pixelSet
	starFinder     starFinder
}

// NewLayer returns a layer with no obstacles.
func (b *Base) NewLayer() *Layer {
	editor := b.Mesh.Edit()
	return &Layer{
		Mesh:   editor.Mesh,
		editor: editor,
		byID:   map[uint64]*obstacle{},
		arrangement: arrangement{
			wallRoutes: map[cdt.Edge]route{},
			finder:     finder{base: b.Mesh, reached: make([]bool, len(b.Mesh.Triangles)), focused: noBox},
		},
	}
}

// Add blocks the ground that a ring covers by the non-zero rule. It copies
// the ring, and replaces any obstacle with the same id.
func (l *Layer) Add(id uint64, ring []geom.Point) {
	l.Remove(id)
	if len(l.idle) == 0 {
		l.idle = append(l.idle, new(obstacle))
	}
	o := l.idle[len(l.idle)-1]
	l.idle = l.idle[:len(l.idle)-1]
	o.reset(id, ring)
	o.pending, l.added = len(l.added), append(l.added, o)
	l.byID[id], l.obstacles = o, with(l.obstacles, o)
}

// Remove takes away the obstacle with the given id, if there is one.
func (l *Layer) Remove(id uint64) {
	o := l.byID[id]
	if o == nil {
		return
	}
	delete(l.byID, id)
	l.obstacles = without(l.obstacles, o)
	if o.pending == notPending {
		l.removed = append(l.removed, o)
		return
	}
	last := l.added[len(l.added)-1]
	l.added[o.pending], last.pending = last, o.pending
	l.added, l.idle = l.added[:len(l.added)-1], append(l.idle, o)
}

// Flush applies the pending edits to the mesh. It returns, once each, the slots that were
// rewritten, freed or newly used, or whose Open or Walls changed; their neighbours' Twins
// may have changed too. The list is valid until the next Flush.
func (l *Layer) Flush() []cdt.Tri {
	if len(l.added) == 0 && len(l.removed) == 0 {
		return nil
	}
	l.resnap()
	l.stitch(l.starFinder.find(&l.arrangement, l.dirty.pixels))
	for _, o := range l.added {
		o.pending = notPending
	}
	l.idle = append(l.idle, l.removed...)
	l.added, l.removed = l.added[:0], l.removed[:0]
	return l.editor.Commit()
}

// Hash digests the open triangles. It does not depend on indices.
func (l *Layer) Hash() uint64 { return l.Mesh.Hash() }

// Area returns twice the open area, exactly, in raw units squared.
func (l *Layer) Area() int64 { return l.Mesh.Area() }

// Ring returns an obstacle's ring as it was given, or nil. It is valid until that obstacle is removed.
func (l *Layer) Ring(id uint64) []geom.Point {
	if o := l.byID[id]; o != nil {
		return o.ring
	}
	return nil
}

// AppendObstacles appends, in ascending order, the ids of the obstacles whose bounding
// boxes meet the box from low to high, edges included. It only reads the layer.
func (l *Layer) AppendObstacles(dst []uint64, low, high geom.Point) []uint64 {
	first := len(dst)
	search(l.obstacles, &box{low, high}, func(o *obstacle) { dst = append(dst, o.id) })
	slices.Sort(dst[first:])
	return dst
}

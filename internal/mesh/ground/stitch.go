package ground

import (
	"math/bits"
	"slices"

	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/snap"
)

// stitch makes the mesh agree with the stars. Any piece of wall that changes has a star at each end.
func (l *Layer) stitch(stars []star) {
	l.pinStars(stars)
	l.removeStaleWalls(stars)
	l.removeBareVertices(stars)
	l.insertVertices(stars)
	l.addWalls(stars)
	l.dissolveJoints(stars)
}

// pinStars finds the stars' vertices, and makes one for each star that lies within a wall.
func (l *Layer) pinStars(stars []star) {
	var locator locator
	for i := range stars {
		s := &stars[i]
		t := locator.locate(l.Mesh, s.centre)
		if s.vertex = l.Mesh.CornerAt(t, s.centre); s.vertex != cdt.NoVertex {
			continue
		}
		if e := l.Mesh.SideAt(t, s.centre); e != cdt.NoEdge && l.Mesh.IsWall(e) {
			s.vertex = l.editor.Insert(s.baseVertex, s.centre, t)
		}
	}
}

func (l *Layer) removeStaleWalls(stars []star) {
	for _, s := range stars {
		if s.vertex == cdt.NoVertex {
			continue
		}
		for e := range l.Mesh.Spokes(s.vertex) {
			if l.Mesh.IsWall(e) && !slices.ContainsFunc(s.arms, func(a arm) bool { return l.follows(e, a) }) {
				l.editor.RemoveWall(e)
			}
		}
	}
}

func (l *Layer) removeBareVertices(stars []star) {
	for _, s := range stars {
		if s.vertex != cdt.NoVertex && len(s.arms) == 0 {
			l.editor.Remove(s.vertex)
		}
	}
	l.editor.Settle()
}

// insertVertices goes from coarse to fine: taken in order, each corner of a smooth
// curve would flip the edges of many before it.
func (l *Layer) insertVertices(stars []star) {
	for level := bits.Len(uint(len(stars))) &^ 1; level >= 0; level -= 2 {
		for i := 0; i < len(stars); i += 1 << level {
			if s := &stars[i]; s.vertex == cdt.NoVertex && len(s.arms) > 0 {
				s.vertex = l.editor.Insert(s.baseVertex, s.centre, l.Mesh.Locate(s.centre))
			}
		}
	}
}

func (l *Layer) addWalls(stars []star) {
	for _, s := range stars {
		for _, a := range s.arms {
			if a.openLeft && l.wallAlong(s.vertex, a) == cdt.NoEdge {
				l.editor.AddWall(s.vertex, stars[l.dirty.place(s.centre.Add(a.run))].vertex)
			}
		}
	}
}

// dissolveJoints takes out the vertices that merely join two walls in line.
func (l *Layer) dissolveJoints(stars []star) {
	for _, s := range stars {
		if len(s.arms) != 2 || s.arms[0].run.Cross(s.arms[1].run) != 0 {
			continue
		}
		onward := s.arms[0]
		if !onward.openLeft {
			onward = s.arms[1]
		}
		l.editor.Dissolve(l.wallAlong(s.vertex, onward))
	}
}

// wallAlong returns the wall that leaves v as the arm does, or NoEdge.
func (l *Layer) wallAlong(v cdt.Vertex, a arm) cdt.Edge {
	for e := range l.Mesh.Spokes(v) {
		if l.Mesh.IsWall(e) && l.follows(e, a) {
			return e
		}
	}
	return cdt.NoEdge
}

// follows reports whether a wall starts out as an arm does. It may be longer.
func (l *Layer) follows(wall cdt.Edge, a arm) bool {
	s := l.Mesh.Segment(wall)
	return l.editor.FacesOpen(wall) == a.openLeft && snap.SameWay(s.B.Sub(s.A), a.run)
}

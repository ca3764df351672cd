package search

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// dropOn returns the squared length of the drop to a shadow's wall from the corner opposite entry,
// which it comes in by. It also says whether that closes the edges from the corner to the start
// and to the end of entry. If there is no such drop, it closes neither.
func dropOn(m *cdt.Mesh, s *shadow, entry cdt.Edge) (lengthSq int64, closes [2]bool) {
	corner := m.From(entry.Prev())
	if along := s.along(m.Spots[corner]); along <= s.from || along >= s.to {
		return 0, closes
	}
	top, base, wall := m.Point(corner), m.Segment(entry), s.wall()
	if wall != base && !landsInside(top, base, wall.Closest(top)) {
		return 0, closes
	}
	lengthSq = wall.DistanceSq(top)
	return lengthSq, [2]bool{wall.Within(base.A, lengthSq+1), wall.Within(base.B, lengthSq+1)}
}

// landsInside reports whether top stands square over base, and foot is inside their circumcircle.
func landsInside(top geom.Point, base geom.Segment, foot geom.Point) bool {
	run := base.B.Sub(base.A)
	return run.Dot(top.Sub(base.A)) > 0 && run.Dot(base.B.Sub(top)) > 0 &&
		(geom.Orient(base.A, base.B, foot) >= 0 || geom.InCircle(base.A, base.B, top, foot) >= 0)
}

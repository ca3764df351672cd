package search

import (
	"cmp"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// drop is the shortest way from a corner straight to a wall, among those that close one edge.
type drop struct {
	lengthSq int64
	wall     geom.Segment
}

func (d drop) found() bool { return d.wall != geom.Segment{} }

func (d drop) beats(other drop) bool {
	return !other.found() || cmp.Or(cmp.Compare(d.lengthSq, other.lengthSq), d.wall.Compare(other.wall)) < 0
}

// findDrops returns the drops from the start of e that close e and the edge before it. The top
// of one stands square over the side opposite, and its foot is inside the circumcircle.
func (ix *Index) findDrops(e cdt.Edge) (drops [2]drop) {
	m, opposite := ix.mesh, e.Next()
	for s := range ix.shadowsOn(opposite) {
		if along := s.along(m.Spots[m.From(e)]); along <= s.from || along >= s.to {
			continue
		}
		top, base, wall := m.Point(m.From(e)), m.Segment(opposite), s.wall()
		if wall != base && !landsInside(top, base, wall.Closest(top)) {
			continue
		}
		found := drop{wall.DistanceSq(top), wall}
		for i, end := range [2]geom.Point{base.A, base.B} {
			if found.beats(drops[i]) && wall.Within(end, found.lengthSq+1) {
				drops[i] = found
			}
		}
	}
	return drops
}

func landsInside(top geom.Point, base geom.Segment, foot geom.Point) bool {
	run := base.B.Sub(base.A)
	return run.Dot(top.Sub(base.A)) > 0 && run.Dot(base.B.Sub(top)) > 0 &&
		(geom.Orient(base.A, base.B, foot) >= 0 || geom.InCircle(base.A, base.B, top, foot) >= 0)
}

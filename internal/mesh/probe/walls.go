package probe

import (
	"math"
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
)

// anyDistanceSq is more than the squared distance between any two points of the world.
const anyDistanceSq = math.MaxInt64

// reachSq returns the exclusive bound on squared distances that lets in those up to reach.
func reachSq(reach int64) int64 {
	const largestRoot = 3_037_000_499 // ⌊√(2^63)⌋
	reach = min(reach, largestRoot)
	return reach*reach + 1
}

// NearestWall returns the wall nearest to pt, which may be in blocked ground. Geometry
// breaks ties. It reports false for a mesh with no walls.
func (p *Probe) NearestWall(m *cdt.Mesh, pt geom.Point) (geom.Segment, bool) {
	start, _ := p.Open(m, pt)
	return p.nearestWall(m, start, pt, anyDistanceSq)
}

// nearestWall looks among the walls whose squared distance is less than boundSq.
func (p *Probe) nearestWall(m *cdt.Mesh, start cdt.Tri, pt geom.Point, boundSq int64) (nearest geom.Segment, found bool) {
	var leastSq int64
	p.flood(m, start, func(e cdt.Edge, side geom.Segment) bool {
		if side.A.InWorld() { // every vertex but the frame's is on a wall
			boundSq = min(boundSq, side.A.Sub(pt).LengthSq()+1)
		}
		if near := side.Within(pt, boundSq); !near || !m.IsWall(e) {
			return near
		}
		if !isOpen(m, e) {
			side.A, side.B = side.B, side.A
		}
		if distanceSq := side.DistanceSq(pt); !found || distanceSq < leastSq || side.Compare(nearest) < 0 {
			nearest, found, leastSq, boundSq = side, true, distanceSq, distanceSq+1
		}
		return false
	})
	return nearest, found
}

// AppendWalls appends every wall at most reach from centre, in the order of their coordinates.
func (p *Probe) AppendWalls(dst []geom.Segment, m *cdt.Mesh, centre geom.Point, reach int64) []geom.Segment {
	first, boundSq := len(dst), reachSq(reach)
	p.flood(m, m.Locate(centre), func(e cdt.Edge, side geom.Segment) bool {
		near := side.Within(centre, boundSq)
		if near && m.IsWall(e) && isOpen(m, e) {
			dst = append(dst, side)
		}
		return near
	})
	slices.SortFunc(dst[first:], geom.Segment.Compare)
	return dst
}

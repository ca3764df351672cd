package plan

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/search"
)

// Cut ends a disc's path where it first meets a target, and reports whether it does. The points
// that it returns are the planner's until its next call.
func (p *Planner) Cut(ix *search.Index, radius int64, points []geom.Point, target *Target) ([]geom.Point, bool) {
	p.ix, p.radius, p.points = ix, radius, append(p.points[:0], points...)
	meets := p.stopOn(target)
	return p.points, meets
}

// Holds reports whether a point is on the target.
func (t *Target) Holds(p geom.Point) bool { return t.holds(p) }

// Centre returns the point that a path comes nearest to if it cannot reach the target.
func (t *Target) Centre() geom.Point { return t.centre() }

// Foot returns the point of the target's Point or Ring that is nearest to p.
func (t *Target) Foot(p geom.Point) geom.Point {
	foot := t.side(0).Closest(p)
	for i := 1; i < t.sides(); i++ {
		if closest := t.side(i).Closest(p); closest.Sub(p).LengthSq() < foot.Sub(p).LengthSq() {
			foot = closest
		}
	}
	return foot
}

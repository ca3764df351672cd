// Package avoid is the arithmetic of collision avoidance: the half-planes of
// velocities that keep a disc from walls and from other discs, and the linear
// program that picks a velocity among them.
//
// Lengths are raw Q16 integers. Time is in whatever unit the caller measures
// velocities by. Speeds and radii must not exceed 2^27.
package avoid

import (
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// farthest bounds a Plane's Least. A boundary beyond every speed acts the same wherever it is.
const farthest = 1 << 30

// Plane is the half-plane of velocities whose component along Normal is Least or more.
type Plane struct {
	Normal geom.Direction
	Least  int64
}

// Shortfall returns how far v is outside the plane, with Fine more fraction bits than v.
func (p Plane) Shortfall(v geom.Point) int64 { return p.Least<<geom.Fine - p.Normal.Dot(v) }

// Encounter is another disc as one disc sees it.
type Encounter struct {
	// Offset leads from the own centre to the other's. It must not be zero.
	Offset geom.Point
	// Closing is the own velocity less the other's.
	Closing geom.Point
	// Reach is the sum of the radii.
	Reach int64
}

// Escape returns the outward normal of the velocity obstacle at its point nearest
// to e.Closing, and the change along it that takes e.Closing there: negative when
// the discs would not meet within the horizon, a Q16 time. Discs that overlap
// already are asked to be apart when the horizon ends.
//
// The obstacle is the cone from the origin round the disc of radius Reach/horizon
// at Offset/horizon, cut off by that disc. An exact tie passes on the right.
func (e Encounter) Escape(horizon int64) (normal geom.Direction, change int64) {
	fromCentre := geom.Point{X: e.Closing.X*horizon>>16 - e.Offset.X, Y: e.Closing.Y*horizon>>16 - e.Offset.Y}
	legSq := e.Offset.LengthSq() - e.Reach*e.Reach
	if fromCentre == (geom.Point{}) && legSq <= 0 {
		normal, _ = geom.Polar(e.Offset.Neg())
		return normal, e.Reach << 16 / horizon
	}
	normal, distance := geom.Polar(fromCentre)
	if legSq <= 0 || distance > 0 && -normal.Along(e.Offset) > e.Reach {
		return normal, (e.Reach - distance) << 16 / horizon
	}

	leg := int64(wide.SqrtBelow(uint64(legSq)))
	if e.Offset.Cross(e.Closing) <= 0 {
		leg = -leg
	}
	normal, _ = geom.Polar(geom.Point{
		X: -e.Offset.X*e.Reach - e.Offset.Y*leg,
		Y: -e.Offset.Y*e.Reach + e.Offset.X*leg,
	})
	return normal, -normal.Along(e.Closing)
}

// Reciprocal returns the velocities that a disc now moving at velocity may take
// if it makes share, a Q16 fraction, of the change that Escape asks of the pair.
func (e Encounter) Reciprocal(velocity geom.Point, horizon, share int64) Plane {
	normal, change := e.Escape(horizon)
	least := normal.Along(velocity) + change*share>>16
	return Plane{normal, max(-farthest, min(least, farthest))}
}

// Wall is a segment prepared for Away.
type Wall struct {
	geom.Segment
	left geom.Direction
}

// NewWall prepares s.
func NewWall(s geom.Segment) Wall {
	left, _ := geom.ExactPolar(s.B.Sub(s.A).Perp())
	return Wall{s, left}
}

// Away returns the direction from the wall's nearest point to p, and the distance.
// A point on the wall counts as being on its left.
//
// Distance from a segment is a convex function of position, so a move whose component
// along that direction is −m or more comes at most m nearer to any part of the wall.
func (w *Wall) Away(p geom.Point) (geom.Direction, int64) {
	span, offset := w.B.Sub(w.A), p.Sub(w.A)
	switch {
	case p == w.A || p == w.B:
		return w.left, 0
	case span.Dot(offset) <= 0:
		return geom.ExactPolar(offset)
	case span.Dot(p.Sub(w.B)) >= 0:
		return geom.ExactPolar(p.Sub(w.B))
	case span.Cross(offset) < 0:
		return w.left.Neg(), max(-w.left.Along(offset), 0)
	}
	return w.left, max(w.left.Along(offset), 0)
}

package geom

import "github.com/fixnav/fixnav/fixmath"

// FromVec returns v in raw units. It does not check that v lies in the world.
func FromVec(v fixmath.Vec2) Point { return Point{v.X.Raw(), v.Y.Raw()} }

// Vec returns p as the public vector type.
func (p Point) Vec() fixmath.Vec2 {
	return fixmath.Vec2{X: fixmath.FromRaw(p.X), Y: fixmath.FromRaw(p.Y)}
}

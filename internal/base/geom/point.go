// Package geom is the library's own plane geometry: points of raw Q16 integers,
// and exact predicates on them.
//
// Coordinates lie within ±Limit, so a difference is at most 2^31. The cross product
// of two differences is twice the area of a triangle in that square, at most 2^62.
package geom

import "github.com/fixnav/fixnav/internal/base/wide"

const (
	// One is a world unit.
	One = 1 << 16
	// Limit bounds coordinates: those of the world lie strictly within ±Limit.
	Limit = 1 << 30
)

// Point is a position or a displacement, in 1/65536 of a world unit.
type Point struct{ X, Y int64 }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p−q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Neg returns −p.
func (p Point) Neg() Point { return Point{-p.X, -p.Y} }

// Perp returns p turned a quarter turn to the left.
func (p Point) Perp() Point { return Point{-p.Y, p.X} }

// Dot returns the exact dot product, in raw units squared.
func (p Point) Dot(q Point) int64 { return p.X*q.X + p.Y*q.Y }

// Cross returns the exact cross product, which is positive when q points to the left of p.
func (p Point) Cross(q Point) int64 { return p.X*q.Y - p.Y*q.X }

// LengthSq returns the exact squared length.
func (p Point) LengthSq() int64 { return p.X*p.X + p.Y*p.Y }

// Length returns the length rounded to nearest.
func (p Point) Length() int64 { return int64(wide.Sqrt(uint64(p.LengthSq()))) }

// Scale returns p·num/den, rounded symmetrically about zero. The divisor must be positive.
func (p Point) Scale(num, den int64) Point {
	return Point{wide.MulDiv(p.X, num, den), wide.MulDiv(p.Y, num, den)}
}

// Min returns the lesser X and the lesser Y of p and q.
func (p Point) Min(q Point) Point { return Point{min(p.X, q.X), min(p.Y, q.Y)} }

// Max returns the greater X and the greater Y of p and q.
func (p Point) Max(q Point) Point { return Point{max(p.X, q.X), max(p.Y, q.Y)} }

// Less orders points by X, then Y.
func (p Point) Less(q Point) bool { return p.X < q.X || p.X == q.X && p.Y < q.Y }

// InWorld reports whether both coordinates lie strictly within ±Limit.
func (p Point) InWorld() bool { return -Limit < p.X && p.X < Limit && -Limit < p.Y && p.Y < Limit }

// Orient is positive when c lies to the left of the line from a to b, and zero when it lies on it.
func Orient(a, b, c Point) int64 { return (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X) }

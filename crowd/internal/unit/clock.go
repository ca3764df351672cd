package unit

import (
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
)

// Clock converts the times that the rules are stated in to ticks.
type Clock struct {
	Rate int64
}

// Ticks returns the number of ticks in a time, and at least one.
func (c Clock) Ticks(milliseconds int64) int64 { return max(c.Rate*milliseconds/1000, 1) }

// Stride returns how far a speed goes in a tick. Any speed above zero goes somewhere.
func (c Clock) Stride(speed int32) int64 {
	return int64(max(uint32(speed)/uint32(c.Rate), uint32(min(speed, 1))))
}

// PerSecond converts a velocity from a tick's to a second's.
func (c Clock) PerSecond(velocity Spot) fixmath.Vec2 {
	return geom.Point{X: int64(velocity.X) * c.Rate, Y: int64(velocity.Y) * c.Rate}.Vec()
}

// PerTick is the reverse of PerSecond.
func (c Clock) PerTick(velocity fixmath.Vec2) Spot {
	return SpotOf(geom.FromVec(velocity).Scale(1, c.Rate))
}

// Turn returns how far a turn rate turns in a tick. A rate of zero has no limit.
func (c Clock) Turn(rate int32) fixmath.Angle {
	if rate == 0 {
		return fixmath.HalfTurn
	}
	return fixmath.Degrees(fixmath.FromRaw(min(int64(rate)/c.Rate+1, 180*geom.One)))
}

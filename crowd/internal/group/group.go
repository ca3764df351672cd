// Package group counts the units that have the same order, finds their goals, and gives out the slots of formations.
package group

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/wide"
)

// Group is the units that have the same order. Groups are counted anew on each step, so they
// are no part of the state, and their places in the table must never reach a result.
type Group struct {
	Goal    Goal
	Members int32
	// Advancing says that some member has made progress in the last second.
	Advancing bool
	// Shuffles says that some member has left the place where it had settled, and Wedged that one is making a place.
	Shuffles, Wedged bool
	// Shut says that some member waits before units that it cannot shove.
	Shut bool
	// Passes says that a member has passed the goal on this step, and the others are to go on with it.
	Passes bool
	// Areas are sums of squared radii, in coarse units.
	Area, SettledArea int64
	// Farthest is the longest way that a settled member had left, in coarse units.
	Farthest int32
	Shape    Shape
	// Pace is that of the members whose ways lead to the goal. Those whose ways end short keep ShortPace.
	Pace, ShortPace Pace
}

// PaceOf returns the pace that a member keeps.
func (g *Group) PaceOf(u *unit.Row) *Pace {
	if u.Marks.Has(unit.Partial | unit.LeftOut) {
		return &g.ShortPace
	}
	return &g.Pace
}

// Shape holds the moments of a group's arrived members about its goal, in coarse units.
type Shape struct {
	Count int64
	Sum   geom.Point
	// Spread is Σ(x²+y²). Stretch is Σ(x²−y², 2xy), which is zero for a round pack.
	Spread  int64
	Stretch geom.Point
	// Pressed says that a latecomer has touched the pack, and could not settle.
	// Then Radius is that of the pack as walls bend it, and Middle is where its middle belongs.
	Pressed bool
	Radius  int64
	Middle  geom.Point
	// Crossed says that some member is making way for a unit that passes.
	Crossed bool
}

// shapeReach is how far from its goal a unit counts towards the shape, which keeps the sums in 64 bits.
const shapeReach = 512 * geom.One

func (s *Shape) add(fromGoal geom.Point) {
	if fromGoal.LengthSq() < shapeReach*shapeReach {
		x, y := fromGoal.X>>unit.CoarseShift, fromGoal.Y>>unit.CoarseShift
		s.Count++
		s.Sum = s.Sum.Add(fromGoal)
		s.Spread += x*x + y*y
		s.Stretch = s.Stretch.Add(geom.Point{X: x*x - y*y, Y: 2 * x * y})
	}
}

// IsLoose reports whether the arrived members are spread much wider than their pack need be.
func (g *Group) IsLoose() bool {
	radiusSq := g.SettledArea * 100 / packDensity // the mean square in an even disc is half of it
	return g.Shape.Count > 2 && g.Shape.Spread/g.Shape.Count > radiusSq*5/8
}

// Pace describes the moving members of a group that keeps together. A member's lag is the way
// that the group would have left if that member were in its place, in coarse units.
type Pace struct {
	Count, Lags, WorstLag int64
	// Slowest is a speed. Stragglers are the members that are not waited for, and have no part in the lags.
	Slowest, Stragglers int32
}

func (p *Pace) add(lag int64) {
	if p.Count == 0 {
		p.WorstLag = lag
	}
	p.Count, p.Lags, p.WorstLag = p.Count+1, p.Lags+lag, max(p.WorstLag, lag)
}

// MeanLag returns the way that the group's middle has left, in raw units.
func (p *Pace) MeanLag() int64 { return p.Lags / max(p.Count, 1) << unit.CoarseShift }

// Lag returns the lag of a unit with so much way left.
func Lag(c *unit.Columns, u *unit.Row, left int64) int64 {
	if u.Order.Formation == 0 || u.Marks.Has(unit.Placed) {
		return left
	}
	return left + int64(c.Detail(u.Index).Slot.X)
}

// packDensity is the part of a disc that a pack is taken to fill, in percent.
const packDensity = 75

// PackRadius returns the radius of the disc that units of the given area fill.
func PackRadius(area int64) int64 {
	return int64(wide.SqrtBelow(uint64(area/packDensity*100))) << unit.CoarseShift
}

// AreaOf returns what a radius adds to an area.
func AreaOf(radius int64) int64 { return (radius >> unit.CoarseShift) * (radius >> unit.CoarseShift) }

// Count adds a unit to its group, in which it has been enrolled.
func (t *Table) Count(index int32) {
	c, g := t.Units, t.Of(index)
	state, progress := c.Status[index].State, &c.Progress[index]
	area := AreaOf(int64(c.Traits[index].Radius))
	g.Members++
	g.Area += area
	if c.Status[index].Flags.Has(unit.Waiting) {
		g.Shut = g.Shut || progress.Around > 0
		return
	}
	if state != unit.Moving {
		g.SettledArea, g.Farthest = g.SettledArea+area, max(g.Farthest, progress.Beyond)
		if state == unit.Arrived {
			g.Shape.Crossed = g.Shape.Crossed || progress.Marks.Has(unit.Displaced)
			g.Shape.add(c.Position[index].Point().Sub(g.Goal.Centre))
		}
		return
	}
	g.Advancing = g.Advancing || progress.Advances() && !progress.ComesBack(c.Status[index].Returns)
	g.Shuffles = g.Shuffles || progress.Marks.Has(unit.Returning)
	g.Wedged = g.Wedged || progress.Marks.Has(unit.Wedging)
	g.Shape.Pressed = g.Shape.Pressed || progress.Marks.Has(unit.Pressing)
	if c.Order[index].KeepsPace() && progress.Marks.Has(unit.Planned) && c.Traits[index].Speed > 0 {
		u := c.Row(index)
		pace := g.PaceOf(&u)
		if pace.Slowest == 0 || u.Speed < pace.Slowest {
			pace.Slowest = u.Speed
		}
		if u.Marks.Has(unit.Straggling) || u.IsKnocked() {
			pace.Stragglers++
		} else {
			pace.add(Lag(c, &u, u.WayLeft()) >> unit.CoarseShift)
		}
	}
}

package group

import (
	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

// Goal is a target as it stands on this tick.
type Goal struct {
	// Centre and Radius are those of a point or a unit, and Velocity is a unit's on the last step.
	Centre, Velocity geom.Point
	Radius           int64
	// Unit is the row of a unit, or NoUnit.
	Unit int32
	// Prey is the follower that a fleeing unit is itself after, by way of others or not. It is NoUnit if they make no circle.
	Prey int32
	// Lost says that the target is gone, Moves that it is a unit that is awake, Flees that it is
	// getting somewhere, and Jumped that it has been put somewhere since the last step.
	Lost, Moves, Flees, Jumped bool
	// Ring is a building's, and Points are a field's goals.
	Ring   geom.Ring
	Points []fixmath.Vec2
}

// NoUnit is the row of no unit.
const NoUnit = -1

// Sets holds the goals of the fields. A row without goals is vacant. It is state.
type Sets struct {
	Generation []uint32
	Goals      state.Pool[fixmath.Vec2]
}

// Of returns a field's goals, or nil for a dead handle.
func (s *Sets) Of(handle uint64) []fixmath.Vec2 {
	index := uint32(handle)
	if index >= uint32(len(s.Generation)) || s.Generation[index] != uint32(handle>>32) || len(s.Goals.At(int(index))) == 0 {
		return nil
	}
	return s.Goals.At(int(index))
}

// Locate brings the goal of an order up to date.
func (t *Table) Locate(g *Goal, o *unit.Order) {
	g.Unit, g.Prey = NoUnit, NoUnit
	switch c := t.Units; o.Kind {
	case unit.ToUnit:
		i, ok := c.IndexOf(o.Handle())
		if ok && c.IsOnLink(i) {
			g.Centre, g.Radius, g.Jumped = c.Detail(i).Transit.To.Point(), int64(c.Traits[i].Radius), true
		} else if g.Lost = !ok || !c.Status[i].Flags.Has(unit.Present); !g.Lost {
			g.Centre, g.Velocity, g.Radius, g.Unit = c.Position[i].Point(), c.Motion[i].Velocity.Point(), int64(c.Traits[i].Radius), i
			g.Moves, g.Jumped = c.Status[i].Flags.Has(unit.Awake), c.Status[i].Flags.Has(unit.Jumping)
			if g.Flees = (g.Velocity != geom.Point{}) && t.getsSomewhere(i); g.Flees {
				g.Prey = t.preyOf(i)
			}
		}
	case unit.ToBuilding:
		def, ok := t.Buildings.Obstacle(navmesh.ObstacleID(o.Handle()))
		g.Ring, g.Lost = geom.Ring(def.Polygon), !ok
	case unit.ToField:
		g.Points = t.Sets.Of(o.Handle())
		g.Lost = g.Points == nil
	default:
		g.Centre = o.Target.Point()
	}
}

// mostHops bounds how far a chain of followers is traced.
const mostHops = 8

// followed returns the row of the unit that one follows.
func (t *Table) followed(index int32) (int32, bool) {
	if o := &t.Units.Order[index]; o.Kind == unit.ToUnit {
		return t.Units.IndexOf(o.Handle())
	}
	return 0, false
}

// getsSomewhere reports whether a unit is on its way, or keeps up with one that is, and is not merely jostled.
func (t *Table) getsSomewhere(index int32) bool {
	c, first := t.Units, index
	for range mostHops {
		if c.Status[index].State == unit.Moving {
			return c.Progress[index].Advances() && int64(c.Progress[index].Stall) <= t.Clock.Rate/2
		}
		next, follows := t.followed(index)
		if !follows || next == first || c.Motion[next].Velocity == (unit.Spot{}) {
			return false
		}
		index = next
	}
	return false
}

// preyOf returns the unit that follows one and is followed by it, or NoUnit.
func (t *Table) preyOf(first int32) int32 {
	index := first
	for range mostHops {
		next, follows := t.followed(index)
		if !follows {
			break
		} else if next == first {
			return index
		}
		index = next
	}
	return NoUnit
}

// Nearest returns the goal's centre, or the one of its points or the point of its outline that is nearest to p.
func (g *Goal) Nearest(p geom.Point) geom.Point {
	if g.Ring != nil {
		return g.Ring.Closest(p)
	}
	best := g.Centre
	for i, point := range g.Points {
		if next := geom.FromVec(point); i == 0 || next.Sub(p).LengthSq() < best.Sub(p).LengthSq() {
			best = next
		}
	}
	return best
}

// Touching is the least range to a unit or a building. Walls would keep a unit from a lesser one.
const Touching = geom.One / 128

// Reach returns how near to Nearest a unit's centre must come.
func (g *Goal) Reach(u *unit.Row) int64 {
	if !u.Order.HasReach() {
		return 0
	}
	return max(int64(u.Order.Range), Touching) + u.Size() + g.Radius
}

// InRange reports whether a unit is within the range of its order.
func (g *Goal) InRange(u *unit.Row) bool {
	reach := g.Reach(u)
	return reach > 0 && g.Nearest(u.At()).Sub(u.At()).LengthSq() <= reach*reach
}

// LastLeg returns where a unit that went straight at the goal would come into range.
func (g *Goal) LastLeg(u *unit.Row) geom.Point {
	to, reach := g.Nearest(u.At()), g.Reach(u)
	if reach == 0 {
		return to
	}
	heading, distance := geom.Polar(to.Sub(u.At()))
	return u.At().Add(heading.Times(max(distance-reach, 0)))
}

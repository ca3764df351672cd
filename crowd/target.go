package crowd

import (
	"errors"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// ErrNoTarget is an order whose Target is the zero value.
var ErrNoTarget = errors.New("order has no target")

// Target is where an order leads. Targets are comparable, and the zero value is none.
// As text and in JSON, a Target is what String returns.
type Target struct {
	kind   kind
	point  fixmath.Vec2
	handle uint64
}

// Point is a place on the map. A unit alone stops exactly there, and a group packs round it.
// A point where the unit does not fit stands for the nearest where it does.
func Point(p fixmath.Vec2) Target { return Target{kind: toPoint, point: p} }

// Follow is another unit, which is pursued for as long as it is on the map.
func Follow(id UnitID) Target { return Target{kind: toUnit, handle: uint64(id)} }

// Building is any side of a building.
func Building(building navmesh.ObstacleID) Target {
	return Target{kind: toBuilding, handle: uint64(building)}
}

// Field is the nearest goal of a field made by World.AddField.
func Field(id FieldID) Target { return Target{kind: toField, handle: uint64(id)} }

// Point returns the target's point, if it is one.
func (t Target) Point() (fixmath.Vec2, bool) { return t.point, t.kind == toPoint }

// Unit returns the target's unit, if it is one.
func (t Target) Unit() (UnitID, bool) { return UnitID(t.handleOf(toUnit)), t.kind == toUnit }

// Building returns the target's building, if it is one.
func (t Target) Building() (navmesh.ObstacleID, bool) {
	return navmesh.ObstacleID(t.handleOf(toBuilding)), t.kind == toBuilding
}

// Field returns the target's field, if it is one.
func (t Target) Field() (FieldID, bool) { return FieldID(t.handleOf(toField)), t.kind == toField }

func (t Target) handleOf(k kind) uint64 {
	if t.kind != k {
		return 0
	}
	return t.handle
}

func (w *World) checkTarget(t Target) error {
	switch t.kind {
	case toPoint:
		return navmesh.CheckPoint(t.point)
	case toUnit:
		if _, ok := w.indexOf(UnitID(t.handle)); !ok {
			return fmt.Errorf("target %v: %w", t, ErrNoUnit)
		}
	case toBuilding:
		if _, ok := w.layer.Obstacle(navmesh.ObstacleID(t.handle)); !ok {
			return fmt.Errorf("target %v: %w", t, navmesh.ErrNoObstacle)
		}
	case toField:
		if w.goalSets.goalsOf(FieldID(t.handle)) == nil {
			return fmt.Errorf("target %v: %w", t, ErrNoField)
		}
	default:
		return ErrNoTarget
	}
	return nil
}

// kind is what a unit has been told to do.
type kind uint32

const (
	noOrder kind = iota
	holding
	steering
	toPoint
	toField
	toUnit
	toBuilding
)

// travels reports whether the order has a target.
func (k kind) travels() bool { return k >= toPoint }

// surrounds reports whether the target has a body, round which there are only so many places.
func (k kind) surrounds() bool { return k >= toUnit }

// order is an Order or a command, as it is stored.
type order struct {
	// Target is a point, a velocity, or the low and high halves of a handle.
	Target spot
	Range  int32 `state:"num"`
	Kind   kind
}

func (o *order) handle() uint64 { return uint64(uint32(o.Target.Y))<<32 | uint64(uint32(o.Target.X)) }

func (o Order) stored() order {
	target := spot{int32(o.Target.handle), int32(o.Target.handle >> 32)}
	if o.Target.kind == toPoint {
		target = spotOf(geom.FromVec(o.Target.point))
	}
	return order{target, int32(o.Range.Raw()), o.Target.kind}
}

func (o *order) public() Order {
	target := Target{kind: o.Kind, handle: o.handle()}
	if o.Kind == toPoint {
		target = Point(o.Target.point().Vec())
	}
	return Order{Target: target, Range: fixmath.FromRaw(int64(o.Range))}
}

package crowd

import (
	"errors"
	"fmt"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// ErrNoTarget is an order whose Target is the zero value.
var ErrNoTarget = errors.New("order has no target")

// Target is where an order leads. Targets are comparable, and the zero value is none.
// As text and in JSON, a Target is what String returns.
type Target struct {
	kind   unit.Kind
	point  fixmath.Vec2
	handle uint64
}

// Point is a place on the map. A unit alone stops exactly there, and a group packs round it.
// A point where the unit does not fit stands for the nearest where it does.
func Point(p fixmath.Vec2) Target { return Target{kind: unit.ToPoint, point: p} }

// Follow is another unit, which is pursued for as long as it is on the map.
func Follow(id UnitID) Target { return Target{kind: unit.ToUnit, handle: uint64(id)} }

// Building is any side of a building.
func Building(building navmesh.ObstacleID) Target {
	return Target{kind: unit.ToBuilding, handle: uint64(building)}
}

// Field is the nearest goal of a field made by World.AddField.
func Field(id FieldID) Target { return Target{kind: unit.ToField, handle: uint64(id)} }

// Point returns the target's point, if it is one.
func (t Target) Point() (fixmath.Vec2, bool) { return t.point, t.kind == unit.ToPoint }

// Unit returns the target's unit, if it is one.
func (t Target) Unit() (UnitID, bool) { return UnitID(t.handleOf(unit.ToUnit)), t.kind == unit.ToUnit }

// Building returns the target's building, if it is one.
func (t Target) Building() (navmesh.ObstacleID, bool) {
	return navmesh.ObstacleID(t.handleOf(unit.ToBuilding)), t.kind == unit.ToBuilding
}

// Field returns the target's field, if it is one.
func (t Target) Field() (FieldID, bool) {
	return FieldID(t.handleOf(unit.ToField)), t.kind == unit.ToField
}

func (t Target) handleOf(k unit.Kind) uint64 {
	if t.kind != k {
		return 0
	}
	return t.handle
}

func (w *World) checkTarget(t Target) error {
	switch t.kind {
	case unit.ToPoint:
		return navmesh.CheckPoint(t.point)
	case unit.ToUnit:
		if _, ok := w.indexOf(UnitID(t.handle)); !ok {
			return fmt.Errorf("target %v: %w", t, ErrNoUnit)
		}
	case unit.ToBuilding:
		if _, ok := w.terrain.Layer.Obstacle(navmesh.ObstacleID(t.handle)); !ok {
			return fmt.Errorf("target %v: %w", t, navmesh.ErrNoObstacle)
		}
	case unit.ToField:
		if w.groups.Sets.Of(t.handle) == nil {
			return fmt.Errorf("target %v: %w", t, ErrNoField)
		}
	default:
		return ErrNoTarget
	}
	return nil
}

func (t Target) stored() unit.Order {
	if t.kind == unit.ToPoint {
		return unit.Order{Kind: t.kind, Target: unit.SpotOf(geom.FromVec(t.point))}
	}
	return unit.Order{Kind: t.kind, Target: unit.Spot{X: int32(t.handle), Y: int32(t.handle >> 32)}}
}

func (o Order) stored() unit.FullOrder {
	full := unit.FullOrder{Order: o.Target.stored(), Extras: unit.Extras{Tag: o.Tag, Width: int32(o.Width.Raw()), Precedence: o.Precedence}}
	full.Order.Range, full.Order.Formation = int32(o.Range.Raw()), uint16(o.Formation)
	for i, set := range [...]bool{o.Face, o.Together, o.Repeat, o.Wait, o.InSight} {
		if set {
			full.Order.Options |= unit.Faces << i
		}
	}
	if o.InSight {
		full.Extras.Sight = uint8(o.Sight)
	}
	if o.Face {
		full.Extras.Facing = o.Facing
	}
	return full
}

func public(full *unit.FullOrder) Order {
	o, extras := &full.Order, &full.Extras
	target := Target{kind: o.Kind, handle: o.Handle()}
	if o.Kind == unit.ToPoint {
		target = Point(o.Target.Point().Vec())
	}
	return Order{
		Target: target, Range: fixmath.FromRaw(int64(o.Range)),
		Wait: o.Options.Has(unit.Waits), Repeat: o.Options.Has(unit.Repeats), Together: o.Options.Has(unit.Together),
		Face: o.Options.Has(unit.Faces), Facing: extras.Facing, InSight: o.Options.Has(unit.InSight), Sight: navmesh.ProfileID(extras.Sight),
		Formation: Formation(o.Formation), Width: fixmath.FromRaw(int64(extras.Width)), Precedence: extras.Precedence, Tag: extras.Tag,
	}
}

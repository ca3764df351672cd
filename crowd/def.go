package crowd

import (
	"cmp"
	"fmt"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/navmesh"
)

// Limits on a UnitDef. The radius is bounded by navmesh.MaxRadius.
const (
	// MaxSpeed also bounds the velocities of Steer and Knock.
	MaxSpeed        = unit.MaxSpeed
	MaxAcceleration = 16384
	MaxTurnRate     = 16384
	MaxLayer        = 15
)

// Layers is a set of layers: layer n is the bit 1<<n.
type Layers uint16

// AllLayers holds every layer.
const AllLayers Layers = 1<<(MaxLayer+1) - 1

// UnitDef describes a unit. The zero value is a point at the origin that cannot move.
type UnitDef struct {
	Position fixmath.Vec2
	Facing   fixmath.Angle
	Radius   fixmath.Num
	// Speed is the top speed on plain ground, in world units a second. No shove exceeds it.
	Speed fixmath.Num
	// Acceleration limits how fast it speeds up, brakes and swerves of its own accord,
	// in world units a second per second. Zero means no limit.
	Acceleration fixmath.Num
	// TurnRate limits how fast Facing turns, in degrees a second. A unit slows down
	// while it does not face its way, and turns on the spot if it must. Zero means no limit.
	TurnRate fixmath.Num
	// Priority decides who makes way: a unit is not shoved by one of a lower priority,
	// unless that passes on the shove of one that is at least as high.
	Priority uint8
	// Layer is the one layer that the unit is in, such as its team, from 0 to MaxLayer.
	Layer uint8
	// Ignores holds the layers whose units it does not avoid. Two units pass through each other
	// only if each ignores the other.
	Ignores Layers
	// Resists holds the layers whose units cannot shove it, and must go round. Only when it has
	// stood stuck on its own way for two seconds does it give way to them too.
	Resists Layers
	// Flying units ignore walls, buildings and all units that do not fly.
	Flying bool
	// Tag is the game's own, and is only stored.
	Tag uint64
	// Profile says which kinds of ground are closed to it, how fast it crosses the others and how much it shuns them.
	Profile navmesh.ProfileID `json:",omitzero"`
	// Keys open gates and links.
	Keys navmesh.Keys `json:",omitzero"`
}

// Agent returns such a unit as the ground's queries and FreeSpot want it.
func (d UnitDef) Agent() navmesh.Agent {
	return navmesh.Agent{Radius: d.Radius, Profile: d.Profile, Keys: d.Keys}
}

func (w *World) agentOf(id UnitID) navmesh.Agent {
	def, _ := w.Def(id)
	return def.Agent()
}

func (w *World) checkDef(d *UnitDef) error {
	return cmp.Or(
		navmesh.CheckPoint(d.Position),
		w.query.CheckAgent(d.Agent()),
		checkAmount("speed", d.Speed, MaxSpeed),
		checkAmount("acceleration", d.Acceleration, MaxAcceleration),
		checkAmount("turn rate", d.TurnRate, MaxTurnRate),
		checkAmount("layer", fixmath.Int(d.Layer), MaxLayer),
	)
}

func checkAmount(name string, amount fixmath.Num, limit int) error {
	if amount.Sign() < 0 || amount.Greater(fixmath.Int(limit)) {
		return fmt.Errorf("%s %v is %w: want 0 to %d", name, amount, navmesh.ErrOutOfRange, limit)
	}
	return nil
}

func (d *UnitDef) traits() unit.Traits {
	t := unit.Traits{
		Profile: uint8(d.Profile), Keys: uint32(d.Keys), Radius: int32(d.Radius.Raw()), Speed: int32(d.Speed.Raw()),
		Acceleration: int32(d.Acceleration.Raw()), TurnRate: int32(d.TurnRate.Raw()),
		Ignores: uint16(d.Ignores), Resists: uint16(d.Resists), Layer: d.Layer, Priority: d.Priority,
	}
	if d.Flying {
		t.Flying = 1
	}
	return t
}

func (w *World) defOf(u *unit.Row) UnitDef {
	return UnitDef{
		Position: u.At().Vec(), Facing: u.Facing,
		Radius: fixmath.FromRaw(u.Size()), Speed: fixmath.FromRaw(int64(u.Speed)),
		Acceleration: fixmath.FromRaw(int64(u.Acceleration)), TurnRate: fixmath.FromRaw(int64(u.TurnRate)),
		Priority: u.Priority, Layer: u.Layer, Ignores: Layers(u.Ignores), Resists: Layers(u.Resists), Flying: u.Flies(),
		Tag: w.units.Tag[u.Index], Profile: navmesh.ProfileID(u.Profile), Keys: navmesh.Keys(u.Keys),
	}
}

// Def returns the definition that would add a unit like this one where it is now.
func (w *World) Def(id UnitID) (UnitDef, bool) {
	index, ok := w.indexOf(id)
	if !ok {
		return UnitDef{}, false
	}
	u := w.units.Row(index)
	return w.defOf(&u), true
}

// Edit lets change alter anything in a unit's definition; it must not itself change the world.
// The unit keeps its orders, and its way unless its radius, profile or keys change or it takes off
// or lands. A new position is a jump, as is the way out of a wall for a unit that grows or lands.
func (w *World) Edit(id UnitID, change func(*UnitDef)) error {
	u, err := w.living(id)
	if err != nil {
		return err
	}
	if change == nil {
		return fmt.Errorf("crowd: edit unit %v: the change is nil", id)
	}
	def := &w.editing // a local would escape to the heap
	*def = w.defOf(&u)
	change(def)
	if u, err = w.living(id); err != nil {
		return err
	}
	if err := w.checkDef(def); err != nil {
		return fmt.Errorf("crowd: edit unit %v: %w", id, err)
	}
	traits, at := def.traits(), geom.FromVec(def.Position)
	reshaped, shrunk := traits.Radius != u.Radius || traits.Flying != u.Flying || traits.Agent() != u.Agent(), traits.Radius < u.Radius
	switch {
	case !u.Flags.Has(unit.Present):
	case at != u.At() || u.Flies() && reshaped:
		at, err = w.placeFor(&traits, at)
	case reshaped:
		at, err = w.roomToGrow(u.Traits, &traits, at)
	}
	if err != nil {
		return fmt.Errorf("crowd: edit unit %v: %w", id, err)
	}

	before := *u.Traits
	*u.Traits, u.Facing, w.units.Tag[u.Index] = traits, def.Facing, def.Tag
	if before != traits && u.Flags.Has(unit.Present) {
		u.Flags |= unit.Awake
	}
	if at != u.At() {
		w.jump(u, at)
	}
	if reshaped {
		u.Flags &^= unit.Buried
		w.finder.Note(&w.units, u.Index)
		u.Reconsider()
	}
	// Its edge may be out of range now, or what it waited for may no longer be in its way.
	freed := before.Speed == 0 && traits.Speed != 0 || before.Layer != traits.Layer || before.Ignores != traits.Ignores || before.Priority < traits.Priority
	if shrunk && u.State == unit.Arrived && u.Order.HasReach() || freed && u.Flags.Has(unit.Waiting) {
		u.SendBack()
	}
	return nil
}

// placeFor returns the nearest point where a unit fits.
func (w *World) placeFor(t *unit.Traits, at geom.Point) (geom.Point, error) {
	to, ok := w.terrain.Nearest(t, at)
	return to, checkRoom(t, ok)
}

// roomToGrow is placeFor for a unit that stands on the ground already, and so has a side of the walls.
func (w *World) roomToGrow(before, t *unit.Traits, at geom.Point) (geom.Point, error) {
	w.terrain.ForgetWalls()
	w.terrain.NoteWalls(before, at, int64(t.Radius))
	w.terrain.LendWalls(t)
	to, ok := w.terrain.WayOut(t, at)
	return to, checkRoom(t, ok)
}

func checkRoom(t *unit.Traits, found bool) error {
	if found {
		return nil
	}
	return fmt.Errorf("%w for radius %v", navmesh.ErrNoRoom, fixmath.FromRaw(int64(t.Radius)))
}

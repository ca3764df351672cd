package crowd

import (
	"math"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/state"
)

// stateVersion rises whenever what Describe lists gains or loses a field.
const stateVersion = 2

// The parts of a unit in version 1 that the game could see, or that decide which events it will.
type (
	statusV1 struct {
		Generation uint32
		Flags      uint16
		State      uint8
	}
	traitsV1 struct {
		Tag    uint64
		Flying uint16
	}
	orderV1 struct {
		Target unit.Spot
		Range  int32 `state:"num"`
		Kind   uint32
	}
	progressV1 struct {
		Aim    unit.Spot
		Beyond int32
		Marks  uint16
	}
)

// The bits of version 1 that are kept. The flags up to Stacked have not moved.
const (
	keptFlagsV1                          = unit.Stacked<<1 - 1
	returningV1, wasBlockedV1, crowdedV1 = 1 << 7, 1 << 8, 1 << 15
)

func (o orderV1) current() unit.Order {
	return unit.Order{Target: o.Target, Range: o.Range, Kind: unit.Kind(min(o.Kind, math.MaxUint8))}
}

// migration reads version 1. Units keep their orders and states, and all their ways are planned anew.
func (w *World) migration(uint32) state.Migration {
	var (
		statuses []statusV1
		traits   []traitsV1
		orders   []orderV1
		progress []progressV1
		later    state.Pool[orderV1]
	)
	return state.Migration{
		Read: func(old *state.Group) {
			units := old.Table("units")
			state.Column(units, "status", &statuses)
			state.Column(units, "traits", &traits)
			state.Column(units, "order", &orders)
			state.Column(units, "progress", &progress)
			state.PoolColumn(units, "later", &later)
		},
		Drop: []string{"planning_budget", "planner", "units.status", "units.progress", "units.route"},
		Upgrade: func() error {
			for i, status := range statuses {
				u := w.units.Row(int32(i))
				*u.Status = unit.Status{Generation: status.Generation, Flags: unit.Flags(status.Flags) & keptFlagsV1, State: unit.State(status.State)}
				*u.Order, w.units.Tag[i], u.Flying = orders[i].current(), traits[i].Tag, uint8(min(traits[i].Flying, 2))
				for _, order := range later.At(i) {
					w.units.Later.Append(i, unit.FullOrder{Order: order.current()})
				}
				if u.Flags.Has(unit.Alive) {
					progress[i].upgrade(&u)
				}
			}
			return nil
		},
	}
}

func (p progressV1) upgrade(u *unit.Row) {
	u.Aim = *u.Position
	if p.Marks&returningV1 != 0 {
		u.Marks |= unit.Returning
	}
	if p.Marks&wasBlockedV1 != 0 {
		u.Marks |= unit.WasBlocked
	}
	switch {
	case !u.Order.Kind.Travels():
	case u.State == unit.Moving:
		u.SetOut()
	case p.Marks&crowdedV1 != 0:
		u.Flags, u.Around = u.Flags|unit.Waiting, math.MaxUint8
	case u.State == unit.Blocked:
		u.Flags |= unit.Replans
		fallthrough
	default:
		u.Aim, u.Beyond = p.Aim, p.Beyond
	}
}

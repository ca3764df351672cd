package scene

import (
	"math"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/navmesh"
)

// attackTag marks the orders of an attack-move. So the world holds all that a fight depends on, and a fight rewinds with it.
const attackTag = math.MaxUint64

const (
	// looksPerSecond is how often an attacker looks round. On every tick, that would cost more than the step.
	looksPerSecond = 4
	// An attacker notices an enemy within noticeRadii of its own radii, and strikes from strikeRadii.
	noticeRadii, strikeRadii = 12, 3
	// One strike in strikesPerKill removes the enemy. If none did, nobody would go on.
	strikesPerKill = 8
)

// IsAttack reports whether an order is that of an attack-move, or of a chase during one.
func IsAttack(order crowd.Order) bool { return order.Tag == attackTag }

// Fight plays the game's part in attack-moves: units break off to chase those of other teams, and resume when they see none.
func (r *Run) Fight(world *crowd.World) error {
	if !r.roster.attacks {
		return nil
	}
	period := uint64(max(world.TickRate()/looksPerSecond, 1))
	var orders []crowd.Order
	for u := range world.Units() {
		if (world.Tick()+uint64(u.ID.Index()))%period != 0 || u.State == crowd.Garrisoned {
			continue
		}
		if orders = world.AppendOrders(orders[:0], u.ID); len(orders) == 0 || !IsAttack(orders[0]) {
			continue
		}
		if call := attack(world, u, orders[0]); call.Method != "" {
			if _, err := call.Apply(world); err != nil {
				return err
			}
			r.Calls = append(r.Calls, call)
		}
	}
	return nil
}

// attack returns what an attacker does next, if anything.
func attack(world *crowd.World, u crowd.Unit, current crowd.Order) army.Call {
	prey, _ := current.Target.Unit()
	if _, alive := world.Unit(prey); alive && current.Interrupt && u.State == crowd.Arrived {
		if dice := fixmath.NewRand(world.Tick()<<32 | uint64(u.ID.Index())); dice.IntN(strikesPerKill) == 0 {
			return army.Call{Method: "Remove", Units: []crowd.UnitID{prey}}
		}
		return army.Call{}
	}
	enemy, _ := world.Nearest(u.Position, u.Radius.Mul(fixmath.Int(noticeRadii)), func(other crowd.Unit) bool {
		if other.Layer == u.Layer {
			return false
		}
		seen, _ := world.Query().Sees(navmesh.Agent{}, u.Position, other.Position)
		return seen
	})
	switch {
	case enemy != 0 && (enemy != prey || !current.Interrupt):
		chase := crowd.Order{Target: crowd.Follow(enemy), Range: u.Radius.Mul(fixmath.Int(strikeRadii)), Interrupt: true, Tag: attackTag}
		return army.Call{Method: "Order", Units: []crowd.UnitID{u.ID}, Order: chase}
	case enemy == 0 && u.Suspended:
		return army.Call{Method: "Resume", Units: []crowd.UnitID{u.ID}}
	}
	return army.Call{}
}

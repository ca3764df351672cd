package rules

import (
	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// fighter is what the game keeps of a cube beside the crowd's unit.
type fighter struct {
	target crowd.UnitID
	// reload is the ticks until it can hit again. It keeps fractions, since a big cube's time is 7.5.
	reload fixmath.Num
	health int32
}

func (f *fighter) justHit(kind Kind) bool {
	return f.reload.Greater(stats[kind].Reload.Sub(fixmath.Int(4)))
}

// fight removes nobody, so that a cube that dies on this tick still strikes, wherever it is in the order.
func (g *Game) fight() {
	for unit := range g.world.Units() {
		f, numbers := &g.fighters[unit.ID.Index()], stats[Name(unit.Tag).Kind()]
		if f.reload.Sign() > 0 {
			f.reload = f.reload.Sub(fixmath.Int(1))
		}
		enemy, found := g.engage(unit, f)
		switch {
		case f.reload.Sign() > 0:
		case found && gap(unit, enemy).LessEq(numbers.Range):
			g.fighters[enemy.ID.Index()].health -= numbers.Damage
			f.reload = f.reload.Add(numbers.Reload)
		default:
			f.reload = fixmath.Num{}
		}
	}
}

// engage keeps a cube's target while it is in sight. Otherwise it goes for the nearest enemy, or marches on.
func (g *Game) engage(unit crowd.Unit, f *fighter) (crowd.Unit, bool) {
	if enemy, alive := g.world.Unit(f.target); alive && g.sees(unit, enemy) {
		return enemy, true
	}
	nearest, err := g.world.Nearest(unit.Position, Sight.Add(unit.Radius), func(other crowd.Unit) bool { return g.sees(unit, other) })
	must(err)
	wasFighting := f.target != 0
	if f.target = nearest; nearest == 0 {
		must(g.world.Resume(unit.ID))
		if unit.State == crowd.Arrived && !wasFighting {
			// Its place in the squad is short of the base.
			must(g.world.Order(crowd.Order{Target: crowd.Point(g.Arena.Bases[Name(unit.Tag).Team().Enemy()])}, unit.ID))
		}
		return crowd.Unit{}, false
	}
	// It closes in a little more than it must, so that a jostle does not take it out of range.
	closeEnough := stats[Name(unit.Tag).Kind()].Range.Mul(fixmath.Ratio(3, 4))
	must(g.world.Order(crowd.Order{Target: crowd.Follow(nearest), Range: closeEnough, Interrupt: true}, unit.ID))
	return g.world.Unit(nearest)
}

func (g *Game) sees(unit, other crowd.Unit) bool {
	if Name(unit.Tag).Team() == Name(other.Tag).Team() || gap(unit, other).Greater(Sight) {
		return false
	}
	hit, err := g.world.Query().Sweep(navmesh.Agent{}, unit.Position, other.Position)
	return err == nil && !hit.Blocked
}

func gap(a, b crowd.Unit) fixmath.Num {
	return a.Position.Distance(b.Position).Sub(a.Radius).Sub(b.Radius)
}

// explode removes the dead, and spends on the enemy's base the health of those that touch it.
func (g *Game) explode() {
	for unit := range g.world.Units() {
		name, health := Name(unit.Tag), g.fighters[unit.ID.Index()].health
		enemy := name.Team().Enemy()
		atBase := health > 0 && unit.Position.Distance(g.Arena.Bases[enemy]).LessEq(BaseRadius.Add(unit.Radius))
		if atBase {
			g.Sides[enemy].Health = max(g.Sides[enemy].Health-health, 0)
		}
		if atBase || health <= 0 {
			g.Blasts = append(g.Blasts, Blast{name, unit.Position, atBase})
			g.remove(unit)
		}
	}
}

package crowd_test

import (
	"slices"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
)

// chaos is a game that makes every kind of call. What it does is a function of its seed and the
// world's state, so it replays after a restore. Many of its calls fail, which is part of the test.
type chaos struct {
	seed uint64
	// finite leaves out what never ends by itself: patrols and steering.
	finite bool
	*crowd.World
	random fixmath.Rand
	ids    []crowd.UnitID
}

func chaosLevel() *navmesh.Mesh {
	return paintedRoom([]navmesh.Area{{Kind: water, Polygon: rect(40, -1, 61, 8)}},
		append(doorway(3), navmesh.Polygon{at(10, 10), at(20, 13), at(12, 16)}, rect(42, 25, 50, 25.1))...)
}

// randomLevel has rocks and, for odd seeds, all kinds of ground.
func randomLevel(seed uint64, random *fixmath.Rand) *navmesh.Mesh {
	rocks := make([]navmesh.Polygon, 5+random.IntN(30))
	for i := range rocks {
		rocks[i] = randomRock(random)
	}
	if seed%2 == 0 {
		return room(rocks...)
	}
	areas := make([]navmesh.Area, 8)
	for i := range areas {
		corner := randomPoint(random)
		areas[i] = navmesh.Area{Kind: navmesh.Kind(1 + i%5), Polygon: navmesh.Rect(corner, corner.Add(randomPoint(random).Div(num(4))).Add(at(1, 1)))}
	}
	return paintedRoom(areas, rocks...)
}

// play makes one tick's calls.
func (c *chaos) play(world *crowd.World) {
	c.World, c.random = world, fixmath.NewRand(c.seed<<32|world.Tick())
	for c.Len() < 90 {
		_, _ = c.Add(c.def())
	}
	c.ids = c.ids[:0]
	for unit := range c.Units() {
		c.ids = append(c.ids, unit.ID)
	}
	if c.random.IntN(3) == 0 {
		c.command()
	}
	c.click()
	if c.random.IntN(25) == 0 {
		c.editGround()
	}
}

// click is a player who sends one squad somewhere five times a second, and an aura that slows it on every tick.
func (c *chaos) click() {
	squad, spell := c.ids[:12], fixmath.NewRand(c.seed+c.Tick()/60)
	if c.Tick()%6 == 0 {
		_ = c.Order(crowd.Order{Target: crowd.Point(randomPoint(&spell).Add(randomPoint(&c.random).Div(num(99))))}, squad...)
	}
	_ = c.Edit(squad[c.random.IntN(len(squad))], speed(4+float64(c.random.IntN(3))))
}

func (c *chaos) def() crowd.UnitDef {
	def := crowd.UnitDef{Position: randomPoint(&c.random), Radius: num(0.5), Speed: num(6)}
	switch c.random.IntN(14) {
	case 0:
		def.Radius, def.Priority = c.random.Between(num(0), num(2)), 1
	case 1:
		def.Acceleration, def.TurnRate = num(8), num(200)
	case 2:
		def.Flying = true
	case 3:
		def.Layer, def.Ignores, def.Resists = 1, 1<<1, 1<<0
	case 4:
		def.Speed = c.random.Between(num(1), num(60))
	case 5:
		def.Radius, def.TurnRate = num(0), num(float64(90*c.random.IntN(2)))
	case 6:
		def.Layer, def.Ignores, def.Resists = 2, 1<<0, 1<<1
	case 7:
		def.Profile, def.Keys = navmesh.ProfileID(c.random.IntN(3)), navmesh.Keys(c.random.IntN(4))
	case 8:
		def.Speed = num(float64(6 * c.random.IntN(2)))
		team(3)(&def)
	}
	return def
}

func (c *chaos) one() crowd.UnitID { return c.ids[c.random.IntN(len(c.ids))] }

func (c *chaos) some() []crowd.UnitID {
	count := [...]int{1, 1, 3, 8, 50}[c.random.IntN(5)]
	first := c.random.IntN(len(c.ids) - count)
	return c.ids[first : first+count]
}

func (c *chaos) building() navmesh.ObstacleID {
	var all []navmesh.ObstacleID
	for building := range c.Buildings() {
		all = append(all, building)
	}
	return append(all, 0)[c.random.IntN(len(all)+1)]
}

// field guesses a handle, since the game keeps no state of its own.
func (c *chaos) field() crowd.FieldID {
	return crowd.FieldID(1+c.random.IntN(2))<<32 | crowd.FieldID(c.random.IntN(2))
}

func (c *chaos) order() crowd.Order {
	order := crowd.Order{Target: crowd.Point(randomPoint(&c.random))}
	switch c.random.IntN(6) {
	case 0:
		order.Target = crowd.Follow(c.one())
	case 1:
		order.Target = crowd.Building(c.building())
	case 2:
		order.Target = crowd.Field(c.field())
	}
	switch c.random.IntN(6) {
	case 0:
		order.Range = num(3)
	case 1, 2:
		order.Queue = true
	case 3:
		order.Interrupt = true
	}
	switch c.random.IntN(16) {
	case 0, 1:
		order.Formation, order.Precedence = crowd.Formation(1+c.random.IntN(4)), uint16(c.random.IntN(2))
	case 2:
		order.Formation, _ = c.AddFormation([]fixmath.Vec2{at(0, 0), at(0, 0.5), at(-4, float64(c.random.IntN(3)))})
	case 3:
		order.Together, order.Tag = true, 7
	case 4:
		order.Repeat = !c.finite
	case 5:
		order.Wait = true
	case 6:
		order.InSight, order.Sight = true, navmesh.ProfileID(2*c.random.IntN(2))
	}
	if c.random.IntN(4) == 0 {
		order.Face, order.Facing = true, fixmath.Angle(c.random.Uint64())
	}
	return order
}

func (c *chaos) command() {
	velocity := randomPoint(&c.random).Sub(at(30, 20))
	switch c.random.IntN(21) {
	case 10:
		_ = c.Proceed(c.some()...)
	case 12:
		_ = c.RemoveFormation(crowd.Formation(16 + c.random.IntN(3)))
	case 11:
		_ = c.Face(c.order().Target, c.one())
	case 0:
		_ = c.Stop(c.some()...)
	case 1:
		_ = c.Hold(c.one(), c.one(), c.one())
	case 2:
		if !c.finite {
			_ = c.Steer(velocity, c.one())
		}
	case 3:
		_ = c.Knock(crowd.Knock{Velocity: velocity, Ticks: c.random.IntN(9)}, c.some()...)
	case 4:
		_ = c.Teleport(c.one(), randomPoint(&c.random))
	case 5:
		_ = c.Garrison(c.one())
	case 6:
		_ = c.Suspend(c.one())
	case 7:
		_ = c.Resume(c.some()...)
	case 8:
		_, _ = c.Remove(c.one()), c.Remove(c.one())
	case 9:
		_ = c.Edit(c.one(), func(def *crowd.UnitDef) {
			position := def.Position
			*def = c.def()
			def.Position = position
		})
	default:
		_ = c.Order(c.order(), c.some()...)
	}
}

func (c *chaos) editGround() {
	corner := randomPoint(&c.random)
	shape := navmesh.ObstacleDef{Polygon: navmesh.Polygon{corner, corner.Add(at(7, 1)), corner.Add(at(2, 6))}}
	switch c.random.IntN(12) {
	case 0:
		_, _ = c.AddField(crowd.FieldDef{Goals: []fixmath.Vec2{corner, randomPoint(&c.random)}})
	case 1:
		_ = c.RemoveField(c.field())
	case 2, 3, 4:
		_ = c.RemoveBuilding(c.building())
	case 5:
		_ = c.SetKeys(c.building(), navmesh.Keys(c.random.IntN(4)))
	case 6:
		_, _ = c.AddLink(navmesh.LinkDef{From: corner, To: randomPoint(&c.random), TwoWay: c.random.IntN(2) == 0, Price: num(2), Duration: num(float64(c.random.IntN(2)))})
	case 7:
		_ = c.RemoveLink(navmesh.LinkID(c.field()))
	case 8:
		shape.Kind = navmesh.Kind(1 + c.random.IntN(5))
		fallthrough
	default:
		_, _ = c.AddBuilding(shape)
	}
}

// askAround puts questions to a world, as one player's screen might and another's not.
func askAround(world *crowd.World, random *fixmath.Rand) {
	from, goal, agent := randomPoint(random), randomPoint(random), navmesh.Agent{Radius: num(0.4)}
	_ = world.Query().FindPath(navmesh.PathRequest{Agent: agent, From: from, To: goal}, new(navmesh.Path))
	_, _ = world.AppendInCircle(nil, from, num(9))
	_, _ = world.FirstHit(fixmath.Segment{A: from, B: goal}, nil)
	id, _ := world.Nearest(from, num(99), nil)
	world.AppendRoute(nil, id)
	world.AppendOrders(nil, id)
	world.Delay(id)
	_, _ = world.FreeSpotNear(goal, agent)
	_ = slices.Collect(world.Events())
	for building := range world.Buildings() {
		_, _ = world.FreeSpot(building, agent, goal)
	}
}

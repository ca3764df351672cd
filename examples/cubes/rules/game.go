package rules

import (
	"iter"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rollback"
	"github.com/fixnav/fixnav/state"
)

// Game is a rollback.Game. Its exported fields are for reading.
type Game struct {
	// Description gives the game its snapshot, restore and hash.
	*state.Description
	Arena *Arena
	// WallClockBug plants a desync, to show how one is found.
	WallClockBug bool

	Tick       int64
	Round      Round
	Sides      [2]Side
	Barricades []Barricade
	// Blasts are those of the last step. They are its output, and no part of the state.
	Blasts []Blast

	world *crowd.World
	// fighters is indexed by crowd.UnitID.Index.
	fighters []fighter
}

// Round is the one being played.
type Round struct {
	// Began is its first tick, and Number counts from 1.
	Began  int64
	Number int32
	// LastWinner is that of the round before, and LastHealth what was left of the bases.
	LastHealth [2]int32
	LastWinner Team
}

// Side is one team's part of the state.
type Side struct {
	// BigAt and BarricadeAt are the ticks from which those commands work again.
	BigAt, BarricadeAt int64
	Health, Cubes      int32
	Score              int32
	Present            bool
}

// Barricade is a square that blocks the other team for a while.
type Barricade struct {
	Center   fixmath.Vec2
	Expires  int64
	obstacle navmesh.ObstacleID
	Team     Team
}

// Blast is the end of a cube: killed, or exploding at the enemy's base.
type Blast struct {
	Cube     Name
	Position fixmath.Vec2
	AtBase   bool
}

// New returns a game at tick 0.
func New(arena *Arena) (*Game, error) {
	world, err := crowd.NewWorld(arena.Mesh, crowd.Config{TickRate: TickRate, Reserve: crowd.Capacity{Units: 2 * MaxCubes}})
	if err != nil {
		return nil, err
	}
	g := &Game{Arena: arena, world: world}
	g.beginRound(1, Nobody)
	g.Description, err = state.Describe(g.describe)
	return g, err
}

// describe names all that a step changes. Whatever it left out would be a desync after a rollback.
func (g *Game) describe(group *state.Group) {
	state.Value(group, "tick", &g.Tick)
	state.Value(group, "round", &g.Round)
	state.Value(group, "sides", &g.Sides)
	state.Slice(group, "barricades", &g.Barricades)
	state.Slice(group, "fighters", &g.fighters)
	group.Nest("cubes", g.world.Describe)
}

// Step plays one tick.
func (g *Game) Step(input rollback.Input) {
	g.Tick, g.Blasts = int64(input.Tick), g.Blasts[:0]
	for team := range Nobody {
		g.Sides[team].Present = input.Present.Has(rollback.Player(team))
	}
	g.removeBarricades(g.Tick)
	for _, command := range input.Commands {
		g.obey(command)
	}
	if played := g.Tick - g.Round.Began; played >= 0 && played%SpawnEvery == 0 {
		g.spawn(Red, Small, SquadSize)
		g.spawn(Blue, Small, SquadSize)
	}
	g.world.Step()
	g.fight()
	g.explode()
	if winner, over := g.winner(); over {
		g.beginRound(g.Tick+1+RoundBreak, winner)
	}
}

// Cube is what there is to see of one.
type Cube struct {
	Name Name
	// Previous is where it was a tick ago.
	Previous, Position fixmath.Vec2
	Health             int32
	// Victim is the cube that it hit in the last few ticks, or 0.
	Victim Name
}

// Cubes yields the living.
func (g *Game) Cubes() iter.Seq[Cube] {
	return func(yield func(Cube) bool) {
		for unit := range g.world.Units() {
			f := &g.fighters[unit.ID.Index()]
			cube := Cube{Name: Name(unit.Tag), Previous: unit.Previous, Position: unit.Position, Health: f.health}
			if victim, alive := g.world.Unit(f.target); alive && f.justHit(cube.Name.Kind()) {
				cube.Victim = Name(victim.Tag)
			}
			if !yield(cube) {
				return
			}
		}
	}
}

// must is for calls that only a fault in this package could make fail. No command can.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

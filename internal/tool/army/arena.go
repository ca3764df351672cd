package army

import (
	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/replay"
)

const (
	arenaWidth, arenaHeight = 60, 40
	arenaTickRate           = 30
	// maxBuildings is how many each player's bot keeps standing.
	maxBuildings = 3
)

// Arena is a small level, halved by a wall with two doors, on which bots play.
type Arena struct {
	// Players each keep about Units units, whose Tag is the player.
	Players, Units int
	// Patience is the mean number of ticks between one player's commands.
	Patience int

	Header replay.Header
	mesh   *navmesh.Mesh
}

// NewArena builds the level.
func NewArena(players, units, patience int) (*Arena, error) {
	rect := func(x0, y0, x1, y1 int) navmesh.Polygon { return navmesh.Rect(fixmath.V(x0, y0), fixmath.V(x1, y1)) }
	outline := navmesh.Outline{
		Floors: []navmesh.Polygon{rect(0, 0, arenaWidth, arenaHeight)},
		Obstacles: []navmesh.Polygon{
			rect(29, 0, 31, 8), rect(29, 13, 31, 28), rect(29, 31, 31, 40),
			{fixmath.V(12, 16), fixmath.V(19, 19), fixmath.V(13, 25)}, {fixmath.V(42, 14), fixmath.V(48, 19), fixmath.V(45, 26), fixmath.V(41, 22)},
		},
	}
	mesh, err := navmesh.Build(outline)
	if err != nil {
		return nil, err
	}
	return &Arena{players, units, patience, Header(outline, mesh, arenaTickRate), mesh}, nil
}

// NewGame returns a game at tick 0, with every player's units scattered over the level.
func (a *Arena) NewGame() *Game {
	world, _ := crowd.NewWorld(a.mesh, crowd.Config{TickRate: arenaTickRate}) // there is a mesh, and the rate is in range
	game, random := &Game{World: world}, fixmath.NewRand(0)
	for i := range a.Players * a.Units {
		_ = game.apply(recruit(&random, replay.Player(i%a.Players))) // the level has room everywhere
	}
	return game
}

// Bot gives a player's commands for a tick. They are a function of the game, the player and the tick.
func (a *Arena) Bot(game *Game, player replay.Player, tick replay.Tick, submit func([]byte)) {
	random := fixmath.NewRand(uint64(tick)<<8 | uint64(player))
	if random.IntN(a.Patience) != 0 {
		return
	}
	var own, others []crowd.UnitID
	for unit := range game.Units() {
		if unit.Tag == uint64(player) {
			own = append(own, unit.ID)
		} else {
			others = append(others, unit.ID)
		}
	}
	random.Shuffle(len(own), func(i, j int) { own[i], own[j] = own[j], own[i] })
	squad := own[:random.IntN(len(own)+1)]

	switch choice := random.IntN(12); {
	case choice == 0:
		submit(Hold(squad[:len(squad)/4]...))
	case choice == 1:
		submit(Stop(squad...))
	case choice == 2 && len(others) > 0:
		submit(Follow(others[random.IntN(len(others))], squad[:len(squad)/2]...))
	case choice <= 4 && len(own) > a.Units:
		submit(Remove(own[0]))
	case choice <= 4:
		submit(recruit(&random, player))
	case choice <= 7:
		tag, corner := uint64(player)<<8|random.Uint64N(maxBuildings), anywhere(&random)
		submit(Demolish(tag))
		submit(Build(tag, navmesh.Rect(corner, corner.Add(fixmath.V(2+random.IntN(3), 2+random.IntN(3))))))
	default:
		submit(Move(anywhere(&random), squad...))
	}
}

func recruit(random *fixmath.Rand, player replay.Player) []byte {
	size := random.IntN(3)
	return Spawn(uint64(player), anywhere(random), fixmath.Ratio(7+3*size, 20), fixmath.Int(5-size))
}

func anywhere(random *fixmath.Rand) fixmath.Vec2 {
	return fixmath.Vec2{X: random.Between(fixmath.Num{}, fixmath.Int(arenaWidth)), Y: random.Between(fixmath.Num{}, fixmath.Int(arenaHeight))}
}

package rules

import (
	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/replay"
	"github.com/fixnav/fixnav/rooms"
)

// Arena is the level. It never changes, so any number of games may share it.
type Arena struct {
	Level *rooms.Level
	Mesh  *navmesh.Mesh
	// Bases are the middles of red's, on the left, and blue's.
	Bases [2]fixmath.Vec2
	// exits point from each base towards the doors of its room.
	exits [2]fixmath.Vec2
}

// DefaultSeed gives a level with several ways from base to base.
const DefaultSeed = 9

// NewArena generates seven hexagonal rooms that are the same for both teams.
func NewArena(seed uint64) (*Arena, error) {
	generated, err := rooms.Generate(rooms.Options{
		Seed: seed, Grid: rooms.Hex, Rooms: 7, MinCells: 1, CellSize: fixmath.Int(10), DoorWidth: fixmath.Int(4),
		Sprawl: fixmath.Ratio(1, 2), Loops: fixmath.Int(1), Symmetry: rooms.HalfTurn,
	})
	if err != nil {
		return nil, err
	}
	mesh, err := navmesh.Build(generated.Outline)
	if err != nil {
		return nil, err
	}
	home := generated.Rooms[generated.Bases[0]]
	if home.Spawn.X.Sign() > 0 {
		home = generated.Rooms[home.Twin]
	}
	var exit fixmath.Vec2
	for _, door := range home.Doors {
		exit = exit.Add(generated.Doors[door].Center.Sub(home.Spawn))
	}
	exit = exit.Normalize()
	image := generated.Options.Symmetry.Image
	return &Arena{generated, mesh, [2]fixmath.Vec2{home.Spawn, image(home.Spawn)}, [2]fixmath.Vec2{exit, image(exit)}}, nil
}

// Header is what two machines must share to play, and what navviz needs to draw a recording.
func (a *Arena) Header() replay.Header {
	return replay.Header{
		Game: "cubes", Rules: rulesHash(), Level: a.Mesh.Hash(), Simulation: crowd.SimulationVersion, TickRate: TickRate,
		Outline: (&level.Level{Outline: a.Level.Outline}).AppendJSON(nil),
	}
}

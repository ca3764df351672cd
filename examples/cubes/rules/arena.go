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
	// Bases are the middles of red's and blue's.
	Bases [2]fixmath.Vec2
	// exits point from each base to the first door of its room.
	exits [2]fixmath.Vec2
}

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
	home := generated.Rooms[generated.Bases[Red]]
	exit := generated.Doors[home.Doors[0]].Center.Sub(home.Spawn).Normalize()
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

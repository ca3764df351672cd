// Package army is a crowd as a replay.Game: commands in bytes spawn, order and remove units, and put
// up and pull down buildings. navviz records scenes as it, and tests play it over networks.
package army

import (
	"errors"
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/replay"
)

const (
	// Name is the game's in a recording's header.
	Name = "navviz"
	// rules rises whenever the bytes of a command change their meaning.
	rules = 1
)

// Game is a world and nothing more, so its snapshots and hashes are the world's.
type Game struct {
	*crowd.World

	units   []crowd.UnitID
	polygon navmesh.Polygon
}

// Step gives the commands, and steps the world. A command that fails does so on every machine.
func (g *Game) Step(input replay.Input) {
	for _, command := range input.Commands {
		_ = g.apply(command.Data)
	}
	g.World.Step()
}

// Header returns the header for a recording of this game on a level.
func Header(outline navmesh.Outline, mesh *navmesh.Mesh, tickRate int) replay.Header {
	return replay.Header{
		Rules: rules, Level: mesh.Hash(), Simulation: crowd.SimulationVersion, TickRate: uint32(tickRate),
		Game: Name, Outline: (&level.Level{Outline: outline}).AppendJSON(nil),
	}
}

// Open returns a game that can re-simulate a recording, or says why there is none.
func Open(header replay.Header) (*Game, error) {
	switch {
	case header.Game != Name:
		return nil, fmt.Errorf("it is of the game %q, whose rules are not known here; that game can call replay's Verify", header.Game)
	case header.Simulation != crowd.SimulationVersion:
		return nil, fmt.Errorf("it was made with simulation version %d, and this is version %d, which gives other results",
			header.Simulation, crowd.SimulationVersion)
	}
	outline, mesh, err := Level(header)
	if err != nil {
		return nil, err
	}
	if mismatches := header.Mismatches(Header(outline, mesh, int(header.TickRate))); len(mismatches) > 0 {
		return nil, fmt.Errorf("it differs from what this version would record: %s", strings.Join(mismatches, ", "))
	}
	world, err := crowd.NewWorld(mesh, crowd.Config{TickRate: int(header.TickRate)})
	if err != nil {
		return nil, err
	}
	return &Game{World: world}, nil
}

// Level builds the level in the header of any game's recording.
func Level(header replay.Header) (navmesh.Outline, *navmesh.Mesh, error) {
	if len(header.Outline) == 0 {
		return navmesh.Outline{}, nil, errors.New("its header has no outline of the level")
	}
	const name = "outline.json"
	loaded, err := level.LoadFS(fstest.MapFS{name: {Data: header.Outline}}, name, level.Options{})
	if err != nil {
		return navmesh.Outline{}, nil, err
	}
	mesh, err := navmesh.Build(loaded.Outline)
	return loaded.Outline, mesh, err
}

package main

import (
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rooms"
)

// optionsAsFlags words the generator's errors in terms of the flags.
var optionsAsFlags = strings.NewReplacer("Seed", "--seed", "Grid", "--grid", "Rooms", "--rooms", "MinCells", "--min-cells",
	"MaxCells", "--max-cells", "CellSize", "--cell-size", "DoorWidth", "--door-width", "WallThickness", "--wall-thickness",
	"Sprawl", "--sprawl", "Loops", "--loops", "Pillars", "--pillars", "Symmetry", "--symmetry")

// floorPlan is a generated level and its mesh.
type floorPlan struct {
	*rooms.Level
	mesh *navmesh.Mesh
	// took is how long the level took to generate, without the mesh.
	took time.Duration
}

func generate(options rooms.Options) (*floorPlan, error) {
	started := time.Now()
	generated, err := rooms.Generate(options)
	if bad, ok := errors.AsType[*rooms.OptionError](err); ok {
		return nil, errors.New(optionsAsFlags.Replace(bad.Option + " " + bad.Reason))
	} else if err != nil {
		return nil, err
	}
	plan := &floorPlan{Level: generated, took: time.Since(started)}
	plan.mesh, err = navmesh.Build(generated.Outline)
	return plan, err
}

func (p *floorPlan) base(player int) fixmath.Vec2 { return p.Rooms[p.Bases[player]].Spawn }

// walk returns the path of a disc that passes the doors with a little to spare.
func (p *floorPlan) walk(query *navmesh.Query, from, to fixmath.Vec2) (path navmesh.Path, err error) {
	agent := navmesh.Agent{Radius: p.Options.DoorWidth.Mul(fixmath.Ratio(2, 5))}
	err = query.FindPath(navmesh.PathRequest{Agent: agent, From: from, To: to}, &path)
	return path, err
}

// asLevel marks the bases, each room and its spawn point, and each door, as objects.
func (p *floorPlan) asLevel() *level.Level {
	l := &level.Level{Outline: p.Outline}
	mark := func(name, class string, shape level.Shape, points []fixmath.Vec2, rooms ...int) {
		object := level.Object{Name: name, Class: class, Shape: shape, Points: points}
		for i, room := range rooms {
			object.Properties = append(object.Properties, level.Property{Name: [...]string{"room", "other room"}[i], Value: strconv.Itoa(room)})
		}
		l.Objects = append(l.Objects, object)
	}
	for player, room := range p.Bases {
		mark(baseName(player), "base", level.Point, []fixmath.Vec2{p.base(player)}, room)
	}
	for i, room := range p.Rooms {
		mark("", "room", level.Polygon, room.Floor, i)
		mark("", "spawn", level.Point, []fixmath.Vec2{room.Spawn}, i)
	}
	for _, door := range p.Doors {
		mark("", "door", level.Polygon, door.Floor, door.Rooms[:]...)
	}
	return l
}

func baseName(player int) string { return "base " + strconv.Itoa(player+1) }

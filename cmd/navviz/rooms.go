package main

import (
	"encoding"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/rooms"
)

type roomsOptions struct {
	options rooms.Options
	picture pictureFlags
	report  reporter
}

func roomsCommand() *cobra.Command {
	var o roomsOptions
	cmd := &cobra.Command{
		Use:   "rooms",
		Short: "Generate a level of rooms and doors",
		Example: `  navviz rooms --seed 7 --rooms 7 --grid hex -o level.svg
  navviz rooms --rooms 20 --grid octagon --symmetry mirror --loops 0.3 -o level.json`,
		Args: wantArgs(0, "no arguments"),
		RunE: func(cmd *cobra.Command, _ []string) error { return o.run(cmd) },
	}
	o.picture.register(cmd, []string{layerWalls, layerObjects, layerPaths}, layerTriangles, layerPortals, layerClearance)
	o.report.register(cmd)
	flags, options := cmd.Flags(), &o.options
	flags.Lookup("output").Usage = "write a picture (.svg) or the level (.json) to a `FILE`"
	flags.Uint64Var(&options.Seed, "seed", 0, "a number `N` that picks the level")
	flags.Var(namedFlag("GRID", &options.Grid), "grid", "hex, square, triangle or octagon (default hex)")
	flags.Var(wholeFlag("N", &options.Rooms, 1, 1<<30), "rooms", "the number of rooms (default 7)")
	flags.Var(wholeFlag("N", &options.MinCells, 1, 1<<30), "min-cells", "the fewest cells in a room; alone, the exact number")
	flags.Var(wholeFlag("N", &options.MaxCells, 1, 1<<30), "max-cells", "the most cells in a room")
	flags.Var(numberFlag("LENGTH", &options.CellSize, positive), "cell-size", "the side of a cell (default 10)")
	flags.Var(numberFlag("LENGTH", &options.DoorWidth, positive), "door-width", "the width of a door (default 0.4 of a cell's side)")
	flags.Var(numberFlag("LENGTH", &options.WallThickness, positive), "wall-thickness", "the thickness of a wall (default 0.1 of a cell's side)")
	flags.Var(numberFlag("0..1", &options.Sprawl, nil), "sprawl", "from packed together to long branching arms")
	flags.Var(numberFlag("0..1", &options.Loops, nil), "loops", "the chance of a door that closes a loop; 0 gives a tree")
	flags.Var(numberFlag("0..1", &options.Pillars, nil), "pillars", "the chance of a pillar where cells meet inside a room")
	flags.Var(namedFlag("KIND", &options.Symmetry), "symmetry", "none, mirror or half-turn (default none)")
	return cmd
}

func namedFlag(form string, value encoding.TextUnmarshaler) parsedFlag {
	return parsedFlag{form, func(text string) error { return value.UnmarshalText([]byte(text)) }}
}

// positive refuses the zero that the generator would take for its default.
func positive(n fixmath.Num) error {
	if n.Sign() <= 0 {
		return errors.New("want more than 0")
	}
	return nil
}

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

type roomsResult struct {
	Rooms      int             `json:"rooms"`
	Doors      int             `json:"doors"`
	Area       fixmath.Num     `json:"area"`
	Bases      [2]fixmath.Vec2 `json:"bases"`
	Hash       hash            `json:"hash"`
	GenerateMS float64         `json:"generate_ms"`
}

func (r roomsResult) String() string {
	return fmt.Sprintf("rooms  %d, in %.1f ms\ndoors  %d\narea   %s\nbases  %v and %v\nhash   %s",
		r.Rooms, r.GenerateMS, r.Doors, rounded(r.Area), r.Bases[0], r.Bases[1], r.Hash)
}

func (o *roomsOptions) run(cmd *cobra.Command) error {
	var levelFile string
	if strings.EqualFold(filepath.Ext(o.picture.file), ".json") {
		levelFile, o.picture.file = o.picture.file, ""
	}
	if err := errors.Join(o.picture.check(cmd), o.report.open(cmd, o.picture.file)); err != nil {
		return err
	}
	plan, err := generate(o.options)
	switch {
	case err != nil:
	case levelFile != "":
		err = writeOutput(cmd, levelFile, plan.asLevel().AppendJSON(nil))
	case o.picture.file != "":
		err = o.draw(cmd, plan)
	}
	if err != nil {
		return err
	}
	return o.report.print(roomsResult{
		len(plan.Rooms), len(plan.Doors), plan.mesh.Area(), [2]fixmath.Vec2{plan.base(0), plan.base(1)},
		hash(plan.mesh.Hash()), milliseconds(plan.took),
	})
}

package main

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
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
	flags.Var(seedFlag(&options.Seed), "seed", "a number that picks the level (default 0)")
	flags.Var(namedFlag("GRID", &options.Grid), "grid", "hex, square, triangle or octagon (default hex)")
	flags.Var(countFlag(&options.Rooms), "rooms", "the number of rooms (default 7)")
	flags.Var(countFlag(&options.MinCells), "min-cells", "the fewest cells in a room; alone, the exact number")
	flags.Var(countFlag(&options.MaxCells), "max-cells", "the most cells in a room")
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

// countFlag leaves the upper limit to the generator, whose message states it.
func countFlag(count *int) parsedFlag {
	return parsedFlag{"N", func(text string) (err error) {
		if *count, err = input.ParseInt(text, 1, math.MaxInt32); err != nil {
			return errors.New("want a whole number, 1 or more")
		}
		return nil
	}}
}

// positive refuses the zero that the generator would take for its default.
func positive(n fixmath.Num) error {
	if n.Sign() <= 0 {
		return errors.New("want more than 0")
	}
	return nil
}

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
	switch strings.ToLower(filepath.Ext(o.picture.file)) {
	case ".json":
		levelFile, o.picture.file = o.picture.file, ""
	case ".svg", "":
	default:
		return fmt.Errorf("cannot write %s: name it .svg for a picture or .json for the level", o.picture.file)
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

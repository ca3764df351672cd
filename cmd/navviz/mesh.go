package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/fixmath"
)

type meshOptions struct {
	terrain terrainFlags
	picture pictureFlags
	report  reporter
	radius  fixmath.Num
}

func meshCommand() *cobra.Command {
	var o meshOptions
	cmd := &cobra.Command{
		Use:   "mesh LEVEL",
		Short: "Build a level's mesh",
		Example: `  navviz mesh canyon.tmx --solid walls -o canyon.svg
  navviz mesh arena.map --radius 1.5 --crop 0,0,30,20 -o corner.svg`,
		Args: wantArgs(1, "a level file"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	o.terrain.register(cmd)
	o.picture.register(cmd, []string{layerWalls, layerTriangles, layerClearance, layerObjects}, layerPortals)
	o.report.register(cmd)
	cmd.Flags().Var(radiusFlag(&o.radius), "radius", "shade the ground that is too near a wall for a disc this large")
	return cmd
}

type meshResult struct {
	Area      fixmath.Num `json:"area"`
	Triangles int         `json:"triangles"`
	Objects   int         `json:"objects"`
	Hash      hash        `json:"hash"`
	BuildMS   float64     `json:"build_ms"`
}

func (r meshResult) String() string {
	return fmt.Sprintf("area       %s\ntriangles  %d\nobjects    %d\nhash       %s\nbuilt in   %.1f ms",
		rounded(r.Area), r.Triangles, r.Objects, r.Hash, r.BuildMS)
}

func (o *meshOptions) run(cmd *cobra.Command, path string) error {
	if err := errors.Join(o.picture.check(cmd), o.report.open(cmd, o.picture.file)); err != nil {
		return err
	}
	t, err := o.terrain.load(cmd, diskWithout{o.picture.file}, path)
	if err != nil {
		return err
	}
	result := meshResult{t.Area(), t.TriangleCount(), len(t.level.Objects), hash(t.Hash()), milliseconds(t.buildTime)}
	if o.picture.file != "" {
		picture := o.picture.begin(t.backdrop(o.radius))
		if err := o.picture.finish(cmd, picture, t.name, result.Hash, counted(result.Triangles, "triangle"), "area "+rounded(result.Area)); err != nil {
			return err
		}
	}
	return o.report.print(result)
}

package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/flowfield"
	"github.com/fixnav/fixnav/internal/tool/draw"
	"github.com/fixnav/fixnav/navmesh"
)

type fieldOptions struct {
	terrain terrainFlags
	picture pictureFlags
	report  reporter
	def     flowfield.Def
	probes  []fixmath.Vec2
}

func fieldCommand() *cobra.Command {
	var o fieldOptions
	cmd := &cobra.Command{
		Use:   "field LEVEL --to X,Y",
		Short: "Build a flow field to one goal, or to the nearest of several",
		Example: `  navviz field arena.map --to 40,42 --radius 0.5 -o field.svg
  navviz field arena.map --to 40,42 --to 5,5 --from 20,8`,
		Args: wantArgs(1, "a level file"),
		RunE: func(cmd *cobra.Command, args []string) error { return o.run(cmd, args[0]) },
	}
	o.terrain.register(cmd)
	o.picture.register(cmd, []string{layerWalls, layerField}, layerClearance, layerTriangles, layerPortals, layerObjects)
	o.report.register(cmd)
	flags := cmd.Flags()
	flags.Var(pointsFlag(&o.def.Goals), "to", "a goal; may be repeated")
	flags.Var(pointsFlag(&o.probes), "from", "print the field's value at a point; may be repeated")
	flags.Var(radiusFlag(&o.def.Agent.Radius), "radius", "the disc's radius (default 0)")
	cobra.CheckErr(cmd.MarkFlagRequired("to"))
	return cmd
}

type fieldResult struct {
	Goals   int           `json:"goals"`
	Work    int           `json:"work"`
	BuildMS float64       `json:"build_ms"`
	Samples []fieldSample `json:"samples,omitempty"`
}

type fieldSample struct {
	From      fixmath.Vec2 `json:"from"`
	Direction fixmath.Vec2 `json:"direction"`
	Distance  fixmath.Num  `json:"distance"`
	End       fixmath.Vec2 `json:"end"`
	Partial   bool         `json:"partial"`
	Surcharge fixmath.Num  `json:"surcharge,omitzero"`
}

func (r fieldResult) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "field to %s, built in %.2f ms", counted(r.Goals, "goal"), r.BuildMS)
	for _, s := range r.Samples {
		end := "the goal at"
		if s.Partial {
			end = "the nearest it can get,"
		}
		fmt.Fprintf(&text, "\nfrom %v: head %v; %s to %s %v", s.From, s.Direction, rounded(s.Distance), end, s.End)
	}
	return text.String()
}

func (o *fieldOptions) run(cmd *cobra.Command, path string) error {
	if err := errors.Join(o.picture.check(cmd), o.report.open(cmd, o.picture.file)); err != nil {
		return err
	}
	t, err := o.terrain.load(cmd, diskWithout{o.picture.file}, path)
	if err != nil {
		return err
	}
	o.def.Agent.Keys = t.keys
	started := time.Now()
	field, err := flowfield.New(t.NewQuery(), o.def)
	if err != nil {
		return err
	}
	result := fieldResult{Goals: len(o.def.Goals), Work: field.Work(), BuildMS: milliseconds(time.Since(started))}
	for _, point := range o.probes {
		sample, err := field.At(point)
		if err != nil {
			return fmt.Errorf("from %v: %w", point, err)
		}
		result.Samples = append(result.Samples, fieldSample{point, sample.Direction, sample.Distance, sample.End, sample.Partial, sample.Surcharge})
	}
	if o.picture.file != "" {
		if err := o.draw(cmd, t, field); err != nil {
			return err
		}
	}
	return o.report.print(result)
}

func (o *fieldOptions) draw(cmd *cobra.Command, t *terrain, field *flowfield.Field) error {
	backdrop := t.backdrop(o.def.Agent.Radius)
	if o.picture.shows(layerField) {
		backdrop.tint = func(picture *draw.Picture) { picture.Field(o.sampler(t.NewQuery(), field)) }
	}
	picture := o.picture.begin(backdrop)
	for _, point := range o.probes {
		picture.Dot(point, draw.White, "start")
	}
	for _, goal := range o.def.Goals {
		picture.Goal(goal, draw.White, "goal")
	}
	return o.picture.finish(cmd, picture, t.name, hash(t.Hash()),
		"flow field to "+counted(len(o.def.Goals), "goal"), "radius "+o.def.Agent.Radius.String())
}

// sampler reads the field on open ground. Ground that is cut off from the goals is left bare.
func (o *fieldOptions) sampler(query *navmesh.Query, field *flowfield.Field) draw.Sampler {
	// A goal in a wall makes every way partial, but those that end where its own does are not cut off.
	ends := map[fixmath.Vec2]bool{}
	for _, goal := range o.def.Goals {
		if sample, err := field.At(goal); err == nil {
			ends[sample.End] = true
		}
	}
	return func(point fixmath.Vec2) (direction fixmath.Vec2, distance fixmath.Num, ok bool) {
		if open, err := query.IsClear(navmesh.Agent{Keys: o.def.Agent.Keys}, point); err != nil || !open {
			return direction, distance, false
		}
		sample, err := field.At(point)
		return sample.Direction, sample.Distance.Add(sample.Surcharge), err == nil && (!sample.Partial || ends[sample.End])
	}
}

package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/crowd"
	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/army"
	"github.com/fixnav/fixnav/internal/tool/draw"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

// The looks of a difference, from the bottom up.
const (
	lookAlike = iota
	lookSecond
	lookFirst
)

// mostMarked is how many units may differ for each to be ringed. More are easy to see by their colour.
const mostMarked = 12

// draw writes both worlds in one picture: what they share once, and what differs in each one's colour.
func (o *diffOptions) draw(cmd *cobra.Command, sides [2]*recording, snapshots [2][]byte, result diffResult) error {
	outline, mesh, err := army.Level(sides[0].Header)
	if err != nil {
		return fmt.Errorf("cannot draw %s: %w", sides[0].path, err)
	}
	var worlds [2]*crowd.World
	var prefix string
	for i, side := range sides {
		if worlds[i], prefix, err = army.Extract(mesh, snapshots[i]); err != nil {
			return fmt.Errorf("cannot draw %s on the level of %s: %w", side.path, sides[0].path, err)
		}
	}
	names := [2]string{filepath.Base(sides[0].path), filepath.Base(sides[1].path)}
	if names[0] == names[1] {
		names = [2]string{sides[0].path, sides[1].path}
	}
	picture := o.drawGround(outline, mesh, worlds, names)
	differing := differingUnits(result.Fields, prefix)
	o.drawUnits(picture, worlds, names, differing)

	caption := []string{fmt.Sprint("tick ", result.Tick), "differences in " + counted(len(result.Fields), "field") + " and " + counted(len(differing), "unit")}
	return o.picture.finish(cmd, picture, names[0]+" against "+names[1], hash(worlds[0].Hash()), caption...)
}

func (o *diffOptions) drawGround(outline navmesh.Outline, mesh *navmesh.Mesh, worlds [2]*crowd.World, names [2]string) *draw.Picture {
	var shared []navmesh.Polygon
	var own [2][]navmesh.Polygon
	layer := mesh.NewLayer()
	for i, world := range worlds {
		for handle, def := range world.Buildings() {
			if other, _ := worlds[1-i].Building(handle); !slices.Equal(def.Polygon, other.Polygon) {
				own[i] = append(own[i], def.Polygon)
			} else if i == 0 {
				_, _ = layer.Add(def) // the world has taken it already
				shared = append(shared, def.Polygon)
			}
		}
	}
	picture := o.picture.begin(backdrop{outline: outline, walls: layer.Walls(), triangles: layer.Triangles(), buildings: shared})
	for i, ink := range [2]draw.Color{draw.Sky, draw.Orange} {
		for _, polygon := range own[i] {
			picture.Region(polygon, ink, "building only in "+names[i])
		}
	}
	return picture
}

func (o *diffOptions) drawUnits(picture *draw.Picture, worlds [2]*crowd.World, names [2]string, differing map[int]bool) {
	var discs []draw.Unit
	var marked []crowd.Unit
	for i, look := range [2]int{lookFirst, lookSecond} {
		for unit := range worlds[i].Units() {
			disc, index := draw.Unit{Position: unit.Position, Velocity: unit.Velocity, Radius: unit.Radius, Look: look}, unit.ID.Index()
			if !differing[index] {
				disc.Look = lookAlike
			} else if len(differing) <= mostMarked && !slices.ContainsFunc(marked, func(u crowd.Unit) bool { return u.ID.Index() == index }) {
				marked = append(marked, unit)
			}
			if unit.State != crowd.Garrisoned && (disc.Look != lookAlike || i == 0) {
				discs = append(discs, disc)
			}
		}
	}
	if o.picture.shows(layerUnits) {
		picture.Units(discs, []draw.Look{
			lookAlike:  {Label: "the same in both", Ink: draw.Grey},
			lookSecond: {Label: "in " + names[1], Ink: draw.Orange, Badge: draw.Hollow},
			lookFirst:  {Label: "in " + names[0], Ink: draw.Sky},
		}, false)
		markUnits(picture, marked)
	}
	if o.picture.shows(layerVelocities) {
		picture.Velocities(discs)
	}
}

// markUnits rings units, since a first difference is mostly far too small to see, and names
// those that are far enough from an earlier one for the names to be read.
func markUnits(picture *draw.Picture, units []crowd.Unit) {
	const sides, ringsApart = 32, 6
	for i, unit := range units {
		reach := unit.Radius.Mul(fixmath.Int(2)).Max(fixmath.Ratio(1, 2))
		var ring []fixmath.Vec2
		for corner := range uint64(sides + 1) {
			ring = append(ring, unit.Position.Add(fixmath.Angle(corner<<32/sides).Vec().Mul(reach)))
		}
		picture.Line(ring, draw.Yellow, "differs")
		if !slices.ContainsFunc(units[:i], func(earlier crowd.Unit) bool {
			return earlier.Position.Sub(unit.Position).Length().Less(reach.Mul(fixmath.Int(ringsApart)))
		}) {
			picture.Label(unit.Position.Sub(fixmath.Vec2{Y: reach}), fmt.Sprintf("units[%d]", unit.ID.Index()))
		}
	}
}

// differingUnits returns the indices of the crowd's units that have a field in the list.
func differingUnits(fields []state.Difference, prefix string) map[int]bool {
	indices := map[int]bool{}
	for _, field := range fields {
		if rest, found := strings.CutPrefix(strings.TrimPrefix(field.Path, "len("), prefix+"units["); found {
			digits, _, _ := strings.Cut(rest, "]")
			if index, err := strconv.Atoi(digits); err == nil {
				indices[index] = true
			}
		}
	}
	return indices
}

package main

import (
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/draw"
	"github.com/fixnav/fixnav/internal/input"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// The layers of pictures.
const (
	layerWalls      = "walls"
	layerTriangles  = "triangles"
	layerPortals    = "portals"
	layerClearance  = "clearance"
	layerObjects    = "objects"
	layerPaths      = "paths"
	layerField      = "field"
	layerTrails     = "trails"
	layerUnits      = "units"
	layerVelocities = "velocities"
)

// pictureFlags say whether to draw a picture, and of what.
type pictureFlags struct {
	file  string
	frame draw.Frame
	// known are the command's layers. Those that --layers names are in chosen;
	// without any, usual are drawn. Either way, added and removed apply on top.
	known, usual           []string
	chosen, added, removed []string
}

// register adds the flags of a command that draws the usual layers and, on request, the others.
func (f *pictureFlags) register(cmd *cobra.Command, usual []string, others ...string) {
	f.usual, f.known = usual, slices.Concat(usual, others)
	flags := cmd.Flags()
	flags.StringVarP(&f.file, "output", "o", f.file, "write a picture to an SVG `FILE`, or to standard output with -")
	flags.Var(parsedFlag{"LIST", f.parseLayers}, "layers", fmt.Sprintf("what to draw, or +name and -name to change it (default %s; also %s)",
		strings.Join(usual, ","), strings.Join(others, ",")))
	flags.Var(parsedFlag{"X0,Y0,X1,Y1", f.parseCrop}, "crop", "draw only this rectangle")
	flags.Var(wholeFlag("PIXELS", &f.frame.Width, draw.MinWidth, 8000), "width",
		fmt.Sprintf("the picture's greatest width (default %d)", draw.DefaultWidth))
}

func (f *pictureFlags) parseLayers(text string) error {
	for _, name := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		list := &f.chosen
		switch name[0] {
		case '+':
			list, name = &f.added, name[1:]
		case '-':
			list, name = &f.removed, name[1:]
		}
		// Singular and plural name the same layer.
		index := slices.IndexFunc(f.known, func(known string) bool { return known == name+"s" || known == name || known+"s" == name })
		if index < 0 {
			return input.Unknown("layer", name, f.known)
		}
		*list = append(*list, f.known[index])
	}
	return nil
}

func (f *pictureFlags) parseCrop(text string) error {
	var corner, opposite fixmath.Vec2
	if err := parsePoints(text, "X0,Y0,X1,Y1", &corner, &opposite); err != nil {
		return err
	}
	if corner.X == opposite.X || corner.Y == opposite.Y {
		return errors.New("the rectangle has no area")
	}
	f.frame.Min, f.frame.Max = corner.Min(opposite), corner.Max(opposite)
	return nil
}

// check finds what is wrong with the flags before any work is done.
func (f *pictureFlags) check(cmd *cobra.Command) error {
	if f.file == "" {
		for _, name := range []string{"layers", "crop", "width", "animate"} {
			if cmd.Flags().Changed(name) {
				return fmt.Errorf("--%s is for a picture: add -o FILE.svg", name)
			}
		}
		return nil
	}
	if extension := filepath.Ext(f.file); extension != "" && !strings.EqualFold(extension, ".svg") {
		return fmt.Errorf("cannot write %s: pictures are SVG, so name it .svg", f.file)
	}
	return checkWritable(cmd, f.file)
}

func (f *pictureFlags) shows(layer string) bool {
	base := f.chosen
	if len(base) == 0 {
		base = f.usual
	}
	return slices.Contains(slices.Concat(base, f.added), layer) && !slices.Contains(f.removed, layer)
}

// backdrop is what lies beneath the subject of a picture.
type backdrop struct {
	outline   navmesh.Outline
	walls     iter.Seq[fixmath.Segment]
	triangles iter.Seq[[3]fixmath.Vec2]
	buildings []navmesh.Polygon
	objects   []level.Object
	// radius is that of the clearance layer, and paths pick the portals to show.
	radius fixmath.Num
	paths  []draw.Path
	// tint, if there is one, paints the ground before any lines are drawn on it.
	tint func(*draw.Picture)
}

func (t *terrain) backdrop(radius fixmath.Num) backdrop {
	return backdrop{
		outline: t.level.Outline, walls: t.Walls(), triangles: t.Triangles(),
		buildings: t.buildings, objects: t.level.Objects, radius: radius,
	}
}

// begin starts a picture with the layers that all commands share.
func (f *pictureFlags) begin(b backdrop) *draw.Picture {
	frame := f.frame
	if frame.Min == frame.Max {
		frame.Min, frame.Max = bounds(b.outline.Floors)
	}
	picture := draw.New(frame)
	picture.Ground(b.walls, b.radius)
	if b.tint != nil {
		b.tint(picture)
	}
	if f.shows(layerClearance) && !b.radius.IsZero() {
		picture.Clearance(b.radius)
	}
	if f.shows(layerTriangles) {
		picture.Triangles(draw.Portals(b.triangles))
	}
	if f.shows(layerPortals) {
		picture.Portals(draw.Portals(b.triangles), b.paths)
	}
	picture.Buildings(b.buildings)
	if f.shows(layerWalls) {
		picture.Walls()
	}
	if f.shows(layerObjects) {
		drawObjects(picture, b.objects)
	}
	return picture
}

func bounds(rings []navmesh.Polygon) (low, high fixmath.Vec2) {
	for i, point := range slices.Concat(rings...) {
		if i == 0 {
			low, high = point, point
		}
		low, high = low.Min(point), high.Max(point)
	}
	return low, high
}

func drawObjects(picture *draw.Picture, objects []level.Object) {
	// More names than this would cover the map.
	const mostLabels = 60
	for _, object := range objects {
		switch object.Shape {
		case level.Point:
			picture.Dot(object.Points[0], draw.Yellow, "point")
		case level.Polyline:
			picture.Line(object.Points, draw.Yellow, "line")
		case level.Polygon:
			picture.Region(object.Points, draw.Sky, "zone")
		}
	}
	for _, object := range objects {
		if object.Name != "" && len(objects) <= mostLabels {
			picture.Label(object.Center(), object.Name)
		}
	}
}

// finish gives a picture its words and writes it.
func (f *pictureFlags) finish(cmd *cobra.Command, picture *draw.Picture, title string, sum hash, caption ...string) error {
	picture.Title, picture.Caption, picture.Hash = title, strings.Join(caption, " · "), uint64(sum)
	return writeOutput(cmd, f.file, picture.SVG())
}

// rounded writes a number to two decimal places at most.
func rounded(n fixmath.Num) string {
	return strings.TrimSuffix(strings.TrimRight(fmt.Sprintf("%.2f", n.Float64()), "0"), ".")
}

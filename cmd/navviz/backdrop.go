package main

import (
	"iter"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/tool/draw"
	"github.com/fixnav/fixnav/level"
	"github.com/fixnav/fixnav/navmesh"
)

// backdrop is what lies beneath the subject of a picture.
type backdrop struct {
	outline   navmesh.Outline
	walls     iter.Seq[fixmath.Segment]
	triangles iter.Seq[[3]fixmath.Vec2]
	buildings []navmesh.Polygon
	objects   []level.Object
	kinds     []string
	gates     []navmesh.ObstacleDef
	links     []navmesh.LinkDef
	keys      navmesh.Keys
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
		kinds: t.level.Kinds, gates: t.gates, links: t.links, keys: t.keys,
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
	picture.Areas(b.outline.Areas, b.kinds, slices.Concat(b.outline.Profiles...))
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
	picture.Gates(b.gates, b.keys)
	picture.Links(b.links)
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

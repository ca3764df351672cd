// Package ldtk reads one level of a project of the LDtk editor, into the ground
// that it blocks and the entities that it holds.
package ldtk

import (
	"cmp"
	"io/fs"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/tilemap"
	"github.com/fixnav/fixnav/navmesh"
)

const (
	// maxPixels bounds every position and size, so that no transform overflows.
	maxPixels = 1 << 30
	// maxGridSize bounds the side of a cell, in pixels.
	maxGridSize = 1 << 16
)

// reader holds one reading of a level. Mistakes are remembered by the files' values.
type reader struct {
	tilemap.Map
	// Pixels are multiplied by units and divided by per.
	units, per fixmath.Num
	// What has been spent, against the limits.
	cells, vertices, properties int
}

// Read reads the level with a name, which may be empty if the project has only one. What is
// named solid blocks movement; if nothing is, it picks layers and values by their names.
func Read(fsys fs.FS, file *input.File, name string, options tilemap.Options) (*tilemap.Map, error) {
	project, err := file.JSON()
	if err != nil {
		return nil, err
	}
	if project.Has("layerInstances") {
		return nil, file.Errorf(0, "this is one level of an LDtk project, which holds its grid: open the .ldtk file, and name the level %s",
			input.Quote(project.Get("identifier").Literal()))
	}
	gridSize := project.Get("defaultGridSize").Int(1, maxGridSize)
	r := &reader{units: fixmath.Int(max(options.Scale.Mul, 1)), per: fixmath.Int(max(options.Scale.Div, 1)).Mul(fixmath.Int(gridSize))}
	level, err := findLevel(project, name)
	if err == nil {
		level, err = openLevel(fsys, file, level)
	}
	if err != nil {
		return nil, err
	}

	floor := r.box(level, fixmath.Vec2{}, fixmath.V(level.Get("pxWid").Int(1, maxPixels), level.Get("pxHei").Int(1, maxPixels)))
	r.Outline.Floors, r.Size = []navmesh.Polygon{floor}, floor[2]
	r.Properties = r.readFields(level, &layer{gridSize: gridSize})
	layers := listLayers(level, project.Get("defs"))
	if err := cmp.Or(project.Err(), level.Err()); err != nil {
		return nil, err
	}
	if err := r.markSolid(layers, options.Solid); err != nil && (len(options.Solid) > 0 || len(options.Kinds) == 0) {
		return nil, &input.Error{File: file.Name, Err: err}
	}
	for _, l := range layers {
		l.markKinds(options.Kinds)
		r.readLayer(l)
	}
	if err := level.Err(); err != nil {
		return nil, err
	}
	return &r.Map, nil
}

// findLevel takes "world/level" too, since each of a project's worlds names its own levels.
func findLevel(project input.Value, name string) (input.Value, error) {
	var paths, matching []string
	var found input.Value
	search := func(world input.Value, prefix string) {
		for level := range world.Get("levels").Items() {
			own := level.Get("identifier").Text()
			if paths = append(paths, prefix+own); name == "" || name == own || name == prefix+own {
				found, matching = level, append(matching, prefix+own)
			}
		}
	}
	search(project, "")
	for world := range project.Get("worlds").Items() {
		search(world, world.Get("identifier").Text()+"/")
	}
	switch {
	case len(paths) == 0:
		project.Failf("the project has no levels")
	case len(matching) == 0:
		project.Check(input.Unknown("level", name, paths))
	case len(matching) > 1:
		project.Failf("say which level to read: %s", input.List(matching))
	}
	return found, project.Err()
}

// openLevel returns a level with its layers, from its own file if it is saved separately.
func openLevel(fsys fs.FS, project *input.File, level input.Value) (input.Value, error) {
	path := level.Get("externalRelPath")
	if level.Has("layerInstances") || !path.Exists() {
		return level, nil
	}
	file, err := input.Read(fsys, input.Beside(project.Name, path.Text()))
	if path.Check(err); path.Err() != nil {
		return level, path.Err()
	}
	separate, err := file.JSON()
	if err != nil {
		return level, err
	}
	// Files are named after levels, so one that is out of date may hold another.
	if own, want := separate.Get("identifier"), level.Get("identifier").Text(); own.Text() != want {
		own.Failf("the project expects the level %s here, not %s", input.Quote(want), input.Quote(own.Literal()))
	}
	return separate, separate.Err()
}

// toWorld turns pixels into world units, with one rounding.
func (r *reader) toWorld(pixels fixmath.Vec2) fixmath.Vec2 {
	return fixmath.Vec2{X: pixels.X.MulDiv(r.units, r.per), Y: pixels.Y.MulDiv(r.units, r.per)}
}

// box returns a rectangle of pixels as a ring in world units.
func (r *reader) box(at input.Value, low, high fixmath.Vec2) navmesh.Polygon {
	if r.vertices += 4; r.vertices > input.MaxVertices {
		at.Check(input.ErrTooManyVertices)
	}
	low, high = r.toWorld(low), r.toWorld(high)
	at.Check(cmp.Or(navmesh.CheckPoint(low), navmesh.CheckPoint(high)))
	return navmesh.Polygon{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}}
}

// pair reads [x, y], which need not lie within the world's limits.
func pair(v input.Value) fixmath.Vec2 {
	p := v.Pair()
	if p.X.Abs().Max(p.Y.Abs()).Greater(fixmath.Int(maxPixels)) {
		v.Failf("want numbers within ±%d, found %v", maxPixels, p)
		return fixmath.Vec2{}
	}
	return p
}

// optional reads a number of pixels that older versions of LDtk leave out.
func optional(v input.Value) int {
	if !v.Exists() {
		return 0
	}
	return v.Int(-maxPixels, maxPixels)
}

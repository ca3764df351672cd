// Package tiled reads the orthogonal and isometric maps of the Tiled editor, as XML or JSON,
// into the ground they block and the objects they mark.
package tiled

import (
	"cmp"
	"fmt"
	"io/fs"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/tilemap"
	"github.com/fixnav/fixnav/navmesh"
)

const (
	// maxPixels bounds every position and size, so that no transform overflows.
	maxPixels = 1 << 30
	// maxTileSize bounds the width and the height of a tile, in pixels.
	maxTileSize = 1 << 16
	// maxLinkedBytes bounds a map's tilesets and templates together.
	maxLinkedBytes = 2 * input.MaxBytes
)

// reader holds one reading of a map. It remembers the first mistake and carries on
// with harmless values, so only loops need to look at err.
type reader struct {
	tilemap.Map
	file     *input.File
	fsys     fs.FS
	scale    input.Scale
	grid     grid
	tilesets []*tileset
	infinite bool
	kinds    tilemap.Kinds
	// byClass says that some kind is no layer's, and so may be a class of tiles.
	byClass bool
	linked  map[string]*element
	// unreadable saves trying a file again for each orphan.
	unreadable map[string]error
	// templates holds the tilesets that each template's object refers to.
	templates map[*element][]*tileset
	zstd      *zstd.Decoder
	err       error

	// What has been spent, against the limits, and what has been passed over.
	linkedBytes, cells, vertices, properties, arealess, pointless, orphans int
	// missing is why the first orphan, an object whose template or tileset is gone, could not be read.
	missing error
}

// Read reads a map. The layers named solid block movement; if there are none, it picks them by their names.
func Read(fsys fs.FS, file *input.File, options tilemap.Options) (*tilemap.Map, error) {
	root, err := parse(file, "map")
	if err != nil {
		return nil, err
	}
	r := &reader{
		file: file, fsys: fsys, scale: input.Scale{Mul: max(options.Scale.Mul, 1), Div: max(options.Scale.Div, 1)}, kinds: options.Kinds,
		linked: map[string]*element{}, unreadable: map[string]error{}, templates: map[*element][]*tileset{},
	}
	r.readHeader(root)
	layers := r.listLayers(root, nil)
	r.markKinds(layers)
	r.markSolid(root, layers, options.Solid)
	r.layFloor(root, layers)
	for _, l := range layers {
		r.readLayer(l)
	}
	r.notePassedOver()
	if r.err != nil {
		return nil, r.err
	}
	return &r.Map, nil
}

func (r *reader) notePassedOver() {
	if r.arealess > 0 {
		r.notef("shapes on solid layers that have no area, and block nothing: %d", r.arealess)
	}
	if r.pointless > 0 {
		r.notef("polygons and polylines that have no points, and are taken as their position: %d", r.pointless)
	}
	if r.orphans > 0 {
		r.notef("objects that are taken as their position, since a file is missing: %d (%v)", r.orphans, r.missing)
	}
}

func (r *reader) readHeader(root *element) {
	orientation := cmp.Or(root.get("orientation"), "orthogonal")
	if r.grid.isometric = orientation == "isometric"; !r.grid.isometric && orientation != "orthogonal" {
		r.failf(root, "the orientation %s is not supported; only orthogonal and isometric maps are", input.Quote(orientation))
	}
	r.grid.tile = fixmath.V(r.whole(root, "tilewidth", 1, maxTileSize), r.whole(root, "tileheight", 1, maxTileSize))
	if cell := r.grid.cell(); cell.X != cell.Y {
		r.notef("tiles of %v by %v pixels are taken as squares", cell.X, cell.Y)
	}
	r.Properties = r.flatten(membersOf(root))
	r.infinite = root.get("infinite") == "1" || root.get("infinite") == "true"
	r.tilesets = r.listTilesets(root)
}

// layFloor makes the floor: the map's rectangle or, if the map is infinite, the one round its tiles.
func (r *reader) layFloor(root *element, layers []*layer) {
	low, high, found := r.paintedBounds(layers)
	if !found {
		high = r.cellCorner(r.whole(root, "width", 1, input.MaxSide), r.whole(root, "height", 1, input.MaxSide))
	}
	floor := r.toWorld(root, rectangle(low, high))
	r.Outline.Floors, r.Size = []navmesh.Polygon{floor}, floor[2].Sub(floor[0])
}

// cover adds an area or, for kind 0, an obstacle, given in ground pixels.
func (r *reader) cover(at *element, kind navmesh.Kind, f figure) {
	rings := [][]fixmath.Vec2{f.points}
	if f.open {
		rings = thicken(f.points)
	}
	blocked := false
	for _, pixels := range rings {
		if ring := r.toWorld(at, pixels); r.err == nil && r.Cover(kind, ring) {
			blocked = true
		}
	}
	if !blocked && kind == 0 {
		r.arealess++
	}
}

// toWorld turns ground pixels into world units, with one rounding.
func (r *reader) toWorld(at *element, pixels []fixmath.Vec2) []fixmath.Vec2 {
	if r.vertices += len(pixels) + 1; r.vertices > input.MaxVertices {
		r.check(at, input.ErrTooManyVertices)
	}
	units, per := fixmath.Int(r.scale.Mul), r.grid.cell().Mul(fixmath.Int(r.scale.Div))
	points := make([]fixmath.Vec2, len(pixels))
	for i, p := range pixels {
		points[i] = fixmath.Vec2{X: p.X.MulDiv(units, per.X), Y: p.Y.MulDiv(units, per.Y)}
		r.check(at, navmesh.CheckPoint(points[i]))
	}
	return points
}

func (r *reader) cellCorner(x, y int) fixmath.Vec2 { return times(fixmath.V(x, y), r.grid.cell()) }

// link reads the tileset or template that an attribute of an element names.
func (r *reader) link(from *element, attribute, tag string) *element {
	name := input.Beside(from.file.Name, from.get(attribute))
	if r.err = cmp.Or(r.err, r.unreadable[name]); r.linked[tag+name] != nil || r.err != nil {
		return r.linked[tag+name]
	}
	file, err := input.Read(r.fsys, name)
	if err != nil {
		r.failf(from, "%s: %w", tag, err)
		r.unreadable[name] = r.err
		return nil
	}
	if r.linkedBytes += len(file.Text); r.linkedBytes > maxLinkedBytes {
		r.failf(from, "tilesets and templates are over the limit of %d MiB", maxLinkedBytes>>20)
		return nil
	}
	r.linked[tag+name], r.err = parse(file, tag)
	return r.linked[tag+name]
}

// whole reads a required attribute that is a whole number.
func (r *reader) whole(e *element, name string, least, most int) int {
	text, found := e.lookup(name)
	if !found {
		r.failf(e, "the %s has no %s", e.tag, name)
	}
	n, err := input.ParseInt(strings.TrimSpace(text), least, most)
	if err != nil {
		r.failf(e, "%s: %w", name, err)
	}
	return n
}

// number reads an attribute that is zero if it is absent.
func (r *reader) number(e *element, name string) fixmath.Num {
	text, found := e.lookup(name)
	if !found {
		return fixmath.Num{}
	}
	return r.parseNumber(e, name, text)
}

func (r *reader) pair(e *element, x, y string) fixmath.Vec2 {
	return fixmath.Vec2{X: r.number(e, x), Y: r.number(e, y)}
}

func (r *reader) parseNumber(e *element, name, text string) fixmath.Num {
	n, err := fixmath.Parse(strings.TrimSpace(text))
	if err != nil || n.Abs().Greater(fixmath.Int(maxPixels)) {
		r.failf(e, "%s: want a number within ±%d, found %s", name, maxPixels, input.Quote(text))
		return fixmath.Num{}
	}
	return n
}

func (r *reader) failf(at *element, format string, args ...any) {
	if r.err == nil {
		r.err = at.errorf(format, args...)
	}
}

func (r *reader) check(at *element, err error) {
	if err != nil {
		r.failf(at, "%w", err)
	}
}

func (r *reader) notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

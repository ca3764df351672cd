package tiled

import (
	"cmp"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/tilemap"
	"github.com/fixnav/fixnav/navmesh"
)

// layer is a tile layer, an object layer or a group of layers.
type layer struct {
	*element
	group *layer
	// path is the layer's name after those of its groups: "north/walls".
	path string
	// offset is in ground pixels, and includes those of the groups.
	offset fixmath.Vec2
	solid  bool
	kind   navmesh.Kind
	// denied says that the name of the layer, or of one of its groups, is like "no collision".
	denied bool
	chunks []chunk
}

// listLayers returns the layers within an element, each group before its members.
func (r *reader) listLayers(parent *element, group *layer) (layers []*layer) {
	for _, e := range parent.all("layer", "objectgroup", "imagelayer", "group") {
		l := &layer{element: e, group: group, path: e.get("name")}
		l.offset = r.grid.toGround(r.pair(e, "offsetx", "offsety"))
		if e.tag == "layer" { // Tiled reads a position for the other kinds too, but draws them without it
			l.offset = l.offset.Add(times(r.pair(e, "x", "y"), r.grid.cell()))
		}
		if group != nil {
			l.path, l.offset = group.path+"/"+l.path, l.offset.Add(group.offset)
		}
		if len(l.path) > tilemap.MaxNameLength {
			r.failf(e, "the layer's name, with its groups', is over the limit of %d bytes", tilemap.MaxNameLength)
			return nil
		}
		if layers = append(layers, l); e.tag == "group" {
			layers = append(layers, r.listLayers(e, l)...)
		}
	}
	return layers
}

// markKinds gives each layer the kind that it, its class or its group is named after.
func (r *reader) markKinds(layers []*layer) {
	for _, l := range layers {
		l.kind = cmp.Or(r.kinds.Find(l.path, l.get("name"), l.get("class")), cmp.Or(l.group, &layer{}).kind)
	}
	for kind := 1; kind < len(r.kinds); kind++ {
		r.byClass = r.byClass || r.kinds[kind] != "" && !slices.ContainsFunc(layers, func(l *layer) bool { return int(l.kind) == kind })
	}
}

func (r *reader) markSolid(root *element, layers []*layer, names []string) {
	var paths, guessed, spared []string
	for _, l := range layers {
		if l.tag == "imagelayer" {
			continue
		}
		paths = append(paths, l.path)
		group := cmp.Or(l.group, &layer{})
		if len(names) > 0 {
			l.solid = group.solid || slices.ContainsFunc(names, l.isCalled)
			continue
		}
		solid, denied := tilemap.JudgeName(l.get("name"))
		l.denied = denied || group.denied
		l.solid = (solid || group.solid) && !l.denied
		if l.solid && !group.solid {
			guessed = append(guessed, l.path)
		} else if !l.solid && (solid || group.solid) {
			spared = append(spared, l.path)
		}
	}
	for _, name := range names {
		if !slices.ContainsFunc(layers, func(l *layer) bool { return l.tag != "imagelayer" && l.isCalled(name) }) {
			r.check(root, input.Unknown("layer", name, paths))
		}
	}
	switch {
	case len(guessed) > 0:
		r.NoteGuess(guessed, spared)
	case len(paths) == 0:
		r.failf(root, "the map has no tile layer or object layer")
	case len(names) == 0 && len(r.kinds) == 0:
		r.check(root, tilemap.NoGuess(paths))
	}
}

func (l *layer) isCalled(name string) bool { return name == l.path || name == l.get("name") }

func (r *reader) readLayer(l *layer) {
	// In JSON, a layer's "type" is not its class.
	if class, properties := l.get("class"), r.flatten(membersOf(l.element)); class != "" || len(properties) > 0 {
		r.Layers = append(r.Layers, tilemap.Layer{Name: l.path, Class: class, Properties: properties})
	}
	for _, e := range l.all("object") {
		if r.err != nil {
			return
		}
		r.readObject(l, e)
	}
	if l.solid || l.kind != 0 || r.byClass {
		for _, c := range r.chunksOf(l) {
			r.coverTiles(l, c)
		}
	}
}

// paintedBounds returns the pixels that the tiles of an infinite map span.
func (r *reader) paintedBounds(layers []*layer) (low, high fixmath.Vec2, found bool) {
	if !r.infinite {
		return low, high, false
	}
	for _, l := range layers {
		for _, c := range r.chunksOf(l) {
			for i, id := range c.tiles {
				if id.tile() == 0 {
					continue
				}
				corner := r.cellCorner(c.x+i%c.width, c.y+i/c.width).Add(l.offset)
				if !found {
					low, high, found = corner, corner, true
				}
				low, high = low.Min(corner), high.Max(corner.Add(r.grid.cell()))
			}
		}
	}
	return low, high, found
}

// coverTiles blocks or paints each tile's collision shapes, or its whole cell if it has none.
func (r *reader) coverTiles(l *layer, c chunk) {
	whole := make([]navmesh.Kind, len(c.tiles))
	for i, id := range c.tiles {
		if r.err != nil {
			return
		}
		if id.tile() == 0 {
			continue
		}
		t := r.findTile(l.element, r.tilesets, id)
		kind := cmp.Or(r.kinds.Find(t.class), l.kind)
		if kind == 0 && !l.solid {
			continue
		}
		if len(t.shapes) == 0 {
			whole[i] = cmp.Or(kind, tilemap.Blocked)
			continue
		}
		size := r.measure(t)
		if t.set.fitsGrid {
			size = r.grid.tile
		}
		bottomLeft := r.cellCorner(c.x+i%c.width, c.y+i/c.width).Add(r.grid.imageCorner()).Add(l.offset)
		for _, shape := range r.placedShapes(t, id, size) {
			r.cover(l.element, kind, shape.mapped(func(p fixmath.Vec2) fixmath.Vec2 { return r.grid.toGround(p).Add(bottomLeft) }))
		}
	}
	for kind, cells := range tilemap.MergeKinds(whole, c.width) {
		if r.err != nil {
			return
		}
		low, high := r.cellCorner(c.x+cells.Left, c.y+cells.Top), r.cellCorner(c.x+cells.Right, c.y+cells.Bottom)
		r.cover(l.element, kind, figure{points: rectangle(low.Add(l.offset), high.Add(l.offset))})
	}
}

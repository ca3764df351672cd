package tiled

import (
	"regexp"
	"slices"
	"strings"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
)

// maxNameLength bounds a layer's name with those of its groups, and a property's dotted name.
const maxNameLength = 1024

// layer is a tile layer, an object layer or a group of layers.
type layer struct {
	*element
	group *layer
	// path is the layer's name after those of its groups: "north/walls".
	path string
	// offset is in pixels, and includes those of the groups.
	offset fixmath.Vec2
	solid  bool
	chunks []chunk
}

// listLayers returns the layers within an element, each group before its members.
func (r *reader) listLayers(parent *element, group *layer) (layers []*layer) {
	for _, e := range parent.all("layer", "objectgroup", "group") {
		l := &layer{element: e, group: group, path: e.get("name")}
		l.offset = r.pair(e, "offsetx", "offsety").Add(times(r.pair(e, "x", "y"), r.tileSize))
		if group != nil {
			l.path, l.offset = group.path+"/"+l.path, l.offset.Add(group.offset)
		}
		if len(l.path) > maxNameLength {
			r.failf(e, "the layer's name, with its groups', is over the limit of %d bytes", maxNameLength)
			return nil
		}
		if layers = append(layers, l); e.tag == "group" {
			layers = append(layers, r.listLayers(e, l)...)
		}
	}
	return layers
}

func (r *reader) markSolid(root *element, layers []*layer, names []string) {
	var paths, guessed []string
	for _, l := range layers {
		inherited := l.group != nil && l.group.solid
		l.solid = inherited || slices.ContainsFunc(names, l.isCalled)
		if len(names) == 0 && !inherited && soundsSolid(l.get("name")) {
			l.solid, guessed = true, append(guessed, l.path)
		}
		paths = append(paths, l.path)
	}
	for _, name := range names {
		if !slices.ContainsFunc(layers, func(l *layer) bool { return l.isCalled(name) }) {
			r.check(root, input.Unknown("layer", name, paths))
		}
	}
	switch {
	case len(guessed) > 0:
		r.notef("taken as solid, by name: %s", input.List(guessed))
	case len(layers) == 0:
		r.failf(root, "the map has no tile layer or object layer")
	case len(names) == 0:
		r.failf(root, "no layer is named like collision, walls or obstacles, so say which are solid; the layers are %s", input.List(paths))
	}
}

func (l *layer) isCalled(name string) bool { return name == l.path || name == l.get("name") }

var (
	wordPattern  = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	solidPattern = regexp.MustCompile(`^(collision|collider|collide|collidable|wall|obstacle|solid|blocked|blocking|blocker)s?$`)
)

// soundsSolid goes by whole words, so that "Outer Walls" is solid and "wallpaper" and "no_collision" are not.
func soundsSolid(name string) (solid bool) {
	for _, word := range wordPattern.FindAllString(name, -1) {
		word = strings.ToLower(word)
		if word == "no" || word == "non" || word == "not" {
			return false
		}
		solid = solid || solidPattern.MatchString(word)
	}
	return solid
}

func (r *reader) readLayer(l *layer) {
	for _, e := range l.all("object") {
		if r.err != nil {
			return
		}
		r.readObject(l, e)
	}
	if l.solid {
		for _, c := range r.chunksOf(l) {
			r.blockTiles(l, c)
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
				low, high = low.Min(corner), high.Max(corner.Add(r.tileSize))
			}
		}
	}
	return low, high, found
}

// blockTiles blocks each tile's collision shapes, or its whole cell if it has none.
func (r *reader) blockTiles(l *layer, c chunk) {
	whole := make([]bool, len(c.tiles))
	for i, id := range c.tiles {
		if r.err != nil {
			return
		}
		if id.tile() == 0 {
			continue
		}
		t := r.findTile(l.element, r.tilesets, id)
		if whole[i] = len(t.shapes) == 0; whole[i] {
			continue
		}
		size := t.size
		if t.set.fitsGrid {
			size = r.tileSize
		}
		bottomLeft := r.cellCorner(c.x+i%c.width, c.y+i/c.width+1).Add(l.offset)
		for _, shape := range t.placedShapes(id, size) {
			r.block(l.element, shape.mapped(bottomLeft.Add))
		}
	}
	for cells := range mergeCells(whole, c.width) {
		if r.err != nil {
			return
		}
		low, high := r.cellCorner(c.x+cells.left, c.y+cells.top), r.cellCorner(c.x+cells.right, c.y+cells.bottom)
		r.block(l.element, figure{points: rectangle(low.Add(l.offset), high.Add(l.offset))})
	}
}

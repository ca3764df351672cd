package tiled

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
)

const maxTileID = 1<<28 - 1

// tileset is read when one of its tiles is first needed, so a map whose
// decoration has been left behind still loads.
type tileset struct {
	reference *element
	first     int
	// tiles holds those that have an entry in the file, by local id. It is nil until the set is read.
	tiles map[int]*tile
	plain *tile
	// err is why the set could not be read, for each layer that asks.
	err error

	// grid is the one that collision shapes are drawn on.
	grid   grid
	offset fixmath.Vec2
	// anchor is the point of a tile object that its position gives, from (0, 0) at the top left to (1, 1).
	anchor                fixmath.Vec2
	fitsGrid, keepsAspect bool
}

type tile struct {
	set *tileset
	// size is zero while it is known only to the image, the file that described names.
	size       fixmath.Vec2
	image      string
	described  *element
	class      string
	properties []*element
	// shapes are the collision shapes, in the ground pixels of the set's grid.
	shapes []figure
}

func (r *reader) listTilesets(parent *element) (sets []*tileset) {
	for _, e := range parent.all("tileset") {
		sets = append(sets, &tileset{reference: e, first: r.whole(e, "firstgid", 1, maxTileID)})
	}
	slices.SortStableFunc(sets, func(a, b *tileset) int { return cmp.Compare(a.first, b.first) })
	return sets
}

func (r *reader) findTile(at *element, sets []*tileset, id gid) *tile {
	after := sort.Search(len(sets), func(i int) bool { return sets[i].first > id.tile() })
	if after == 0 {
		r.failf(at, "tile %d belongs to no tileset", id.tile())
		return &tile{set: &tileset{}}
	}
	set := sets[after-1]
	if set.tiles == nil && r.err == nil {
		r.readTileset(set)
		set.err = r.err
	}
	if r.err = cmp.Or(r.err, set.err); r.err != nil {
		return &tile{set: &tileset{}}
	}
	return cmp.Or(set.tiles[id.tile()-set.first], set.plain)
}

func (r *reader) readTileset(set *tileset) {
	e := set.reference
	if e.get("source") != "" {
		e = r.link(e, "source", "tileset")
	}
	set.tiles, set.plain = map[int]*tile{}, &tile{set: set, size: r.pair(e, "tilewidth", "tileheight")}
	set.offset = r.pair(e.child("tileoffset"), "x", "y")
	set.anchor, set.grid = r.readAnchor(e), r.readGrid(e.child("grid"), set.plain.size)
	set.fitsGrid = e.get("tilerendersize") == "grid"
	set.keepsAspect = e.get("fillmode") == "preserve-aspect-fit"
	for _, entry := range e.all("tile") {
		if r.err != nil {
			return
		}
		r.readTile(set, entry)
	}
}

func (r *reader) readAnchor(e *element) fixmath.Vec2 {
	names := []string{"topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"}
	alignment := e.get("objectalignment")
	if alignment == "" || alignment == "unspecified" {
		if alignment = "bottomleft"; r.grid.isometric {
			alignment = "bottom"
		}
	}
	index := slices.Index(names, alignment)
	if index < 0 {
		r.check(e, input.Unknown("alignment", alignment, names))
	}
	return fixmath.Vec2{X: fixmath.Ratio(index%3, 2), Y: fixmath.Ratio(index/3, 2)}
}

func (r *reader) readGrid(e *element, tileSize fixmath.Vec2) grid {
	if e.get("orientation") != "isometric" {
		return grid{}
	}
	size := r.pair(e, "width", "height")
	if !isPositive(size) {
		size = tileSize
	}
	if !isPositive(size) {
		r.failf(e, "the isometric grid has no size")
		return grid{}
	}
	return grid{tile: size, isometric: true}
}

// readTile adds to what is known of a tile: old JSON files describe one in two places.
func (r *reader) readTile(set *tileset, e *element) {
	id := r.whole(e, "id", 0, maxTileID)
	t := set.tiles[id]
	if t == nil {
		t = &tile{set: set, size: set.plain.size, described: e}
		set.tiles[id] = t
	}
	// In a collection of images each tile has its own size, or that of a part of its image.
	image := cmp.Or(e.child("image").get("source"), e.get("image"))
	if size := cmp.Or(r.pair(e, "width", "height"), r.pair(e.child("image"), "width", "height"),
		r.pair(e, "imagewidth", "imageheight")); !size.IsZero() || image != "" {
		t.size, t.image, t.described = size, image, e
	}
	t.class = cmp.Or(classOf(e), t.class)
	t.properties = append(t.properties, membersOf(e)...)

	group := e.child("objectgroup")
	offset := set.grid.toGround(r.pair(group, "offsetx", "offsety"))
	for _, child := range group.all("object") {
		// A point on a tile marks something, such as a muzzle; it is not a collision shape.
		o := r.resolve(child)
		if shape := r.figureOf(o, set.grid).mapped(r.placement(o, set.grid, offset)); len(shape.points) > 1 {
			t.shapes = append(t.shapes, shape)
		}
	}
}

// measure returns a tile's size. It opens the tile's image only if the tileset does not say.
func (r *reader) measure(t *tile) fixmath.Vec2 {
	if !t.size.IsZero() || t.image == "" {
		return t.size
	}
	name := input.Beside(t.described.file.Name, t.image)
	if r.err = cmp.Or(r.err, r.unreadable[name]); r.err != nil {
		return t.size
	}
	var err error
	if t.size, err = input.ImageSize(r.fsys, name); err != nil {
		r.failf(t.described, "the tile has no size, and its image gives none: %w", err)
		r.unreadable[name] = r.err
	}
	return t.size
}

// classOf reads what Tiled 1.9 calls "class" and every other version "type".
func classOf(e *element) string { return strings.TrimSpace(cmp.Or(e.get("class"), e.get("type"))) }

// placedShapes returns the tile's collision shapes as they lie when it is drawn, flipped,
// at a size, in screen pixels from the bottom left of that box.
func (r *reader) placedShapes(t *tile, id gid, box fixmath.Vec2) []figure {
	if len(t.shapes) == 0 {
		return nil
	}
	if !isPositive(r.measure(t)) {
		r.failf(t.described, "the tile has collision shapes but no size")
		return nil
	}
	drawn := box
	if t.set.keepsAspect {
		drawn = drawn.Min(fixmath.Vec2{X: t.size.X.MulDiv(box.Y, t.size.Y), Y: t.size.Y.MulDiv(box.X, t.size.X)})
	}
	stretch := func(p fixmath.Vec2) fixmath.Vec2 {
		return fixmath.Vec2{X: p.X.MulDiv(drawn.X, t.size.X), Y: p.Y.MulDiv(drawn.Y, t.size.Y)}
	}
	margin, offset := box.Sub(drawn).Mul(half), stretch(t.set.offset)

	shapes := make([]figure, len(t.shapes))
	for i, shape := range t.shapes {
		shapes[i] = shape.mapped(func(p fixmath.Vec2) fixmath.Vec2 {
			p, box := stretch(t.set.grid.toImage(p, t.size)).Add(margin), box
			if id&flipDiagonal != 0 {
				p.X, p.Y, box.X, box.Y = p.Y, p.X, box.Y, box.X
			}
			if id&flipX != 0 {
				p.X = box.X.Sub(p.X)
			}
			if id&flipY != 0 {
				p.Y = box.Y.Sub(p.Y)
			}
			p.Y = p.Y.Sub(box.Y)
			return p.Add(offset)
		})
	}
	return shapes
}

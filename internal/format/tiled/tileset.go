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

	offset fixmath.Vec2
	// anchor is the point of a tile object that its position gives, from (0, 0) at the top left to (1, 1).
	anchor                fixmath.Vec2
	fitsGrid, keepsAspect bool
}

type tile struct {
	set        *tileset
	size       fixmath.Vec2
	class      string
	properties []*element
	// shapes are the collision shapes, in pixels from the image's top left.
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
	if set.tiles == nil {
		r.readTileset(set)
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
	set.anchor = r.readAnchor(e)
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
		alignment = "bottomleft"
	}
	index := slices.Index(names, alignment)
	if index < 0 {
		r.check(e, input.Unknown("alignment", alignment, names))
	}
	return fixmath.Vec2{X: fixmath.Ratio(index%3, 2), Y: fixmath.Ratio(index/3, 2)}
}

// readTile adds to what is known of a tile: old JSON files describe one in two places.
func (r *reader) readTile(set *tileset, e *element) {
	id := r.whole(e, "id", 0, maxTileID)
	t := set.tiles[id]
	if t == nil {
		t = &tile{set: set, size: set.plain.size}
		set.tiles[id] = t
	}
	// In a collection of images each tile has its own size, or that of a part of its image.
	t.size = cmp.Or(r.pair(e, "width", "height"), r.pair(e.child("image"), "width", "height"),
		r.pair(e, "imagewidth", "imageheight"), t.size)
	t.class = cmp.Or(classOf(e), t.class)
	t.properties = append(t.properties, membersOf(e)...)

	group := e.child("objectgroup")
	offset := r.pair(group, "offsetx", "offsety")
	for _, child := range group.all("object") {
		// A point on a tile marks something, such as a muzzle; it is not a collision shape.
		o := r.resolve(child)
		if shape := r.figureOf(o).mapped(r.placement(o, offset)); len(shape.points) > 1 {
			t.shapes = append(t.shapes, shape)
		}
	}
	if len(t.shapes) > 0 && (t.size.X.Sign() <= 0 || t.size.Y.Sign() <= 0) {
		r.failf(e, "tile %d has collision shapes but no size", id)
	}
}

// classOf reads what Tiled 1.9 calls "class" and every other version "type".
func classOf(e *element) string { return strings.TrimSpace(cmp.Or(e.get("class"), e.get("type"))) }

// placedShapes returns the tile's collision shapes as they lie when it is drawn, flipped,
// at a size, with the bottom left of that box at the origin.
func (t *tile) placedShapes(id gid, box fixmath.Vec2) []figure {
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
			p, box := stretch(p).Add(margin), box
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

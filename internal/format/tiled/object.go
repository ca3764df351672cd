package tiled

import (
	"cmp"
	"errors"
	"io/fs"
	"strconv"
	"strings"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/tilemap"
)

// object is an element together with the object of its template, if it has one.
type object struct{ own, template *element }

func (r *reader) resolve(e *element) object {
	if e.get("template") == "" {
		return object{own: e}
	}
	root := r.link(e, "template", "template")
	template := root.child("object")
	if template == nil {
		r.failf(e, "the template %s holds no object", input.Quote(e.get("template")))
	} else if _, listed := r.templates[template]; !listed {
		r.templates[template] = r.listTilesets(root)
	}
	return object{own: e, template: template}
}

// source returns the element that decides an attribute.
func (o object) source(name string) *element {
	if _, overridden := o.own.lookup(name); overridden || o.template == nil {
		return o.own
	}
	return o.template
}

// sizeOf keeps the template's size unless the object has both a width and a height of its own.
func (r *reader) sizeOf(o object) fixmath.Vec2 {
	size := r.pair(o.own, "width", "height")
	if o.template != nil && !isPositive(size) {
		return r.pair(o.template, "width", "height")
	}
	return size
}

func isPositive(size fixmath.Vec2) bool { return size.X.Sign() > 0 && size.Y.Sign() > 0 }

// placement returns the transform from an object's own ground pixels to those of whatever holds it.
func (r *reader) placement(o object, on grid, offset fixmath.Vec2) func(fixmath.Vec2) fixmath.Vec2 {
	position := r.pair(o.own, "x", "y").Add(offset)
	rotation := fixmath.Degrees(r.number(o.source("rotation"), "rotation"))
	return func(p fixmath.Vec2) fixmath.Vec2 { return on.rotate(p, rotation).Add(position) }
}

// readObject lets an object outlive its template or its tileset, as Tiled does, unless it should block.
func (r *reader) readObject(l *layer, e *element) {
	marked, o := len(r.Objects), r.resolve(e)
	r.placeObject(l, o)
	if mistake, ok := errors.AsType[*input.Error](r.err); ok && !l.solid && l.kind == 0 && errors.Is(mistake, fs.ErrNotExist) {
		r.err, r.orphans, r.missing = nil, r.orphans+1, cmp.Or(r.missing, mistake.Err)
		r.Objects = r.Objects[:marked]
		r.mark(l, o, &tile{}, figure{points: []fixmath.Vec2{r.pair(e, "x", "y").Add(l.offset)}})
	}
}

func (o object) name() string  { return cmp.Or(o.own.get("name"), o.template.get("name")) }
func (o object) class() string { return cmp.Or(classOf(o.own), classOf(o.template)) }

func (r *reader) placeObject(l *layer, o object) {
	var outline figure
	var collision []figure
	t := &tile{}
	switch {
	case hasTile(o.own) || hasTile(o.template):
		t, outline, collision = r.tileFigures(o, l.solid || len(r.kinds) > 0)
	case l.solid || l.kind != 0 || o.name() != "" || o.class() != "":
		outline = r.figureOf(o, r.grid)
	default:
		return
	}
	place := r.placement(o, r.grid, l.offset)

	if kind := cmp.Or(r.kinds.Find(o.class(), t.class), l.kind); l.solid || kind != 0 {
		if len(collision) == 0 {
			collision = []figure{outline}
		}
		for _, shape := range collision {
			r.cover(o.own, kind, shape.mapped(place))
		}
	}
	r.mark(l, o, t, outline.mapped(place))
}

// mark keeps an object for the game, if it has a name or a class.
func (r *reader) mark(l *layer, o object, t *tile, outline figure) {
	if class := cmp.Or(o.class(), t.class); o.name() != "" || class != "" {
		id, _ := strconv.Atoi(o.own.get("id")) // objects had none before Tiled 0.11
		r.Objects = append(r.Objects, tilemap.Object{
			ID: id, Name: o.name(), Class: class, Layer: l.path,
			Points: r.toWorld(o.own, outline.points), Open: outline.open,
			Properties: r.inheritProperties(o, t),
		})
	}
}

// hasTile takes a gid of 0 for none, as Tiled does.
func hasTile(e *element) bool { return e.get("gid") != "" && e.get("gid") != "0" }

// tileFigures returns a tile object's tile, its footprint and, if it is solid, its collision shapes, in its own ground pixels.
func (r *reader) tileFigures(o object, solid bool) (t *tile, box figure, collision []figure) {
	source, sets := o.own, r.tilesets
	if !hasTile(source) {
		source, sets = o.template, r.templates[o.template]
	}
	id, err := parseGID(source.get("gid"))
	r.check(source, err)
	t = r.findTile(source, sets, id)

	size := r.sizeOf(o)
	if size.X.IsZero() || size.Y.IsZero() {
		natural := r.measure(t)
		size = fixmath.Vec2{X: cmp.Or(size.X, natural.X), Y: cmp.Or(size.Y, natural.Y)}
	}
	topLeft := times(size, t.set.anchor).Neg()
	if solid {
		for _, shape := range r.placedShapes(t, id, size) {
			collision = append(collision, shape.mapped(topLeft.Add(fixmath.Vec2{Y: size.Y}).Add).mapped(r.grid.toGround))
		}
	}
	if !t.set.offset.IsZero() && isPositive(r.measure(t)) {
		topLeft = topLeft.Add(fixmath.Vec2{X: t.set.offset.X.MulDiv(size.X, t.size.X), Y: t.set.offset.Y.MulDiv(size.Y, t.size.Y)})
	}
	return t, figure{points: r.grid.footprint(topLeft, size)}, collision
}

// figureOf returns the shape of an object that is not a tile, in its own ground pixels.
func (r *reader) figureOf(o object, on grid) figure {
	shapeTags := []string{"point", "ellipse", "capsule", "polygon", "polyline", "text"}
	shape, size := cmp.Or(o.own.child(shapeTags...), o.template.child(shapeTags...), o.own), r.sizeOf(o)
	switch {
	case shape.tag == "polygon" || shape.tag == "polyline":
		return figure{points: r.readPoints(shape), open: shape.tag == "polyline"}
	case shape.tag == "point" || size.IsZero():
		return figure{points: []fixmath.Vec2{{}}}
	case shape.tag == "ellipse":
		return figure{points: r.rounded(size, size.Mul(half))}
	case shape.tag == "capsule":
		radius := size.X.Abs().Min(size.Y.Abs()).Mul(half)
		return figure{points: r.rounded(size, fixmath.V(size.X.Sign(), size.Y.Sign()).Mul(radius))}
	case shape.tag == "text": // which faces the viewer
		return figure{points: rectangle(fixmath.Vec2{}, size)}.mapped(on.toGround)
	}
	return figure{points: rectangle(fixmath.Vec2{}, size)}
}

func (r *reader) readPoints(e *element) (points []fixmath.Vec2) {
	for pair := range strings.FieldsSeq(e.get("points")) {
		x, y, _ := strings.Cut(pair, ",")
		points = append(points, fixmath.Vec2{X: r.parseNumber(e, "points", x), Y: r.parseNumber(e, "points", y)})
	}
	if len(points) == 0 {
		r.pointless++
		return []fixmath.Vec2{{}}
	}
	return points
}

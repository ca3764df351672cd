package tiled

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
)

// Object is an object that has a name or a class.
type Object struct {
	ID                 int
	Name, Class, Layer string
	// Points are a ring, or a chain if Open, or a single point.
	Points     []fixmath.Vec2
	Open       bool
	Properties []Property
}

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

func (r *reader) sizeOf(o object) fixmath.Vec2 {
	return fixmath.Vec2{X: r.number(o.source("width"), "width"), Y: r.number(o.source("height"), "height")}
}

// placement returns the transform from an object's own pixels to those of whatever holds it.
func (r *reader) placement(o object, offset fixmath.Vec2) func(fixmath.Vec2) fixmath.Vec2 {
	position := r.pair(o.own, "x", "y").Add(offset)
	rotation := fixmath.Degrees(r.number(o.source("rotation"), "rotation"))
	return func(p fixmath.Vec2) fixmath.Vec2 { return p.Rotate(rotation).Add(position) }
}

func (r *reader) readObject(l *layer, e *element) {
	o := r.resolve(e)
	name, class := cmp.Or(e.get("name"), o.template.get("name")), cmp.Or(classOf(e), classOf(o.template))
	isTile := hasTile(e) || hasTile(o.template)
	if !l.solid && name == "" && class == "" && !isTile {
		return
	}

	var outline figure
	var collision []figure
	t := &tile{}
	if isTile {
		t, outline, collision = r.tileFigures(o, l.solid)
	} else {
		outline = r.figureOf(o)
	}
	place := r.placement(o, l.offset)

	if l.solid {
		if len(collision) == 0 {
			collision = []figure{outline}
		}
		for _, shape := range collision {
			r.block(e, shape.mapped(place))
		}
	}
	if class = cmp.Or(class, t.class); name != "" || class != "" {
		id, _ := strconv.Atoi(e.get("id")) // objects had none before Tiled 0.11
		r.Objects = append(r.Objects, Object{
			ID: id, Name: name, Class: class, Layer: l.path,
			Points: r.toWorld(e, outline.mapped(place).points), Open: outline.open,
			Properties: r.inheritProperties(o, t),
		})
	}
}

// hasTile takes a gid of 0 for none, as Tiled does.
func hasTile(e *element) bool { return e.get("gid") != "" && e.get("gid") != "0" }

// tileFigures returns a tile object's tile, its box and, if it is solid, its collision shapes, in its own pixels.
func (r *reader) tileFigures(o object, solid bool) (t *tile, box figure, collision []figure) {
	source, sets := o.own, r.tilesets
	if !hasTile(source) {
		source, sets = o.template, r.templates[o.template]
	}
	id, err := parseGID(source.get("gid"))
	r.check(source, err)
	t = r.findTile(source, sets, id)

	size := cmp.Or(r.sizeOf(o), t.size)
	topLeft := times(size, t.set.anchor).Neg()
	if solid {
		for _, shape := range t.placedShapes(id, size) {
			collision = append(collision, shape.mapped(topLeft.Add(fixmath.Vec2{Y: size.Y}).Add))
		}
	}
	if !t.set.offset.IsZero() && t.size.X.Sign() > 0 && t.size.Y.Sign() > 0 {
		topLeft = topLeft.Add(fixmath.Vec2{X: t.set.offset.X.MulDiv(size.X, t.size.X), Y: t.set.offset.Y.MulDiv(size.Y, t.size.Y)})
	}
	return t, figure{points: rectangle(topLeft, topLeft.Add(size))}, collision
}

// figureOf returns the shape of an object that is not a tile, in its own pixels.
func (r *reader) figureOf(o object) figure {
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
		radius := size.X.Min(size.Y).Mul(half)
		return figure{points: r.rounded(size, fixmath.Vec2{X: radius, Y: radius})}
	}
	return figure{points: rectangle(fixmath.Vec2{}, size)}
}

func (r *reader) readPoints(e *element) (points []fixmath.Vec2) {
	for pair := range strings.FieldsSeq(e.get("points")) {
		x, y, _ := strings.Cut(pair, ",")
		points = append(points, fixmath.Vec2{X: r.parseNumber(e, "points", x), Y: r.parseNumber(e, "points", y)})
	}
	if len(points) == 0 {
		r.failf(e, "the %s has no points", e.tag)
	}
	return points
}

package ldtk

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/tilemap"
	"github.com/fixnav/fixnav/navmesh"
)

func (r *reader) readEntities(l *layer) {
	byClass := map[string]navmesh.Kind{}
	for _, p := range l.parts {
		byClass[p.names[0]] = p.cell()
	}
	for v := range l.Get("entityInstances").Items() {
		class := v.Get("__identifier").Text()
		object := tilemap.Object{
			IID: v.Get("iid").Literal(), Name: class, Class: class, Layer: l.name,
			Points: r.placeEntity(v, l), Properties: r.readFields(v, l),
		}
		for _, p := range object.Properties {
			if strings.EqualFold(p.Name, "name") {
				object.Name = cmp.Or(p.Value, class)
			}
		}
		if cell := cmp.Or(byClass[class], l.rest().cell()); cell != 0 {
			r.Cover(cell%tilemap.Blocked, slices.Clone(object.Points))
		}
		r.Objects = append(r.Objects, object)
	}
}

// placeEntity returns an entity's box, whose pivot is at its position, or only that if it has no size.
func (r *reader) placeEntity(v input.Value, l *layer) []fixmath.Vec2 {
	low, size := pair(v.Get("px")).Add(l.offset), fixmath.V(optional(v.Get("width")), optional(v.Get("height")))
	if size.IsZero() {
		return r.box(v, low, low)[:1]
	}
	pivot := pair(v.Get("__pivot"))
	low = low.Sub(fixmath.Vec2{X: size.X.Mul(pivot.X), Y: size.Y.Mul(pivot.Y)})
	return r.box(v, low, low.Add(size))
}

// readFields returns the fields of a level or an entity, and then its tags. Points are on the grid of a layer.
func (r *reader) readFields(owner input.Value, l *layer) (properties []tilemap.Property) {
	for field := range owner.Get("fieldInstances").Items() {
		properties = r.appendValue(properties, field.Get("__identifier").Text(), field.Get("__value"), l)
	}
	return tilemap.WithoutRepeats(r.appendValue(properties, "__tags", owner.Get("__tags"), l))
}

// appendValue flattens lists and objects into dotted names. A null has no property.
func (r *reader) appendValue(dst []tilemap.Property, name string, v input.Value, l *layer) []tilemap.Property {
	if r.properties++; r.properties > tilemap.MaxProperties {
		v.Check(tilemap.ErrTooManyProperties)
	} else if len(name) > tilemap.MaxNameLength {
		v.Failf("the property's name is over the limit of %d bytes", tilemap.MaxNameLength)
	}
	switch {
	case v.Has("entityIid"):
		return append(dst, tilemap.Property{Name: name, Value: v.Get("entityIid").Text()})
	case v.Has("cx"):
		cell := fixmath.V(v.Get("cx").Int(-input.MaxSide, input.MaxSide), v.Get("cy").Int(-input.MaxSide, input.MaxSide))
		centre := r.toWorld(l.toPixels(cell.Add(fixmath.V(1, 1).Mul(fixmath.Ratio(1, 2)))))
		return append(dst, tilemap.Property{Name: name + ".x", Value: centre.X.String()}, tilemap.Property{Name: name + ".y", Value: centre.Y.String()})
	case v.Kind() == input.KindObject:
		for key, member := range v.Members() {
			dst = r.appendValue(dst, name+"."+key, member, l)
		}
	case v.Kind() == input.KindList:
		index := 0
		for item := range v.Items() {
			dst = r.appendValue(dst, name+"."+strconv.Itoa(index), item, l)
			index++
		}
	case v.Exists():
		return append(dst, tilemap.Property{Name: name, Value: v.Literal()})
	}
	return dst
}

package level

import (
	"strconv"

	"github.com/fixnav/fixnav/fixmath"
)

// Object is something marked on a level: a start point, a mine, a zone, a patrol route.
type Object struct {
	// ID is Tiled's number for the object, which properties of the type "object" refer to.
	ID int
	// IID is LDtk's identifier for an entity, which fields of the type EntityRef refer to.
	IID string
	// An LDtk entity's Class is its identifier, and so is its Name unless it has a field called "name".
	Name  string
	Class string
	// Layer is the name of the object's layer, after those of its groups: "north/spawns".
	Layer string
	Shape Shape
	// Points are the shape in world units, already rotated. There is at least one.
	Points     []fixmath.Vec2
	Properties []Property
}

// Shape tells what an object's points mean.
type Shape uint8

const (
	// Point is a single position.
	Point Shape = iota
	// Polyline is an open chain of points.
	Polyline
	// Polygon is a closed ring. Rectangles, ellipses, tiles, text boxes and entities are polygons too.
	Polygon
)

var shapeNames = []string{Point: "point", Polyline: "polyline", Polygon: "polygon"}

// String returns "point", "polyline" or "polygon".
func (s Shape) String() string {
	if int(s) >= len(shapeNames) {
		return "Shape(" + strconv.Itoa(int(s)) + ")"
	}
	return shapeNames[s]
}

// Property is a custom property. Its value is the file's text, so that a number can go
// through [fixmath.Parse] and never be a float. The members of a class or a list are
// properties of their own, with names such as "loot.gold" and "waves.0".
type Property struct{ Name, Value string }

// Object returns the first object with a name.
func (l *Level) Object(name string) (Object, bool) {
	for _, object := range l.Objects {
		if object.Name == name {
			return object, true
		}
	}
	return Object{}, false
}

// Layer is a layer, or a group of layers, of a Tiled map.
type Layer struct {
	// Name is the layer's name after those of its groups, as in [Object.Layer].
	Name       string
	Class      string
	Properties []Property
}

// Property returns the value of the level's own property with a name.
func (l *Level) Property(name string) (string, bool) { return valueOf(l.Properties, name) }

// Property returns the value of the property with a name.
func (l Layer) Property(name string) (string, bool) { return valueOf(l.Properties, name) }

// Property returns the value of the property with a name.
func (o Object) Property(name string) (string, bool) { return valueOf(o.Properties, name) }

func valueOf(properties []Property, name string) (string, bool) {
	for _, property := range properties {
		if property.Name == name {
			return property.Value, true
		}
	}
	return "", false
}

// Center returns the middle of the object's bounding box.
func (o Object) Center() fixmath.Vec2 {
	if len(o.Points) == 0 {
		return fixmath.Vec2{}
	}
	low, high := o.Points[0], o.Points[0]
	for _, p := range o.Points {
		low, high = low.Min(p), high.Max(p)
	}
	return low.Lerp(high, fixmath.Ratio(1, 2))
}

package level

import (
	"encoding/json"
	"fmt"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/navmesh"
)

func readJSON(file *input.File, scale input.Scale, kinds []string) (*Level, error) {
	root, err := file.JSON()
	if err != nil {
		return nil, err
	}
	if root.Get("groups").Exists() {
		return nil, root.Errorf("this is a scene, not a level")
	}
	root.Only("floors", "obstacles", "objects", "properties", "layers", "kinds", "areas", "profiles")
	shapes := &input.Shapes{Scale: scale}
	level := &Level{Outline: shapes.Outline(root), Properties: readProperties(root.Get("properties"))}
	level.readKinds(root, shapes, kinds)
	for item := range root.Get("objects").Items() {
		level.Objects = append(level.Objects, readObject(item, shapes))
	}
	for v := range root.Get("layers").Items() {
		v.Only("name", "class", "properties")
		level.Layers = append(level.Layers, Layer{optionalText(v.Get("name")), optionalText(v.Get("class")), readProperties(v.Get("properties"))})
	}
	if err := root.Err(); err != nil {
		return nil, err
	}
	return level, nil
}

func readObject(v input.Value, shapes *input.Shapes) Object {
	v.Only("id", "iid", "name", "class", "layer", "point", "polyline", "polygon", "properties")
	object := Object{Name: optionalText(v.Get("name")), Class: optionalText(v.Get("class")), Layer: optionalText(v.Get("layer"))}
	if id := v.Get("id"); id.Exists() {
		object.ID = id.Int(0, 1<<31-1)
	}
	object.IID, object.Properties = optionalText(v.Get("iid")), readProperties(v.Get("properties"))

	given := 0
	for shape, key := range shapeNames {
		points := v.Get(key)
		if !points.Exists() {
			continue
		}
		given++
		if object.Shape = Shape(shape); object.Shape == Point {
			object.Points = []fixmath.Vec2{shapes.Point(points)}
		} else if object.Points = shapes.Points(points); len(object.Points) == 0 {
			points.Failf("the list of points is empty")
		}
	}
	if given != 1 {
		v.Failf("an object needs exactly one of %s", input.List(shapeNames))
	}
	return object
}

func optionalText(v input.Value) string {
	if !v.Exists() {
		return ""
	}
	return v.Text()
}

func readProperties(v input.Value) (properties []Property) {
	seen := map[string]bool{}
	for name, value := range v.Members() {
		if kind := value.Kind(); kind == input.KindObject || kind == input.KindList {
			value.Failf(`a property cannot be %s: give each part a name of its own, such as "loot.gold"`, kind)
		} else if seen[name] {
			value.Failf("the key %s is given twice", input.Quote(name))
		}
		seen[name], properties = true, append(properties, Property{name, value.Literal()})
	}
	return properties
}

// AppendJSON appends the level in the JSON format, a ring or an object to a line.
// Loading the result gives the same outline, objects, layers and properties, bit for bit.
func (l *Level) AppendJSON(dst []byte) []byte {
	dst = appendLines(append(dst, "{\n"...), "floors", l.Outline.Floors, appendRing)
	dst = appendLines(append(dst, ",\n"...), "obstacles", l.Outline.Obstacles, appendRing)
	if dst = l.appendKinds(dst); len(l.Objects) > 0 {
		dst = appendLines(append(dst, ",\n"...), "objects", l.Objects, appendObject)
	}
	if len(l.Layers) > 0 {
		dst = appendLines(append(dst, ",\n"...), "layers", l.Layers, appendLayer)
	}
	if len(l.Properties) > 0 {
		dst = appendProperties(append(dst, ",\n  "...), l.Properties)
	}
	return append(dst, "\n}\n"...)
}

func appendLines[T any](dst []byte, key string, items []T, appendItem func([]byte, T) []byte) []byte {
	dst = fmt.Appendf(dst, "  %q: [", key)
	for i, item := range items {
		dst = appendItem(append(appendComma(dst, i), "\n    "...), item)
	}
	if len(items) > 0 {
		dst = append(dst, "\n  "...)
	}
	return append(dst, ']')
}

func appendComma(dst []byte, index int) []byte {
	if index == 0 {
		return dst
	}
	return append(dst, ',')
}

func appendRing(dst []byte, ring navmesh.Polygon) []byte {
	dst = append(dst, '[')
	for i, p := range ring {
		dst = appendPoint(appendComma(dst, i), p)
	}
	return append(dst, ']')
}

func appendPoint(dst []byte, p fixmath.Vec2) []byte { return fmt.Appendf(dst, "[%s,%s]", p.X, p.Y) }

func appendObject(dst []byte, o Object) []byte {
	dst = append(dst, '{')
	if o.ID != 0 {
		dst = fmt.Appendf(dst, `"id":%d,`, o.ID)
	}
	dst = appendLabels(dst, []Property{{"iid", o.IID}, {"name", o.Name}, {"class", o.Class}, {"layer", o.Layer}})
	if dst = fmt.Appendf(dst, "%q:", o.Shape); o.Shape == Point {
		dst = appendPoint(dst, o.Center())
	} else {
		dst = appendRing(dst, o.Points)
	}
	if len(o.Properties) > 0 {
		dst = appendProperties(append(dst, ','), o.Properties)
	}
	return append(dst, '}')
}

func appendLayer(dst []byte, l Layer) []byte {
	dst = appendLabels(append(dst, '{'), []Property{{"name", l.Name}, {"class", l.Class}})
	return append(appendProperties(dst, l.Properties), '}')
}

func appendLabels(dst []byte, labels []Property) []byte {
	for _, label := range labels {
		if label.Value != "" {
			dst = append(appendProperty(dst, label), ',')
		}
	}
	return dst
}

func appendProperties(dst []byte, properties []Property) []byte {
	dst = append(dst, `"properties":{`...)
	for i, property := range properties {
		dst = appendProperty(appendComma(dst, i), property)
	}
	return append(dst, '}')
}

func appendProperty(dst []byte, p Property) []byte {
	return appendText(append(appendText(dst, p.Name), ':'), p.Value)
}

func appendText(dst []byte, text string) []byte {
	quoted, _ := json.Marshal(text) // a string always has an encoding
	return append(dst, quoted...)
}

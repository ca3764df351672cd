package tiled

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fixnav/fixnav/internal/format/input"
)

var layerTypes = []string{"tilelayer", "objectgroup", "imagelayer", "group"}

// converter puts a JSON file, of any version of Tiled, into the terms of the XML format.
type converter struct {
	file  *input.File
	count int
}

func parseJSON(file *input.File, tag string) (*element, error) {
	root, err := file.JSON()
	if err != nil {
		return nil, err
	}
	c := converter{file: file}
	e := c.convert(cmp.Or(root.Get("type").Literal(), tag), root)
	return e, root.Err()
}

func (c *converter) newElement(tag string, v input.Value) *element {
	if c.count++; c.count > maxElements {
		v.Failf("the file is over the limit of %d elements", maxElements)
	}
	return &element{tag: tag, file: c.file, errorf: v.Errorf}
}

func (c *converter) convert(tag string, v input.Value) *element {
	e := c.newElement(tag, v)
	v.Expect(input.KindObject)
	for key, member := range v.Members() {
		if member.Exists() {
			c.convertMember(e, key, member)
		}
	}
	if tag == "tilelayer" {
		asXMLLayer(e)
	}
	return e
}

func (c *converter) convertMember(e *element, key string, v input.Value) {
	adopt := func(child *element) { e.children = append(e.children, child) }
	switch key {
	case "layers":
		for layer := range v.Items() {
			kind := layer.Get("type")
			if !slices.Contains(layerTypes, kind.Text()) {
				kind.Check(input.Unknown("layer type", kind.Text(), layerTypes))
			}
			adopt(c.convert(kind.Text(), layer))
		}
	case "tilesets", "objects", "chunks":
		for item := range v.Items() {
			adopt(c.convert(strings.TrimSuffix(key, "s"), item))
		}
	case "tileset", "object", "objectgroup", "tileoffset", "grid":
		adopt(c.convert(key, v))
	case "tiles", "tileproperties":
		c.convertTiles(e, key, v)
	case "properties":
		adopt(c.convertProperties(v))
	case "polygon", "polyline":
		adopt(c.convertPoints(key, v))
	case "ellipse", "capsule", "point":
		if v.Bool() {
			adopt(c.newElement(key, v))
		}
	case "text":
		adopt(c.newElement(key, v))
	case "data":
		if v.Kind() == input.KindList {
			e.text = v.Raw()[1 : len(v.Raw())-1]
		} else {
			e.text = []byte(v.Text())
		}
	default:
		e.attributes = append(e.attributes, attribute{key, v.Literal()})
	}
}

// asXMLLayer moves a layer's tiles into a child called "data".
func asXMLLayer(e *element) {
	data := *e
	data.tag, data.children = "data", e.all("chunk")
	e.tag, e.children = "layer", append(e.all("properties"), &data)
}

// convertTiles takes a list of tiles or, from before Tiled 1.2, an object keyed by their ids.
func (c *converter) convertTiles(tileset *element, key string, v input.Value) {
	if v.Kind() == input.KindList {
		for item := range v.Items() {
			tileset.children = append(tileset.children, c.convert("tile", item))
		}
		return
	}
	for id, member := range v.Members() {
		var tile *element
		if key == "tiles" {
			tile = c.convert("tile", member)
		} else {
			tile = c.newElement("tile", member)
			tile.children = append(tile.children, c.convertProperties(member))
		}
		tile.attributes = append(tile.attributes, attribute{"id", id})
		tileset.children = append(tileset.children, tile)
	}
}

func (c *converter) convertPoints(tag string, v input.Value) *element {
	var points strings.Builder
	for _, p := range v.KeyedPoints() {
		points.WriteString(p.X.String() + "," + p.Y.String() + " ")
	}
	e := c.newElement(tag, v)
	e.attributes = []attribute{{"points", points.String()}}
	return e
}

// convertProperties takes a list of names and values or, from before Tiled 1.2, an object.
func (c *converter) convertProperties(v input.Value) *element {
	properties := c.newElement("properties", v)
	add := func(name, kind string, value input.Value) {
		property := c.newElement("property", value)
		property.attributes = []attribute{{"name", name}}
		if kind == "file" {
			property.attributes = append(property.attributes, attribute{"type", kind})
		}
		if kind := value.Kind(); kind == input.KindObject || kind == input.KindList {
			property.children = []*element{c.convertProperties(value)}
		} else {
			property.attributes = append(property.attributes, attribute{"value", value.Literal()})
		}
		properties.children = append(properties.children, property)
	}
	if v.Kind() == input.KindObject {
		for name, value := range v.Members() {
			add(name, "", value)
		}
		return properties
	}
	for item := range v.Items() {
		index := strconv.Itoa(len(properties.children))
		if item.Kind() == input.KindObject && (item.Get("value").Exists() || item.Get("type").Exists()) {
			add(cmp.Or(item.Get("name").Literal(), index), item.Get("type").Literal(), item.Get("value"))
		} else {
			add(index, "", item) // the old layout writes a list's items bare
		}
	}
	return properties
}

package level

import (
	"slices"

	"github.com/fixnav/fixnav/internal/format/tilemap"
)

// fromMap puts the result of an editor's reader into this package's types.
func (o Options) fromMap(m *tilemap.Map, err error) (*Level, error) {
	if err != nil {
		return nil, err
	}
	level := &Level{Outline: m.Outline, Size: m.Size, Properties: fromProperties(m.Properties), Notes: m.Notes, Kinds: slices.Clone(o.Kinds)}
	for _, l := range m.Layers {
		level.Layers = append(level.Layers, Layer{l.Name, l.Class, fromProperties(l.Properties)})
	}
	for _, o := range m.Objects {
		object := Object{
			ID: o.ID, IID: o.IID, Name: o.Name, Class: o.Class, Layer: o.Layer,
			Shape: Polygon, Points: o.Points, Properties: fromProperties(o.Properties),
		}
		if len(o.Points) == 1 {
			object.Shape = Point
		} else if o.Open {
			object.Shape = Polyline
		}
		level.Objects = append(level.Objects, object)
	}
	return level, nil
}

func fromProperties(from []tilemap.Property) (properties []Property) {
	for _, property := range from {
		properties = append(properties, Property(property))
	}
	return properties
}

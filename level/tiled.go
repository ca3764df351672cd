package level

import (
	"io/fs"

	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/tiled"
)

func readTiled(fsys fs.FS, file *input.File, options Options) (*Level, error) {
	tiledMap, err := tiled.Read(fsys, file, options.Solid, input.Scale(options.Scale))
	if err != nil {
		return nil, err
	}
	level := &Level{Outline: tiledMap.Outline, Notes: tiledMap.Notes}
	for _, o := range tiledMap.Objects {
		object := Object{ID: o.ID, Name: o.Name, Class: o.Class, Layer: o.Layer, Shape: Polygon, Points: o.Points}
		if len(o.Points) == 1 {
			object.Shape = Point
		} else if o.Open {
			object.Shape = Polyline
		}
		for _, property := range o.Properties {
			object.Properties = append(object.Properties, Property(property))
		}
		level.Objects = append(level.Objects, object)
	}
	return level, nil
}

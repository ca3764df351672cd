package ldtk

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/tilemap"
	"github.com/fixnav/fixnav/navmesh"
)

// The types of layer.
const (
	intGrid   = "IntGrid"
	entities  = "Entities"
	tiles     = "Tiles"
	autoLayer = "AutoLayer"
)

var layerTypes = []string{intGrid, entities, tiles, autoLayer}

const (
	// maxLayers bounds the layers of a level.
	maxLayers = 256
	// maxParts bounds the kinds of entity, and the values that an IntGrid defines.
	maxParts = 1 << 14
	// maxValue bounds the values of an IntGrid.
	maxValue = 1<<31 - 1
)

type layer struct {
	input.Value
	name, kind string
	gridSize   int
	offset     fixmath.Vec2
	// parts are what "layer/part" can name: the values of an IntGrid, or the kinds of entity.
	parts []part
	// solid is whether the layer blocks, but for the parts that say otherwise.
	solid bool
	// paint is the kind of ground that it stands for, but for the parts that say otherwise.
	paint navmesh.Kind
}

type part struct {
	// names has the part's identifier, if it has one, and then its other names.
	names []string
	value int
	solid bool
	paint navmesh.Kind
}

// cell returns what a cell of the part is, for tilemap.MergeKinds. Paint does not block.
func (p part) cell() navmesh.Kind {
	if p.paint == 0 && p.solid {
		return tilemap.Blocked
	}
	return p.paint
}

// rest stands for whatever is in none of the layer's parts.
func (l *layer) rest() part { return part{solid: l.solid, paint: l.paint} }

// markKinds finds the kinds that are named "layer", "layer/part" or "part".
func (l *layer) markKinds(kinds tilemap.Kinds) {
	l.paint = kinds.Find(l.name)
	for i := range l.parts {
		p := &l.parts[i]
		for _, name := range p.names {
			p.paint = cmp.Or(p.paint, kinds.Find(l.name+"/"+name, name))
		}
		p.paint = cmp.Or(p.paint, l.paint)
	}
}

func listLayers(level, defs input.Value) (layers []*layer) {
	var kindsOfEntity []part
	for def := range defs.Get("entities").Items() {
		kindsOfEntity = append(kindsOfEntity, part{names: []string{def.Get("identifier").Text()}})
		if len(kindsOfEntity) > maxParts {
			def.Failf("the project is over the limit of %d kinds of entity", maxParts)
		}
	}
	values := map[string][]part{}
	for def := range defs.Get("layers").Items() {
		values[def.Get("identifier").Text()] = listValues(def)
	}

	instances := level.Get("layerInstances")
	instances.Expect(input.KindList)
	for v := range instances.Items() {
		l := &layer{
			Value: v, name: v.Get("__identifier").Text(), kind: v.Get("__type").Text(), gridSize: v.Get("__gridSize").Int(1, maxGridSize),
			offset: fixmath.V(optional(v.Get("__pxTotalOffsetX")), optional(v.Get("__pxTotalOffsetY"))),
		}
		switch l.kind {
		case intGrid:
			l.parts = slices.Clone(values[l.name])
		case entities:
			l.parts = slices.Clone(kindsOfEntity)
		case tiles, autoLayer:
		default:
			v.Get("__type").Check(input.Unknown("layer type", l.kind, layerTypes))
		}
		if layers = append(layers, l); len(layers) > maxLayers {
			v.Failf("the level is over the limit of %d layers", maxLayers)
		}
	}
	return layers
}

// listValues names each value of an IntGrid by its identifier, its number and its group.
func listValues(def input.Value) (values []part) {
	groups := map[int]string{}
	for group := range def.Get("intGridValuesGroups").Items() {
		groups[optional(group.Get("uid"))] = group.Get("identifier").Literal()
	}
	for v := range def.Get("intGridValues").Items() {
		value := len(values) + 1 // before LDtk 1.0
		if v.Has("value") {
			value = v.Get("value").Int(1, maxValue)
		}
		names := []string{v.Get("identifier").Literal(), strconv.Itoa(value), groups[optional(v.Get("groupUid"))]}
		values = append(values, part{names: slices.DeleteFunc(names, func(name string) bool { return name == "" }), value: value})
		if len(values) > maxParts {
			v.Failf("the layer is over the limit of %d values", maxParts)
		}
	}
	return values
}

func (r *reader) readLayer(l *layer) {
	if l.kind == entities {
		r.readEntities(l)
	} else if l.rest().cell() != 0 || slices.ContainsFunc(l.parts, func(p part) bool { return p.cell() != 0 }) {
		r.coverCells(l)
	}
}

func (r *reader) coverCells(l *layer) {
	width, height := l.Get("__cWid").Int(1, input.MaxSide), l.Get("__cHei").Int(1, input.MaxSide)
	if width*height > input.MaxCells {
		l.Failf("%d by %d cells is over the limit of %d", width, height, input.MaxCells)
	} else if r.cells += width * height; r.cells > tilemap.MaxMapCells {
		l.Failf("the layers together are over the limit of %d cells", tilemap.MaxMapCells)
	}
	if l.Err() != nil {
		return
	}
	cells := make([]navmesh.Kind, width*height)
	if l.kind == intGrid {
		l.markValues(cells)
	} else {
		l.markTiles(cells, width)
	}
	for kind, span := range tilemap.MergeKinds(cells, width) {
		if l.Err() != nil {
			return
		}
		r.Cover(kind, r.box(l.Value, l.toPixels(fixmath.V(span.Left, span.Top)), l.toPixels(fixmath.V(span.Right, span.Bottom))))
	}
}

func (l *layer) toPixels(cells fixmath.Vec2) fixmath.Vec2 {
	return cells.Mul(fixmath.Int(l.gridSize)).Add(l.offset)
}

func (l *layer) markValues(cells []navmesh.Kind) {
	byValue := map[int]navmesh.Kind{0: 0}
	for _, p := range l.parts {
		byValue[p.value] = p.cell()
	}
	if !l.Has("intGridCsv") && l.Has("intGrid") {
		l.Failf("the project is from before LDtk 0.8: open it in LDtk, and save it again")
	}
	for i, value := range l.Get("intGridCsv").Ints(len(cells), 0, maxValue) {
		cell, listed := byValue[value]
		if !listed {
			cell = l.rest().cell()
		}
		cells[i] = cell
	}
}

// markTiles marks the cell that each tile is nearest to, since a rule may nudge its tiles.
func (l *layer) markTiles(cells []navmesh.Kind, width int) {
	for _, key := range []string{"gridTiles", "autoLayerTiles"} {
		for tile := range l.Get(key).Items() {
			at, size := pair(tile.Get("px")), fixmath.Int(l.gridSize)
			x, y := int(at.X.Div(size).Round()), int(at.Y.Div(size).Round())
			if x >= 0 && x < width && y >= 0 && y < len(cells)/width {
				cells[y*width+x] = l.rest().cell()
			}
		}
	}
}

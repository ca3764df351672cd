package ldtk

import (
	"slices"
	"strconv"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/format/input"
	"github.com/fixnav/fixnav/internal/format/tilemap"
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
}

type part struct {
	// names has the part's identifier, if it has one, and then its other names.
	names []string
	value int
	solid bool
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
	} else if l.solid || slices.ContainsFunc(l.parts, func(p part) bool { return p.solid }) {
		r.blockCells(l)
	}
}

func (r *reader) blockCells(l *layer) {
	width, height := l.Get("__cWid").Int(1, input.MaxSide), l.Get("__cHei").Int(1, input.MaxSide)
	if width*height > input.MaxCells {
		l.Failf("%d by %d cells is over the limit of %d", width, height, input.MaxCells)
	} else if r.cells += width * height; r.cells > tilemap.MaxMapCells {
		l.Failf("the layers together are over the limit of %d cells", tilemap.MaxMapCells)
	}
	if l.Err() != nil {
		return
	}
	blocked := make([]bool, width*height)
	if l.kind == intGrid {
		l.markValues(blocked)
	} else {
		l.markTiles(blocked, width)
	}
	for cells := range tilemap.MergeCells(blocked, width) {
		if l.Err() != nil {
			return
		}
		r.block(r.box(l.Value, l.toPixels(fixmath.V(cells.Left, cells.Top)), l.toPixels(fixmath.V(cells.Right, cells.Bottom))))
	}
}

func (l *layer) toPixels(cells fixmath.Vec2) fixmath.Vec2 {
	return cells.Mul(fixmath.Int(l.gridSize)).Add(l.offset)
}

func (l *layer) markValues(blocked []bool) {
	differs := map[int]bool{}
	for _, p := range l.parts {
		differs[p.value] = p.solid != l.solid
	}
	if !l.Has("intGridCsv") && l.Has("intGrid") {
		l.Failf("the project is from before LDtk 0.8: open it in LDtk, and save it again")
	}
	for i, value := range l.Get("intGridCsv").Ints(len(blocked), 0, maxValue) {
		blocked[i] = value != 0 && l.solid != differs[value]
	}
}

// markTiles marks the cell that each tile is nearest to, since a rule may nudge its tiles.
func (l *layer) markTiles(blocked []bool, width int) {
	for _, key := range []string{"gridTiles", "autoLayerTiles"} {
		for tile := range l.Get(key).Items() {
			at, size := pair(tile.Get("px")), fixmath.Int(l.gridSize)
			x, y := int(at.X.Div(size).Round()), int(at.Y.Div(size).Round())
			if x >= 0 && x < width && y >= 0 && y < len(blocked)/width {
				blocked[y*width+x] = true
			}
		}
	}
}

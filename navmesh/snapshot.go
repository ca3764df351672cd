package navmesh

import (
	"fmt"
	"slices"

	"github.com/fixnav/fixnav/fixmath"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/state"
)

// Describe adds the layer's obstacles to a description of state, as the table "obstacles" with
// the pool "obstacles.polygon". A snapshot holds no triangles, and restores into any layer of a
// mesh with the same hash. Handles survive it, and it costs only the edits that tell the two states apart.
func (l *Layer) Describe(g *state.Group) {
	g.Require("mesh", l.mesh.Hash())
	table := g.Table("obstacles")
	state.Column(table, "generation", &l.generations)
	state.Column(table, "tag", &l.tags)
	state.PoolColumn(table, "polygon", &l.polygons)
	g.Check(l.checkRestored)
	g.OnRestore(l.catchUp)
}

func (l *Layer) checkRestored() error {
	for slot, generation := range l.generations {
		if generation == 0 {
			return fmt.Errorf("obstacle %d has generation 0", slot)
		}
		if l.isFree(slot) {
			continue
		}
		if err := CheckPolygon(l.polygons.At(slot)); err != nil {
			return fmt.Errorf("obstacle %d: %w", slot, err)
		}
	}
	return nil
}

// catchUp edits the ground wherever it differs from the restored obstacles.
func (l *Layer) catchUp() {
	l.takenBelow = 0
	for slot := range max(l.slotsPlaced, len(l.generations)) {
		var wanted Polygon
		if slot < len(l.generations) {
			wanted = l.polygons.At(slot)
		}
		placed := l.ground.Ring(uint64(slot))
		if slices.EqualFunc(wanted, placed, func(p fixmath.Vec2, q geom.Point) bool { return geom.FromVec(p) == q }) {
			continue
		}
		if len(placed) > 0 {
			l.lift(slot)
		}
		if len(wanted) > 0 {
			l.place(slot)
		}
	}
}

package navmesh

import (
	"fmt"

	"github.com/fixnav/fixnav/internal/base/slab"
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

// catchUp edits the land wherever it differs from the restored state.
func (l *Layer) catchUp() {
	l.takenBelow, l.pending, l.relink = 0, true, true
	l.kinds, l.keys = slab.Grown(l.kinds, len(l.generations))[:len(l.generations)], slab.Grown(l.keys, len(l.generations))[:len(l.generations)]
	for slot := range max(l.land.Slots(), len(l.generations)) {
		l.place(slot)
	}
}

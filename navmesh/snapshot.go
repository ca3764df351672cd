package navmesh

import (
	"fmt"

	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/state"
)

// Describe adds the layer's obstacles to a description of state, as the table "obstacles" with
// the pool "obstacles.polygon", and their kinds and keys and the links in the group "terrain".
// A snapshot holds no triangles, and restores into any layer of a
// mesh with the same hash. Handles survive it, and it costs only the edits that tell the two states apart.
func (l *Layer) Describe(g *state.Group) {
	g.Require("mesh", l.mesh.Hash())
	table := g.Table("obstacles")
	state.Column(table, "generation", &l.generations)
	state.Column(table, "tag", &l.tags)
	state.PoolColumn(table, "polygon", &l.polygons)
	g.Nest("terrain", l.describeTerrain)
	g.Check(l.checkRestored)
	g.OnRestore(l.catchUp)
}

// describeTerrain has a group of its own, since the version of the one above may be the game's.
func (l *Layer) describeTerrain(g *state.Group) {
	table := g.Table("obstacles")
	state.Column(table, "kind", &l.kinds)
	state.Column(table, "keys", &l.keys)
	state.Slice(g, "links", &l.links)
	g.Migrate(1, func(uint32) state.Migration {
		return state.Migration{Upgrade: func() error {
			l.kinds, l.keys = slab.Grown(l.kinds, len(l.generations)), slab.Grown(l.keys, len(l.generations))
			return nil
		}}
	})
}

func (l *Layer) checkRestored() error {
	if len(l.kinds) != len(l.generations) {
		return fmt.Errorf("there are %d obstacles, but kinds for %d", len(l.generations), len(l.kinds))
	}
	for slot, generation := range l.generations {
		if generation == 0 {
			return fmt.Errorf("obstacle %d has generation 0", slot)
		}
		if l.isFree(slot) && l.kinds[slot] == 0 && l.keys[slot] == 0 {
			continue
		}
		if err := l.def(slot).Check(); err != nil {
			return fmt.Errorf("obstacle %d: %w", slot, err)
		}
	}
	if len(l.links) > MaxLinks {
		return fmt.Errorf("%d links is %w", len(l.links), ErrOutOfRange)
	}
	for slot, link := range l.links {
		if link.Generation == 0 {
			return fmt.Errorf("link %d has generation 0", slot)
		}
		if err := l.checkLink(link.Def); err != nil {
			return fmt.Errorf("link %d: %w", slot, err)
		}
	}
	return nil
}

// catchUp edits the land wherever it differs from the restored state.
func (l *Layer) catchUp() {
	l.takenBelow, l.pending, l.relink = 0, true, true
	for slot := range max(l.land.Slots(), len(l.generations)) {
		l.place(slot)
	}
}

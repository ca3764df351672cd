package crowd

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/path/bridge"
	"github.com/fixnav/fixnav/internal/path/flow"
	"github.com/fixnav/fixnav/internal/path/search"
)

const (
	// keptGrounds is how many sets of buildings keep their fields, so that a rollback finds them warm.
	keptGrounds = 3
	// spareFields is how many fields are kept before those that nobody follows are rebuilt for others.
	spareFields = 32
)

// fields is the cache of flow fields. A field is tied to the triangles of a layer, so each is
// built on a mirror that is left as it is when the world's buildings change.
type fields struct {
	list    []*sharedField
	grounds [keptGrounds]fieldGround
	// bare is the ground without buildings, which needs no mirror.
	bare *search.Index
	// groups lists those that have come up on this step, of which equipped have a field.
	// last is the place of the one that was asked for last.
	groups         []fieldGroup
	equipped, last int
	// of holds the field of each unit that is on one.
	of    []*sharedField
	goals []geom.Point
}

type fieldGround struct {
	mirror
	hash, lastUsed uint64
}

type sharedField struct {
	flow.Field
	radius int64
	// ends are the goals, each moved to where the disc fits. There are none if it fits nowhere.
	goals, ends []geom.Point
	lastUsed    uint64
}

func (f *sharedField) leadsAnywhere() bool { return f != nil && len(f.ends) > 0 }

// fieldFor returns a field on the present ground, from the cache or newly built.
func (w *World) fieldFor(pack *pack, radius int64) *sharedField {
	c, now := &w.fields, w.packs.round
	c.goals = c.goals[:0]
	for _, point := range pack.goal.points {
		c.goals = append(c.goals, geom.FromVec(point))
	}
	if len(c.goals) == 0 {
		c.goals = append(c.goals, pack.goal.centre)
	}
	index := w.fieldIndex()
	for _, f := range c.list {
		if f.leadsAnywhere() && f.IsCurrent(index) && f.radius == radius && slices.Equal(f.goals, c.goals) {
			f.lastUsed = now
			return f
		}
	}

	f := c.spare(now)
	f.radius, f.goals, f.ends, f.lastUsed = radius, append(f.goals[:0], c.goals...), f.ends[:0], now
	if f.Build(index, f.goals, radius) {
		for _, goal := range f.goals {
			end, _, _ := w.terrain.probe.Nearest(index.Mesh(), goal, radius, nil)
			f.ends = append(f.ends, end)
		}
	}
	return f
}

// spare returns a field to build on: a new one, or the one that has gone unused longest.
func (c *fields) spare(now uint64) *sharedField {
	var oldest *sharedField
	for _, f := range c.list {
		if f.lastUsed != now && (oldest == nil || f.lastUsed < oldest.lastUsed) {
			oldest = f
		}
	}
	if oldest == nil || len(c.list) < max(spareFields, 2*c.equipped) {
		oldest = new(sharedField)
		c.list = append(c.list, oldest)
	}
	return oldest
}

// fieldIndex returns a ground that equals the world's, and that no edit will touch for a while.
func (w *World) fieldIndex() *search.Index {
	c := &w.fields
	hash := w.layer.Hash()
	if hash == w.base.Hash() {
		if c.bare == nil {
			c.bare = bridge.View(w.base.NewQuery()).Index
		}
		return c.bare
	}
	chosen := &c.grounds[0]
	for i := range c.grounds {
		ground := &c.grounds[i]
		if ground.layer != nil && ground.hash == hash {
			chosen = ground
			break
		}
		if ground.lastUsed < chosen.lastUsed {
			chosen = ground
		}
	}
	if chosen.layer == nil || chosen.hash != hash {
		chosen.reflect(w)
	}
	chosen.hash, chosen.lastUsed = hash, w.packs.round
	return bridge.View(chosen.query).Index
}

package group

import (
	"math/bits"

	"github.com/fixnav/fixnav/crowd/internal/unit"
	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/navmesh"
	"github.com/fixnav/fixnav/state"
)

// Table holds the groups, in a hash table that only grows until it is emptied whole.
type Table struct {
	Units     *unit.Columns
	Buildings *navmesh.Layer
	Clock     unit.Clock
	// Sets and Formations are state.
	Sets       Sets
	Formations state.Pool[unit.Spot]

	cache
}

type cache struct {
	keys  []key
	list  []Group
	heads []int32 // of the hash chains, plus one
	// places remembers each unit's group. It is checked before it is used.
	places []int32
	round  uint64
	former former
}

// key is the part of a group that is read for a sleeper.
type key struct {
	order unit.Order
	next  int32 // in the hash chain, plus one
	// counted is the last round in which the group was counted.
	counted uint64
}

func hash(o *unit.Order) uint64 {
	const odd = 0x9e3779b97f4a7c15
	return (bits.RotateLeft64(o.Handle()*odd, 32) ^ uint64(o.Range)<<3 ^ uint64(o.Kind)) * odd
}

// DropCaches forgets all that is not state.
func (t *Table) DropCaches() { t.cache = cache{} }

// Reserve makes room for so many units.
func (t *Table) Reserve(rows int) {
	t.keys, t.list, t.heads = slab.Touched(t.keys, rows), slab.Touched(t.list, rows), nil
}

// Open starts a round of counting.
func (t *Table) Open() {
	rows := len(t.Units.Status)
	t.round++
	// A unit is in one group, so beyond this size half the table is stale.
	if len(t.list) > 2*rows+64 || len(t.heads) <= rows {
		t.keys, t.list, t.heads = t.keys[:0], t.list[:0], slab.Resized(t.heads, 2<<bits.Len(uint(rows)))
		clear(t.heads)
	}
	t.places = slab.Resized(t.places, rows)
}

// Enrol returns a unit's group, with nothing counted yet if it is the first in this round.
func (t *Table) Enrol(index int32) *Group {
	k := t.keyOf(index)
	g := t.Of(index)
	if k.counted != t.round {
		k.counted = t.round
		*g = Group{}
		t.Locate(&g.Goal, &k.order)
	}
	return g
}

// IsEnrolled reports whether some member of a unit's group has been enrolled in this round.
func (t *Table) IsEnrolled(index int32) bool { return t.keyOf(index).counted == t.round }

func (t *Table) keyOf(index int32) *key {
	place, o := t.places[index], &t.Units.Order[index]
	if int(place) >= len(t.keys) || t.keys[place].order != *o {
		place = t.find(o)
		t.places[index] = place
	}
	return &t.keys[place]
}

func (t *Table) find(o *unit.Order) int32 {
	head := &t.heads[hash(o)>>33&uint64(len(t.heads)-1)]
	for link := *head; link != 0; link = t.keys[link-1].next {
		if t.keys[link-1].order == *o {
			return link - 1
		}
	}
	t.keys, t.list = append(t.keys, key{order: *o, next: *head}), append(t.list, Group{})
	*head = int32(len(t.list))
	return *head - 1
}

// Len bounds the places of groups.
func (t *Table) Len() int { return len(t.list) }

// All returns the groups by their places, stale ones included.
func (t *Table) All() []Group { return t.list }

// PlaceOf returns the place of an enrolled unit's group.
func (t *Table) PlaceOf(index int32) int32 { return t.places[index] }

// At returns the group at a place.
func (t *Table) At(place int32) *Group { return &t.list[place] }

// Of returns the group of an enrolled unit.
func (t *Table) Of(index int32) *Group { return &t.list[t.places[index]] }

// OrderAt returns the order of the group at a place.
func (t *Table) OrderAt(place int32) *unit.Order { return &t.keys[place].order }

// PointOf returns the point that a unit with an order to a point is to stand on.
func (t *Table) PointOf(index int32, placed bool) geom.Point {
	if placed {
		return t.Units.Detail(index).Place.Point()
	}
	return t.OrderAt(t.places[index]).Target.Point()
}

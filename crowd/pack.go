package crowd

import (
	"math/bits"

	"github.com/fixnav/fixnav/crowd/internal/unit"
)

// pack is the units that have the same order. Packs are counted anew on each step, so they
// are no part of the state, and their places in the table must never reach a result.
type pack struct {
	members int32
	goal    goal
	// Areas are sums of squared radii, in coarse units.
	area, settledArea, arrivedArea int64
	// farthest is the longest way that a settled member had left, in coarse units.
	farthest int32
	shape    shape
}

// packKey is the part of a pack that is read for a sleeper.
type packKey struct {
	order unit.Order
	next  int32 // in the hash chain, plus one
	// counted is the last round that counted the pack.
	counted uint64
}

func hashOf(o *unit.Order) uint64 {
	const odd = 0x9e3779b97f4a7c15
	return (bits.RotateLeft64(o.Handle()*odd, 32) ^ uint64(o.Range)<<3 ^ uint64(o.Kind)) * odd
}

// packs is a hash table that only grows, until it is emptied whole.
type packs struct {
	keys  []packKey
	list  []pack
	heads []int32 // of the hash chains, plus one
	// places remembers each unit's pack. A round checks it before it is used.
	places []int32
	round  uint64
}

// open starts a round of so many rows.
func (p *packs) open(rows int) {
	p.round++
	// A unit is in one pack, so beyond this size half the table is stale.
	if len(p.list) > 2*rows+64 || len(p.heads) <= rows {
		p.keys, p.list, p.heads = p.keys[:0], p.list[:0], resized(p.heads, 2<<bits.Len(uint(rows)))
		clear(p.heads)
	}
	p.places = resized(p.places, rows)
}

// enrol finds or makes the pack of a unit.
func (p *packs) enrol(index int32, o *unit.Order) *packKey {
	place := p.places[index]
	if int(place) >= len(p.keys) || p.keys[place].order != *o {
		place = p.find(o)
		p.places[index] = place
	}
	return &p.keys[place]
}

func (p *packs) find(o *unit.Order) int32 {
	head := &p.heads[hashOf(o)>>33&uint64(len(p.heads)-1)]
	for link := *head; link != 0; link = p.keys[link-1].next {
		if p.keys[link-1].order == *o {
			return link - 1
		}
	}
	p.keys, p.list = append(p.keys, packKey{order: *o, next: *head}), append(p.list, pack{})
	*head = int32(len(p.list))
	return *head - 1
}

// of returns the pack of a unit that this round has enrolled.
func (p *packs) of(index int32) *pack { return &p.list[p.places[index]] }

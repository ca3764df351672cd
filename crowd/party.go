package crowd

import (
	"math/bits"
	"slices"
)

// party is the units that have the same order and the same build. Those of any build that have
// the same order are a pack, which is kept as a party too. Parties are counted anew on each step,
// so they are no part of the state; their places in the table must never reach a result.
type party struct {
	partyKey
	// pack is the place of the party's pack.
	pack int32
	next int32 // in the hash chain, plus one
	// counted is the census that the following are from.
	counted uint64

	members, moving int32
	// field is the one that members are following, for which the planner has been paid.
	field *sharedField

	// The rest is kept for packs. Areas are sums of squared radii, in coarse units.
	goal                           goal
	area, settledArea, arrivedArea int64
	shape                          shape
}

type partyKey struct {
	order order
	// build is the radius, or one of the two below.
	build int32
}

const (
	anyBuild    = -1
	flyingBuild = -2
)

func (k *partyKey) hash() uint64 {
	const odd = 0x9e3779b97f4a7c15
	rest := uint64(uint32(k.order.Range))<<32 | uint64(uint32(k.build)^uint32(k.order.Kind)<<28)
	return (bits.RotateLeft64(k.order.handle()*odd, 32) ^ rest) * odd
}

// parties is a hash table that only grows, until it is emptied whole.
type parties struct {
	list  []party
	heads []int32 // of the hash chains, plus one
	// of remembers each unit's party, which is checked before it is used.
	of     []int32
	census uint64
}

// open starts a census of so many rows.
func (p *parties) open(rows int) {
	p.census++
	// A unit has one party and one pack, so that beyond this size half the table is stale.
	if limit := 4*rows + 64; len(p.list) > limit || len(p.heads) < rows+1 {
		p.list = p.list[:0]
		size := 2 << bits.Len(uint(rows))
		p.heads = slices.Grow(p.heads[:0], size)[:size]
		clear(p.heads)
	}
	p.of = resized(p.of, rows)
}

// resized returns s with the given length. New values are whatever its memory held.
func resized[T any](s []T, length int) []T {
	return slices.Grow(s, max(length-len(s), 0))[:length]
}

// enrol finds or makes the party of a unit, and returns it with its pack.
func (p *parties) enrol(index int32, o *order, t *traits) (member, pack *party) {
	key := partyKey{*o, t.Radius}
	if t.flies() {
		key.build = flyingBuild
	}
	place := p.of[index]
	if int(place) >= len(p.list) || p.list[place].partyKey != key {
		packPlace := p.find(partyKey{*o, anyBuild})
		place = p.find(key)
		p.list[place].pack, p.of[index] = packPlace, place
	}
	member = &p.list[place]
	return member, &p.list[member.pack]
}

func (p *parties) find(key partyKey) int32 {
	head := &p.heads[key.hash()>>33&uint64(len(p.heads)-1)]
	for link := *head; link != 0; link = p.list[link-1].next {
		if p.list[link-1].partyKey == key {
			return link - 1
		}
	}
	p.list = append(p.list, party{partyKey: key, next: *head})
	*head = int32(len(p.list))
	return *head - 1
}

// partyOf returns the party and the pack of a unit that this census has enrolled.
func (p *parties) partyOf(index int32) (member, pack *party) {
	member = &p.list[p.of[index]]
	return member, &p.list[member.pack]
}

package search

import (
	"sync"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/path/funnel"
)

// BearingCache lets forks that have the same buildings measure each corner's bearings once between them.
// Those depend on the base and the spot alone, so no edit outdates them. Its zero value works, for
// any number of bases and goroutines, and a nil one keeps nothing.
type BearingCache struct {
	using sync.Mutex
	slots []cachedBearings // a key has one, which it takes from whichever had it before
}

// cacheSlots take 328 KB. With fewer, the corners of a hundred buildings on four bases crowd each other out.
const cacheSlots = 4096

type bearingKey struct {
	marks *landmarks
	spot  cdt.Spot
}

type cachedBearings struct {
	key      bearingKey
	bearings bearings
}

// ShareBearings makes a fork use a cache, which changes no result.
func (ix *Index) ShareBearings(cache *BearingCache) { ix.added.shared = cache }

func (c *BearingCache) slot(key bearingKey) *cachedBearings {
	c.slots = slab.Grown(c.slots, cacheSlots)
	return &c.slots[geom.Scramble(funnel.Corner{Spot: key.spot}.Point().Key()+key.marks.mesh.Hash())%cacheSlots]
}

func (c *BearingCache) load(key bearingKey, into *bearings) (found bool) {
	if c == nil {
		return false
	}
	c.using.Lock()
	defer c.using.Unlock()
	slot := c.slot(key)
	if found = slot.key == key; found {
		*into = slot.bearings
	}
	return found
}

func (c *BearingCache) store(key bearingKey, measured *bearings) {
	if c == nil {
		return
	}
	c.using.Lock()
	defer c.using.Unlock()
	*c.slot(key) = cachedBearings{key, *measured}
}

package land

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/paint"
	"github.com/fixnav/fixnav/internal/path/search"
)

// Agent is who a view is for. Its profile must be one of the level's.
type Agent struct {
	Profile uint8
	Keys    Keys
}

// Patch is a ring on the ground. It is paint if it has a kind, and otherwise an obstacle that any of its keys opens.
type Patch struct {
	Ring []geom.Point
	Kind uint8
	Keys Keys
}

// digest is zero for a plain obstacle, which shows in the triangles.
func (p *Patch) digest() uint64 {
	if p.Kind == 0 && p.Keys == 0 {
		return 0
	}
	digest := Digest(uint64(p.Kind), uint64(p.Keys))
	for _, corner := range p.Ring {
		digest = Digest(digest, corner.Key())
	}
	return digest
}

// Link is one way of a jump, a ladder or a teleporter.
type Link struct {
	From, To geom.Point
	Price    int64
	// Keys and Profiles say who may use it: an agent needs one of each.
	Keys     Keys
	Profiles uint32
	// ID is the owner's name for it.
	ID uint64
}

// Serves reports whether an agent may use the link.
func (k *Link) Serves(agent Agent) bool {
	return k.Keys&(agent.Keys|Anyone) != 0 && k.Profiles>>agent.Profile&1 != 0
}

// Land is a level with patches and links on it. Between a Flush and the next edit, any number of goroutines may read it.
type Land struct {
	*Level
	// Links are in an order that does not depend on history. The owner sets them with SetLinks.
	Links []Link

	patches []Patch       // by slot; a free one has no ring
	coats   []*paint.Coat // by slot
	// log lists the slots of the latest edits, the last of which is number edition.
	log     []int32
	edition uint64

	coatsOf     [paint.KindCount]int32
	painted     paint.Kinds // those that have a coat
	locks       locks
	paint       *paint.Map // the level's, until it is first painted
	digest      uint64
	linkDigest  uint64
	linkHandles uint64

	main   *View // that of the zero Agent; nil if the land takes no edits
	making sync.Mutex
	views  atomic.Pointer[[]*View]
	graphs []graph // by profile
	// bearings serves the views that open some gate.
	bearings search.BearingCache
}

// Fixed returns a land that takes no edits, and copies nothing.
func (l *Level) Fixed() *Land { return &Land{Level: l, paint: l.paint} }

// NewLand returns a land with no patches.
func (l *Level) NewLand() *Land {
	land := l.Fixed()
	land.graphs = make([]graph, len(l.profiles))
	land.views.Store(new([]*View))
	land.main = &View{key: land.keyOf(Agent{})}
	land.Flush()
	return land
}

// Slots returns one more than the highest slot that has been used.
func (l *Land) Slots() int { return len(l.patches) }

// Patch returns what is in a slot. Its ring is valid until the slot's next edit.
func (l *Land) Patch(slot int) Patch { return l.patches[slot] }

// Put copies a patch into a slot. One with no ring frees it. Paint must be such as paint.NewCoat takes.
func (l *Land) Put(slot int, patch Patch) {
	l.patches = slab.Grown(l.patches, slot+1)
	held := &l.patches[slot]
	if held.Kind == patch.Kind && held.Keys == patch.Keys && slices.Equal(held.Ring, patch.Ring) {
		return
	}
	l.count(slot, -1)
	*held = Patch{append(held.Ring[:0], patch.Ring...), patch.Kind, patch.Keys}
	l.count(slot, 1)
	// A view that is further behind than this looks at every slot, which then costs no more.
	if kept := len(l.patches) + 16; len(l.log) >= 2*kept {
		l.log = append(l.log[:0], l.log[len(l.log)-kept:]...)
	}
	l.log, l.edition = append(l.log, int32(slot)), l.edition+1
}

// count adds a slot's patch to the totals and the paint, or with a step of −1 takes it out.
func (l *Land) count(slot int, step int32) {
	patch := &l.patches[slot]
	l.digest += uint64(int64(step)) * patch.digest()
	l.locks.add(patch.Keys, step)
	if patch.Kind == 0 {
		return
	}
	l.countKind(patch.Kind, step)
	switch l.paint {
	case nil:
		l.paint = l.blankMap()
	case l.Level.paint:
		l.paint = l.paint.Clone()
	}
	if l.coats = slab.Grown(l.coats, slot+1); step > 0 {
		l.coats[slot], _ = paint.NewCoat(patch.Kind, patch.Ring)
		l.paint.Apply(l.coats[slot])
	} else {
		l.paint.Strip(l.coats[slot])
		l.coats[slot] = nil
	}
	for i := range l.graphs {
		if l.profiles[i].Cares>>patch.Kind&1 != 0 {
			l.graphs[i].outdate(patch.Ring)
		}
	}
}

func (l *Land) countKind(kind uint8, step int32) {
	l.coatsOf[kind] += step
	if l.painted &^= 1 << kind; l.coatsOf[kind] > 0 {
		l.painted |= 1 << kind
	}
}

// SetLinks replaces the links, and keeps the slice. The digest stands for them in Hash.
func (l *Land) SetLinks(links []Link, digest uint64) {
	l.Links, l.linkDigest, l.linkHandles = links, digest, 0
	for i := range links {
		l.linkHandles = Digest(l.linkHandles, links[i].ID)
	}
}

// LinkHandles digests the links' IDs, which Terms leaves out. A cache that holds an ID depends on both.
func (l *Land) LinkHandles() uint64 { return l.linkHandles }

// Flush brings the zero Agent's view up to date. The others catch up when they are asked for.
func (l *Land) Flush() {
	l.main.catchUp(l)
	l.main.Index()
}

// Hash digests the zero Agent's triangles, and all paint, profiles, gates and links.
func (l *Land) Hash() uint64 { return l.View(Agent{}).Mesh.Hash() + l.Terms() }

// Terms digests all paint, profiles, gates and links. Without any, it is zero.
func (l *Land) Terms() uint64 { return l.Level.digest + l.digest + l.linkDigest }

// Paint returns the kinds of the ground. It is nil if there has never been any.
func (l *Land) Paint() *paint.Map { return l.paint }

// Profile returns a profile, for reading.
func (l *Land) Profile(number uint8) *paint.Profile { return &l.profiles[number].Profile }

// Prices returns the least and the greatest price that a profile may meet.
func (l *Land) Prices(profile uint8) (least, most int64) {
	return l.profiles[profile].PriceRange(l.allKinds())
}

func (l *Land) allKinds() paint.Kinds { return l.kinds | l.painted }

// Speed returns the factor, with 16 fraction bits, on a profile's speed at p.
func (l *Land) Speed(profile uint8, p geom.Point) int64 {
	terms := &l.profiles[profile].Profile
	if terms.Cares&l.allKinds() == 0 {
		return int64(terms.Speeds[0])
	}
	return int64(terms.Speeds[terms.Top(l.paint.At(p))])
}

// Cost returns what a profile pays for a straight line, whatever walls it meets.
func (l *Land) Cost(ruler *paint.Ruler, profile uint8, from, to geom.Point) int64 {
	if least, most := l.Prices(profile); least == most {
		return paint.Times(to.Sub(from).Length(), least)
	}
	return ruler.Cost(l.paint, l.Profile(profile), geom.Segment{A: from, B: to})
}

package land

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
	"github.com/fixnav/fixnav/internal/mesh/cdt"
	"github.com/fixnav/fixnav/internal/mesh/ground"
	"github.com/fixnav/fixnav/internal/path/search"
)

// View is the ground of some agents: its walls are what is closed to them. It is for reading, and
// it, its mesh and its index are valid until the next edit.
type View struct {
	Mesh  *cdt.Mesh
	index lazyIndex

	key    key
	base   *ground.Base
	layer  *ground.Layer // nil in a view that takes no edits
	coated bool          // the base is the bare level, and its areas are coats
	placed []uint8       // by slot: the kind of the ring that the layer has

	covers uint64 // how many rings Cover has added
	// seen is 1 + the land's edition when the view last caught up.
	seen     atomic.Uint64
	catching sync.Mutex
}

// key is what decides a view's walls.
type key struct {
	class *class
	keys  Keys
	// unbuilt leaves out all obstacles.
	unbuilt bool
}

func (l *Land) keyOf(agent Agent) key {
	return key{class: l.profiles[agent.Profile].class, keys: l.locks.master(agent.Keys)}
}

// View returns an agent's ground. While that is up to date, it takes no lock.
func (l *Land) View(agent Agent) *View { return l.view(l.keyOf(agent)) }

func (l *Land) view(k key) *View {
	if l.main == nil {
		return k.class.baked
	}
	v := l.main
	if k != v.key {
		if v = find(*l.views.Load(), k); v == nil {
			v = l.addView(k)
		}
	}
	if v.seen.Load() != l.edition+1 {
		v.catchUp(l)
	}
	return v
}

func find(views []*View, k key) *View {
	for _, v := range views {
		if v.key == k {
			return v
		}
	}
	return nil
}

// mostViews bounds the views beside the zero Agent's. It is enough for 32 profiles and 8 teams.
const mostViews = 256

// addView lets the oldest view go if there are too many. Whoever still has that one can use it until the next edit.
func (l *Land) addView(k key) *View {
	l.making.Lock()
	defer l.making.Unlock()
	views := *l.views.Load()
	if v := find(views, k); v != nil {
		return v
	}
	if views = slices.Clone(views); len(views) == mostViews {
		oldest := slices.IndexFunc(views, func(v *View) bool { return v.covers == 0 }) // a new one would lack the covers
		views = slices.Delete(views, oldest, oldest+1)
	}
	views = append(views, &View{key: k})
	l.views.Store(&views)
	return views[len(views)-1]
}

func (v *View) catchUp(l *Land) {
	v.catching.Lock()
	defer v.catching.Unlock()
	if v.seen.Load() != l.edition+1 {
		v.takeEdits(l)
		v.flush()
		v.seen.Store(l.edition + 1)
	}
}

// takeEdits gives the layer whatever has changed since the view last caught up.
func (v *View) takeEdits(l *Land) {
	behind := l.edition + 1 - v.seen.Load()
	if coated := l.isContested(v.key.class); v.layer == nil || coated != v.coated {
		v.begin(l, coated)
		behind = l.edition + 1
	}
	v.placed = slab.Grown(v.placed, len(l.patches))
	if behind > uint64(len(l.log)) {
		for slot := range l.patches {
			v.place(slot, &l.patches[slot])
		}
		return
	}
	for _, slot := range l.log[len(l.log)-int(behind):] {
		v.place(int(slot), &l.patches[slot])
	}
}

func (l *Land) isContested(c *class) bool { return c.contested&l.painted != 0 }

func (v *View) begin(l *Land, coated bool) {
	origin := v.key.class.baked
	if v.coated = coated; coated {
		origin, v.layer = l.bareView(), l.coatedLayer(v.key.class)
	} else {
		v.layer = origin.base.NewLayer()
	}
	v.Mesh = v.layer.Mesh
	var bearings *search.BearingCache
	if v.key.keys&^Anyone != 0 { // only gates give a base several views, and a land without them is spared the memory
		bearings = &l.bearings
	}
	v.index.begin(origin.Index(), bearings)
}

// flush applies the layer's pending edits to the mesh.
func (v *View) flush() { v.index.outdate(v.layer.Flush()) }

// Index returns what searches need to know of the mesh.
func (v *View) Index() *search.Index {
	if index := v.index.current.Load(); index != nil {
		return index
	}
	return v.index.repair(v.Mesh)
}

func (v *View) place(slot int, patch *Patch) {
	id := uint64(slot)
	switch {
	case !v.key.heeds(patch):
		v.layer.Remove(id)
	case v.placed[slot] == patch.Kind && slices.Equal(v.layer.Ring(id), patch.Ring):
	case patch.Kind == 0:
		v.layer.Add(id, patch.Ring)
	default:
		v.key.class.coat(v.layer, id, patch)
	}
	v.placed[slot] = patch.Kind
}

func (k key) heeds(patch *Patch) bool {
	if patch.Kind != 0 {
		return k.class.heeds(patch.Kind)
	}
	return len(patch.Ring) > 0 && !k.unbuilt && patch.Keys&k.keys == 0
}

// AppendSlots appends, in ascending order, the slots of the patches that shape the view and whose boxes meet one from low to high.
func (v *View) AppendSlots(dst []uint64, low, high geom.Point) []uint64 {
	if v.layer == nil {
		return dst
	}
	first := len(dst)
	dst = v.layer.AppendObstacles(dst, low, high)
	count, _ := slices.BinarySearch(dst[first:], firstArea)
	return dst[:first+count]
}

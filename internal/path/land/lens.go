package land

import (
	"slices"

	"github.com/fixnav/fixnav/internal/base/geom"
	"github.com/fixnav/fixnav/internal/base/slab"
)

// Lens is a land, as it is or as it would be with some more obstacles. While it supposes
// none, any number of goroutines may share it. Otherwise it is one goroutine's.
type Lens struct {
	*Land
	rings [][]geom.Point
	// changes counts the calls of Suppose that made a difference.
	changes uint64
	// private are the views that have had supposed rings, the latest first. They take the land's edits as any view does.
	private []*privateView
}

type privateView struct {
	View
	rings int // how many it has
}

// mostPrivate bounds a lens's private views.
const mostPrivate = 8

// Suppose blocks the ground under some rings, which it copies, until the next call. It changes nothing
// in the land. The first view after it costs an edit for each ring that differs from that view's last.
func (l *Lens) Suppose(rings ...[]geom.Point) {
	if slices.EqualFunc(l.rings, rings, slices.Equal) {
		return
	}
	l.changes++
	l.rings = slab.Resized(l.rings, len(rings))
	for i, ring := range rings {
		l.rings[i] = append(l.rings[i][:0], ring...)
	}
}

// Supposed returns the rings of the last Suppose, for reading.
func (l *Lens) Supposed() [][]geom.Point { return l.rings }

// Edition counts the edits of patches, and the changes in what is supposed.
func (l *Lens) Edition() uint64 { return l.edition + l.changes }

// View returns an agent's ground. With rings supposed, it is valid until the lens's next Suppose.
func (l *Lens) View(agent Agent) *View { return l.view(l.keyOf(agent)) }

// Shut returns a profile's ground with every gate shut, even one that is open to anyone.
func (l *Lens) Shut(profile uint8) *View {
	k := l.keyOf(Agent{Profile: profile})
	if l.locks.anyOpen() {
		k.keys = 0
	}
	return l.view(k)
}

func (l *Lens) view(k key) *View {
	if len(l.rings) == 0 {
		return l.Land.view(k)
	}
	v := l.privateView(k)
	v.takeEdits(l.Land)
	v.seen.Store(l.edition + 1)
	for i := range max(v.rings, len(l.rings)) {
		if id := firstSupposed + uint64(i); i >= len(l.rings) {
			v.layer.Remove(id)
		} else if !slices.Equal(v.layer.Ring(id), l.rings[i]) {
			v.layer.Add(id, l.rings[i])
		}
	}
	v.rings = len(l.rings)
	v.flush()
	return &v.View
}

func (l *Lens) privateView(k key) *privateView {
	i := slices.IndexFunc(l.private, func(v *privateView) bool { return v.key == k })
	if i < 0 {
		i = min(len(l.private), mostPrivate-1)
		l.private = append(l.private[:i], &privateView{View: View{key: k}})
	}
	v := l.private[i]
	copy(l.private[1:], l.private[:i])
	l.private[0] = v
	return v
}
